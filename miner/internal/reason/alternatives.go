package reason

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
)

// Announces reports whether a sentence says what a change does.
func Announces(s passage.Sentence) bool {
	return analysis{Sentence: s, masked: words.Lower(prose.Mask(s.Text))}.announces()
}

// Alternatives returns the options that some sentences say were weighed and lost.
func Alternatives(sentences []passage.Sentence) []string {
	var all choice.Choice
	for i, s := range sentences {
		opens := i == 0 || sentences[i-1].Paragraph != s.Paragraph
		if s.Section == passage.Alternatives && (i == 0 || sentences[i-1].Heading != s.Heading) && words.First(s.Heading) == "why" {
			all.Reject(choice.Weighed(s.Heading)...)
		} else if option, isHeaded := headedOption(s); isHeaded {
			all.Reject(option)
		} else if weighed := choice.Weighed(s.Text); len(weighed) > 0 && (s.Section != passage.Alternatives || !s.Listed) {
			all.Reject(weighed...)
		} else if s.Section == passage.Alternatives && opens {
			all.Reject(listed(s)...)
		}
	}
	return all.Rejected
}

// verdictMark matches what numbers an option's heading, or says that it lost.
var verdictMark = lazy.Regexp(`(?i)^(?:(?:rejected|considered|discarded) ?)?(?:option|alternative|approach)?(?: ?#?(?:\d+|[a-z]))?(?:[:.)]| [—–-]) |` +
	`(?: [—–-] |: | \()(?:rejected|not chosen|discarded|abandoned|ruled out)\)?$`)

// headedOption reads an option that has a heading of its own among the
// alternatives. The option is "" where the heading is the winner's.
func headedOption(s passage.Sentence) (option string, isHeaded bool) {
	name := verdictMark().ReplaceAllString(s.Heading, "")
	if s.Section != passage.Alternatives || !s.Nested && name == s.Heading {
		return "", false
	}
	if passage.SectionOf(name) != passage.Unlabelled || words.First(name) == "why" {
		return "", false
	}
	if words.HasAny(words.Lower(name), winnerMarks) {
		return "", true
	}
	option, _ = choice.Option(name)
	return words.Uncapital(option), option != ""
}

var winnerMarks = []string{"(chosen)", "(selected)", "(this pr)", "✅"}

// listed reads the options that open a line under "Alternatives".
func listed(s passage.Sentence) []string {
	lower := words.Lower(s.Text)
	for _, mark := range winnerMarks {
		if strings.Contains(lower, mark) {
			return nil
		}
	}
	var options []string
	for part := range strings.SplitSeq(choice.WithoutOrdinal(s.Text), "; ") {
		found := choice.Options(part)
		if len(found) == 0 || words.Auxiliary.Find(found[0]) != "" || nothing[words.First(part)] {
			break
		}
		for _, option := range found {
			options = append(options, words.Uncapital(option))
		}
	}
	return options
}

var nothing = words.NewSet("none no n/a nothing")

// Naming returns the sentences that name the winner or a loser, each with those
// that go on from it.
func (t Topic) Naming(sentences []passage.Sentence) []passage.Sentence {
	var kept []passage.Sentence
	goesOn, gaps := false, 0
	for i, s := range sentences {
		follows := goesOn && sentences[i-1].Paragraph == s.Paragraph && pointsBack().MatchString(words.Lower(s.Text))
		goesOn = follows || t.Names(s.Text)
		if !goesOn {
			gaps++
			continue
		}
		s.Paragraph += gaps // what was left out must not be quoted between its neighbours
		kept = append(kept, s)
	}
	return kept
}

// Argues reports whether a sentence speaks for or against anything.
func Argues(sentence string) bool {
	if len(sentence) > longSentence || CitesAuthority(sentence) {
		return false
	}
	masked := words.Lower(prose.Mask(sentence))
	_, _, marked := findMarker(masked)
	return marked || evaluates(masked)
}

// evaluates reports whether masked words name a fault, a merit or a gain.
func evaluates(masked string) bool {
	return fault().MatchString(masked) || merit().MatchString(masked) || gain().MatchString(masked)
}

// Supports reports whether a sentence from another source is a reason for the
// choice, and which option it says lost.
func (t Topic) Supports(sentence string) (against string, ok bool) {
	s := passage.Sentence{Span: prose.Span{End: len(sentence)}, Text: words.Clean(sentence), Paragraph: 1}
	sorted := t.Sort(sentence, t.Naming([]passage.Sentence{s}))
	if len(sorted.Reasons) == 0 {
		return "", false
	}
	return sorted.Reasons[0].Against, true
}

// Blames returns the rejected option that a reason finds fault with, or "".
func (t Topic) Blames(quote string) string {
	return t.against(quote, t.read(passage.Sentence{Text: words.Clean(quote)}, nil))
}

var blamed = lazy.Regexp(`^,? ?(?:because|since|as) ((?:\S+ ){0,2}?\S+) (?:is|are|was|has|have|does|doesn't|isn't)\b`)

// Blamed returns the thing that a clause such as "since X is unmaintained" finds fault with.
func Blamed(clause string) []string {
	masked := words.Lower(prose.Mask(clause))
	if at := blamed().FindStringSubmatchIndex(masked); at != nil && fault().MatchString(masked) && !subject[words.First(clause[at[2]:])] {
		return []string{clause[at[2]:at[3]]}
	}
	return nil
}

// optionLabel captures the name that opens an item such as "sled: faster than RocksDB".
var optionLabel = lazy.Regexp(`^((?:\S+ ){0,3}\S+?)(?::| [—–-]) `)

// underLabel makes an item in a list of options be about the one that it is
// labelled with, whichever others it is compared to.
func (t Topic) underLabel(r analysis) analysis {
	m := optionLabel().FindStringSubmatch(r.Text)
	if m == nil || r.Section != passage.Alternatives || !t.Names(m[1]) {
		return r
	}
	r.loser, r.firstSide = t.loser(words.Parts(m[1])), theLoser
	if r.loser == "" {
		r.firstSide = theWinner
	}
	return r
}
