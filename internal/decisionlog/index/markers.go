package index

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

const (
	begin = "<!-- BEGIN decisions-index -->"
	end   = "<!-- END decisions-index -->"
)

// marker matches a marker as an HTML comment, as an MDX comment, or as a link
// definition, which both Markdown and MDX hide.
var marker = regexp.MustCompile(`(?i)^(?:<!--|\{/[*_]|\[//\]: # ["'(])\s*(BEGIN|END)\s+decisions-index\s*(?:-->|[*_]/\}|["')])`)

// markersFor returns the pair of markers that a file can hold.
func markersFor(site markup.Site, file string) (opening, closing string) {
	form := "<!-- %s decisions-index -->"
	if strings.EqualFold(path.Ext(file), ".mdx") {
		form = "{/* %s decisions-index */}"
	} else if site.IsMDX(file) {
		form = `[//]: # "%s decisions-index"`
	}
	return fmt.Sprintf(form, "BEGIN"), fmt.Sprintf(form, "END")
}

// MarkerError reports markers between which it is not safe to write.
type MarkerError struct {
	Path string
	Line int
	Why  string
}

func (e *MarkerError) Error() string { return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Why) }

type mark struct {
	prose.Span
	begins bool
}

// findRegion returns the text between the two markers.
func findRegion(path, text string) (region prose.Span, found bool, err error) {
	marks, err := liveMarks(path, text)
	if err != nil {
		return region, false, err
	}
	if len(marks) == 0 {
		return region, false, nil
	}
	fault := func(m mark, why string) (prose.Span, bool, error) {
		return region, false, &MarkerError{path, lineAt(text, m.Start), why}
	}
	switch {
	case !marks[0].begins:
		return fault(marks[0], "this END marker of the index has no "+begin+" above it")
	case len(marks) == 1 || marks[1].begins:
		return fault(marks[0], "this BEGIN marker of the index has no "+end+" below it")
	case len(marks) > 2:
		return fault(marks[2], "the index has a marker too many; keep one BEGIN and one END")
	}
	return prose.Span{Start: marks[0].End, End: marks[1].Start}, true, nil
}

func lineAt(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }

func marksIn(text string) []mark {
	var marks []mark
	for at := 0; ; at++ {
		next := strings.IndexAny(text[at:], "<{[")
		if next < 0 {
			return marks
		}
		at += next
		if !strings.HasPrefix(text[at:], "<!--") && !strings.HasPrefix(text[at+1:], "/") {
			continue
		}
		if m := marker.FindStringSubmatch(text[at:min(len(text), at+2*len(begin))]); m != nil {
			marks = append(marks, mark{prose.Span{Start: at, End: at + len(m[0])}, strings.EqualFold(m[1], "begin")})
		}
	}
}

// liveMarks returns the markers that Markdown reads as comments, and not as
// code or as part of a quote.
func liveMarks(path, text string) ([]mark, error) {
	marks := marksIn(text)
	if len(marks) == 0 {
		return nil, nil
	}
	slim := withoutRows(text, marks)
	doc, err := prose.Parse(path, slim)
	if err != nil {
		return nil, err
	}
	var live []mark
	for i, m := range marksIn(slim) {
		if isLive(doc, m.Span) {
			live = append(live, marks[i])
		}
	}
	return live, nil
}

func isLive(doc *prose.Document, marker prose.Span) bool {
	if doc.Text[marker.Start] == '<' {
		return inHTML(doc.Blocks, marker)
	}
	line := strings.TrimPrefix(marker.WholeLines(doc.Text).Of(doc.Text), prose.BOM)
	return strings.TrimSpace(line) == marker.Of(doc.Text) && !doc.Hides(marker)
}

func inHTML(blocks []*prose.Block, s prose.Span) bool {
	for _, b := range blocks {
		if b.Lines.Contains(s) {
			return b.Kind == prose.HTML || b.Kind != prose.BlockQuote && inHTML(b.Children, s)
		}
	}
	return false
}

// withoutRows empties the table rows that follow a BEGIN marker. They cannot
// hide a marker, and a large log has more of them than a document may.
func withoutRows(text string, marks []mark) string {
	var slim strings.Builder
	at, inRegion := 0, false
	for line := range strings.Lines(text) {
		at += len(line)
		holdsMark := false
		for ; len(marks) > 0 && marks[0].Start < at; marks = marks[1:] {
			inRegion, holdsMark = marks[0].begins, true
		}
		if inRegion && !holdsMark && line[0] == '|' && !strings.Contains(line, "-->") {
			line = "\n"
		}
		slim.WriteString(line)
	}
	return slim.String()
}
