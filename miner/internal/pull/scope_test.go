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
