package pull

import (
	"strings"
	"testing"

	"adrbot/miner/internal/manifest"
)

func TestASwapGovernsNoFolderBesideItsManifest(t *testing.T) {
	for home, want := range map[string]string{"package.json": "tools/icons/", "tools/package.json": "tools/icons/", "web/package.json": ""} {
		files := []manifest.File{{Path: home}, {Path: "tools/icons/find.js"}, {Path: "tools/icons/sort.js"}}
		p := Proposal{Title: "Switch to a smaller glob", Out: []manifest.Dependency{{Name: "glob", File: home}}}
		if got := strings.Join(New(p.Title, "", files, len(files), nil).Folders(p), " "); got != want {
			t.Errorf("a swap in %s governs %q, want %q", home, got, want)
		}
	}
}

func TestAToolForTheWholeRepositoryGovernsNoFolder(t *testing.T) {
	files := []manifest.File{{Path: "web/cart/add.js"}, {Path: "web/cart/pay.js"}}
	for _, title := range []string{"Switch to Vitest", "Switch to quicklint", "Adopt a code formatter"} {
		c := New(title, "", files, len(files), nil)
		if got := c.Folders(c.Choices()[0]); got != nil {
			t.Errorf("%s governs %q", title, got)
		}
	}
}
