package prose

import "testing"

func TestNoControlCharacterSurvives(t *testing.T) {
	const hostile = "a\x1b[2Jb\u009bc\u202ed\u2066e&#27;f&#x202E;g&rlm;h&#&#7;27;i &amp; é"
	for name, c := range map[string]struct{ got, want string }{
		"Inline":      {Inline(hostile), "a[2Jbcdefghi &amp; é"},
		"Paragraphs":  {Paragraphs(hostile), "a[2Jbcdefghi &amp; é"},
		"Plain":       {Plain("a&#27;b&#x202e;c\u202ed"), "abcd"},
		"Literal":     {Literal("a\u202eb\u0085c"), "abc"},
		"ForTerminal": {ForTerminal("a\x1bb\u202ec\rd\r\n\té"), `a\u001bb\u202ec\u000dd` + "\r\n\té"},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", name, c.got, c.want)
		}
	}
}
