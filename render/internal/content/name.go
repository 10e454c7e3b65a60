package content

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// This file tells a name from other words. It errs towards "no", since a record
// reads well enough without "We chose X over Y".

// The most words that a name has: bare, and after a word such as "a" or "our".
const maxNameWords, maxNounPhraseWords = 4, 8

var (
	codeSpan    = lazy.Regexp("`[^`]+`")
	punctuation = lazy.Regexp(`[.!?;:,] |[!?—–]|^\W+ | [=+→-]+ \S+ \S+ \S`)
	adjective   = lazy.Regexp(`^[a-z]+(?:ed|ly|ive|ous|able|nal|mic)$|-(?:specific|based|side|only|wide|first)$|^per-|^\d+$|^(?:new|old|simpl|fast|small|light|bett|lat)er$`)
	determiners = words.NewSet("a an the one two our its their no")
	// inName holds the joining words that a name may have inside it. Those of
	// inNounPhrase would as often follow a verb, unless a determiner rules that out.
	inName       = words.NewSet("and of per own a an the")
	inNounPhrase = words.NewSet("for in on with")
	// alsoNouns holds the verbs that open a name as often as an order, as in "merge commits".
	alsoNouns = words.NewSet("go merge squash rebase cache file log commit lock batch process route sync push pull separate inline live")
	// orderOrNoun holds those that open a name only before a plural, as in "build scripts".
	orderOrNoun = words.NewSet("build test release")
)

// isName reports whether an option can stand after "We chose" or "over".
func isName(option string) bool {
	plain := prose.Plain(codeSpan().ReplaceAllString(option, "Code"))
	tokens := words.Tokens(plain)
	if len(tokens) == 0 || punctuation().MatchString(plain) {
		return false
	}
	most := maxNameWords
	if determiners[words.Lower(tokens[0])] {
		tokens, most = tokens[1:], maxNounPhraseWords
	} else if opensWithVerb(tokens) || slices.ContainsFunc(tokens, func(word string) bool { return inNounPhrase[word] }) {
		return false
	}
	if len(tokens) == 0 || len(tokens) > most {
		return false
	}
	last := words.Lower(tokens[len(tokens)-1])
	if words.Function[last] || last == "ones" || len(tokens) == 1 && adjective().MatchString(tokens[0]) {
		return false
	}
	return !holdsClause(tokens)
}

var (
	// massNoun matches a word that needs no article: a plural, or the name of an activity or a material.
	massNoun = lazy.Regexp(`(?:[^su']s|ing|tion|sion|ment|ance|ence|ity|ware|age)$|^(?:codegen|auth|code|data|state|memory|text|support|access|sync|async|config|syntax|markup|control|search|mail|email|time|cash|` +
		`logic|output|input|metadata|history|behaviou?r|traversal|retrieval|cleanup|teardown|reuse|overhead|telemetry|cryptography|concurrency)$`)
	// qualifier matches a word that can stand before a name without calling for an article.
	qualifier   = lazy.Regexp(`^(?:native|stdlib|std|stock|plain|pure|raw|vanilla|upstream|standard|modern|inline|[a-z-]+ed)$`)
	coordinator = lazy.Regexp(` (?:and|/|\+) `)
)

// standsAlone reports whether a name surely has its article, or surely needs none.
func standsAlone(name string) bool {
	if determiners[words.First(name)] {
		return true
	}
	if parts := coordinator().Split(name, 2); len(parts) == 2 {
		return standsAlone(parts[0]) && standsAlone(parts[1])
	}
	head, _, _ := strings.Cut(codeSpan().ReplaceAllString(name, "Code"), " of ")
	head, _, _ = strings.Cut(head, " per ")
	list := strings.Fields(words.WithoutAsides(head))
	last := list[len(list)-1]
	isPlainWord := func(word string) bool { return isCommonNoun(word) && !qualifier().MatchString(word) }
	switch {
	case words.CountNouns[last], len(list) > 1 && words.CountNouns[words.Lower(last)]:
		return false
	case len(list) == 1, isCommonNoun(last) && massNoun().MatchString(last), strings.HasSuffix(list[0], "'s"):
		return true
	case isCommonNoun(last):
		return len(list) == 2 && ofLibrary[list[0]]
	}
	// "Spring Boot", "clap 3" and "embedded SVG" are names; "official library X" is not.
	isVersion := strings.ContainsAny(last[:1], "0123456789")
	return isVersion || !slices.ContainsFunc(list, isPlainWord)
}

// ofLibrary holds the words that say whose a package is, as in "stdlib csv".
var ofLibrary = words.NewSet("stdlib std stock upstream")

var scopeWord = lazy.Regexp(` (?:for|as|over) `)

// isNameWithScope reports whether words are a name, and perhaps what it is for,
// as "Redis for the cache" is.
func isNameWithScope(phrase string) bool {
	return !slices.ContainsFunc(scopeWord().Split(phrase, -1), func(part string) bool { return !isName(part) })
}

// opensWithVerb reports whether some words start as an order or a report does.
// "Polling" and "signed cookies" are nouns all the same.
func opensWithVerb(tokens []string) bool {
	first := words.Lower(tokens[0])
	isGerund := strings.HasSuffix(first, "ing")
	switch {
	case words.Function[first], first == "keeping":
		return true
	case len(tokens) == 1:
		return isGerund && words.Capitalised(tokens[0]) && words.Verb(first) != ""
	case orderOrNoun[first] && len(tokens) == 2:
		return !strings.HasSuffix(tokens[1], "s")
	case words.Verb(first) == "":
		return words.Order(strings.Join(tokens, " ")) == first
	case alsoNouns[first] && len(tokens) == 2:
		return false
	case words.Past(first):
		return words.Function[words.Lower(tokens[1])]
	}
	return !isGerund
}

// holdsClause reports whether some words have a verb with its subject or its object.
func holdsClause(tokens []string) bool {
	for i, token := range tokens {
		word := words.Lower(token)
		joinsClauses := words.Function[word] && !inName[word] && !inNounPhrase[word]
		if words.Auxiliary[word] || i > 0 && joinsClauses {
			return true
		}
		if i == len(tokens)-1 || words.Function[word] || strings.HasSuffix(word, "ing") {
			continue
		}
		isInflectedVerb := i > 0 && token == word && words.Verb(word) != "" && words.Verb(word) != word
		if isInflectedVerb && !words.Past(word) || words.OpensObject[words.Lower(tokens[i+1])] {
			return true
		}
	}
	return false
}

// isOrder reports whether a title starts with a plain verb, as "Drop Python 3.8" does.
func isOrder(title string) bool {
	first, rest, _ := strings.Cut(title, " ")
	verb := words.Lower(first)
	isAdjective := verb == "separate" && !strings.Contains(rest, " from ")
	isLanguage := verb == "go" && !words.Function[words.First(rest)]
	isNoun := isLanguage || verb == "support" && words.First(rest) == "for"
	if words.Order(title) != verb || verb == "do" || isAdjective || isNoun {
		return false
	}
	outline := words.Outline(rest)
	hasSecondCapital := strings.HasPrefix(rest, "and ") && words.Capitalised(rest[len("and "):])
	isList := strings.Count(outline, ", ") > 1 && !strings.Contains(outline, " and ") && !listsOrders(rest)
	if hasSecondCapital || isList { // its later parts may not follow "to"
		return false
	}
	return rest != "" && !strings.Contains(outline, ": ") && !words.Auxiliary[words.First(rest)]
}

// listsOrders reports whether some words go on in orders, with only commas between them.
func listsOrders(text string) bool {
	later := strings.Split(text, ", ")[1:]
	isOther := func(part string) bool {
		return words.Order(part) != strings.Split(part, " ")[0] || words.Count(part) < 2
	}
	return len(later) > 0 && !slices.ContainsFunc(later, isOther) && !strings.Contains(later[len(later)-1], " and ")
}

// ordinary matches an opening whose capital only starts a sentence.
var ordinary = lazy.Regexp(`^(?:(?:An?|The|One|Two|Our|No) +\S|(?:Plain|Manual|Separate|Single|Custom|Raw|Local|Native|Standalone|Static|Global|Hand-[a-z]+|` +
	`Managed|Hosted|Shared|Signed|Embedded|Generated|Vendored|Dedicated|Distributed|Centrali[sz]ed|Stored|Nested|Fixed|Pinned) +\p{Ll})`)

// midSentence takes the capital off a name that has one only because it came first.
func midSentence(name string) string {
	if ordinary().MatchString(name) {
		return strings.ToLower(name[:1]) + name[1:]
	}
	return name
}

// capitalThenLower captures the first word of "Nightly builds", and not of "Travis CI" or "GitHub runners".
var capitalThenLower = lazy.Regexp(`^([A-Z][a-z-]+) [a-z]`)

// standIn matches the start of an option that only points at what there was, as "the previous linters" does.
var standIn = lazy.Regexp(`(?i)^(?:the |our )?(?:previous|prior|old|older|earlier|former|existing|current|usual|other|status quo)\b`)

// namesNothing reports whether an option leaves a reader asking what it was.
func namesNothing(option string) bool {
	return standIn().MatchString(option) && !strings.Contains(option, "`")
}
