package lookup

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/words"
	"adrbot/miner"
)

// Summary is what a record decided, and why. Its texts are the record's own, as
// inline Markdown that is not yet made safe. Any of them may be missing.
type Summary struct {
	*Record
	Chosen   string
	Rejected []string
	Reasons  []Reason
}

// Reason is a passage that says why.
type Reason struct {
	Text string `json:"text"`
	// Against names the rejected option, when the passage says why that one lost.
	Against string `json:"against,omitempty"`
}

// Summary reads the record for its choice and its reasons.
func (r *Record) Summary() Summary {
	s := Summary{Record: r}
	if r.Unreadable != "" {
		return s
	}
	claim, whole := r.claim(), cut(r.Text, r.Markup)
	options := r.weigh(whole, claim)
	for _, o := range options {
		if o.verdict == won {
			s.Chosen = cmp.Or(s.Chosen, o.name)
		}
		if o.verdict == lost {
			s.Rejected = append(s.Rejected, o.name)
		}
	}
	s.Chosen = cmp.Or(s.Chosen, claim.Chosen)
	s.Rejected = append(s.Rejected, unlisted(claim, options)...)
	s.Reasons = r.reasons(whole, options)
	return s
}

// claim reads the choice that the record's title or decision states. It is empty
// where the miner only guessed, or cut a sentence badly.
func (r *Record) claim() adr.Claim {
	stated := *r.Record
	stated.Alternatives = "" // the miner would take each of its bullets for a loser
	claim := miner.ClaimOf(stated)
	if strings.HasPrefix(r.Decision, "We chose ") {
		return claim
	}
	said := words.Split(claim.Chosen)
	isFragment := len(said) == 0 || words.Function[said[len(said)-1]] || words.Auxiliary.Find(claim.Chosen) != ""
	onlyEchoes := len(claim.Rejected) == 0 && strings.HasPrefix(claim.Chosen, "to ")
	if isFragment || onlyEchoes {
		return adr.Claim{}
	}
	return claim
}

// unlisted returns the losers that a claim names and a list of options does not.
func unlisted(claim adr.Claim, options []option) []string {
	return slices.DeleteFunc(slices.Clone(claim.Rejected), func(name string) bool {
		return slices.ContainsFunc(options, func(o option) bool { return alike(keys(name), o.keys) })
	})
}

// Openings returns the first words of the record's decision and of its context.
// They stand in where no passage gives a reason.
func (r *Record) Openings() (decision, context string) {
	return r.openingOf(r.Decision), r.openingOf(r.Context)
}

func (r *Record) openingOf(section string) string {
	passages := slices.DeleteFunc(cut(section, r.Markup), func(p passage) bool { return p.Heading })
	if i := slices.IndexFunc(passages, func(p passage) bool { return chosenLead().MatchString(p.Text) }); i >= 0 {
		passages = passages[i:]
	}
	switch {
	case len(passages) == 0:
		return ""
	case len(passages) > 1 && leadsIn(passages[0].Text):
		return opening(passages[0].Text + " " + passages[1].Text)
	}
	return opening(passages[0].Text)
}
