package words

import "testing"

func TestOrder(t *testing.T) {
	for title, want := range map[string]string{
		"Dropped the cache":          "drop",
		"Pruning the archive":        "prune",
		"serialize jobs as JSON":     "serialize",
		"Re-enable the linter":       "re-enable",
		"Stream the report":          "stream",
		"Stream uploads to the disk": "stream",
		"Lint with Biome":            "lint",
		"Order rows by date":         "order",
		"Order history":              "",
		"Stream processing":          "",
		"Request IDs in logs":        "",
		"Netlify previews":           "",
		"Enterprise sign-in":         "",
		"Tablet view":                "",
		"":                           "",
	} {
		if got := Order(title); got != want {
			t.Errorf("Order(%q) = %q, want %q", title, got, want)
		}
	}
}
