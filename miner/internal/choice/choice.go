// Package choice reads the grammar of a choice: what was picked, over what, and
// for which part of the system.
package choice

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

// Choice is what was picked over what, as one statement puts it. Either side may be missing.
type Choice struct {
	Form     Form
	Subject  string
	Chosen   string
	Rejected []string
	// Dropped names what was given up, when nothing is said to take its place.
	Dropped string
}

// Claim returns the choice in the form that is stored and compared.
func (c Choice) Claim() adr.Claim {
	return adr.Claim{Subject: c.Subject, Chosen: c.Chosen, Rejected: c.Rejected}
}

// TwoSided reports whether the choice names both a winner and a loser.
func (c Choice) TwoSided() bool { return c.Chosen != "" && len(c.Rejected) > 0 && c.Dropped == "" }

// Losers returns what lost, on one line.
func (c Choice) Losers() string {
	if c.Dropped != "" {
		return c.Dropped
	}
	return strings.Join(c.Rejected, ", ")
}

// Reject adds options that lost, unless they are known already.
func (c *Choice) Reject(options ...string) {
	for _, option := range options {
		stems := words.Stems(option)
		known := func(other string) bool {
			theirs := words.Stems(other)
			return isPackageOf(option, other) || words.Shared(stems, theirs) == max(len(stems), len(theirs))
		}
		isWinner := known(c.Chosen) && !namesAnother(option, c.Chosen)
		if len(stems) > 0 && len(c.Rejected) < maxRejected && !isWinner && !slices.ContainsFunc(c.Rejected, known) {
			c.Rejected = append(c.Rejected, option)
		}
	}
}

// namesAnother reports whether two names differ though their stem is the same, as
// "watch" and "watcher" do.
func namesAnother(a, b string) bool {
	a, b = strings.Trim(a, "`"), strings.Trim(b, "`")
	return !strings.Contains(a+b, " ") && strings.HasSuffix(a, "er") != strings.HasSuffix(b, "er") && !strings.HasSuffix(a+b, "s")
}

// isPackageOf reports whether an option is one of a project's own packages, as
// "@vue/compiler" is of Vue.
func isPackageOf(option, project string) bool {
	name, _, _ := strings.Cut(words.Lower(project), " ")
	return strings.HasPrefix(words.Lower(option), "@"+name+"/")
}

const maxRejected = 6

// Retire is the choice of giving something up with nothing in its place.
func Retire(verb, what string) Choice {
	kept := "keeping " + strings.Replace(what, " support from ", " support in ", 1)
	if first := words.First(what); verb == "revert" && words.Verb(first) != "" && strings.HasSuffix(first, "ing") {
		kept = what
	}
	return Choice{Form: FormRetire, Chosen: "to " + verb + " " + what, Rejected: []string{kept}, Dropped: what}
}

// maxStatement bounds the work done on one statement.
const maxStatement = 600

// Read finds the choice in one clean statement. See words.Clean.
func Read(statement string) Choice {
	statement = Bare(words.Shorten(statement, maxStatement))
	outline := words.Outline(statement)
	if at := label().FindStringSubmatchIndex(outline); at != nil && !States(statement[:at[3]]) {
		if c := Read(statement[at[1]:]); c.Form != NoForm {
			c.Subject = cmp.Or(c.Subject, statement[:at[3]])
			return c
		}
	}
	for _, w := range wordings {
		if !words.HasAny(outline, w.cues) {
			continue
		}
		if c, ok := w.read(statement, outline); ok {
			return c
		}
	}
	return Choice{}
}

func (w wording) read(statement, outline string) (Choice, bool) {
	at := w.pattern().FindStringSubmatchIndex(outline)
	if at == nil || negated().MatchString(outline[max(at[0]-16, 0):at[0]]) {
		return Choice{}, false
	}
	slot := func(name string) string {
		if i := w.pattern().SubexpIndex(name); i >= 0 && at[2*i] >= 0 {
			return statement[at[2*i]:at[2*i+1]]
		}
		return ""
	}
	if w.form == FormRetire {
		return readRetirement(slot("verb"), slot("old"))
	}
	_, oldTopic := Option(slot("old"))
	c := Choice{Form: w.form}
	if clause := slot("clause") + slot("action"); clause != "" {
		c.Subject, c.Chosen = winner(clause, true)
	} else {
		c.Chosen, c.Subject = Option(slot("new"))
	}
	if w.form == FormDefault && slot("action") != "" {
		c.Chosen = "to " + words.Uncapital(slot("action"))
	}
	if w.form == FormVendor && c.Chosen != "" {
		c.Chosen = "to " + words.Lower(slot("verb")) + " " + c.Chosen
	}
	for _, topic := range []string{slot("topic"), oldTopic} {
		if c.Subject == "" {
			c.Subject = topic
		}
	}
	if w.form == FormFromTo && saysWhereFrom(slot("old"), outline) {
		return Choice{Form: FormSwitchTo, Chosen: c.Chosen + " from " + slot("old"), Subject: c.Subject}, c.Chosen != ""
	}
	if w.form == FormRename && statesPurpose(slot("new")) || w.form == FormNot && deniesClause(slot("old")) {
		return Choice{}, false
	}
	c.Reject(losersIn(slot("old"), w.form)...)
	return c, c.Chosen != "" && (slot("old") == "" || len(c.Rejected) > 0) && w.plausible(c, outline)
}

// readRetirement reads what is given up from the words after a verb such as "drop".
func readRetirement(verb, text string) (Choice, bool) {
	old, topic := Option(text)
	if names := Options(text); len(names) > 1 && !endsInRemark(text, names) {
		old = strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
	}
	c := Retire(retireVerb(words.Lower(verb)), old)
	c.Subject = topic
	c.Chosen += limit().FindString(text)
	return c, old != ""
}

// endsInRemark reports whether what seems a list of two is a name and a remark on it,
// as "pkg/errors, easy cases" is. A list has an "and", or names things.
func endsInRemark(text string, names []string) bool {
	last := names[len(names)-1]
	isPlainPhrase := words.Count(last) > 1 && last == words.Lower(last) && !strings.ContainsAny(last, "`/_.-") && len(tech.In(last)) == 0
	return len(names) == 2 && strings.Contains(text, ", "+last) && isPlainPhrase
}

// limit matches the words without which a removal would sound complete.
var limit = lazy.Regexp(` (?:(?:where|wherever|when|if) possible|except .+)$`)

// supplier matches a place that things are taken from.
var supplier = lazy.Regexp(`^(?:the |go's |rust's |python's )?(?:std|stdlib|core|upstream|(?:std|standard) lib(?:rary)?|crates\.io|npm registry|pypi)$`)

// saysWhereFrom reports whether the end of "Switch to X from Y" may say where X
// comes from. Y is then no loser, and the opposite could be the truth.
func saysWhereFrom(old, outline string) bool {
	fromComesLast := strings.LastIndex(outline, " from ") > strings.Index(outline, " to ")
	return fromComesLast && supplier().MatchString(words.Lower(old))
}

// statesPurpose reports whether the words after a "to" say what for, as in "Rename it to match the spec".
func statesPurpose(text string) bool {
	first := words.First(text)
	isPlainVerb := words.Verb(first) == first && strings.HasPrefix(text, first+" ")
	return isPlainVerb && !alsoNouns[first] && words.Count(text) > 2
}

// deniesClause reports whether the words after a "not" are a clause, as in "not all
// features are a good fit", and so no option.
func deniesClause(text string) bool {
	return quantifiers[words.First(text)] && words.Auxiliary.Find(headOf(text)) != ""
}

var quantifiers = words.NewSet("all every everything everyone many much only even")

// losersIn reads what lost. A list of what was replaced that cannot be cut into
// options stays whole, since its first member alone would misstate it.
func losersIn(text string, form Form) []string {
	options := Options(text)
	isList := strings.Count(text, ", ") > 1 && strings.Contains(text, " and ")
	if form == FormReplace && isList && len(options) == 1 && len(text) <= maxOption {
		return []string{text}
	}
	return options
}

// negated matches the words before a verb that say it was not done.
var negated = lazy.Regexp(`(?:\bnot|n't|n’t|\bnever|\bcould|\bmight|\bwhether to|\bconsidered) (?:to )?$`)

// traversal holds the words after which "over" is a preposition of place.
var traversal = words.NewSet(`iterate iterates iterating loop loops map maps hover carry carried take takes took hand handed left roll control
	all served serve sent send run runs spread abstraction wrapper layer switch go fail port porting copy copying moving bringing switching precedence priority`)

// plausible reports whether words that fit the pattern really state a choice.
func (w wording) plausible(c Choice, outline string) bool {
	if w.form != FormOver {
		return w.form != FormReplace || !isAgent(c.Chosen, outline)
	}
	// In "Prefer polling to save battery", the last words say what for.
	if !strings.Contains(outline, " over ") {
		return !IsOrder(c.Losers())
	}
	if Prefers(outline) && words.Count(c.Chosen) == 1 && len(tech.In(c.Chosen)) > 0 {
		return !overAmount().MatchString(outline)
	}
	_, isAction := asAction(c.Chosen)
	isPastChoice := isAction && Prefers(outline) && words.Past(words.First(c.Chosen))
	if isAction && !isPastChoice {
		return false
	}
	return traversal.Find(c.Chosen) == "" && !overAmount().MatchString(outline)
}

// agent matches the "by" of "replace the cache provided by the framework".
var agent = lazy.Regexp(`\breplac\w+ .*? (?:provided|backed|used|offered|supplied|generated|managed|required|created|shipped|maintained|powered) by `)

// isAgent reports whether what was read as the winner only says whose the loser is.
func isAgent(chosen, outline string) bool {
	at := agent().FindStringIndex(outline)
	return at != nil && strings.HasPrefix(outline[at[1]:], words.Outline(chosen))
}

var preference = lazy.Regexp(slots.Replace(`PICK |\b(?:us(?:e|es|ed|ing)|keep|kept) `))

// Prefers reports whether a statement has a verb of choosing. Without one, "X
// over Y" may only say where X goes.
func Prefers(statement string) bool { return preference().MatchString(words.Lower(statement)) }

var overAmount = lazy.Regexp(` over (?:\d|time\b|the (?:network|wire|last|past|next)\b|https?\b|tcp\b|ssh\b|tls\b|stdio\b)`)

func retireVerb(root string) string {
	for _, word := range []string{root, root + "e"} {
		if word != "" && words.Verb(word) == word {
			return word
		}
	}
	if strings.HasPrefix(root, "stop ") {
		return root
	}
	return "drop"
}

var conjunction = lazy.Regexp(`,? and |[,;] `)

// Clauses cuts a statement at each comma, semicolon and "and".
func Clauses(statement string) []string { return conjunction().Split(statement, -1) }

// Several splits a statement that joins separate choices with "and" or commas.
// Any other statement comes back whole.
func Several(statement string) []string {
	var parts []string
	start := 0
	for _, at := range conjunction().FindAllStringIndex(words.Outline(words.Shorten(statement, maxStatement)), maxRejected) {
		head, rest := statement[start:at[0]], statement[at[1]:]
		if first, second := Read(head), Read(rest); first.TwoSided() && second.TwoSided() && words.First(rest) != "not" && first.Chosen != second.Chosen {
			parts, start = append(parts, head), at[1]
		}
	}
	return append(parts, statement[start:])
}

// Of reads a statement that is known to state a choice, in whatever form.
func Of(statement string) Choice {
	c := Read(statement)
	if c.Form == NoForm {
		c.Subject, c.Chosen = Winner(Bare(statement))
	}
	return c
}
