package scaffold

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/text/prose"
)

// agentFile is a file of instructions, in which tools keep blocks between markers.
type agentFile struct {
	*prose.Document
	ours   prose.Span // markers included; empty when there is none
	others []prose.Span
}

var marker = regexp.MustCompile(`(?im)^\x{feff}?[ \t]*(<!--\s*(BEGIN|END)\s+(\S.*?)\s*-->)[ \t\r]*$`)

func readAgentFile(name, text string) (*agentFile, error) {
	doc, err := prose.Parse(name, text)
	if err != nil {
		return nil, err
	}
	f := &agentFile{Document: doc}
	var code []prose.Span
	for b := range doc.All() {
		if b.Kind == prose.Code {
			code = append(code, b.Lines)
		}
	}
	open := map[string]int{}
	for _, m := range marker.FindAllStringSubmatchIndex(text, -1) {
		at := prose.Span{Start: m[2], End: m[3]}
		if slices.ContainsFunc(code, at.Overlaps) {
			continue
		}
		if err := f.mark(open, strings.ToLower(text[m[6]:m[7]]), at, strings.EqualFold(text[m[4]:m[5]], "BEGIN")); err != nil {
			return nil, err
		}
	}
	if start, unclosed := open[blockName]; unclosed {
		return nil, f.refuse(start, "has a BEGIN marker for "+blockName+" with no END marker")
	}
	return f, nil
}

// mark takes in one marker. Only adrbot's own have to balance.
func (f *agentFile) mark(open map[string]int, name string, at prose.Span, begins bool) error {
	start, isOpen := open[name]
	switch ours := name == blockName; {
	case ours && begins && (isOpen || !f.ours.Empty()):
		return f.refuse(at.Start, "has a second BEGIN marker for "+blockName)
	case ours && !begins && !isOpen:
		return f.refuse(at.Start, "has an END marker for "+blockName+" with no BEGIN marker")
	case ours && !begins && len(f.others) > 0 && f.others[len(f.others)-1].End > start:
		return f.refuse(start, "has another tool's block inside that of "+blockName)
	case begins:
		open[name] = at.Start
		return nil
	case ours:
		f.ours = prose.Span{Start: start, End: at.End}
	case isOpen:
		f.others = append(f.others, prose.Span{Start: start, End: at.End})
	}
	delete(open, name)
	return nil
}

// endOfProtocols finds where the section for such blocks ends, or else the end
// of the file. Headings inside other tools' blocks are theirs.
func (f *agentFile) endOfProtocols() (offset int, found bool) {
	level := 0
	for _, b := range f.Blocks {
		switch {
		case b.Kind != prose.Heading || slices.ContainsFunc(f.others, b.Span.Overlaps):
		case level > 0 && b.Level <= level:
			return b.Lines.Start, true
		case level == 0 && strings.EqualFold(prose.Plain(b.Span.Of(f.Text)), protocolsHeading):
			level = b.Level
		}
	}
	return len(f.Text), level > 0
}
