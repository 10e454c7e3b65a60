package command

import (
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var (
	// notKnown matches a whole answer that gives no reason, and says so.
	notKnown = lazy.Regexp(`^(?:(?:sorry|honestly|hmm+|no|tbh),? )*(?:(?:i|we)(?:'m|'ve| am)? )?(?:(?:really|honestly|just) )?` +
		`(?:(?:don'?t|do not|can'?t|cannot|no longer) (?:really )?(?:remember|recall|know|say)|(?:have )?(?:no (?:idea|clue|memory|recollection)(?: of)?|forgot(?:ten)?|forget)|` +
		`(?:nobody|no one) (?:remembers|knows)|who knows|beats me|(?:(?:it|that) was )?(?:before my time|too long ago)|lost to (?:history|time)|not sure|unsure|dunno|idk|unknown|n/a)` +
		`(?: (?:why|it|that|the reason|any ?more|now|exactly))*(?:,? (?:sorry|honestly|tbh|(?:(?:it|that) was )?(?:too long ago|(?:years|ages|months|a while) ago|before my time)))?$`)
	// pointsAtSource matches one that only says where the reason is.
	pointsAtSource = lazy.Regexp(`^(?:(?:please|just) )?(?:(?:see|read|check|look at|refer to|cf\.?|(?:as )?per|same as|as) |` +
		`(?:(?:it'?s|it is|the reason is|as) )?(?:(?:all|already) )?(?:(?:explained|described|stated|written|said|mentioned) )?(?:in )?)` +
		`(?:(?:the|my|this) )?(?:(?:pr|pull request)(?:'s)? )?` +
		`(?:description|desc|body|summary|above|pr|pull request|commit(?: message| msg)?s?|comments?|discussion|handoff|(?:linked )?issue)(?: above| for details)?$`)
	// laterCommand matches a command in the middle of a line.
	laterCommand = lazy.Regexp(`(?i)[ \t;,]/adr[ \t]+(\S+)`)
)

// normalized puts an answer in the form that the patterns above expect.
func normalized(text string) string {
	return strings.ReplaceAll(strings.ToLower(strings.Trim(prose.Flatten(text), ".!?^ ")), "’", "'")
}

func saysNotKnown(text string) bool { return notKnown().MatchString(normalized(text)) }

// checkText keeps out of a record the words that were not meant for one.
func checkText(c Command) Command {
	isReason := c.Verb == Why || c.Verb == Set && (c.Word == "reason" || c.Word == "why")
	switch {
	case c.Problem != "":
	case c.Verb == Why && saysNotKnown(c.Text):
		c = Command{Verb: DontRemember, Rows: c.Rows}
	case isReason && saysNotKnown(c.Text):
		c.Problem = "That is not a reason. If it is not known, send `/adr dont-remember`."
	case isReason && pointsAtSource().MatchString(normalized(c.Text)):
		c = Command{Verb: Why, Rows: c.Rows, PointsAtSource: true}
	}
	return c
}

// holdsCommand reports whether the first line of some text has a further command in it.
func holdsCommand(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return slices.ContainsFunc(laterCommand().FindAllStringSubmatch(" "+prose.Mask(line), -1), func(m []string) bool {
		name, _ := cutVerb(m[1])
		_, isVerb := specOf(name)
		return isVerb
	})
}

// countedThings matches a number and the start of what it counts, as in "11
// round trips". After a row's number, a reason starts like a sentence instead.
var (
	countedThings = lazy.Regexp(`^\d+ +(\p{Ll}+|[A-Z]{2,}s?)\b[^\n]`)
	sentenceStart = lazy.Regexp(`^(?:because|since|as|so|to|for|it|its|we|our|they|their|the|this|that|there|an?|no|not)$`)
)

// withNumber returns a command's arguments whole, if the number that starts
// them could be the first word of a reason.
func withNumber(args string) string {
	args = strings.TrimSpace(args)
	m := countedThings().FindStringSubmatch(args)
	if m == nil || sentenceStart().MatchString(m[1]) {
		return ""
	}
	return args
}
