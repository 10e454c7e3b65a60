package command_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/conversation/command"
)

type list = []command.Command

func TestParse(t *testing.T) {
	for comment, want := range map[string]list{
		"/adr accept":                         {{Verb: command.Accept}},
		"Thanks!\r\n/ADR Accept 1,3\r\nMore.": {{Verb: command.Accept, Rows: []int{1, 3}}},
		"/adr accept 1 3":                     {{Verb: command.Accept, Rows: []int{1, 3}}},
		"/adr accept 2-4, #6 and 2.":          {{Verb: command.Accept, Rows: []int{2, 3, 4, 6}}},
		"/adr accept 2\n3 people agreed":      {{Verb: command.Accept, Rows: []int{2}}},
		"/adr accept 2 --framework MADR":      {{Verb: command.Accept, Rows: []int{2}, Framework: "madr"}},
		"/adr accept --framework=rfc 2":       {{Verb: command.Accept, Rows: []int{2}, Framework: "rfc"}},
		"/adr":                                {{Verb: command.Help}},

		"/adr don't-remember 2":                  {{Verb: command.DontRemember, Rows: []int{2}}},
		"/adr don’t-remember":                    {{Verb: command.DontRemember}},
		"/adr dont remember 2":                   {{Verb: command.DontRemember, Rows: []int{2}}},
		"/adr no idea 2":                         {{Verb: command.DontRemember, Rows: []int{2}}},
		"/adr why 2 I don’t remember.":           {{Verb: command.DontRemember, Rows: []int{2}}},
		"/adr why Beats me!":                     {{Verb: command.DontRemember}},
		"/adr why I can't say, it was years ago": {{Verb: command.DontRemember}},
		"/adr why No memory leaks":               {{Verb: command.Why, Text: "No memory leaks"}},
		"/adr why Sorry, no idea why":            {{Verb: command.DontRemember}},
		"/adr why We don't know the load yet":    {{Verb: command.Why, Text: "We don't know the load yet"}},
		"/adr why Nobody typed `/adr scan`":      {{Verb: command.Why, Text: "Nobody typed `/adr scan`"}},
		"/adr why The /adr folder was full":      {{Verb: command.Why, Text: "The /adr folder was full"}},
		"/adr why 1 See the description.":        {{Verb: command.Why, Rows: []int{1}, PointsAtSource: true}},
		"/adr why it's explained in the PR body": {{Verb: command.Why, PointsAtSource: true}},
		"/adr why 1 cost\nadr later 2":           {{Verb: command.Why, Rows: []int{1}, Text: "cost"}, {Guess: &command.Guess{Typed: "/adr later 2", Cue: command.NearCommand}}},
		"/adr yes 2":                             {{Verb: command.Accept, Rows: []int{2}}},
		"/adr no":                                {{Verb: command.Decline}},
		"/adr skip 1":                            {{Verb: command.Later, Rows: []int{1}}},

		"/adr why 2 It was\r\nfaster.\r\n\r\nAnd cheaper.": {{Verb: command.Why, Rows: []int{2}, Text: "It was\nfaster.\n\nAnd cheaper."}},
		"/adr why 2:\nOn the next line":                    {{Verb: command.Why, Rows: []int{2}, Text: "On the next line"}},
		"/adr why 3 replicas were too few":                 {{Verb: command.Why, Rows: []int{3}, Text: "replicas were too few", TextWithNumber: "3 replicas were too few"}},
		"/adr why 1 2 teams asked":                         {{Verb: command.Why, Rows: []int{1}, Text: "2 teams asked"}},
		"/adr why 2FA was required":                        {{Verb: command.Why, Text: "2FA was required"}},
		"/adr why 1.5 GB was too much":                     {{Verb: command.Why, Text: "1.5 GB was too much"}},
		"/adr decline 1 3 too small":                       {{Verb: command.Decline, Rows: []int{1, 3}, Text: "too small"}},
		"/adr supersede 2 ADR-007 it broke":                {{Verb: command.Supersede, Rows: []int{2}, Record: "ADR-007", Text: "it broke"}},
		"/adr follow up 7 Scope also the API":              {{Verb: command.FollowUp, Record: "7", Word: "scope", Text: "also the API"}},
		"/adr why 2 fewer parts\n/adr set 2 over: a queue": {
			{Verb: command.Why, Rows: []int{2}, Text: "fewer parts", TextWithNumber: "2 fewer parts"},
			{Verb: command.Set, Rows: []int{2}, Word: "over", Text: "a queue"},
		},
		"> Why A?\n/adr why 1 cost\n\n> Why B?\n/adr later 2": {
			{Verb: command.Why, Rows: []int{1}, Text: "cost"},
			{Verb: command.Later, Rows: []int{2}},
		},
		"/adr why 1 cost\n\nOn Mon, 2 Mar 2026, adrbot\nwrote:\n/adr decline 1": {{Verb: command.Why, Rows: []int{1}, Text: "cost"}},
		"/adr why 1 see\n```\n/adr decline 1\n```":                              {{Verb: command.Why, Rows: []int{1}, Text: "see\n```\n/adr decline 1\n```"}},

		"Try /adr accept":                           nil,
		"/adrenaline":                               nil,
		"> /adr accept":                             nil,
		"`/adr accept`":                             nil,
		"    /adr accept":                           nil,
		"~~~\n/adr accept\n~~~":                     nil,
		"<!--\n/adr accept\n-->":                    nil,
		"-----Original Message-----\n/adr accept\n": nil,
	} {
		got := command.Parse(comment)
		if len(got) == 0 {
			got = nil
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q:\n%s", comment, diff)
		}
		if len(want) > 0 && !command.Mentioned(comment) {
			t.Errorf("%q is not noticed", comment)
		}
	}
}

func TestProblemsGiveTheFormThatWorks(t *testing.T) {
	for comment, want := range map[string]string{
		"/adr acept 1":                          "Did you mean `/adr accept [ROWS]",
		"/adr decl":                             "Did you mean `/adr decline",
		"/adr why 2":                            "`/adr why [ROW] TEXT`",
		"/adr why 2 <the reason>":               "words of your own",
		"/adr why 1,2 both":                     "one row at a time",
		"/adr accept two":                       "cannot use “two”",
		"/adr accept 5-2":                       "runs upwards",
		"/adr accept 1-999999":                  "cannot take the range",
		"/adr accept 99999999999999999999":      "cannot exist",
		"/adr accept --framework":               "template's name",
		"/adr supersede 1 because":              "number of a record",
		"/adr set 1 title Use Go /adr accept 1": "a line of its own",
		"/adr yes 1 /adr no 2":                  "a line of its own",
		"/adr scan; /adr accept":                "a line of its own",
		"/adr decline 1 /adr later 2":           "a line of its own",
		"/adr set 1 reason no idea":             "`/adr dont-remember`",
		"/adr set 1":                            "`/adr set ROW FIELD TEXT`",
		"/adr help\n" + strings.Repeat(">", 40): "32 levels",
	} {
		if got := command.Parse(comment); len(got) != 1 || !strings.Contains(got[0].Problem, want) {
			t.Errorf("%q gave %+v, want a problem with %q", comment, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("/adr why 1 x\n> q\n/adr accept 1-3 --framework a")
	f.Add("> Why A?\n@adrbot why 1 x\n\nadr accept 2\n/ard no")
	f.Fuzz(func(t *testing.T, comment string) {
		for _, guess := range command.Guesses(comment, "adrbot[bot]") {
			if !command.MayConcernBot(comment) || guess.Typed != "" && len(command.Parse(guess.Typed)) == 0 {
				t.Errorf("the guess %+v would be missed, or is no command", guess)
			}
		}
		for _, c := range command.Parse(comment) {
			if c.Verb == "" && c.Problem == "" && c.Guess == nil {
				t.Errorf("a command with neither verb nor problem: %+v", c)
			}
		}
	})
}

func TestAQuoteThatTheCommandLeadsUpToIsItsText(t *testing.T) {
	got := command.Parse("/adr why 2 As Bo put it:\n\n> It streams,\n> and is typed.\n\n> Why Terraform?\n\n/adr later 3")
	if want := "As Bo put it:\n\n> It streams,\n> and is typed."; len(got) != 2 || got[0].Text != want {
		t.Errorf("got %+v, want the text %q", got, want)
	}
}
