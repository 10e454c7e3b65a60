package document

import (
	"strings"
	"unicode"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
)

// summaryLength is the most characters that a summary has.
const summaryLength = 200

const longestLabel = 20

// rank says how well a part of a record sums it up.
type rank int

const (
	inHeader rank = iota - 1
	aboveSections
	inOtherSection
	inContext
	inDecision
)

// summary collects the opening words of a record's best section for the purpose.
type summary struct {
	words []rune
	// rank is that of the section which the words are from, and current that of the one being read.
	rank, current rank
}

func (s *summary) enter(topic record.Topic, title string) {
	switch {
	case topic == record.OnDecision:
		s.current = inDecision
	case topic == record.OnContext:
		s.current = inContext
	case topic >= record.OnTitle && topic <= record.OnHistory, strings.Contains(strings.ToLower(title), "contents"):
		s.current = inHeader
	default:
		s.current = inOtherSection
	}
}

func (s *summary) add(paragraph string) {
	if paragraph == "not stated" {
		return
	}
	// A record without headings may give its decision under a label.
	end := strings.IndexAny(paragraph[:min(len(paragraph), longestLabel)], ":.")
	if end > 0 && s.rank < inDecision && record.LabelTopic(paragraph[:end]) == record.OnDecision {
		s.rank, s.words = inDecision, []rune(prose.Flatten(paragraph[end+1:]))
		return
	}
	if s.current > s.rank {
		s.rank, s.words = s.current, nil
	}
	if s.current == s.rank && len(s.words) <= summaryLength {
		if len(s.words) > 0 && unicode.In(s.words[len(s.words)-1], unicode.Letter, unicode.Digit) {
			s.words = append(s.words, ' ', '·') // parts the items of a list
		}
		s.words = []rune(prose.Flatten(string(s.words) + " " + paragraph))
	}
}

func (s *summary) String() string {
	if len(s.words) <= summaryLength {
		return string(s.words)
	}
	cut := string(s.words[:summaryLength])
	if space := strings.LastIndexByte(cut, ' '); space > len(cut)*3/4 {
		cut = cut[:space]
	}
	return strings.TrimRight(cut, " ,;:.·") + "…"
}
