package pull

import (
	"fmt"
	"testing"

	"adrbot/miner/internal/manifest"
)

func TestAFreshCopyOfVendoredCodeOnlyCarriesOtherChanges(t *testing.T) {
	for _, c := range []struct {
		title, folder string
		want          bool
	}{
		{"Update all dependencies", "vendor/yaml", true},
		{"Upgrade requests, idna and certifi", "src/_vendor", true},
		{"Update all handlers", "web", false},
		{"Vendor the YAML parser", "vendor/yaml", false},
		{"Update dependencies, enable pruning", "vendor/yaml", false},
		{"Update the parser to our fork", "vendor/yaml", false},
	} {
		files := []manifest.File{{Path: "go.mod"}}
		for i := range manyFiles {
			files = append(files, manifest.File{Path: fmt.Sprintf("%s/%d.go", c.folder, i)})
		}
		if got := New(c.title, "", files, len(files), nil).CarriesOtherChanges(); got != c.want {
			t.Errorf("%q in %s: got %t", c.title, c.folder, got)
		}
	}
}
