package content

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// This file tells whether a title makes an English sentence. No list knows every noun,
// so it errs towards "no": the source's own words then put the choice.

var (
	// joint matches what stands between two phrases of an order.
	joint = lazy.Regexp(`(?:^| )(?:instead of|rather than|in favou?r of|and|or|for|in|into|on|of|to|from|with|without|by|as|at|over|via|using|per|under|through|across|against|` +
		`between|before|after|outside|within|inside|during|except|unless|if|while|wherever|whenever|where|when|which|that|not|\+|&) |[,;]`)
	// determines holds the words that make a noun phrase whole, whatever its noun.
	determines = words.NewSet("a an the one two our its their no all any each every some this both")
	// After these joints, the next words may be an order, or need no article.
	mayPrecedeVerb = words.NewSet("to and or ,")
	takesBareWords = words.NewSet("per which that where")
	// trailing matches a word that can follow a phrase's noun.
	trailing = lazy.Regexp(`^(?:[a-z-]{3,}(?:ly|ed|able)|again|back|out|up|off|away|only|too|now|later|first|straight|instead|everywhere|everything|it|them|separate|mandatory|optional|possible|aware|opt-in|opt-out|on)$`)
	// lacksObject matches "allow to build", which does not say who may, and "get implemented on T".
	lacksObject = lazy.Regexp(`\b(?:allow|enable|permit) to |^get \w+ed `)
	// strayCapital matches a capital that no name would have.
	strayCapital = lazy.Regexp(` (?:An?|The|To|For|With|From|Of|In|Into|And|Instead|Again) |\bto (?:Add|Use|Remove|Support) | (?:Again|Support)$`)
)

// readsWhole reports whether an order surely lacks no article, and is one sentence.
func readsWhole(order string) bool {
	_, rest, _ := strings.Cut(words.WithoutAsides(codeSpan().ReplaceAllString(order, "Code")), " ")
	if strings.Contains(rest, "; ") || lacksObject().MatchString(order) || strayCapital().MatchString(" "+rest) {
		return false
	}
	joints := append([]string{""}, joint().FindAllString(rest, -1)...)
	isDetermined := false
	for i, phrase := range joint().Split(rest, -1) {
		before, list := strings.TrimSpace(joints[i]), strings.Fields(phrase)
		// In "a server and client", one article serves both.
		isDetermined = isDetermined && (before == "and" || before == "or" || before == ",")
		isOrder := mayPrecedeVerb[before] && len(list) > 1 && words.Order(strings.Join(list, " ")) == list[0]
		if isOrder || strings.HasPrefix(strings.TrimSpace(phrase), "using ") {
			list, isDetermined = list[1:], false
		}
		isDetermined = isDetermined || takesBareWords[before] || slices.ContainsFunc(list, isDeterminer)
		if !isDetermined && !needsNoArticle(list) {
			return false
		}
	}
	return true
}

func isDeterminer(word string) bool { return determines[word] || strings.HasSuffix(word, "'s") }

// needsNoArticle reports whether the words of a noun phrase are a name, a plural or a mass noun.
func needsNoArticle(list []string) bool {
	for len(list) > 0 && trailing().MatchString(list[len(list)-1]) {
		list = list[:len(list)-1]
	}
	if len(list) == 0 {
		return true
	}
	last, others := list[len(list)-1], list[:len(list)-1]
	switch {
	case words.CountNouns[last], len(others) > 0 && (endsWithCountNoun(list) || isSingledOut(list)):
		return false
	case massNoun().MatchString(last):
		return true
	case !isCommonNoun(last): // "crate X" is whole, and "new crate X" and "tiny internal X" are not
		isDescribed := len(others) > 1 && isCommonNoun(strings.Join(others, " ")) && last == strings.ToUpper(last)
		return len(others) < 2 || !words.CountNouns[others[len(others)-1]] && !isDescribed
	}
	// One unknown word is a tool's name more often than not.
	return len(others) == 0 || len(others) == 1 && qualifier().MatchString(others[0])
}
