package record

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEvidenceIsReadAsMarkdown(t *testing.T) {
	want := []string{"[notes](../notes.md)", "Keep `a_b`, as [the plan](plan.md) says."}
	for name, text := range map[string]string{
		"1-a.md":   "# A\n\n## Belege\n\n- **Primary:** [notes](../notes.md)\n  > Keep ´a_b´, as [the plan](plan.md) says.\n",
		"1-b.md":   "# A\n\n## 出典\n\n- **Primary:** [notes](../notes.md)\n  > Keep ´a_b´, as [the plan](plan.md) says.\n",
		"1-c.rst":  "A\n====\n\nEvidence\n--------\n\n- **Primary:** ´notes <../notes.md>´__\n\n      Keep ´´a_b´´\\ , as ´the plan <plan.md>´__ says.\n",
		"1-d.adoc": "= A\n\n== Preuves\n\n* *Primary:* link:../notes.md[notes]\n+\n> {empty}Keep ´+a_b+´, as link:plan.md[the plan] says.\n",
	} {
		var got []string
		for _, e := range Parse(name, ticks(text)).Evidence {
			got = append(got, e.Markdown, e.Excerpt)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}
