package layout

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// The lengths that a record's slug may be held to.
const (
	minSlugLimit = 10
	maxSlugLimit = 60
)

// maxSlots bounds the work that a template can ask for.
const maxSlots = 200

var (
	slugLimit = lazy.Regexp(`^\s*\{\{\s*slug-limit\b\s*(.*?)\s*\}\}\s*$`)
	// matterEntry splits a line of front matter before its value.
	matterEntry = lazy.Regexp(`^(\s*(?:- +|[\w-]+ = |[^\s:#{][^:{]*: +))(.*)$`)
)

// Parse reads a template. An error names the file and the line.
func Parse(file, text string) (*Layout, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, prose.BOM), "\r\n", "\n")
	p := parser{Layout: &Layout{File: file, SlugLimit: maxSlugLimit}, seen: map[string]bool{}}
	text, err := p.takeSlugLimit(text)
	if err != nil {
		return nil, err
	}
	doc, err := prose.Parse(file, text)
	if err != nil {
		return nil, err
	}
	for _, s := range sourceLines(doc) {
		if err := p.add(s); err != nil {
			return nil, &Error{file, s.number, err.Error()}
		}
	}
	return p.Layout, p.checkComplete()
}

// ParseDerived reads a template that was made from a file, and whose lines are not that
// file's. Errors are reported at its first line.
func ParseDerived(file, text string) (*Layout, error) {
	l, err := Parse(file, text)
	if fault, ok := errors.AsType[*Error](err); ok {
		fault.Line = 1
	}
	if err != nil {
		return nil, err
	}
	for i := range l.lines {
		l.lines[i].number = 1
	}
	return l, nil
}

type parser struct {
	*Layout
	slots   int
	heading string          // the Key of the last one
	seen    map[string]bool // the block placeholders so far
}

// takeSlugLimit reads the setting, and blanks its line so that others keep
// their numbers.
func (p *parser) takeSlugLimit(text string) (string, error) {
	lines := strings.Split(text, "\n")
	for i, text := range lines {
		m := slugLimit().FindStringSubmatch(text)
		if m == nil {
			continue
		}
		limit, err := strconv.Atoi(m[1])
		if err != nil || limit < minSlugLimit || limit > maxSlugLimit {
			return "", &Error{p.File, i + 1, fmt.Sprintf("slug-limit takes a number from %d to %d", minSlugLimit, maxSlugLimit)}
		}
		p.SlugLimit, lines[i] = limit, ""
	}
	return strings.Join(lines, "\n"), nil
}

type sourceLine struct {
	line
	text string
	html bool
}

// sourceLines splits a document into lines that know what block they are in.
func sourceLines(doc *prose.Document) []sourceLine {
	var lines []sourceLine
	for i, text := range strings.Split(doc.Text, "\n") {
		lines = append(lines, sourceLine{line: line{number: i + 1}, text: text})
	}
	for b := range doc.All() {
		if b.Lines.Empty() {
			continue
		}
		own := lines[doc.Line(b.Lines.Start)-1 : doc.Line(b.Lines.End-1)]
		for i := range own {
			switch b.Kind {
			case prose.FrontMatter:
				own[i].matter = true
			case prose.Code:
				own[i].code = true
			case prose.HTML:
				own[i].html = true
			case prose.Heading:
				own[i].text = ""
			default:
			}
		}
		if b.Kind == prose.Heading {
			own[0].level, own[0].text = b.Level, prose.Flatten(b.Span.Of(doc.Text))
		}
	}
	return lines
}

func (p *parser) add(s sourceLine) (err error) {
	ln := s.line
	if ln.code || s.html {
		ln.parts = []part{{text: s.text}}
	} else {
		ln.parts, err = split(s.text)
	}
	if err != nil {
		return err
	}
	if ln.level > 0 {
		p.heading = Key(ln.literal())
	}
	for i := range ln.parts {
		slot := &ln.parts[i].slot
		if slot.Field == "" {
			continue
		}
		p.slots++
		if p.slots > maxSlots {
			return fmt.Errorf("over the limit of %d placeholders", maxSlots)
		}
		if ln.matter && !matterEntry().MatchString(s.text) {
			return errors.New("in front matter, a placeholder must stand in a value")
		}
		block := slices.Contains(blockFields, slot.Field)
		if !block && slot.Field != Value {
			continue
		}
		if block && (ln.matter || ln.level > 0 || i < len(ln.parts)-1) {
			return fmt.Errorf("{{%s}} holds paragraphs, so it must end a line of the body", slot.Field)
		}
		if err := p.name(slot, Key(ln.literal())); err != nil {
			return err
		}
	}
	p.lines = append(p.lines, ln)
	return nil
}

// name ties a placeholder to the label before it or the heading above it.
func (p *parser) name(slot *Slot, label string) error {
	slot.Heading = label
	if label == "" {
		slot.Heading = p.heading
	}
	key := slot.Key()
	if key == "" && (slot.Field == Section || slot.Field == Value) {
		return fmt.Errorf("{{%s}} takes its name from a label or a heading, and has neither", slot.Field)
	}
	if key == "" {
		key = string(slot.Field)
	}
	if p.seen[key] {
		return fmt.Errorf("the template already has a place for %q", key)
	}
	p.seen[key] = true
	return nil
}

func split(text string) ([]part, error) {
	var parts []part
	for text != "" {
		before, rest, found := strings.Cut(text, "{{")
		if !found {
			if len(parts) == 0 || strings.TrimSpace(text) != "" || !slices.Contains(blockFields, parts[len(parts)-1].slot.Field) {
				parts = append(parts, part{text: text})
			}
			break
		}
		name, after, closed := strings.Cut(rest, "}}")
		if !closed {
			return nil, errors.New(`"{{" is not closed on its line`)
		}
		slot, err := parseSlot(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if before != "" {
			parts = append(parts, part{text: before})
		}
		parts, text = append(parts, part{slot: slot}), after
	}
	return parts, nil
}

func parseSlot(written string) (Slot, error) {
	name, optional := strings.CutSuffix(written, "?")
	slot := Slot{Field: Field(strings.ToLower(name)), Optional: optional, Case: CaseOf(name)}
	known := slices.Concat(inlineFields, blockFields)
	if slices.Contains(known, slot.Field) {
		return slot, nil
	}
	var names []string
	for _, field := range known {
		names = append(names, string(field))
	}
	return Slot{}, fmt.Errorf("unknown placeholder %.40q; the placeholders are %s", written, strings.Join(names, ", "))
}

func (l *Layout) checkComplete() error {
	for _, field := range []Field{Title, Status, Decision, Alternatives, Evidence} {
		if !l.Has(field) && (field != Alternatives || !l.Has(Options)) {
			return l.Fault(field, "the template has no {{%s}}, which every record needs", field)
		}
	}
	return nil
}
