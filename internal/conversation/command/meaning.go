package command

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/text/prose"
)

var (
	// notKnowing matches a whole answer that gives no reason, and says so.
	notKnowing = regexp.MustCompile(`^(?:(?:sorry|honestly|hmm+|no),? )*(?:(?:i|we) )?(?:(?:really|honestly|just) )?` +
		`(?:(?:don'?t|do not|can'?t|cannot|no longer) (?:really )?(?:remember|recall|know)|(?:have )?(?:no (?:idea|clue)|forgot(?:ten)?|forget)|(?:nobody|no one) (?:remembers|knows)|not sure|dunno|idk|unknown|n/a)` +
		`(?: (?:why|it|that|the reason|any ?more|now))*(?:,? sorry)?$`)
	// pointing matches one that only says where the reason is.
	pointing = regexp.MustCompile(`^(?:see|as in|per|it's in|it is in) (?:the )?(?:pr |pull request )?(?:description|above|pr|pull request|commit(?: message)?|comments?|handoff)(?: above)?$`)
	// laterCommand matches a command in the middle of a line.
	laterCommand = regexp.MustCompile(`(?i)[ \t;,]/adr[ \t]+(\S+)`)
)

// asMeant keeps out of a record the words that were not meant for one.
func asMeant(c Command) Command {
	said := strings.ReplaceAll(strings.ToLower(strings.Trim(prose.Flatten(c.Text), ".!? ")), "’", "'")
	isReason := c.Verb == Why || c.Verb == Set && c.Word == "reason"
	switch {
	case c.Problem != "":
	case holdsCommand(c.Text):
		c.Problem = "That line holds a second `/adr` command. Put each on a line of its own, or put it in backticks if it is part of your text."
	case c.Verb == Why && notKnowing.MatchString(said):
		c.Verb, c.Text = DontRemember, ""
	case isReason && notKnowing.MatchString(said):
		c.Problem = "That is not a reason. If it is not known, send `/adr dont-remember`."
	case isReason && pointing.MatchString(said):
		c.Problem = "That would be recorded as the reason, word for word. To quote lettered sentences, send `/adr pick`. Otherwise paste the words after `/adr why`."
	}
	return c
}

func holdsCommand(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	return slices.ContainsFunc(laterCommand.FindAllStringSubmatch(" "+prose.Mask(line), -1), func(m []string) bool {
		name, _ := cutVerb(m[1])
		_, isVerb := specOf(name)
		return isVerb
	})
}
