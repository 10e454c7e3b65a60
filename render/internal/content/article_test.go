package content

import (
	"testing"

	"adrbot/internal/adr"
)

func TestAnOrderGetsItsArticles(t *testing.T) {
	for order, want := range map[string]string{
		"Add hook for uploads":                      "add a hook for uploads",
		"Create `jobs.yaml` format":                 "create the `jobs.yaml` format",
		"Add Billing API":                           "add a Billing API",
		"Accept `rm` as alias":                      "accept `rm` as an alias",
		"Move fixtures under data dir":              "move fixtures under the data dir",
		"Replace Dockerfile with buildpacks":        "replace the Dockerfile with buildpacks",
		"Use Vite instead of old bundle.js":         "use Vite instead of the old bundle.js",
		"Drop old browsers":                         "drop old browsers",
		"Drop cron and use small job scheduler":     "drop cron and use a small job scheduler",
		"Drop jQuery except in the admin dashboard": "drop jQuery except in the admin dashboard",
	} {
		if got := arranged(t, adr.Candidate{}, Setting{}).decided("to", order); got != "We decided to "+want+"." {
			t.Errorf("%s: got %q", order, got)
		}
	}
}
