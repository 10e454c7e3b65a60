package files_test

import (
	"errors"
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"adrbot/internal/text/files"
)

func TestDecode(t *testing.T) {
	for name, c := range map[string]struct {
		stored, text string
		encoding     files.Encoding
	}{
		"UTF-8":                  {"Zoë", "Zoë", files.UTF8},
		"UTF-16LE":               {"\xff\xfeZ\x00o\x00\xeb\x00", "\ufeffZoë", files.UTF16LE},
		"UTF-16BE":               {"\xfe\xff\x00Z\x00o\x00\xeb", "\ufeffZoë", files.UTF16BE},
		"UTF-16 with no mark":    {"Z\x00o\x00\xeb\x00", "Zoë", files.UTF16LE},
		"Windows-1252":           {"\x93Gr\xf6\xdfe\x94 \x97\x97\x97\x97 5 \x80", "“Größe” ———— 5 €", files.Windows1252},
		"Windows-1251":           {"# \xd0\xe5\xf8\xe5\xed\xe8\xe5", "", files.Unknown},
		"Shift JIS":              {"# \x8c\x88\x92\xe8\x8e\x96", "", files.Unknown},
		"UTF-8 with a bad byte":  {"Zoë and Ren\xe9", "", files.Unknown},
		"UTF-16 that is cut off": {"\xff\xfeZ\x00o", "", files.Unknown},
		"UTF-16, then UTF-8":     {"\xff\xfeZ\x00more text in here!", "", files.Unknown},
		"a stray NUL":            {"Zo\x00", "Zo\x00", files.UTF8},
		"UTF-32":                 {"\xff\xfe\x00\x00Z\x00\x00\x00", "", files.Unknown},
		"an image":               {"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "", files.Unknown},
	} {
		if c.encoding == files.Unknown {
			c.text = c.stored
		}
		want := files.File{Text: c.text, Size: int64(len(c.stored)), Encoding: c.encoding}
		if got := files.Decode(c.stored); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestAnEditKeepsEveryStoredByte(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "2000"), flag.Set("rapid.nofailfile", "true")); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		mark := rapid.SampledFrom([]string{"", "\xff\xfe", "\xfe\xff"}).Draw(t, "mark")
		stored := mark + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		base := files.Map{"a.md": stored}
		work := files.NewOverlay(base)
		if err := work.Apply(files.Change{Path: "a.md", Text: files.Decode(stored).Text + "more"}); err != nil {
			t.Fatal(err)
		}
		changes, err := work.Changes(base)
		if err != nil || len(changes) != 1 || !strings.HasPrefix(changes[0].Text, stored) {
			t.Fatalf("%q became %+v, %v", stored, changes, err)
		}
	})
}

func TestCanHold(t *testing.T) {
	for _, c := range []struct{ stored, text, refusal string }{
		{"\xff\xfea\x00", "\ufeffa → b", ""},
		{"Ren\xe9", "René — “quoted”", ""},
		{"Ren\xe9", "René → b", "a.md is saved as Windows-1252, which has no U+2192 '→'; save it as UTF-8"},
		{"\xd0\xe5\xf8\xe5\xed", "more", "a.md " + files.NotText},
	} {
		got := ""
		if err := files.Decode(c.stored).CanHold("a.md", c.text); err != nil {
			got = err.Error()
		}
		if got != c.refusal {
			t.Errorf("%q to %q: got %q, want %q", c.stored, c.text, got, c.refusal)
		}
	}
}
