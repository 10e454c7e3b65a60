package content

import (
	"strings"

	"adrbot/internal/text/prose"
)

// paths lists what the record governs, each path as a code span. One that
// cannot stand in a code span is left out.
func (c *Content) paths() string {
	var spans []string
	for _, path := range c.draft.Candidate.Paths {
		span := "`" + path + "`"
		if path != "" && !strings.Contains(path, "`") && prose.Inline(span) == span {
			spans = append(spans, span)
		}
	}
	return strings.Join(spans, ", ")
}
