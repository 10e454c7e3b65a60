package choice

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

// ChangeTitle is the title of a pull request or a commit, split into its
// prefixes and its text.
type ChangeTitle struct {
	Prefix   Prefix // the conventional prefix, if there is one
	Breaking bool   // the prefix has the "!" of a breaking change
	Step     string // a tag that numbers the change in a series, such as "[4/N]"
	Scope    string // the last area that a prefix names, such as "store" in "fix(store):"
	Text     string // what is left
}

// Prefix is the type of a conventional commit in lower case, such as "fix".
type Prefix string

// The prefixes that the rules treat specially. The others only name features.
const (
	PrefixFeat    Prefix = "feat"
	PrefixFix     Prefix = "fix"
	PrefixMinor   Prefix = "minor"
	PrefixRelease Prefix = "release"
	PrefixRevert  Prefix = "revert"
)

// refersTo matches the word before the number of an issue.
const refersTo = `(?i:fix(?:e[sd])?|address(?:es)?|close[sd]?|resolve[sd]?|refs?|see|issue|part of|towards)`

var (
	prefixes = words.NewSet(`feat feature fix bugfix hotfix bug chore docs doc test tests ci build perf refactor ref style revert release
		deps dep minor wip dev ux security cleanup meta misc nit typo improve improvement enhancement`)
	ticketPrefix = lazy.Regexp(`^(?:[A-Z][A-Z0-9]+-\d+|(?i:issue )?#\d+|gh-\d+)[\s:;,.-]+`)
	// prefixEnd spares the dashes of a flag.
	prefixEnd = lazy.Regexp(`^(?:[ :]|-+ )*`)
	suffix    = lazy.Regexp(`\s*[(\[](?:` + refersTo + ` )?(?:(?:[\w.-]+/[\w.-]+)?[#!]\d+|[A-Z][A-Z0-9]+-\d+|\d+/(?:\d+|[nN])|(?i:skip ci|ci skip))(?:, ?#\d+)*[)\]]$|` +
		`[,;]?(?: -+)?(?: (?:to |partially |partly )?(?:` + refersTo + `|for|per|and):?)?\s+(?:[\w.-]+/[\w.-]+)?#\d+$`)
)

// ParseTitle takes ticket ids, tags, "feat:" and "area:" prefixes and "(#41)"
// off a title.
func ParseTitle(title string) ChangeTitle {
	t := ChangeTitle{Text: words.Clean(title)}
	for t.cutPrefix() {
		t.Text = t.Text[len(prefixEnd().FindString(t.Text)):]
	}
	for t.Text != "" && strings.IndexByte(")]0123456789", t.Text[len(t.Text)-1]) >= 0 {
		tail := max(len(t.Text)-80, 0)
		at := suffix().FindStringIndex(t.Text[tail:])
		if at == nil {
			break
		}
		t.Text = t.Text[:tail+at[0]]
	}
	t.Text = strings.TrimRight(strings.TrimRightFunc(t.Text, isDecoration), ". ")
	return t
}

// isDecoration reports whether a rune is an emoji, a symbol or a space.
func isDecoration(r rune) bool {
	const emojiStyle = 0xfe0f // the variation selector that follows some emoji
	isSymbol := r >= 0x2190 && r < 0x2c00
	isEmoji := r >= 0x1f000 && r < 0x20000
	return isSymbol || isEmoji || r == emojiStyle || r == ' '
}

// cutPrefix takes one prefix off the text, and reports whether there was one.
func (t *ChangeTitle) cutPrefix() bool {
	text := strings.TrimLeftFunc(t.Text, isDecoration)
	t.Text = text
	var prefix, rest string
	if strings.HasPrefix(text, "[") {
		prefix, rest, _ = strings.Cut(text[1:], "]")
		if strings.Contains(prefix, "/") {
			t.Step = "[" + prefix + "]"
		}
	} else if id := ticketPrefix().FindString(text); id != "" && !strings.HasPrefix(id, "SHA-") && !strings.HasPrefix(id, "UTF-") {
		rest = text[len(id):]
	} else if before, after, ok := strings.Cut(text, ": "); ok && isScope(before) {
		prefix, rest = before, after
	} else if before, after, ok := strings.Cut(text, "; "); ok && prefixes[words.Lower(before)] {
		prefix, rest = before, after
	}
	if strings.TrimSpace(rest) == "" {
		return false
	}
	if word := words.First(prefix); prefixes[word] && (t.Prefix == "" || t.Prefix == PrefixMinor) {
		t.Prefix = Prefix(word)
	}
	t.Scope = cmp.Or(scopeIn(prefix), t.Scope)
	t.Text, t.Breaking = rest, t.Breaking || strings.HasSuffix(prefix, "!")
	return true
}

// scopeIn returns the area that a prefix names. Of the conventional types, only
// those for documents and tests name one.
func scopeIn(prefix string) string {
	kind, scope, _ := strings.Cut(strings.TrimRight(prefix, ")!"), "(")
	switch lower := words.Lower(kind); {
	case scope != "":
		return scopeIn(scope)
	case lower == "doc", lower == "docs", lower == "test", lower == "tests":
		return strings.TrimSuffix(lower, "s") + "s"
	case lower == "ci":
		return "CI"
	case prefixes[lower]:
		return ""
	}
	return kind
}

var areaSeparators = strings.NewReplacer(", ", ",", " + ", ",", " & ", ",", " / ", ",")

// isScope reports whether the text before a colon is a list of areas, not words.
func isScope(prefix string) bool {
	prefix, _, _ = strings.Cut(prefix, "(")
	return !strings.Contains(areaSeparators.Replace(strings.TrimSpace(prefix)), " ")
}

// purpose opens the part of a statement that says why.
var purpose = lazy.Regexp(strings.ReplaceAll(`,? (?:because|since [a-z`+"`"+`]\S* \S+ \S|so that|so (?:we|it|the|they|i|you|users?|a|no) |due to|in order to|given that|as (?:it|we|they)\b|as our (?:\S+ ){1,2}(?:is|are|has|have|needs?)\b|`+
	`to (?:avoid|prevent|reduce|improve|fix|allow|enable|ensure|keep|make|speed|simplify|save|get|match|preserve|let|stop|eliminate|unblock|cut|minimi[sz]e|enforce|guarantee|protect)\b|so (?:\S+ ){2,}\S|`+
	`for (?:much )?(?:bug ?fixes|better|faster|more|less|improved|easier|simpler|smaller|lower|consistency|simplicity|performance|speed|safety|clarity|(?:\S+ )?compatibility)\b)`, " ", " +"))

// Bare returns a statement without the clause that says why. It is a prefix of
// the statement.
func Bare(statement string) string {
	outline := words.Outline(statement)
	for _, at := range purpose().FindAllStringIndex(outline, 3) {
		head := outline[:at[0]]
		// In "Switch to Make", the last word is a name.
		isDestination := words.First(outline[at[0]:]) == "to" && (words.TakesInfinitive(head) || at[1] == len(outline))
		if strings.Contains(head, " ") && !isDestination {
			statement = statement[:at[0]]
			break
		}
	}
	return strings.TrimRight(statement, ".,;:—– \r\n")
}

// maxTitle is the length above which a title is shortened.
const maxTitle = 100

// Title makes a record's title of a statement. One that is too long loses its
// asides, and then its later phrases; it is never cut in the middle of one.
func Title(statement string, c Choice) string {
	title := strings.TrimRight(Bare(statement), "!")
	needsPurpose := saysTooLittle(title) && c.Form == NoForm || c.Form == FormUse && strings.HasPrefix(statement[len(title):], " to get ")
	if needsPurpose && len(statement) <= maxTitle {
		title = strings.TrimRight(statement, ".!")
	}
	if c.Form.Replaces() {
		title = withoutSlips(withoutSecondJob(title))
	}
	if c.Form != NoForm {
		title = withoutFix(title)
	}
	title = withoutStrayCapitals(title)
	if command := imperative(title); command != title && command != "" {
		first, size := utf8.DecodeRuneInString(command)
		title = string(unicode.ToUpper(first)) + command[size:]
	}
	if len(title) > maxTitle/2 {
		title = words.WithoutAsides(title)
	}
	if short := firstPhrases(title); len(title) > maxTitle && len(short) <= maxTitle && IsOrder(short) && c.Form == FormUse {
		title = short
	}
	if c.Form == FormArrow || len(title) > maxTitle && c.Form != NoForm && !States(c.Chosen) {
		return c.Title()
	}
	if len(title) > maxTitle {
		title = firstPhrases(title)
	}
	if i := strings.Index(words.Outline(title), " = "); i > 0 {
		title = title[:i] + ": " + title[i+len(" = "):]
	}
	return words.Capital(title)
}

var (
	joinedOrder = lazy.Regexp(` (?:&|and) ([A-Za-z][a-z]+) \S`)
	strayNoun   = lazy.Regexp(` (?:Support|Dependency|Dependencies)(?:$| [a-z])`)
)

// withoutStrayCapitals turns "Drop IE Support & Move to Vite" into "Drop IE support and move to Vite".
func withoutStrayCapitals(title string) string {
	if !IsOrder(title) {
		return title
	}
	if at := joinedOrder().FindStringSubmatchIndex(title); at != nil {
		second := title[at[2]:]
		_, object, _ := strings.Cut(second, " ")
		// In "Use Ninja and Make for builds", the second word is a name.
		isVerb := changing[words.First(second)] || words.Order(second) == words.First(second) && opensObject[words.First(object)]
		sharesObject := !strings.Contains(title[:at[0]], " ") && words.Order(second) == words.First(second) // as in "Read and Write tags"
		if isVerb || sharesObject {
			title = title[:at[0]] + " and " + words.Lower(second[:1]) + second[1:]
		}
	}
	if at := strayNoun().FindStringIndex(title); at != nil {
		title = title[:at[0]] + words.Lower(title[at[0]:at[1]]) + title[at[1]:]
	}
	return title
}

// opensObject holds the words that show the one before them to be a verb.
var opensObject = words.NewSet("a an the all our its back out up")

// secondJob opens other work that a title goes on to list.
var secondJob = lazy.Regexp(`(?:,|;|,? and) (?:also )?(?:add|fix|tidy|clean|update|upgrade|bump|improve|refactor|tweak) `)

// firstJob is a chore that a title names before its choice.
var firstJob = lazy.Regexp(`^(?:refactor|clean ?up|tidy(?: up)?|rework|update|simplify),? and `)

// withoutSecondJob cuts "Replace X with Y, fix the build" down to its choice.
func withoutSecondJob(title string) string {
	title = title[len(firstJob().FindString(words.Lower(title))):]
	if at := secondJob().FindStringIndex(words.Outline(title)); at != nil && Read(title[:at[0]]).Form.Replaces() {
		return title[:at[0]]
	}
	return title
}

var (
	strayTo    = lazy.Regexp(`^((?i:replace)) to (\S+ with )`)
	strayComma = lazy.Regexp(`^((?i:replace) [^,]+), (with )`)
)

// withoutSlips mends "Replace to X with Y" and "Replace X, with Y".
func withoutSlips(title string) string {
	if strings.Count(title, " with ") > 1 {
		return title
	}
	return strayComma().ReplaceAllString(strayTo().ReplaceAllString(title, "$1 $2"), "$1 $2")
}

// fixedBy matches the fault in "Fix the leak by switching to X", and captures the verb that puts the choice.
var fixedBy = lazy.Regexp(`^fix(?:e[sd])? .+? by (switching|migrating|moving|replacing) `)

// withoutFix cuts such a title down to its choice, unless that needs the fault to be understood.
func withoutFix(title string) string {
	at := fixedBy().FindStringSubmatchIndex(words.Outline(title))
	if at == nil || pointing.Find(title[at[1]:]) != "" {
		return title
	}
	return title[at[2]:]
}

// saysTooLittle reports whether a statement such as "Add a macro" means nothing without its purpose.
func saysTooLittle(statement string) bool {
	list := words.Split(statement)
	if len(list) != 3 {
		return false
	}
	verb, article, noun := list[0], list[1], list[2]
	return (article == "a" || article == "an") && words.Verb(verb) != "" && strings.HasSuffix(statement, noun)
}

var (
	narrator = lazy.Regexp(`^(?:(?:we|i)(?:'ve| have)? )?(?:(?:decided|chose|opted|agreed|plan|intend|are going) to )|^we(?:'ll| will| now)? `)
	picked   = lazy.Regexp(`^(?:chose|picked|selected|went with|settled on|opted for|decided on) `)
	// phraseBreak matches where a long statement can stop and still be true.
	phraseBreak = lazy.Regexp(`[,;] | (?:and|with|via|using|which|that (?:is|are)|while|by|from|across|rather than|instead of) `)
)

var changing = words.NewSet("replace migrate switch move use remove drop adopt convert vendor")

// imperative turns "We decided to keep X", "Kept X" and "KEEP X" into "keep X",
// and "Moving to X" into "move to X".
func imperative(statement string) string {
	statement = statement[len(narrator().FindString(words.Lower(statement))):]
	if verb := picked().FindString(words.Lower(statement)); verb != "" {
		return "use " + statement[len(verb):]
	}
	first, rest, _ := strings.Cut(statement, " ")
	lower := words.Lower(first)
	if verb := words.Order(statement); verb != "" && opensWithInflected(verb, statement) {
		return verb + " " + rest
	}
	if lower == "always" || lower == "never" {
		return lower + " " + rest
	}
	return statement
}

var inflected = lazy.Regexp(`^(?:also |then )?[a-z]+(?:ed|ing)\b`)

// opensWithInflected reports whether a statement's first word, which is a form
// of the verb, can be replaced by the verb itself.
func opensWithInflected(verb, statement string) bool {
	first, rest, _ := strings.Cut(statement, " ")
	lower := words.Lower(first)
	// After an "and", a second verb would be left in its old form.
	_, second, _ := strings.Cut(rest, " and ")
	hasOneVerb := second == "" || words.Order(second) == "" && !inflected().MatchString(second)
	if hasOneVerb && opensObject[words.First(rest)] && !isClause(words.Outline(statement)) {
		return true
	}
	if hasOneVerb && (words.Past(lower) || first == strings.ToUpper(first)) {
		if action, ok := asAction(statement); ok && strings.HasPrefix(action, "to ") {
			return true
		}
	}
	isThirdPerson := lower == verb+"s" && !alsoNouns[verb] && words.Capitalised(first)
	isGerund := changing[verb] && strings.HasSuffix(lower, "ing") && hasOneVerb
	return (isThirdPerson || isGerund) && !isClause(words.Outline(statement))
}

// firstPhrases returns as many whole phrases as fit in a title.
func firstPhrases(statement string) string {
	end := 0
	outline := words.Outline(words.Shorten(statement, maxStatement))
	for _, at := range phraseBreak().FindAllStringIndex(outline, -1) {
		// To stop inside a list would be to say that it is shorter.
		if isInsideList(outline[:at[0]], outline[at[0]:at[1]], outline[at[1]:]) {
			continue
		}
		if words.Count(statement[:at[0]]) > 3 && (at[0] <= maxTitle || end == 0) {
			end = at[0]
		}
	}
	if end == 0 {
		return words.Shorten(statement, 2*maxTitle)
	}
	return statement[:end]
}

// isInsideList reports whether a separator stands between two members of a list.
func isInsideList(before, separator, after string) bool {
	switch separator {
	case ", ":
		return strings.Contains(before, ", ") || strings.Contains(after, ", ")
	case " and ":
		return strings.Contains(before, ", ")
	}
	return false
}

// Title states the choice in adrbot's own words.
func (c Choice) Title() string {
	title := "Use " + c.Chosen
	if action, ok := strings.CutPrefix(c.Chosen, "to "); ok {
		first, size := utf8.DecodeRuneInString(action)
		title = string(unicode.ToUpper(first)) + action[size:]
	} else if States(c.Chosen) {
		return words.Capital(c.Chosen)
	}
	if len(c.Rejected) > 0 && c.Dropped == "" && len(title)+len(c.Rejected[0]) < maxTitle {
		title += ", not " + c.Rejected[0]
	}
	return title
}
