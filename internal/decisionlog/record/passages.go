package record

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

// Passage is a heading, a paragraph or a list item of a record.
type Passage struct {
	Line    int    // its first, from 1
	Text    string // inline Markdown on one line, without its marker
	Heading bool
	Item    bool
	Quoted  bool // it stands in a block quote
}

// Passages cuts a record, or one of its sections, into the text that a reader
// sees. Code blocks, comments and front matter are left out.
func Passages(text string, language adr.Markup) []Passage {
	p := scan(text, language)
	defer p.Release()
	var passages []Passage
	open := false
	for i, l := range p.Lines {
		s := p.At(i)
		if l.Kind == markup.QuotedLine && language != adr.ReStructuredText {
			s = strings.TrimSpace(strings.TrimPrefix(s, ">"))
		}
		isText := l.Kind == markup.TextLine || l.Kind == markup.QuotedLine || l.Kind == markup.HeadingLine
		isOnlyMarkup := s == "" || s == "+" || s == "____"
		if !isText || isOnlyMarkup {
			open = false
			continue
		}
		next := Passage{Line: i + 1, Text: s, Heading: l.Kind == markup.HeadingLine, Quoted: l.Kind == markup.QuotedLine}
		if !next.Heading {
			next.Text, next.Item = s[markup.Bullet(s):], markup.Bullet(s) > 0
		}
		if last := len(passages) - 1; open && !next.Heading && !next.Item && passages[last].Quoted == next.Quoted {
			passages[last].Text += " " + s
		} else {
			passages = append(passages, next)
		}
		open = !next.Heading
	}
	for i := range passages {
		passages[i].Text = markup.ToMarkdown(prose.Flatten(passages[i].Text), language)
	}
	return passages
}

// WhyNowLead introduces, in a record's Context, why it replaced an earlier one.
const WhyNowLead = "Why the earlier decision changed:"

// ChoiceAndReasonLead introduces one quote that gives both.
const ChoiceAndReasonLead = "The decision and its reason, as given at the time:"

// WhyNow returns what a record says after [WhyNowLead], or "".
func WhyNow(r adr.Record) string {
	for _, p := range Passages(r.Context, r.Markup) {
		if why, found := strings.CutPrefix(p.Text, WhyNowLead); found && !p.Quoted {
			return strings.TrimSpace(why)
		}
	}
	return ""
}
