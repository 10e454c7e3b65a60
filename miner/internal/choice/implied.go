package choice

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

// A title often names one side only. These read the other from a description.
var (
	predecessors = []func() *lazy.Pattern{
		lazy.Regexp(`\b(?:previously|currently|so far|until now|before this(?: \w+)?|right now|today),? (?:\S+ ){0,3}?(?:us(?:e|es|ed|ing)|rel(?:y|ies|ied|ying) on) (.+)`),
		lazy.Regexp(`\bwe(?:'ve| have| had|'re| are)? (?:(?:previously|currently|used to) us(?:e|ed|ing)|(?:been|were) using) (.+)`),
		lazy.Regexp(`^(\S+(?: \S+){0,2}?) (?:is|are|was|has been) (?:\w+ )?(?:deprecated|unmaintained|abandoned|archived|discontinued|no longer (?:\w+ )?(?:maintained|supported))`),
		lazy.Regexp(`\b(?:than|unlike|replaces?) (.+?) (?:that )?we (?:used|had|were using) (?:previously|before|until now)`),
		lazy.Regexp(`\b(?:away from|(?:(?:fast|quick|small|light|simpl|easi|clean|saf|bett|nic)er|(?:more|less) \w+(?: (?:to|for)(?: \w+){1,5})?) than|unlike|(?:replacement for|successor (?:of|to))) (.+)`),
	}
	predecessorCues = []string{" us", " rel", "deprecated", "maintained", "abandoned", "archived", "discontinued", "no longer", "away from", " than ", "unlike", "replacement", "successor"}
	successors      = []func() *lazy.Pattern{
		lazy.Regexp(`\b(?:in favou?r of|(?:replaced|superseded) (?:by|with)|replaces? (?:it|them) with) (?:using )?(.+)`),
		lazy.Regexp(`\b(?:use|uses|using|rel(?:y|ies|ying) on) ([^,;]+?) instead\W*$`),
		lazy.Regexp(`\bwe already (?:depend|have a dependency) on (\S+?),? (?:which|and (?:it|that)) (?:has|does|provides|offers|covers|can)\b`),
		lazy.Regexp(`^(?:(?:instead|now),? )?(?:(?:we|this) (?:now )?)?(?:uses?|restores?|rely on|(?:go(?:es)?|switch(?:es)?) back to) (.+)`),
	}
)

// Predecessor returns what a clean sentence says was in use before, if it does.
func Predecessor(sentence string) string {
	if !words.HasAny(words.Lower(sentence), predecessorCues) {
		return ""
	}
	// A loose phrase after these words is as often a fact as an option.
	name := firstName(predecessors, sentence)
	if words.Count(name) > 1 && len(tech.In(name)) == 0 && !strings.Contains(name, "`") && !tech.Proper(name, sentence) {
		return ""
	}
	return name
}

// Successor returns what a clean sentence says takes the place of something.
func Successor(sentence string) string { return firstName(successors, sentence) }

var statusQuos = []struct {
	chosen func() *lazy.Pattern
	before string
}{
	{lazy.Regexp(`^to (?:split|extract|move) (.+?) out of (.+)`), "keeping $1 in $2"},
	{lazy.Regexp(`^to (?:split|extract|move) (.+?) (?:in)?to (?:(?:its|their) own|(?:a )?(?:separate|dedicated|standalone)) (\w+?)s?$`), "keeping $1 in the same $2"},
	{lazy.Regexp(`^to (?:combine|merge|consolidate|fold|inline) (.+?) (?:in)?to `), "keeping $1 separate"},
	{lazy.Regexp(`^to (?:(?:enable|turn on) (.+) by default|make (.+) opt-out)$`), "keeping $1$2 off by default"},
	{lazy.Regexp(`^to (?:(?:disable|turn off) (.+) by default|make (.+) opt-in)$`), "keeping $1$2 on by default"},
	{lazy.Regexp(`^to fork (.+?)(?: (?:into|temporarily)\b.*)?$`), "depending on upstream $1"},
	{lazy.Regexp(`^to un-?vendor (.+)`), "keeping the vendored $1"},
}

// StatusQuo returns what an action gives up by its very meaning: to merge two
// things is not to keep them separate.
func StatusQuo(chosen string) string {
	for _, s := range statusQuos {
		if at := s.chosen().FindStringSubmatchIndex(chosen); at != nil {
			return string(s.chosen().ExpandString(nil, s.before, chosen, at))
		}
	}
	return ""
}

// maxImplied is the number of words above which a phrase is too loose to guess from.
const maxImplied = 5

func firstName(patterns []func() *lazy.Pattern, sentence string) string {
	sentence = words.Shorten(sentence, maxStatement)
	outline := words.Outline(sentence)
	for _, pattern := range patterns {
		at := pattern().FindStringSubmatchIndex(outline)
		if at == nil || denial().MatchString(outline[:at[0]]) {
			continue
		}
		phrase, _, _ := strings.Cut(sentence[at[2]:at[3]], " from ")
		phrase, _, _ = strings.Cut(phrase, " per ")
		if name, _ := Option(phrase); Concrete(name) && words.Auxiliary.Find(name) == "" && words.Count(name) <= maxImplied {
			return words.Uncapital(name)
		}
	}
	return ""
}

var (
	vague   = words.NewSet("something anything itself themselves stuff following above below before ever usual expected necessary best")
	pointer = words.NewSet("and but or however in this that these those it them i we my their his her your here what who how")
	// emoji matches one that is spelled out, as ":sparkles:" is.
	emoji = lazy.Regexp(`^:[a-z_]+`)
	// amount matches a quantity, as "64KiB" and "5 seconds" are.
	amount = lazy.Regexp(`^[~\d.,]+ ?(?i:[kmgt]i?b|[mnµ]?s|x|%|bytes|seconds|minutes)$`)
)

// Concrete reports whether a phrase names an option by itself. "Something like
// this" and a verb with no object do not.
func Concrete(option string) bool {
	list := words.Split(option)
	if len(list) == 0 || pointer[list[0]] || amount().MatchString(option) || emoji().MatchString(option) {
		return false
	}
	objectIsPronoun := len(list) == 2 && (list[1] == "it" || list[1] == "them")
	if objectIsPronoun || slices.ContainsFunc(list, func(word string) bool { return vague[word] }) {
		return false
	}
	return len(list) > 1 || list[0] != option || words.Verb(option) == ""
}
