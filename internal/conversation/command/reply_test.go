package command_test

import (
	"testing"

	"adrbot/internal/conversation/command"
)

// At a prompt, a command runs and anything else is only guessed at.
func TestParsePrompt(t *testing.T) {
	for typed, want := range map[string]string{
		"accept 1":                     "accept",
		"/adr why 1 It streams.":       "why It streams.",
		"yes":                          "accept",
		"no 2 too small":               "decline too small",
		"no idea":                      "dont-remember",
		"acept 1":                      "problem",
		"adr why 1 It streams.":        "guess /adr why 1 It streams.",
		"/ard later":                   "guess /adr later",
		"because it streams":           "guess why because it streams",
		"It streams, and is typed":     "guess why It streams, and is typed",
		"yes, log it":                  "guess accept",
		"ok":                           "guess accept",
		"no, it was because of a bug":  "guess why it was because of a bug",
		"I really cannot remember":     "guess dont-remember",
		"not now":                      "guess later",
		"what happens if I say later?": "guess help",
	} {
		commands := command.ParsePrompt(typed)
		if len(commands) != 1 || describe(commands[0]) != want {
			t.Errorf("%q gave %+v, want %q", typed, commands, want)
		}
	}
}

func describe(c command.Command) string {
	switch g := c.Guess; {
	case c.Problem != "":
		return "problem"
	case g != nil && g.Typed != "":
		return "guess " + g.Typed
	case g != nil:
		return "guess " + describe(command.Command{Verb: g.Verb, Text: g.Text})
	case c.Text != "":
		return string(c.Verb) + " " + c.Text
	}
	return string(c.Verb)
}

func TestMostTalkNeverReachesTheInbox(t *testing.T) {
	for comment, want := range map[string]bool{
		"LGTM, merging on Monday.":          false,
		"See docs/adr for why.":             false,
		"Mail ada@example.com about it":     false,
		"I reverted it because CI was red.": false,
		"Because it streams":                true,
		"@shop-adr yes":                     true,
		"> Why gRPC?\n\nIt streams.":        true,
		"adr accept":                        true,
	} {
		if got := command.MayConcernBot(comment); got != want {
			t.Errorf("%q gave %v", comment, got)
		}
	}
}
