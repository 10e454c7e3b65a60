package choice

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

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

// qualifier matches an aside without which a title would claim too much.
var qualifier = lazy.Regexp(`\((?:without|except|only|not|nearly|almost|mostly|unless|when|if)\b`)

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
	if len(title) > maxTitle || len(title) > maxTitle/2 && !qualifier().MatchString(title) {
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
		isVerb := changing[words.First(second)] || words.Order(second) == words.First(second) && words.FollowsVerb(words.First(object))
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

// secondJob opens other work that a title goes on to list.
var secondJob = lazy.Regexp(`(?:,|;|,? and) (?:also )?(?:add|fix|tidy|clean|update|upgrade|bump|improve|refactor|tweak) `)

// firstJob is a chore that a title names before its choice.
var firstJob = lazy.Regexp(`^(?:refactor|clean ?up|tidy(?: up)?|rework|update|simplify)(?:,? and |(?: \S+){1,3}, (?:and )?)`)

// withoutSecondJob cuts "Replace X with Y, fix the build" down to its choice.
func withoutSecondJob(title string) string {
	if rest := title[len(firstJob().FindString(words.Lower(title))):]; Read(rest).Form.Replaces() && pointing.Find(rest) == "" {
		title = rest
	}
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

// neverNouns holds the forms that are surely a verb at the start of a title.
var neverNouns = words.NewSet("adds removes replaces migrates converts introduces implements moves")

var inflected = lazy.Regexp(`^(?:also |then )?[a-z]+(?:ed|ing)\b`)

// opensWithInflected reports whether a statement's first word, which is a form
// of the verb, can be replaced by the verb itself.
func opensWithInflected(verb, statement string) bool {
	first, rest, _ := strings.Cut(statement, " ")
	lower := words.Lower(first)
	// After an "and", a second verb would be left in its old form.
	_, second, _ := strings.Cut(rest, " and ")
	hasOneVerb := second == "" || words.Order(second) == "" && !inflected().MatchString(second)
	if hasOneVerb && words.FollowsVerb(words.First(rest)) && !isClause(words.Outline(statement)) {
		return true
	}
	if hasOneVerb && (words.Past(lower) || first == strings.ToUpper(first)) {
		if action, ok := asAction(statement); ok && strings.HasPrefix(action, "to ") {
			return true
		}
	}
	if hasOneVerb && neverNouns[lower] && words.Auxiliary.Find(rest) == "" {
		return true
	}
	isThirdPerson := lower == verb+"s" && !alsoNouns[verb] && words.Capitalised(first)
	isGerund := changing[verb] && strings.HasSuffix(lower, "ing") && hasOneVerb
	return (isThirdPerson || isGerund) && !isClause(words.Outline(statement))
}

// endsOnParticiple matches the first word of a phrase such as ", followed by", which needs the rest.
var endsOnParticiple = lazy.Regexp(`(?:,| and) [a-z]+(?:ed|ing)$`)

// firstPhrases returns as many whole phrases as fit in a title.
func firstPhrases(statement string) string {
	end := 0
	outline := words.Outline(words.Shorten(statement, maxStatement))
	for _, at := range phraseBreak().FindAllStringIndex(outline, -1) {
		// To stop inside a list would be to say that it is shorter.
		if isInsideList(outline[:at[0]], outline[at[0]:at[1]], outline[at[1]:]) || endsOnParticiple().MatchString(outline[:at[0]]) {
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
