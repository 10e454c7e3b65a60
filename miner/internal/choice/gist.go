package choice

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// A change's title often lists chores beside its decision. This file takes them off.

const (
	// upkeep is what any change keeps up to date.
	upkeep = `(?:the |all |some )?(?:docs?|documentation|readme|changelog|tests?|deps|dependencies|lock ?files?|snapshots)\b`
	// tidying is work that changes no behaviour.
	tidying = `(?:(?:clean ?up|tidy)(?:$| [^,;]+$)|(?:re)?format(?: the)?(?: tree| code| files| everything)$)`
	// sundries is work that its author did not think worth naming.
	sundries = `(?:(?:some|other|various|misc|miscellaneous|minor|small|general|related|needed|discussed|more|a few) )+(?:\w+ )?` +
		`(?:changes|clean ?ups?|cleaning|fixes|improvements|tweaks|refactor\w*|updates|things|stuff)$`
)

var (
	leadingChore  = lazy.Regexp(`^(?:(?:(?:update|upgrade|bump)[sd]? ` + upkeep + `|bump [^\s,]+|(?:some|various|misc|minor) \w+s\b[^,;]*)(?:,? and|,|;| &)|wip|let['’]?s) `)
	trailingChore = lazy.Regexp(`(?:,? (?:and|&|\+|plus)|[,;]|, with) (?:also )?(?:fix(?:e[sd])? |(?:update|upgrade|bump|add)(?:s|e?d)? ` + upkeep + `|` + tidying + `|(?:(?:do|make|perform) )?` + sundries + `)|,? etc$|, (?:tests|docs)$| [:;]-?[()dp]$`)
	afterthought  = lazy.Regexp(` (?:--?|—|–) `)
	// area matches the words before the order in "Build script: use X" and "Search - use X".
	area = lazy.Regexp(`^((?:[^\s:,;]+ ){0,2}[^\s:,;]+)(?::| -) `)
)

// Gist returns the part of a change's title that puts its decision, and the area
// that the title names before it, if any.
func Gist(title string) (gist, scope string) {
	if at := area().FindStringSubmatchIndex(words.Outline(title)); at != nil && IsOrder(title[at[1]:]) && Read(title[:at[3]]).Form == NoForm {
		title, scope = title[at[1]:], title[:at[3]]
	}
	if rest := title[len(leadingChore().FindString(words.Lower(title))):]; IsOrder(rest) {
		title = rest
	}
	for _, tail := range []*lazy.Pattern{trailingChore(), afterthought()} {
		at := tail.FindStringIndex(words.Outline(title))
		if at == nil {
			continue
		}
		// What is cut must not be the choice, nor the object of both verbs.
		head := title[:at[0]]
		keepsChoice := Read(head).TwoSided() || !Read(title).TwoSided()
		if IsOrder(head) && keepsChoice {
			title = head
		}
	}
	return title, scope
}

// IsOrder reports whether a title opens with a verb and its object, in any tense.
func IsOrder(title string) bool {
	_, rest, _ := strings.Cut(title, " ")
	return words.Order(title) != "" && rest != "" && !words.Auxiliary[words.First(rest)]
}

// announcer matches the words before the verb in "This PR adds a cache".
var announcer = lazy.Regexp(`^(?:this|the) (?:(?:pr|pull request|commit|change|patch|cl) )?`)

// elaboration opens what a sentence adds to its main point.
var elaboration = lazy.Regexp(`[;:] |, (?:\w+ing|and|but|so|i\.e|e\.g)\b|,? (?:which|that|where|while|when|by \w+ing) |,? and (?:also |then )?\w+s (?:an?|the|it|them|all) `)

// AsTitle makes an order of a sentence that announces a change: "This PR adds a
// cache, making it faster" gives "add a cache". It returns "" for any other sentence.
func AsTitle(sentence string) string {
	const fewestWords = 4
	subject := announcer().FindString(words.Lower(sentence))
	first, rest, _ := strings.Cut(Bare(sentence[len(subject):]), " ")
	verb := words.Order(first + " " + rest)
	isThirdPerson := strings.HasSuffix(first, "s") && words.Lower(first) != verb
	if verb == "" || !isThirdPerson && (subject != "" || words.Lower(first) != verb) {
		return ""
	}
	if at := elaboration().FindStringIndex(words.Outline(rest)); at != nil {
		rest = rest[:at[0]]
	}
	title := verb + " " + words.WithoutAsides(rest)
	isWhole := len(title) <= maxTitle && words.Count(title) >= fewestWords && !isClause(words.Outline(title))
	if !isWhole || pointing.Find(title) != "" || alsoNouns[verb] && subject == "" {
		return ""
	}
	return title
}

// pointing holds the words that mean nothing without the text around them.
var pointing = words.NewSet("this that these those it them following above below")

// reworking matches a title that ends with its verb, as "Parser rewrite" does.
var reworking = lazy.Regexp(`^(.+) (rework|rewrite|redesign|overhaul|revamp|refactor|restructure)$`)

var supportFor = lazy.Regexp(`^(?:full|initial|basic|experimental|native|preliminary) support for `)

// AsOrder makes an order of a title that only names a thing, where its words or its
// prefix say what was done to it. Otherwise it returns "".
func (t ChangeTitle) AsOrder() string {
	outline := words.Outline(t.Text)
	if supportFor().MatchString(outline) {
		return "add " + words.Lower(t.Text[:1]) + t.Text[1:]
	}
	if words.Order(t.Text) != "" || isClause(outline) || words.Function[words.First(outline)] || words.HasAny(outline, []string{": ", ", ", " - "}) {
		return ""
	}
	if at := reworking().FindStringSubmatchIndex(outline); at != nil {
		return outline[at[4]:] + " " + t.Text[:at[3]]
	}
	_, rest, _ := strings.Cut(outline, " ")
	// A word such as "the" in second place shows the first to be a verb.
	isThing := rest != "" && (!words.Function[words.First(rest)] || words.First(rest) == "for") && !strings.HasSuffix(words.First(outline), "ly")
	if (t.Prefix == PrefixFeat || t.Prefix == "feature") && isThing && activities.Find(outline) == "" {
		return "add " + t.Text
	}
	return ""
}

// activities name work that was done, and no thing that was added.
var activities = words.NewSet("migration removal upgrade update cleanup refactor refactoring rewrite rework deprecation improvement change fix fixes switch replacement part phase wip")
