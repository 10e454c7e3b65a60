package command

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// Command is one /adr command.
type Command struct {
	Verb      Verb
	Rows      []int
	Record    string // a record's number or label, as typed
	Word      string // a field, trigger or status, in lower case
	Framework string
	Bounds    adr.Bounds
	// Letters are the sentences picked, from 0 for "a". There are none after `pick none`.
	Letters []int
	Text    string
	// TextWithNumber is the whole text of a `why` whose leading number may be part
	// of the reason, as in "11 round trips were too slow".
	TextWithNumber string
	// PointsAtSource marks a `why` that only says where the reason is written.
	PointsAtSource bool
	// Guess, when set, stands for words that are no command and seem meant as one.
	// Nothing else is set then.
	Guess *Guess
	// Problem, when set, says in Markdown what is wrong and what would work.
	// Such a command is not run.
	Problem string
}

var (
	commandStart = lazy.Regexp(`(?im)^[ \x{a0}\x{feff}]{0,3}/adr(?:[ \t\x{a0}]+|\r?$)`)
	// Mail programs put the message that is being answered below one of these,
	// not always with quote marks.
	mailTrailer = lazy.Regexp(`(?m)^(?:On [^\n]*\d[^\n]*(?:\n[^\n]*)?wrote:\s*$|-+ ?Original Message ?-+|_{20,}\s*\nFrom: |From: [^\n]+\n(?:Sent|Date): |-- \r?$|Sent from my \w+\s*$)`)
	// introducedQuote matches a command whose line ends in words and a colon, with
	// the quote that follows.
	introducedQuote = lazy.Regexp(`^\S+ [^\n]*\pL:\s*(?:\n>[^\n]*)+`)
	// looseVerb matches the spellings of a verb that take two words or an apostrophe.
	looseVerb = lazy.Regexp(`(?i)^(?:(don['’]?t[- _]remember|no idea)|(follow up))\b`)
)

// Mentioned reports whether a comment could hold a command. It is cheap, and
// never says no to one that does.
func Mentioned(comment string) bool { return commandStart().MatchString(comment) }

// Parse finds the commands in a comment, in order. Beside a real command, a line
// that nearly is one gives a [Guess], and so never becomes part of a reason.
func Parse(comment string) []Command {
	if !Mentioned(comment) {
		return nil
	}
	comment, _ = cutMailTrailer(comment)
	starts := commandStart().FindAllStringIndex(comment, -1)
	doc, err := prose.Parse("the comment", comment)
	if err != nil {
		return []Command{{Problem: "I could not read " + err.Error() + "."}}
	}
	starts = slices.DeleteFunc(starts, func(m []int) bool { return hidden(doc, prose.Span{Start: m[0], End: m[1]}) })
	if len(starts) == 0 {
		return nil
	}
	guesses := map[int]*Guess{}
	for _, near := range nearCommands(comment) {
		starts, guesses[near.start] = append(starts, []int{near.start, near.start}), &near.guess
	}
	slices.SortFunc(starts, slices.Compare)
	commands := make([]Command, len(starts))
	for i, m := range starts {
		if guess := guesses[m[0]]; guess != nil {
			commands[i].Guess = guess
			continue
		}
		end := len(comment)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		commands[i] = parseOne(strings.ReplaceAll(withoutTrailingQuote(comment[m[1]:end]), "\r\n", "\n"))
	}
	return commands
}

// cutMailTrailer separates what a person wrote from what their mail program added.
func cutMailTrailer(comment string) (own, trailer string) {
	at := mailTrailer().FindStringIndex(comment)
	if at == nil {
		return comment, ""
	}
	return comment[:at[0]], comment[at[0]:]
}

// JoinPicks makes one command of all the picks for a row. Boxes that are ticked
// together name one reason, where a second typed `pick` corrects the first.
func JoinPicks(commands []Command) []Command {
	var joined []Command
	for _, c := range commands {
		i := slices.IndexFunc(joined, func(earlier Command) bool { return earlier.Verb == Pick && slices.Equal(earlier.Rows, c.Rows) })
		if c.Verb == Pick && i >= 0 {
			joined[i].Letters = append(joined[i].Letters, c.Letters...)
		} else {
			joined = append(joined, c)
		}
	}
	return joined
}

// hidden reports whether a command stands in code or in an HTML comment.
//
// Markdown puts a line that directly follows a quote inside that quote. Such a
// command still counts, because one that is really quoted starts with ">".
func hidden(doc *prose.Document, at prose.Span) bool {
	for _, b := range doc.Blocks {
		if b.Kind == prose.BlockQuote && b.Lines.Contains(at) {
			return false
		}
	}
	return doc.Hides(at)
}

// withoutTrailingQuote drops the quoted lines that end a command's text. They
// are the question that the next command answers, or the rest of an e-mail,
// unless the command's own line introduces them.
func withoutTrailingQuote(text string) string {
	own := len(introducedQuote().FindString(text))
	for {
		text = strings.TrimRight(text, " \t\r\n")
		last := strings.LastIndexByte(text, '\n')
		if last < own || !strings.HasPrefix(text[last+1:], ">") {
			return text
		}
		text = text[:last]
	}
}

// parseOne reads what follows one "/adr".
func parseOne(input string) Command {
	if line, _, _ := strings.Cut(input, "\n"); strings.TrimSpace(line) == "" {
		return Command{Verb: Help}
	}
	name, rest := cutVerb(input)
	spec, known := specOf(name)
	if !known {
		return Command{Problem: unknownVerb(name)}
	}
	c := Command{Verb: spec.Verb}
	if holdsCommand(rest) {
		c.Problem = "That line holds a second `/adr` command. Put each on a line of its own, or put it in backticks if it is part of your text."
		return c
	}
	if c.Verb == Why {
		c.TextWithNumber = withNumber(rest)
	}
	for _, read := range spec.readers {
		var err error
		rest, err = read(&c, rest)
		if err != nil {
			c.Problem = fmt.Sprintf("`/adr %s` %s. The form is `%s`.", c.Verb, err, spec.Usage())
			break
		}
	}
	return checkText(c)
}

func cutVerb(input string) (name, rest string) {
	if m := looseVerb().FindStringSubmatch(input); m != nil {
		if m[1] != "" {
			return string(DontRemember), input[len(m[0]):]
		}
		return string(FollowUp), input[len(m[0]):]
	}
	name, rest = cutWord(input)
	return strings.ToLower(strings.TrimRight(name, ":.,;!")), rest
}

// unknownVerb says that a word is no verb, and suggests the nearest.
func unknownVerb(name string) string {
	distance := func(s Spec) int {
		if strings.HasPrefix(string(s.Verb), name) {
			return 0
		}
		return levenshtein.ComputeDistance(name[:min(len(name), 30)], string(s.Verb))
	}
	nearest := slices.MinFunc(specs, func(a, b Spec) int { return distance(a) - distance(b) })
	return fmt.Sprintf("I do not know the command %s. Did you mean `%s`? `/adr help` lists them all.", Shown(name), nearest.Usage())
}

// Shown repeats a word that a person typed, short and harmless, in a message.
func Shown(typed string) string {
	if runes := []rune(typed); len(runes) > 40 {
		typed = string(runes[:40]) + "…"
	}
	return "“" + prose.Literal(typed) + "”"
}
