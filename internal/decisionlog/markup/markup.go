// Package markup knows the languages that records are written in: Markdown,
// reStructuredText and AsciiDoc. It knows nothing of decisions.
//
// For reading, [Scan] cuts a file into lines and says what each is: a heading,
// text, code. Everything after that is the same for every language. For writing,
// a [Style] converts the little Markdown that a new record is made of, and keeps
// as text what was only text. [Site] and [Prettify] then fit the result to the
// site generator and the formatter that will read it.
//
// To add a language, give it a constant in package adr, a NAME_scan.go and a
// NAME_write.go here, and an entry in the table below.
package markup

import (
	"slices"

	"adrbot/internal/adr"
)

// language is how one markup is read and written.
type language struct {
	name adr.Markup
	// bullet starts an item of a list.
	bullet string
	// scan gives a kind to each line of a page, from the first one below any front matter.
	scan func(p *Page, first int)
	// toMarkdown rewrites its links and code spans, and dialect writes Markdown
	// in it. Markdown itself has neither.
	toMarkdown func(text string) string
	dialect    func(Style) dialect
}

// languages starts with Markdown, which is the default.
var languages = []language{
	{name: adr.Markdown, bullet: "-", scan: (*Page).scanMarkdown},
	{
		name: adr.ReStructuredText, bullet: "-", scan: (*Page).scanRST,
		toMarkdown: rstToMarkdown, dialect: func(s Style) dialect { return rst{s.Adornments} },
	},
	{
		name: adr.AsciiDoc, bullet: "*", scan: (*Page).scanADoc,
		toMarkdown: asciiDocToMarkdown, dialect: func(Style) dialect { return asciidoc{} },
	},
}

func languageOf(name adr.Markup) *language {
	return &languages[max(slices.IndexFunc(languages, func(l language) bool { return l.name == name }), 0)]
}

// ListItem makes an item of a list from text that is in the markup already.
func ListItem(text string, name adr.Markup) string { return languageOf(name).bullet + " " + text }

// ToMarkdown rewrites the links and code spans of another markup. Its escapes
// mean the same in Markdown.
func ToMarkdown(text string, from adr.Markup) string {
	if convert := languageOf(from).toMarkdown; convert != nil {
		return convert(text)
	}
	return text
}
