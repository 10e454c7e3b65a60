package direct

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

// takeWinner takes the winner out of the list, if it is there, and gives the choice
// the rest as its losers. Titled is what the title says was chosen.
func (l *optionList) takeWinner(f *choice.Choice, statement, titled string) (winner option, err error) {
	i, err := l.winner(*f, statement, titled)
	if err != nil {
		return winner, err
	}
	if i >= 0 {
		winner = l.options[i]
		l.options = slices.Delete(l.options, i, i+1)
		if f.Form == "" || !mentions(f.Chosen, winner.name) && !mentions(winner.name, f.Chosen) {
			f.Chosen = winner.name
		}
	}
	f.Rejected = slices.DeleteFunc(f.Rejected, func(loser string) bool {
		return slices.ContainsFunc(l.options, func(o option) bool { return mentions(o.name, loser) || sameStems(o.name, loser) })
	})
	for _, o := range l.options {
		f.Rejected = append(f.Rejected, o.name)
	}
	return winner, nil
}

// winner finds the option that won, by the surest sign first, or returns -1.
func (l *optionList) winner(f choice.Choice, statement, titled string) (int, error) {
	// "Redis" is not the winner of "Use Redis Cluster" when nothing else lost.
	partly := func(o option, chosen string) bool {
		lost := slices.ContainsFunc(f.Rejected, func(loser string) bool { return mentions(loser, o.name) || mentions(o.name, loser) })
		overlaps := mentions(chosen, o.name) || mentions(o.name, chosen)
		return len(l.options) > 1 && !lost && rejectionWords.Find(chosen) == "" && overlaps
	}
	for _, won := range []func(option) bool{
		func(o option) bool { return o.chosen },
		func(o option) bool { return sameStems(o.name, f.Chosen) },
		func(o option) bool { return o.key == pointedKey(statement) },
		func(o option) bool { return sameStems(o.name, titled) && f.Form == "" },
		func(o option) bool { return partly(o, f.Chosen) },
		func(o option) bool { return partly(o, titled) && f.Form == "" },
	} {
		i := slices.IndexFunc(l.options, won)
		if i < 0 {
			continue
		}
		if j := slices.IndexFunc(l.options[i+1:], won); j >= 0 {
			return 0, fmt.Errorf("it is unclear whether %s or %s won; write (chosen) after that one alone", l.options[i].name, l.options[i+1+j].name)
		}
		return i, nil
	}
	return -1, nil
}

// rejectionWords holds the words with which a choice names an option to turn it down.
var rejectionWords = words.NewSet("not no never without avoid stop ban drop remove leave abandon replace")

var pointsAt = lazy.Regexp(`(?i)(?:^|\boption )#?([a-z]|\d+)\.?$`)

// pointedKey reads the "b" of "Go with option B".
func pointedKey(statement string) string {
	if m := pointsAt().FindStringSubmatch(statement); m != nil {
		return words.Lower(m[1])
	}
	return ""
}

func sameStems(a, b string) bool {
	stems := words.Stems(a)
	return len(stems) > 0 && slices.Equal(stems, words.Stems(b))
}

// unspaced matches a letter of the scripts that put no space between words.
var unspaced = lazy.Regexp(`[\p{Han}\p{Hiragana}\p{Katakana}]`)

// mentions reports whether a text holds a name as a whole word or phrase.
func mentions(text, name string) bool {
	spaced := func(s string) string {
		return prose.Flatten(unspaced().ReplaceAllString(strings.ToLower(prose.Plain(s)), " $0 "))
	}
	return words.Mentions(spaced(text), spaced(name))
}
