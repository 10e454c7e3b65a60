package records

import (
	"maps"
	"strings"
	"testing"
)

// Records with paths become the sample from which the next one's layout is taken.
func TestEveryTemplateSaysWhatARecordAppliesTo(t *testing.T) {
	eachRecordCase(t, func(t *testing.T, _ string, c *recordCase) {
		log, at, d := c.log(t), c.position(), c.draft(t)
		d.Candidate.Paths = []string{"internal/db_pool/", "**/*.sql", "odd`name/"}
		text := mustRecord(t, c.template(t), d, at)
		tree := withRecord(t, maps.Clone(c.tree), log, at, text)
		checkReadsAsDraft(t, readWritten(t, tree, log.Dir, at), d)
		for range sampleSize {
			saysOnce := strings.Count(text, "Applies to") == 1 && strings.Count(text, "internal/db_pool/") == 1 && strings.Contains(text, "**/*.sql")
			if !saysOnce || strings.Contains(text, "odd") {
				t.Fatalf("the paths are not given once:\n%s", text)
			}
			log = findRecordLog(t, tree, log.Dir)
			at = nextPosition(log, d)
			text = mustRecord(t, pickTemplate(t, tree, recordFolder(log), ""), d, at)
			tree = withRecord(t, tree, log, at, text)
		}
		d.Candidate.Paths = nil
		if text = mustRecord(t, pickTemplate(t, tree, recordFolder(log), ""), d, at); strings.Contains(text, "Applies to") {
			t.Errorf("a record with no paths has the field:\n%s", text)
		}
	})
}
