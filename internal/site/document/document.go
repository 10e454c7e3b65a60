// Package document turns the text of a record into HTML that is safe to publish.
//
// reStructuredText and AsciiDoc are first rewritten as Markdown, so all HTML is
// made in html.go and html_inline.go. Nothing that a record says is copied there
// as a tag, as an attribute's name or as an address: [Links] gives every address.
package document

import (
	"html/template"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// Document is a record, ready to stand on a page under its title.
type Document struct {
	HTML template.HTML
	// Text is what a reader sees, with a line for each block.
	Text string
	// Summary is the start of the decision, or else of the record.
	Summary  string
	Sections []Section
}

// Section is one of a record's main headings.
type Section struct{ ID, Title string }

// Link is where some words lead. Without a URL, they lead nowhere.
type Link struct {
	URL string
	// Title names the record that the link leads to, if it leads to one.
	Title string
}

// Links gives the addresses of what a record points at.
type Links interface {
	// Link resolves the target of a link, as the record writes it.
	Link(target string) Link
	// Image returns the address of the site's own copy of an image, or "".
	Image(target string) string
	// Mention resolves a bare label in running text, such as "ADR-007".
	Mention(label string) Link
}

// LabelScheme opens the target of a link to one of the names that [Labels] finds.
const LabelScheme = "label:"

var markdownParser = sync.OnceValue(func() parser.Parser {
	return goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Parser()
})

// Render renders a record. Its source is the whole file, or the part of a
// single-file log that is this record's entry. The only error is a
// *prose.LimitError.
func Render(r adr.Record, source string, shared Definitions, links Links) (Document, error) {
	matter, body := cutFrontMatter(clean(source))
	switch r.Markup {
	case adr.ReStructuredText:
		body = fromRST(body, shared)
	case adr.AsciiDoc:
		body = fromAdoc(body, shared)
	default:
		body += shared.usedBy(body)
	}
	// This parse also checks the limits, which the next one relies on.
	blocks, err := prose.Parse(r.Path, "\n"+body)
	if err != nil {
		return Document{}, err
	}
	fields, body := liftFields(r, matter, blocks)
	w := newWriter([]byte(fieldTable(fields)+body), links, len(fields) > 0)
	return w.document(markdownParser().Parse(text.NewReader(w.source))), nil
}

func clean(source string) string {
	source = strings.TrimPrefix(source, prose.BOM)
	return prose.WithoutControls(strings.ReplaceAll(source, "\r\n", "\n"))
}

// Definitions are the lines of a single-file log that name a link, a substitution
// or an attribute. An entry may use one that stands anywhere in the file.
type Definitions []string

// DefinitionsIn finds the definitions of a file, in any markup.
func DefinitionsIn(file string) Definitions {
	var found Definitions
	inTarget := false
	for _, line := range linesOf(clean(file)) {
		inTarget = strings.HasPrefix(line, ".. _") || inTarget && indentOf(line) > 0
		isLink := strings.HasPrefix(line, "[") && strings.Contains(line, "]:")
		if inTarget || isLink || strings.HasPrefix(line, ".. |") || adocAttribute().MatchString(line) {
			found = append(found, line)
		}
	}
	return found
}

// usedBy returns the definitions of links that a Markdown entry uses and lacks.
func (d Definitions) usedBy(entry string) string {
	var used strings.Builder
	entry = strings.ToLower(entry)
	for _, line := range d {
		label, _, defines := strings.Cut(strings.ToLower(line), "]:")
		if defines && strings.Contains(entry, label+"]") && !strings.Contains(entry, label+"]:") {
			used.WriteString("\n\n" + line)
		}
	}
	return used.String()
}
