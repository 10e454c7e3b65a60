package adopt

import (
	"testing"

	"adrbot/internal/decisionlog/record"
	"adrbot/render/internal/layout"
)

func TestEveryTranslationIsReadBack(t *testing.T) {
	for _, l := range append([]language{english}, languages...) {
		for _, field := range addedFields {
			if got := layout.FieldOfHeading(l.word(field)); got != field {
				t.Errorf("%q is read as %q, want %q", l.word(field), got, field)
			}
		}
		for _, status := range addedStatuses {
			if got := record.StatusOf(l.status(status)); got != status {
				t.Errorf("%q is read as %q, want %q", l.status(status), got, status)
			}
		}
	}
}
