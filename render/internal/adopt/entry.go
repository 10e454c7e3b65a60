package adopt

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

const (
	// longestEntry is as much of an entry as is read for its shape.
	longestEntry = 16 << 10
	// mostMentions bounds the search for an entry among the mentions of it.
	mostMentions = 20
)

// scanEntry finds one record of a single-file log by its heading, without
// reading the rest of a file that may hold thousands.
func scanEntry(r adr.Record, text string, language adr.Markup) (scanned, error) {
	name, from := cmp.Or(r.Label, r.Title), 0
	for range mostMentions {
		i := strings.Index(text[from:], name)
		if i < 0 || name == "" {
			break
		}
		line := prose.Span{Start: from + i, End: from + i}.WholeLines(text)
		from = line.End
		if !strings.Contains(prose.Plain(line.Of(text)), prose.Plain(r.Title)) {
			continue
		}
		s, err := scan(r.Path, text[line.Start:min(line.Start+longestEntry, len(text))], language)
		if err != nil {
			return s, err
		}
		if len(s.lines) > 0 && s.lines[0].level > 0 {
			if next := slices.IndexFunc(s.lines[1:], func(l textLine) bool { return l.level > 0 && l.level <= s.lines[0].level }); next >= 0 {
				s.lines = s.lines[:next+1]
			}
			return s, nil
		}
	}
	return scanned{}, nil
}
