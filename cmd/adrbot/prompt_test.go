package main

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/app"
	"adrbot/internal/conversation/command"
	"adrbot/miner"
)

func TestPromptsAskOnlyForWhatIsMissing(t *testing.T) {
	for _, tt := range []struct {
		name, typed string
		given, want miner.Telling
		questions   int
	}{
		{
			name: "everything, and the title twice", typed: "\nUse Vite\nUse Vite\nwebpack\nIt is quick.\nNew plugins.\n", questions: 6,
			want: miner.Telling{Title: "Use Vite", Decision: "Use Vite", Options: []string{"webpack"}, Why: "It is quick.", Consequences: []string{"New plugins."}},
		},
		{
			name: "a decision that says it all", typed: "Vite over webpack because it is quick\n\n", questions: 2, given: miner.Telling{Title: "Use Vite"},
			want: miner.Telling{Title: "Use Vite", Decision: "Vite over webpack because it is quick", Consequences: []string{""}},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var asked strings.Builder
			r, p := app.NewRequest{Telling: tt.given}, newPrompter(strings.NewReader(tt.typed), &asked)
			p.complete(&r)
			if diff := cmp.Diff(tt.want, r.Telling); diff != "" || p.err != nil {
				t.Errorf("error %v; (-want +got):\n%s", p.err, diff)
			}
			if got := strings.Count(asked.String(), "?") + strings.Count(asked.String(), ":"); got != tt.questions {
				t.Errorf("asked %q, want %d questions", asked.String(), tt.questions)
			}
		})
	}
}

func TestTheEndOfInputWritesNothingAndKeepsTheAnswers(t *testing.T) {
	p := newPrompter(strings.NewReader("Don't poll\nUse webhooks\npolling\n"), io.Discard)
	p.complete(&app.NewRequest{})
	if p.err == nil {
		t.Fatal("the end of input passed for an answer")
	}
	want := "refused\nto keep your answers, add: " + `--title 'Don'\''t poll' --decision 'Use webhooks' --option 'polling'`
	if got := p.withAnswers(errors.New("refused")).Error(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTypedCommands(t *testing.T) {
	var got []string
	for commands := range typed(strings.NewReader("accept\n\n/adr why 2 it is\\\nquick\nquit\nlater 3\n"), io.Discard) {
		for _, c := range commands {
			got = append(got, strings.TrimSpace(string(c.Verb)+" "+c.Text))
		}
	}
	if want := []string{string(command.Accept), string(command.Why) + " it is\nquick"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
