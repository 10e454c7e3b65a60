package record

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// PointerLead introduces the first words of a reason that stands inside a longer
// quote. A record names such a reason, and does not quote it a second time.
const PointerLead = "the quoted words that begin"

var pointedWords = lazy.Regexp(`“(.+?) …”`)

// PointedAt returns the reasons that a text of the record points at: each from
// its first words to the end of their sentence.
func PointedAt(r adr.Record, text string) []string {
	_, pointers, found := strings.Cut(text, PointerLead)
	if !found {
		return nil
	}
	var reasons []string
	quotes := Passages(r.Context+"\n\n"+r.Decision+"\n\n"+r.Consequences, r.Markup)
	if len(r.Evidence) > 0 { // a reason in a change's subject may be quoted nowhere else
		quotes = append(quotes, Passage{Text: r.Evidence[0].Excerpt, Quoted: true})
	}
	for _, m := range pointedWords().FindAllStringSubmatch(pointers, -1) {
		if reason := sentenceFrom(quotes, prose.Plain(m[1])); reason != "" {
			reasons = append(reasons, reason)
		}
	}
	return reasons
}

// sentenceFrom finds some words in a quote, and returns the rest of their sentence with them.
func sentenceFrom(passages []Passage, opening string) string {
	for _, p := range passages {
		if !p.Quoted || !strings.Contains(prose.Plain(p.Text), opening) {
			continue
		}
		for _, span := range prose.Sentences(p.Text, prose.Span{End: len(p.Text)}) {
			sentence := span.Of(p.Text)
			if at := strings.Index(sentence, opening); at >= 0 {
				return sentence[at:]
			}
			if strings.Contains(prose.Plain(sentence), opening) { // it has markup
				return sentence
			}
		}
		return p.Text
	}
	return ""
}
