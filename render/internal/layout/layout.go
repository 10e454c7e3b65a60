// Package layout is the language of record templates: Markdown with
// placeholders such as {{title}}. Templates come from repositories, so it has
// no loops, no functions and no way to name a file.
package layout

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
)

// Field is what a placeholder stands for.
type Field string

// The fields that fit inside a line.
const (
	Title      Field = "title"
	Label      Field = "label"   // ADR-0007
	Number     Field = "number"  // 0007
	Ordinal    Field = "ordinal" // 7
	Slug       Field = "slug"
	Status     Field = "status"
	Date       Field = "date"
	Author     Field = "author"
	Supersedes Field = "supersedes"
	Replaced   Field = "replaced" // the same records, as a value of front matter
	Value      Field = "value"    // whatever a person gives for the label before it
)

// The fields that hold paragraphs and lists.
const (
	Context      Field = "context"
	Decision     Field = "decision"
	Reasons      Field = "reasons"
	Alternatives Field = "alternatives"
	Options      Field = "options" // the alternatives, after the one chosen
	Consequences Field = "consequences"
	Evidence     Field = "evidence"
	Related      Field = "related"
	FollowUp     Field = "follow-up"
	Section      Field = "section" // whatever a person gives for the heading above
)

var (
	inlineFields = []Field{Title, Label, Number, Ordinal, Slug, Status, Date, Author, Supersedes, Replaced, Value}
	blockFields  = []Field{Context, Decision, Reasons, Alternatives, Options, Consequences, Evidence, Related, FollowUp, Section}
)

// Slot is one placeholder.
type Slot struct {
	Field Field
	// Optional leaves the line out when the field is empty, and the heading too
	// if nothing else stands under it.
	Optional bool
	Case     Case
	Heading  string // the Key of the heading or label that it stands under
}

// Case is the letter case in which a placeholder is written, and a status with it.
type Case int

// The cases.
const (
	Lower   Case = iota // {{status}}
	Capital             // {{Status}}
	Upper               // {{STATUS}}
)

// CaseOf reads the case of a word.
func CaseOf(word string) Case {
	switch word {
	case strings.ToLower(word):
		return Lower
	case strings.ToUpper(word):
		return Upper
	}
	return Capital
}

// Of writes a word that is in lower case in this one.
func (c Case) Of(word string) string {
	switch c {
	case Capital:
		return capitalise(word)
	case Upper:
		return strings.ToUpper(word)
	default:
		return word
	}
}

// Key is the name by which a person fills the slot, or "" if they cannot.
func (s Slot) Key() string {
	switch s.Field {
	case Context, Decision, Reasons, Alternatives, Consequences:
		return string(s.Field)
	case Options:
		return string(Alternatives)
	case Section, Value:
		return s.Heading
	default:
		return ""
	}
}

// part is a template's own text or, when its slot has a field, a placeholder.
type part struct {
	text string
	slot Slot
}

type line struct {
	number int
	level  int  // of a heading, whose marks are not among the parts
	matter bool // in the front matter, or one of its fences
	code   bool
	parts  []part
}

// Layout is a parsed template.
type Layout struct {
	File        string
	SlugLimit   int
	Conventions Conventions
	lines       []line
}

// Conventions say how a log writes the things that a template does not spell out.
type Conventions struct {
	Style markup.Style
	// Native says that the template's own text is in the style's markup
	// already, and not in Markdown.
	Native bool
	// Statuses are the log's words, where they are not the English ones.
	Statuses map[adr.Status]string
	// DateFormat is a layout of package time. Empty is YYYY-MM-DD.
	DateFormat string
	// Digits is the width of a number in a title, where it is not the label's.
	Digits int
	// Bullet opens a list item in Markdown. Empty is a hyphen.
	Bullet string
	// RefForm is how front matter names the records that one replaces.
	RefForm record.RefForm
	// EmptyKeys holds the line to write for a key of front matter that nothing
	// fills, where the log's records all keep that key.
	EmptyKeys map[string]string
}

// Status is the log's word for a status.
func (h Conventions) Status(status adr.Status, letterCase Case) string {
	return letterCase.Of(prose.Literal(cmp.Or(h.Statuses[status], string(status))))
}

// Error is a fault in a template.
type Error struct {
	File string
	Line int
	Why  string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Why) }

// Fault blames the line that holds a field, or the first if none does.
func (l *Layout) Fault(field Field, format string, args ...any) error {
	number := 1
	if i := l.find(field); i >= 0 {
		number = l.lines[i].number
	}
	return &Error{l.File, number, fmt.Sprintf(format, args...)}
}

// Slots yields the placeholders in order.
func (l *Layout) Slots() iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for _, ln := range l.lines {
			for _, p := range ln.parts {
				if p.slot.Field != "" && !yield(p.slot) {
					return
				}
			}
		}
	}
}

// Has reports whether the template has a place for a field.
func (l *Layout) Has(field Field) bool { return l.find(field) >= 0 }

func (l *Layout) find(field Field) int {
	for i, ln := range l.lines {
		if ln.has(field) {
			return i
		}
	}
	return -1
}

func (ln line) has(field Field) bool {
	for _, p := range ln.parts {
		if p.slot.Field == field {
			return true
		}
	}
	return false
}

func (ln line) hasSlot() bool {
	return slices.ContainsFunc(ln.parts, func(p part) bool { return p.slot.Field != "" })
}

// literal is the line without its placeholders.
func (ln line) literal() string {
	var text strings.Builder
	for _, p := range ln.parts {
		text.WriteString(p.text)
	}
	return text.String()
}

// Key turns a heading into lower-case kebab, in any script.
func Key(heading string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(prose.Plain(heading)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	}), "-")
}

// capitalise makes the first letter upper case.
func capitalise(text string) string {
	for _, first := range text {
		return string(unicode.ToUpper(first)) + strings.TrimPrefix(text, string(first))
	}
	return text
}
