package prose_test

import (
	"testing"

	"adrbot/internal/text/prose"
)

func TestFindMatter(t *testing.T) {
	const none = "(none)"
	for text, want := range map[string]string{
		"---\nstatus: accepted\n---\n# T\n":             "status: accepted\n",
		"\ufeff--- \r\nstatus: accepted\r\n---\r\n":     "status: accepted\r\n",
		"\n---\nkey: late\n---\n":                       "key: late\n",
		"---\n\nsuperseded by: 3\n---":                  "\nsuperseded by: 3\n",
		"+++\n[extra]\ntitle = \"T\"\n+++\n":            "[extra]\ntitle = \"T\"\n",
		"---\n# Optional.\n# status: proposed\n---\n":   "# Optional.\n# status: proposed\n",
		"---\nnote: |\n  ---\n  more\n---\n":            "note: |\n  ---\n  more\n",
		"---\nJust words.\n---\n":                       none,
		"---\n# ADR 1: Use pgx\n\nIt is faster.\n---\n": none,
		"---\nThis is what we all said: no.\n---\n":     none,
		"---\nhttps://example.com\n---\n":               none,
		"---\nstatus: never closed\n":                   none,
		"+++\ntitle = 1\n---\n":                         none,
	} {
		got := none
		if matter, found := prose.FindMatter(text); found {
			got = matter.Body.Of(text)
		}
		if got != want {
			t.Errorf("%q has the front matter %q, want %q", text, got, want)
		}
	}
}

func TestWithoutComment(t *testing.T) {
	for value, want := range map[string]string{
		"accepted # it's done": "accepted", "# nothing": "", "C#": "C#", "it's so # really": "it's so",
		`"fix #1" # note`: `"fix #1"`, `'a '' #b'`: `'a '' #b'`, `["a #1", 'b #2'] # two`: `["a #1", 'b #2']`,
	} {
		if got := prose.WithoutComment(value); got != want {
			t.Errorf("WithoutComment(%q) = %q, want %q", value, got, want)
		}
	}
}
