package layout_test

import (
	"testing"

	"adrbot/render/internal/layout"
)

func TestOfHeading(t *testing.T) {
	for heading, want := range map[string]layout.Field{
		"2. Background": layout.Context, "Entscheidung": layout.Decision, "Why": layout.Reasons, "Options considered": layout.Alternatives,
		"Consequences for operators": layout.Consequences, "Evidence": layout.Evidence, "Follow-up": layout.FollowUp,
		"Estado": layout.Status, "Decided": layout.Date, "Title": layout.Title, "Replaces": layout.Supersedes, "Superseded by": layout.SupersededBy,
		"Evidencia": layout.Evidence, "決め手": layout.Reasons, "Rollout": "", "Note: status": "", "": "",
	} {
		if got := layout.FieldOfHeading(heading); got != want {
			t.Errorf("%q is about %q, want %q", heading, got, want)
		}
	}
}
