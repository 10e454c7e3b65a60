package adopt

import (
	"regexp"
	"slices"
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

var frontMatter = regexp.MustCompile(`(?s)^\s*(?:---[ \t]*\n((?:#|[\w"']).*?)\n---|\+\+\+[ \t]*\n(.*?)\n\+\+\+)[ \t]*\n`)

// scan reads a document. The only error is a *prose.LimitError.
func scan(name, text string, language adr.Markup) (s scanned, err error) {
	if err := prose.CheckSize(name, int64(len(text))); err != nil {
		return s, err
	}
	text = strings.ReplaceAll(strings.TrimPrefix(text, prose.BOM), "\r\n", "\n")
	if m := frontMatter.FindStringSubmatch(text); m != nil {
		s.toml = m[2] != ""
		s.matter, text = strings.Split(m[1]+m[2], "\n"), text[len(m[0]):]
	}
	switch language {
	case adr.ReStructuredText:
		s.scanRST(strings.Split(text, "\n"))
	case adr.AsciiDoc:
		s.scanADoc(strings.Split(text, "\n"))
	default:
		err = s.scanMarkdown(name, text)
	}
	return s, err
}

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

func (s *scanned) scanRST(lines []string) {
	for i := 0; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		if i+1 == len(lines) || text == "" || isAdornment(text) || !isAdornment(lines[i+1]) {
			s.lines = append(s.lines, textLine{text: lines[i]})
			continue
		}
		adornment := markup.Adornment{Mark: lines[i+1][0], Overline: i > 0 && lines[i-1] == lines[i+1]}
		if adornment.Overline {
			s.lines = s.lines[:max(len(s.lines)-1, 0)]
		}
		if !slices.Contains(s.adornments, adornment) {
			s.adornments = append(s.adornments, adornment)
		}
		s.lines = append(s.lines, textLine{text, slices.Index(s.adornments, adornment) + 1})
		i++
	}
}

func isAdornment(line string) bool {
	line = strings.TrimRight(line, " ")
	return len(line) >= 3 && strings.ContainsAny(line[:1], "=-~^\"'`#*+_") && strings.Trim(line, line[:1]) == ""
}

var (
	asciiDocHeading = regexp.MustCompile(`^(={1,6}) +(\S.*)`)
	asciiDocFence   = regexp.MustCompile(`^(?:-{4,}|\.{4,}|/{4,})$`)
)

func (s *scanned) scanADoc(lines []string) {
	var fence string
	for _, line := range lines {
		switch m := asciiDocHeading.FindStringSubmatch(line); {
		case fence != "":
			if line == fence {
				fence = ""
			}
		case asciiDocFence.MatchString(line):
			fence = line
		case m != nil:
			s.lines = append(s.lines, textLine{strings.TrimSpace(m[2]), len(m[1])})
		default:
			s.lines = append(s.lines, textLine{text: line})
		}
	}
}
