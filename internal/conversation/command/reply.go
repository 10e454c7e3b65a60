package command

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// Guess is the command that some plain words seem to mean. It is only ever
// offered, and runs once a person confirms it.
type Guess struct {
	// Typed is a whole corrected command, such as "/adr why 1 it is faster".
	Typed string
	// Otherwise Verb and Text are an answer whose row is still to be found.
	// Verb is Help for a question to the bot.
	Verb Verb
	Text string
	// Quoted is the text that the person quoted beside their words.
	Quoted string
	Cue    Cue
}

// Cue is the sign that some words were meant for the bot.
type Cue int

// The cues. The last two are weak, so the caller must check them.
const (
	// NearCommand is a line that nearly is a command.
	NearCommand Cue = iota + 1
	// Addressed words mention the bot, or were typed at its prompt.
	Addressed
	// Quoting words stand beside a quote, which may be of the bot's question.
	Quoting
	// Because words start like a reason, and may follow the bot's question.
	Because
)

var (
	mention  = lazy.Regexp(`(?i)(?:^|[\s(])@([a-z0-9][a-z0-9-]*)(?:\[bot\])?[,:]?`)
	greeting = lazy.Regexp(`(?i)^(?:hey|hi|hello|thanks|thank you|thx)\b[\s,.!]*`)
	because  = lazy.Regexp(`(?i)^(?:(?:mostly|mainly|just|it(?:['’]s| is| was)|that(?:['’]s| is| was)|we (?:did|chose|picked) (?:it|that|this)) )?(?:because|b/c|the (?:main |real )?reason (?:is|was))\b`)

	yes = lazy.Regexp(`(?i)^(?:(?:yes|yep|yeah|yup|ok|okay|sure|correct|right|lgtm|please|pls|looks (?:good|right)|sounds good|that['’]s (?:right|correct|it)|go ahead|do it|thanks|` +
		`(?:log|record|accept) (?:it|this|that|them|these|both|all))\b[\s,.!]*|(?:\+1|👍)\s*)+$`)
	leadingYes = lazy.Regexp(`(?i)^(?:yes|yep|yeah|ok|okay|sure)(?:[,.!:]| -| —)\s*(?:(?:please )?log it[,.!:]?\s*)?`)
	no         = lazy.Regexp(`(?i)^(?:(?:no|nope|nah)(?: thanks)?(?:[,.!:]\s*|$)|(?:please )?(?:(?:don['’]?t|do not|no need to) (?:log|record)|ignore)(?: (?:it|this|that)(?: one)?)?(?:[,.!:]\s*|$)|` +
		`(?:(?:this|that|it)(?: is|['’]s) )?not (?:worth (?:logging|recording|it)|(?:really )?a decision)(?:[,.!:]\s*|$))+`)
	notNow = lazy.Regexp(`(?i)^(?:(?:maybe|ask(?: me)?(?: again)?) )?(?:later|not (?:right )?now|not yet)(?:,? please)?[.!]*$`)
)

// MayConcernBot reports whether a comment could hold a command or a [Guess].
// It is cheap, and needs no knowledge of the bot or of the conversation.
func MayConcernBot(comment string) bool {
	if Mentioned(comment) || mention().MatchString(comment) || len(nearCommands(comment)) > 0 {
		return true
	}
	return slices.ContainsFunc(exchanges(comment), func(e exchange) bool { return e.quoted != "" || because().MatchString(e.words) })
}

// Guesses reads a comment that holds no command. Bot is the App's login, such
// as "adrbot[bot]".
func Guesses(comment, bot string) []Guess {
	if near := nearCommands(comment); len(near) > 0 {
		guesses := make([]Guess, len(near))
		for i, n := range near {
			guesses[i] = n.guess
		}
		return guesses
	}
	var guesses []Guess
	for _, e := range exchanges(comment) {
		if guess, ok := e.guess(strings.TrimSuffix(bot, "[bot]")); ok {
			guesses = append(guesses, guess)
		}
	}
	return guesses
}

// exchange is a run of a person's own lines, with the quote that they answer.
type exchange struct{ quoted, words string }

// exchanges cuts a comment at its quotes. Words answer the quote above them. In
// an e-mail, which has none above, they answer the one below.
func exchanges(comment string) []exchange {
	own, trailer := cutMailTrailer(strings.ReplaceAll(comment, "\r\n", "\n"))
	all := []exchange{{}}
	for line := range strings.Lines(own) {
		quote, isQuote := strings.CutPrefix(line, ">")
		if isQuote && strings.TrimSpace(all[len(all)-1].words) != "" {
			all = append(all, exchange{})
		}
		if last := &all[len(all)-1]; isQuote {
			last.quoted += quote
		} else {
			last.words += line
		}
	}
	for i := range all {
		all[i].words = strings.TrimSpace(all[i].words)
	}
	if last := all[len(all)-1]; last.words == "" {
		trailer, all = last.quoted+trailer, all[:len(all)-1]
	}
	if len(all) == 1 && all[0].quoted == "" {
		all[0].quoted = trailer
	}
	return all
}

func (e exchange) guess(bot string) (Guess, bool) {
	words, toBot, toOthers := withoutMention(e.words, bot)
	var cue Cue
	switch {
	case toBot:
		cue = Addressed
	case toOthers || isQuestion(words):
		return Guess{}, false
	case e.quoted != "":
		cue = Quoting
	case because().MatchString(words):
		cue = Because
	default:
		return Guess{}, false
	}
	if typed, ok := asCommand(strings.TrimPrefix(words, "/adr "), true); ok && toBot && !yes().MatchString(words) && !no().MatchString(words) {
		return Guess{Typed: typed, Cue: cue}, true
	}
	guess := readAnswer(words)
	guess.Quoted, guess.Cue = e.quoted, cue
	return guess, words != ""
}

// withoutMention takes the bot's name off the start or the end of some words.
// In the middle of a sentence, the name is talk about the bot and not to it.
func withoutMention(text, bot string) (words string, toBot, toOthers bool) {
	words = text
	for _, at := range mention().FindAllStringSubmatchIndex(prose.Mask(text), -1) {
		before, after := strings.TrimSpace(text[:at[0]]), strings.TrimSpace(text[at[1]:])
		isBot := strings.EqualFold(text[at[2]:at[3]], bot) || strings.EqualFold(text[at[2]:at[3]], "adrbot")
		opens := greeting().ReplaceAllString(before, "") == ""
		switch {
		case !isBot:
			toOthers = toOthers || opens
		case opens:
			words, toBot = strings.TrimLeft(after, "-–—.! "), true
		case strings.Trim(after, ".!") == "":
			words, toBot = strings.TrimRight(before, ", "), true
		}
	}
	if toBot && greeting().ReplaceAllString(words, "") == "" {
		words = ""
	}
	return words, toBot, toOthers
}

func isQuestion(words string) bool { return strings.HasSuffix(words, "?") }

// readAnswer says which answer some words are most like.
func readAnswer(words string) Guess {
	refusal := no().FindString(words)
	switch rest := words[len(refusal):]; {
	case isQuestion(words):
		return Guess{Verb: Help}
	case saysNotKnown(words):
		return Guess{Verb: DontRemember}
	case yes().MatchString(words):
		return Guess{Verb: Accept}
	case notNow().MatchString(words):
		return Guess{Verb: Later}
	case refusal == "":
		return Guess{Verb: Why, Text: leadingYes().ReplaceAllString(words, "")}
	case because().MatchString(rest) && !strings.HasPrefix(strings.ToLower(rest), "because"):
		return Guess{Verb: Why, Text: rest} // "No, it was because…" corrects a quoted reason.
	default:
		return Guess{Verb: Decline, Text: rest}
	}
}

// ParseGuesses gives the [Guesses] in some text on the command line, as commands.
func ParseGuesses(input string) []Command {
	var commands []Command
	for _, guess := range Guesses(input, "adrbot") {
		commands = append(commands, Command{Guess: &guess})
	}
	return commands
}

// ParsePrompt reads what a person typed at the prompt of an interview, where
// "/adr" may be left out and every line is meant for adrbot.
func ParsePrompt(input string) []Command {
	if commands := Parse(input); len(commands) > 0 {
		return commands
	}
	if commands := ParseGuesses(input); len(commands) > 0 {
		return commands
	}
	commands := Parse("/adr " + input)
	name, _ := cutVerb(input)
	spec, isVerb := specOf(name)
	guess := readAnswer(input)
	// "Yes, log it" and "no, it was because…" only start like commands.
	isAlias := isVerb && name != string(spec.Verb) && len(commands) > 0
	correctsReason := guess.Verb == Why && no().MatchString(input)
	onlyStartsLikeCommand := isAlias && (commands[0].Problem != "" || correctsReason)
	isSentence := !isVerb && (len(strings.Fields(input)) > 1 && !isMisspelledVerb(name) || guess.Verb != Why)
	if !onlyStartsLikeCommand && !isSentence {
		return commands
	}
	guess.Cue = Addressed
	return []Command{{Guess: &guess}}
}

// IsReason reports whether a guess's text starts like a reason.
func (g Guess) IsReason() bool { return because().MatchString(g.Text) }
