package chat

import "testing"

func TestCutStopsAtAWord(t *testing.T) {
	for text, want := range map[string]string{
		"short":                     "short",
		"notes from the long night": "notes from the …",
		"notes-from-the-long-night": "notes-from-the …",
	} {
		if got := cut(text, 17); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}
