package adr

import "testing"

func TestEveryExtensionIsKnownEverywhere(t *testing.T) {
	for markup, known := range extensions {
		for _, extension := range known {
			file := "notes/plan." + extension
			cited := ReadAnchor(file+", on caching", "docs/decisions")
			if MarkupOf(file) != markup || cited.Path != file || !accompaniesCode(file) {
				t.Errorf("%s is %q, and a citation of it gives %+v", file, MarkupOf(file), cited)
			}
		}
	}
	if MarkupOf("main.go") != "" || MarkupOf("md") != "" || Markup("").Extension() != ".md" {
		t.Error("a file with no markup has one, or the default is not Markdown")
	}
}
