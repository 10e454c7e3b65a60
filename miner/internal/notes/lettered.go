package notes

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
)

var (
	letteredOption = lazy.Regexp(`^(?:Option )?([A-F1-6])[:.)] (.+)`)
	letterChosen   = lazy.Regexp(`^(?:Option )?([A-F1-6])(?:$|[:.)]| [(—–-])`)
)

// resolveLetter reads an item that lists options A, B and C and then picks a
// letter. The option picked becomes its statement, and the others only lose.
func (it *item) resolveLetter() (losers []string) {
	picked := letterChosen().FindStringSubmatch(it.statement)
	if picked == nil {
		return nil
	}
	var kept []passage.Sentence
	winner, lead := "", it.lead
	for _, s := range it.sentences {
		switch option := letteredOption().FindStringSubmatch(s.Text); {
		case s.Span.Contains(it.lead) && words.Count(s.Text) <= 2:
		case option == nil || s.Section != passage.Alternatives:
			kept = append(kept, s)
		case option[1] != picked[1]:
			losers = append(losers, words.Uncapital(words.WithoutAsides(choice.Bare(option[2]))))
		default:
			s.Section, winner, lead = passage.Decision, strings.TrimRight(option[2], ". "), s.Span
			kept = append(kept, s)
		}
	}
	if winner == "" {
		return nil
	}
	it.statement, it.lead, it.sentences = winner, lead, kept
	return losers
}
