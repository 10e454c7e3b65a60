package files_test

import (
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/text/files"
)

// linked is a tree in which docs is a symbolic link.
type linked struct{ files.Map }

func (l linked) List() []files.Entry {
	return append([]files.Entry{{Path: "docs", Special: true}}, l.Map.List()...)
}

func TestOverlayRefusesUnsafePathsAndChangesNothing(t *testing.T) {
	for _, path := range []string{"../x", "/x", "a/../../x", `a\b`, ".", ".git/config", "a/.GIT/hooks/x", "docs", "docs/x.md", "src", "src/main.go/x"} {
		o := files.NewOverlay(linked{files.Map{"src/main.go": ""}})
		err := o.Apply(files.Change{Path: "fine.md", Text: "x"}, files.Change{Path: path, Text: "x"})
		if refusal, ok := errors.AsType[*files.Refusal](err); !ok || refusal.Path != path {
			t.Errorf("%q gave %v", path, err)
		}
		if _, written := files.Lookup(o, "fine.md"); written {
			t.Errorf("%q: the other change was made", path)
		}
	}
}

func TestOverlayReportsOnlyRealChanges(t *testing.T) {
	base := files.Map{"a": "1", "b": "2", "b-c/d": "3", "b.d": "4"}
	o := files.NewOverlay(base)
	err := o.Apply(
		files.Change{Path: "a", Text: "1"}, files.Change{Path: "b", Remove: true},
		files.Change{Path: "b-c/a", Text: ""}, files.Change{Path: "e", Text: "5"}, files.Change{Path: "e", Remove: true})
	if err != nil {
		t.Fatal(err)
	}
	got, err := o.Changes(base)
	if diff := cmp.Diff([]files.Change{{Path: "b", Remove: true}, {Path: "b-c/a"}}, got); diff != "" || err != nil {
		t.Errorf("%v\n%s", err, diff)
	}
	if diff := cmp.Diff([]files.Entry{{Path: "b-c/a"}, {Path: "b-c/d"}}, files.Under(o, "b-c")); diff != "" {
		t.Error(diff)
	}
	if _, ok, _ := files.Text(o, "b"); ok || base["b"] != "2" {
		t.Error("the removal did not stay in the overlay")
	}
}
