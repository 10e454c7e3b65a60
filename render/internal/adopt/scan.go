package adopt

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// textLine is a line of a document that is not code.
type textLine struct {
	text  string
	level int // of a heading, whose marks are not in the text
}

// scanned is a document, cut into lines.
type scanned struct {
	matter     []string
	toml       bool
	lines      []textLine
	adornments []markup.Adornment
}

// scan reads a document. The only error is a *prose.LimitError.
func scan(name, text string, language adr.Markup) (s scanned, err error) {
	if err := prose.CheckSize(name, int64(len(text))); err != nil {
		return s, err
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, prose.BOM), "\r\n", "\n")
	if matter, found := prose.FindMatter(text); found {
		s.matter, s.toml = strings.Split(strings.TrimSuffix(matter.Body.Of(text), "\n"), "\n"), matter.TOML
		text = text[matter.Lines.End:]
	}
	if language == adr.Markdown || language == "" {
		err = s.scanMarkdown(name, text)
	} else {
		s.takeLines(markup.Scan(text, language))
	}
	return s, err
}

// scanMarkdown goes by blocks, so that a template's long HTML comments each become one line.
func (s *scanned) scanMarkdown(name, text string) error {
	doc, err := prose.Parse(name, text)
	if err != nil {
		return err
	}
	for _, b := range doc.Blocks {
		switch own := strings.TrimSuffix(b.Lines.Of(text), "\n"); {
		case b.Kind == prose.Heading:
			s.lines = append(s.lines, textLine{prose.Flatten(b.Span.Of(text)), b.Level})
		case b.Kind == prose.HTML:
			s.lines = append(s.lines, textLine{text: prose.Flatten(own)})
		case b.Kind != prose.Code:
			for line := range strings.SplitSeq(own, "\n") {
				s.lines = append(s.lines, textLine{text: line})
			}
		}
		s.lines = append(s.lines, textLine{})
	}
	return nil
}

// takeLines keeps a page's headings and text, and the comments that may call a section optional.
func (s *scanned) takeLines(page *markup.Page) {
	s.adornments = page.Adornments
	for i, line := range page.Lines {
		text := line.Of(page.Text)
		isHidden := line.Kind == markup.CodeLine || line.Kind == markup.CommentLine
		switch {
		case line.Kind == markup.HeadingLine:
			s.lines = append(s.lines, textLine{page.At(i), line.Level})
		case line.Kind == markup.AdornmentLine, isHidden && !isComment.MatchString(text):
		default:
			s.lines = append(s.lines, textLine{text: text})
		}
	}
}
