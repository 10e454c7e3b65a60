package lookup

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// minPassage is the length, in bytes, below which a passage says little by itself.
const minPassage = 60

// answer picks the passage of a record that best answers the question. It also
// returns the most of the question that any one passage holds.
func (s *search) answer(r *Record) (best passage, most float64) {
	top := 0.0
	for _, p := range withShortListsJoined(cut(r.Text, r.Markup)) {
		if p.Heading || isBookkeeping(p) {
			continue
		}
		held := s.held(p.Text, p.under)
		most = max(most, held)
		if score := held * r.worth(p); score > top {
			best, top = p, score
		}
	}
	best.Text = s.around(best.Text)
	if best.Text == "" { // only its title matches
		best.Text = r.gist()
	}
	return best, most
}

// gist is the record's first reason for its choice, or else the opening of its decision.
func (r *Record) gist() string {
	for _, reason := range r.Summary().Reasons {
		if reason.Against == "" {
			return reason.Text
		}
	}
	return r.openingOf(r.Decision)
}

// withShortListsJoined makes one passage of each run of items that are too short to stand alone.
func withShortListsJoined(passages []passage) []passage {
	var joined []passage
	open := false
	for _, p := range passages {
		isShort := p.Item && len(p.Text) < minPassage && !isBookkeeping(p)
		if open && isShort {
			joined[len(joined)-1].Text += " • " + p.Text
		} else {
			joined = append(joined, p)
		}
		open = isShort
	}
	return joined
}

// headingWeight is what a term counts for when only a passage's heading has it.
const headingWeight = 0.7

// held adds up the rarity of the terms that a text or its heading has.
func (s *search) held(text, heading string) float64 {
	sum, above := 0.0, s.count(heading)
	for i, t := range s.count(text) {
		sum += s.rarity[i] * max(t.presence(), headingWeight*above[i].presence())
	}
	return sum
}

// isBookkeeping reports whether a passage is a field, a citation or one of adrbot's leads.
func isBookkeeping(p passage) bool {
	label, _, _ := strings.Cut(p.Text, ":")
	topic, section := record.LabelTopic(label), record.LabelTopic(p.under)
	isField := topic >= record.OnTitle && topic <= record.OnMetadata || appliesTo().MatchString(p.Text)
	return isField || section == record.OnEvidence || section == record.OnStatus || reasonLead().FindString(p.Text) == p.Text
}

// worth says how likely a passage is to say why, whatever is asked.
func (r *Record) worth(p passage) float64 {
	worth := 1.0
	switch {
	case p.in(r.Rationale):
		worth = 1.6
	case p.in(r.Decision):
		worth = 1.3
	case p.in(r.Context), p.in(r.Alternatives):
		worth = 1.15
	}
	if isCausal(p.Text) || markedLost().MatchString(p.Text) || p.Quoted && len(r.Evidence) > 0 {
		return 1.5 * worth
	}
	onlyListsOptions := p.Item && len(p.firstLine) < minPassage && record.LabelTopic(p.under) == record.OnAlternatives
	if onlyListsOptions {
		return worth / 4
	}
	if len(prose.Plain(p.Text)) < minPassage || leadsIn(p.Text) {
		return worth / 2
	}
	return worth
}

// around cuts a long passage down to the sentences from the one that holds most of the question.
func (s *search) around(text string) string {
	if len(text) <= maxQuote {
		return text
	}
	spans := prose.Sentences(text, prose.Span{End: len(text)})
	held := make([]float64, len(spans))
	for i, span := range spans {
		held[i] = s.held(span.Of(text), "")
	}
	return opening(text[spans[slices.Index(held, slices.Max(held))].Start:])
}

// subjectLength is how many bytes of a section say what a record is about.
const subjectLength = 700

// subject returns the parts of a record that say what it is about: the openings
// of its context and its decision, and its options. A long record mentions much else.
func (r *Record) subject() string {
	s := r.Summary()
	parts := append([]string{s.Chosen}, s.Rejected...)
	for _, section := range []string{cmp.Or(r.Context, r.Text), r.Decision} {
		parts = append(parts, words.Shorten(section, subjectLength))
	}
	return strings.Join(parts, "\n")
}
