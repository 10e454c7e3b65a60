package choice

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

var (
	// weighed matches the ways to say that an option was looked at and lost.
	weighed = []func() *lazy.Pattern{
		lazy.Regexp(`\b(?:(?:we|i|also|initially|first|originally)(?:'ve| have| had| also| did| briefly)* |^)(?:considered|evaluated|thought about|ruled out|decided against|(?:decided|chose|opted) (?:not to|to not)) (.+)`),
		lazy.Regexp(`(?:\b(?:we|i)(?:'ve| have| had| also| first| initially)* |^|— )(?:tried|attempted|explored|looked (?:at|into)|experimented with|rejected) (.+?),? (?:but|because|however)\b`),
		lazy.Regexp(`\b(?:(?:an|another|the|one) (?:other |obvious |main |only )?alternative|(?:an|another|one|other|obvious) option)(?: \w+| to this)? (?:would be|would have been|was|is|considered was)(?: to)? (.+)`),
		lazy.Regexp(`(?:^|[:;,—] )((?:[^\s:;,]+ ){0,3}?[^\s:;,]+?) (?:(?:was|were) )?(?:also )?(?:considered|rejected|ruled out)(?:\.?$|[,;:]| (?:because|but|and|as|since|due|for|—))`),
		lazy.Regexp(`^(?:while|although|though) (?:we|i)(?:'d| would) (?:prefer|rather|like)(?: to use| use)? ([^,]+),`),
		lazy.Regexp(`\b(?:we|i)(?:'d| would)(?: have)? (?:prefer(?:red)?|rather|liked?)(?: to use| use)? ([^,]+),? but\b`),
		lazy.Regexp(`^alternatively,? (?:we|i|one) (?:could|can|might)(?: have)?(?: just| also)? (.+)`),
		lazy.Regexp(`^there(?: is|'s) (?:also )?an? (?:\S+ ){0,2}(?:fork|alternative|crate|package|library),? (?:called|named) (\S+), but\b`),
		lazy.Regexp(`^why not (.+?)\??$`),
	}
	// contrast matches a loser set beside the winner, in an aside or a later clause.
	contrast = lazy.Regexp(`(?:\b(?:instead of|rather than|as opposed to|in place of|chosen over|preferred over)|(?:^|[,(;:—–]| --?) ?(?:not|never|vs\.?)|\( ?over) `)
	// exclusion matches a clause that only names what is done without.
	exclusion   = lazy.Regexp(`(?:^|[,(;:—–]| --?| with) ?no `)
	weighedCues = []string{"considered", "evaluated", "thought", "ruled", "against", "not to", "to not", "tried", "attempted", "explored", "looked", "experimented", "rejected", "alternative", "option", "why not", " called ", " named ", "prefer", "d rather", "d like"}
	notWeighed  = words.NewSet("to we i it this that these whether how so")
	// notAnOption holds the words after "no" or "not" that start a remark.
	notAnOption = words.NewSet(`longer need needed more one yet sure required necessary changes change impact issues problem matter further other
		exceptions been be to because that all enough possible applicable available currently even too much`)
)

// Weighed returns the options that a clean sentence says were considered and lost.
func Weighed(sentence string) []string {
	sentence = words.Shorten(sentence, maxStatement)
	outline := words.Outline(sentence)
	if !words.HasAny(outline, weighedCues) {
		return nil
	}
	for _, pattern := range weighed {
		at := pattern().FindStringSubmatchIndex(outline)
		if at == nil || notWeighed[words.First(sentence[at[2]:])] {
			continue
		}
		// In "a tool which we considered using once", the option has gone before.
		if strings.HasSuffix(outline[:at[0]], " which ") {
			return nil
		}
		return slices.DeleteFunc(Options(sentence[at[2]:at[3]]), func(option string) bool { return words.Auxiliary.Find(option) != "" || !Concrete(option) })
	}
	return nil
}

// Contrasted returns the options that a clean sentence sets aside in passing:
// "(not a queue)", "; never the cache", "rather than polling".
func Contrasted(sentence string) []string { return after(contrast(), sentence) }

// Excluded returns what a clean sentence does without: "no inline styles".
func Excluded(sentence string) []string { return after(exclusion(), sentence) }

func after(marker *lazy.Pattern, sentence string) []string {
	sentence = words.Shorten(sentence, maxStatement)
	masked := words.Lower(prose.MaskQuoted(prose.Mask(sentence)))
	var names []string
	for _, at := range marker.FindAllStringIndex(masked, -1) {
		rest := sentence[at[1]:]
		if options := Options(rest); !notAnOption[words.First(rest)] && len(options) > 0 && words.Auxiliary.Find(options[0]) == "" {
			names = append(names, options...)
		}
	}
	return names
}

var glossed = lazy.Regexp(`(?:, |— |; |: )([^\s,;:()—]+(?: [^\s,;:()—]+)?) \(x+\)`)

// Glossed returns the short phrases of a list whose asides say what they are
// not: "offline (never synced), local (not shared)" gives offline and local.
func Glossed(sentence string) []string {
	var heads []string
	for _, at := range glossed().FindAllStringSubmatchIndex(words.Outline(words.Shorten(sentence, maxStatement)), -1) {
		if len(Contrasted(sentence[at[3]:at[1]])) > 0 {
			heads = append(heads, sentence[at[2]:at[3]])
		}
	}
	return heads
}
