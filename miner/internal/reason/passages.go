package reason

import (
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/prose"
)

// passages joins the neighbouring sentences of one section, up to some bytes in
// all. It never stops inside a list, nor before one.
func passages(all []analysis, sections []section, wanted section, most int) []prose.Span {
	var spans []prose.Span
	for _, group := range groups(all, sections, wanted) {
		for _, span := range group {
			most -= span.End - span.Start
		}
		if most < 0 && len(spans) > 0 {
			break
		}
		spans = append(spans, group...)
	}
	return spans
}

// groups returns a section's paragraphs, each with the items of the list that follows it.
func groups(all []analysis, sections []section, wanted section) [][]prose.Span {
	var found [][]prose.Span
	previous := -1
	for i, r := range all {
		if sections[i] != wanted {
			continue
		}
		last := len(found) - 1
		switch {
		case previous >= 0 && previous == i-1 && all[previous].Paragraph == r.Paragraph && !all[previous].endsWithItsLine():
			found[last][len(found[last])-1].End = r.Span.End
		case previous >= 0 && (all[previous].leadsIn() || r.Listed && all[previous].Listed):
			found[last] = append(found[last], r.Span)
		default:
			found = append(found, []prose.Span{r.Span})
		}
		previous = i
	}
	return found
}

// endsWithItsLine reports whether only a line break parts a sentence from the next.
// On one line, the two would run together.
func (r analysis) endsWithItsLine() bool {
	last, _ := utf8.DecodeLastRuneInString(r.Text)
	return !r.Listed && (unicode.IsLetter(last) || unicode.IsDigit(last))
}
