package follow

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/tech"
)

// statement is one sentence of a record's Context or Consequences.
type statement struct {
	text    string
	stems   []string
	clauses []premise
}

// premise is a clause that states a fact, or denies one.
type premise struct {
	stems         []string
	denied, named bool // named: it holds the name of a technology
}

func newStatement(text string) statement {
	s := statement{text: text, stems: stems(text)}
	for _, c := range clauses(report{text: text, outline: words.Outline(text)}) {
		if !unreal().MatchString(c.outline) {
			s.clauses = append(s.clauses, premise{stems(c.text), denied().MatchString(c.outline), len(tech.In(c.text)) > 0})
		}
	}
	return s
}

// maxSection is how much of a section is compared with later sources.
const maxSection = 4000

func head(section string) string { return words.Shorten(section, maxSection) }

// consequenceOpening is how some templates open each consequence.
var consequenceOpening = lazy.Regexp(`^(?:Good|Bad|Neutral|Positive|Negative|Pro|Con)(?:, because|:) `)

func statements(section string) []statement {
	doc, err := prose.Parse("", head(section))
	if err != nil {
		return nil
	}
	var found []statement
	for b := range doc.All() {
		if b.Kind != prose.Paragraph {
			continue
		}
		for _, span := range prose.Sentences(doc.Text, b.Span) {
			text := consequenceOpening().ReplaceAllString(words.Clean(span.Of(doc.Text)), "")
			// What a diff once showed cannot stop being true.
			if s := newStatement(text); len(s.stems) > 1 && !strings.Contains(text, "not stated)") && !strings.Contains(words.Lower(text), "this change") {
				found = append(found, s)
			}
		}
	}
	return found
}

// filler holds words that two sentences on any two subjects may share.
var filler = sync.OnceValue(func() []string {
	return claim.TextTerms(`longer anymore get make need take work thing way time one two first like well change add see since
	don't doesn't didn't isn't aren't won't can't cannot yet today currently already about after before`)
})

func stems(text string) []string {
	return slices.DeleteFunc(claim.TextTerms(text), func(stem string) bool { return slices.Contains(filler(), stem) })
}

// roughWords returns the starts of a text's words: far cheaper than stems, and
// good enough to find the few records worth a closer look.
func roughWords(text string) []string {
	const length = 4
	list := slices.DeleteFunc(words.Split(text), func(word string) bool { return words.Function[word] })
	for i, word := range list {
		word = tech.Canonical(word)
		list[i] = word[:min(len(word), length)]
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// common is the number of records above which a word tells nothing.
const common = 200

// near returns the records that share at least two words with a text.
func (w *Watch) near(text string) []*watchedRecord {
	var ids []int
	for _, word := range roughWords(text) {
		if len(w.index().byWord[word]) <= common {
			ids = append(ids, w.index().byWord[word]...)
		}
	}
	slices.Sort(ids)
	var found []*watchedRecord
	for i := 1; i < len(ids); i++ {
		if ids[i] == ids[i-1] && (i == 1 || ids[i] != ids[i-2]) {
			found = append(found, w.index().records[ids[i]])
		}
	}
	return found
}

// labels returns the keys under which a record can be cited.
func labels(r adr.Record) []string {
	if !r.Numbered {
		return nil
	}
	return []string{strconv.Itoa(r.Number), strings.ToLower(r.Label)}
}

// "Decision 3" may be a note's own third, so it needs the zeros of a record's number.
var citation = lazy.Regexp(`\badrs?[- #/]?\[?0*(\d{1,6})\b|\b(?:decision|record)s?[- #/]\[?0+(\d{1,6})\b|\b([a-z]{1,4}-\d{1,6})\b`)

// citedIn returns the records that a text in lower case names by number, and
// whether it names any, standing or not.
func (w *Watch) citedIn(lower string) (found []*watchedRecord, cites bool) {
	for _, m := range citation().FindAllStringSubmatch(lower, maxCited) {
		found = append(found, w.index().byLabel[m[1]+m[2]+m[3]]...)
		cites = cites || m[3] == "" || len(found) > 0 // the third form may be a ticket
	}
	return found, cites
}

const maxCited = 4
