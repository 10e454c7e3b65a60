package lookup

import (
	"slices"
	"strings"

	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// Revival is a change's own word that it takes up an option that a standing record rejected.
type Revival struct {
	Summary
	Option string
	// Statement is the change's title, or the sentence of its description.
	Statement string
}

// Revivals returns the rejected options that a change's title or description
// takes up, one for each record at most.
func (c *Catalog) Revivals(title, description string) []Revival {
	var proposals []proposal
	for _, statement := range append([]string{title}, statementsOf(description)...) {
		if p, ok := readProposal(statement); ok {
			proposals = append(proposals, p)
		}
	}
	if len(proposals) == 0 {
		return nil
	}
	var standing []Summary
	for _, r := range c.Records {
		if r.Stands() {
			standing = append(standing, r.Summary())
		}
	}
	var revivals []Revival
	for _, s := range standing {
		if revival, found := s.revivedBy(proposals, standing); found {
			revivals = append(revivals, revival)
		}
	}
	return revivals
}

func (s Summary) revivedBy(proposals []proposal, standing []Summary) (Revival, bool) {
	for _, option := range s.Rejected {
		option = strings.TrimPrefix(option, "keeping ")
		for _, p := range proposals {
			if s.isTakenUp(option, p, standing) {
				return Revival{s, option, p.text}, true
			}
		}
	}
	return Revival{}, false
}

// isTakenUp reports whether a proposal takes up a rejected option for the job that the record is about.
func (s Summary) isTakenUp(option string, p proposal, standing []Summary) bool {
	wanted, chosen := keys(option), keys(s.Chosen)
	if strings.HasPrefix(s.Chosen, "to ") && share(wanted, chosen) == 1 { // it chose to do without
		chosen = nil
	}
	own := without(wanted, chosen)
	keepsWinner := len(without(chosen, wanted)) > 0 && share(without(chosen, wanted), p.taken) == 1
	// Keys leave out "not", so "Do not add a status" would be taken up by adding one.
	isDenial := denial().MatchString(option)
	if len(own) == 0 || keepsWinner || isDenial {
		return false
	}
	topic := without(keys(s.Title), wanted)
	rest := without(without(p.about, wanted), verbKeys(p.text))
	onTopic := words.Shared(rest, topic) > 0
	if names := namesIn(option, own); len(names) > 0 && share(names, p.named) == 1 {
		// Another record may have chosen the same tool for another job.
		chosenElsewhere := slices.ContainsFunc(standing, func(o Summary) bool { return share(names, keys(o.Chosen)) == 1 && !strings.HasPrefix(o.Chosen, "to ") })
		isRelated := len(rest) == 0 || words.Shared(rest, keys(s.Context+" "+s.Decision)) > 0
		return onTopic || isRelated && !chosenElsewhere
	}
	if len(wanted) == 1 {
		return share(wanted, p.named) == 1 && (onTopic || p.isChoice && len(rest) == 0)
	}
	// A long sentence may have an option's words by chance.
	isSpelledOut, weight := share(wanted, p.taken) >= 0.75 && share(own, p.taken) >= 0.6, share(p.taken, wanted)
	return isSpelledOut && (onTopic && weight >= 0.3 || weight >= 0.6)
}

// maxNameKeys is the most words of an option that is a tool's name, and not a description.
const maxNameKeys = 3

// namesIn returns those of an option's keys that name a particular thing.
func namesIn(option string, own []string) []string {
	var names []string
	for _, word := range words.Tokens(prose.Plain(option)) {
		if lower := words.Lower(word); isName(lower) || words.Count(option) == 1 && !isCommon(lower) {
			names = append(names, keys(word)...)
		}
	}
	slices.Sort(names)
	names = slices.DeleteFunc(slices.Compact(names), func(key string) bool { return !slices.Contains(own, key) })
	if len(own) > maxNameKeys || len(own) > len(names)+1 {
		return nil
	}
	return names
}

// verbKeys returns the keys of the verbs that only say that something is brought in.
func verbKeys(statement string) []string {
	return keys(strings.Join(slices.DeleteFunc(words.Split(statement), func(word string) bool {
		return !bringing[words.Verb(word)] && !bringing[word] && word != "back" && word != "again"
	}), " "))
}

func without(some, others []string) []string {
	return slices.DeleteFunc(slices.Clone(some), func(key string) bool { return slices.Contains(others, key) })
}
