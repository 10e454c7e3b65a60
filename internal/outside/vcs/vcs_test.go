package vcs_test

import (
	"testing"

	"adrbot/internal/outside/vcs"
)

func TestSplitMessage(t *testing.T) {
	const long = "Use tabs, not spaces, so that the generator need"
	for message, want := range map[string][2]string{
		"Use tabs\n\nBecause.\n":           {"Use tabs", "Because."},
		"Use tabs\nand reformat\n":         {"Use tabs", "and reformat"},
		long + "\nnot reformat\n\nA body.": {long + " not reformat", "A body."},
		long + "\n- a list":                {long, "- a list"},
		long + "\r\n\r\nlower case":        {long, "lower case"},
	} {
		if subject, body := vcs.SplitMessage(message); subject != want[0] || body != want[1] {
			t.Errorf("%q gave %q and %q", message, subject, body)
		}
	}
}
