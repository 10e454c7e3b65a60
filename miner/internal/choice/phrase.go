package choice

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

const maxOption = 110

var (
	// phraseEnd matches what can no longer be part of an option's name.
	phraseEnd = lazy.Regexp(`[,;:!?] |\. |—| – | --? | https?://| (?:because|since|so|which|that|when|whenever|where|while|if|unless|except|until|but|as it|as we|instead|rather|due|everywhere|entirely|altogether|here|now|again|by default)\b`)
	// topicStart opens the words that say where a choice applies.
	topicStart = lazy.Regexp(` (?:for|in|on|as|across|between|throughout|from|within|inside|during|to) `)
	andVerb    = lazy.Regexp(` (?:and|\+|&) (\S+) `)
	padding    = lazy.Regexp(`^(?:(?:using|use of|use|be|uses of|usages? of|the use of|the status quo of|the (?:mess|bulk|pile) of|all|any|remaining|the (?:old|legacy|deprecated|existing)|deprecated|unmaintained|legacy|equivalent|just|directly|simply|also|both|either) )+`)
	listJoin   = lazy.Regexp(`,? (?:or|and|nor) |, `)
)

// Option cuts the name of an option from the start of some words, and returns
// with it the part of the system that the words go on to name.
func Option(text string) (name, topic string) {
	text = headOf(text)
	name = text
	if at := findTopic(words.Outline(text)); at != nil && !takesPreposition(text[:at[0]], text[at[0]:at[1]]) {
		name, topic = text[:at[0]], text[at[1]:]
	}
	name = strings.TrimRightFunc(words.WithoutAsides(name), isDecoration)
	for _, tail := range []string{" usages", " usage", " dependency", " dep"} {
		if bare := strings.TrimSuffix(name, tail); words.Count(bare) == 1 {
			name = bare
		}
	}
	name = strings.TrimSuffix(strings.TrimSuffix(name, " needed"), " required")
	name = closingWord().ReplaceAllString(name, "")
	name = useOfTool().ReplaceAllString(name, "$1")
	if len(name) > maxOption || len(words.Stems(name)) == 0 || isFragment(name) {
		return "", ""
	}
	return name, words.WithoutAsides(topic)
}

// awaitsInfinitive matches words that are unfinished without the "to" that follows them.
var awaitsInfinitive = lazy.Regexp(`\b(?:(?:requir|ask|forc|allow|expect|tell)ing(?: \S+){1,3}|trying|having|needing|attempting)$`)

// findTopic locates the preposition before the words that say where a choice applies.
func findTopic(outline string) []int {
	for _, at := range topicStart().FindAllStringIndex(outline, 2) {
		if outline[at[0]:at[1]] != " to " || !awaitsInfinitive().MatchString(outline[:at[0]]) {
			return at
		}
	}
	return nil
}

// closingWord matches a word that ends a sentence, and is no part of the name before it.
var closingWord = lazy.Regexp(` (?:too|also|either|anymore|as well|etc|first|wherever possible)$`)

// useOfTool matches the end of "tar command use", where the tool is what lost.
var useOfTool = lazy.Regexp(`( command| binary| library| crate| package| module) us(?:e|ages?)$`)

// isFragment reports whether a phrase was cut from the middle of another.
func isFragment(name string) bool {
	first, _, _ := strings.Cut(name, " ")
	last := name[strings.LastIndexByte(name, ' ')+1:]
	return name[0] == '(' || joiningWords[first] || joiningWords[last] || partOfSomething().MatchString(name)
}

// partOfSomething opens a phrase whose subject was named earlier.
var partOfSomething = lazy.Regexp(`^(?:most|some|all|much|part|parts|each|both) of (?:it|them|this|that|these|those)\b`)

var joiningWords = words.NewSet("of and or + &")

// takesPreposition reports whether a phrase would be a fragment without the
// preposition that follows it, as "relying" is without "on".
func takesPreposition(phrase, preposition string) bool {
	list := words.Split(phrase)
	if len(list) == 0 {
		return true
	}
	last := list[len(list)-1]
	if len(list) == 1 && len(tech.In(phrase)) > 0 {
		return false // a name, however it ends
	}
	if last == "dependency" {
		return preposition != " for "
	}
	isParticiple := strings.HasSuffix(last, "ed") && len(last) > len("sed") || last == "set"
	verb := strings.HasSuffix(last, "ing") && len(list) == 1 || isParticiple
	return verb || strings.HasSuffix(last, "ly") || needsPreposition[last]
}

var needsPreposition = words.NewSet("support dependence reliance need call calls it them one everything out")

// headOf returns the words up to the end of the first phrase, without padding.
func headOf(text string) string {
	text = strings.TrimSpace(text)
	text = text[len(padding().FindString(words.Outline(text))):]
	outline := words.Outline(text) + " "
	end := len(text)
	if at := phraseEnd().FindStringIndex(outline); at != nil {
		end = at[0]
	}
	for _, at := range andVerb().FindAllStringSubmatchIndex(outline[:end], -1) {
		if word := outline[at[2]:at[3]]; words.Verb(word) != "" || words.Function[word] && word != "a" && word != "the" {
			end = at[0]
			break
		}
	}
	if i := strings.IndexByte(outline[:end], ')'); i >= 0 && !strings.Contains(outline[:i], "(") {
		end = i
	}
	return strings.TrimRight(text[:end], ".,;: ")
}

// maxListed is the number of words above which a list's member is a clause.
const maxListed = 3

// Options reads one option, or a list of short ones such as "A, B or C".
func Options(text string) []string {
	var names []string
	outline := words.Outline(text)
	start := 0
	for _, at := range append(listJoin().FindAllStringIndex(outline, -1), []int{len(text), len(text)}) {
		part := text[start:at[0]]
		name, _ := Option(part)
		if name == "" || start > 0 && endsList(part, name) || strings.HasSuffix(name, " for") {
			break
		}
		// What loses in "not just the API" is the limit, and not the API.
		if strings.HasPrefix(part, "just "+name) {
			name = "just " + name
		}
		names = append(names, name)
		if !strings.HasSuffix(strings.TrimRight(words.WithoutAsides(part), ". "), name) {
			break
		}
		start = at[1]
	}
	// In "the a and b crates", the last word is of them all.
	if last := len(names) - 1; last > 0 && words.Count(names[0]) == 1 {
		names[last] = sharedNoun().ReplaceAllString(names[last], "$1")
	}
	return names
}

var sharedNoun = lazy.Regexp(`^(\S+) (?:crates|packages|libraries|libs|modules|gems|dependencies|deps)$`)

// hangersOn are what goes along with an option, as in "Jest and friends".
var hangersOn = words.NewSet("deps dependencies friends co others plugins related etc")

// endsList reports whether the words after a comma or an "and" start a clause or only
// stand for what goes along, instead of naming one more option.
func endsList(part, name string) bool {
	first := words.First(part)
	isArticle := first == "a" || first == "an"
	if hangersOn[words.Lower(name)] {
		return true
	}
	isCodeName := part == name && words.Count(name) == 1 && words.Capitalised(name) // as in "Lock and Wait"
	isVerb := words.Verb(first) != "" && !isCodeName
	return words.Count(name) > maxListed || isVerb || words.Function[first] && !isArticle
}

// ordinal matches what numbers or tags an item in a list.
var ordinal = lazy.Regexp(`^(?:(?i:option|alternative|decision) (?:#?\d+|[A-Z])|` + // Option B
	`\[?(?:[A-Z]{1,4}(?:-[A-Z]{2,10})?-?\d+[a-z]?(?:[-.]\d+)*|Phase \d[\w.-]*|\d\d-\d\d)\]?(?: [(\[][^()\[\]]{1,60}[)\]])?|` + // D-04 (storage)
	`\d{4}-\d\d-\d\d|\(?\d{1,2}|\([a-z])(?:[.:)]+| [—–-]) |` + // a date, a number or a letter
	`^\[[^\]]{1,24}\]:? |^\[[^\]]{1,80}\]: |^[✅✓✔☑] ?`) // a tag or a tick

// WithoutOrdinal takes "3.", "D-04:", "Option B:" or a date off the start of a statement.
func WithoutOrdinal(statement string) string {
	for range 2 {
		statement = statement[len(ordinal().FindString(statement)):]
	}
	return statement
}
