package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestHandoffsInOtherEncodings(t *testing.T) {
	const handoff = "# Handoff\n\n## Decisions\n\n- Use pgx instead of lib/pq because the %s team’s import needs COPY.\n"
	for name, c := range map[string]struct {
		encoding   encoding.Encoding
		word, want string
	}{
		"UTF-16LE":     {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "Zürich", "the Zürich team’s import"},
		"UTF-16BE":     {unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "Zürich", "the Zürich team’s import"},
		"Windows-1252": {charmap.Windows1252, "Zürich", "the Zürich team’s import"},
		"Windows-1251": {charmap.Windows1251, "Москва", "HANDOFF.md is not UTF-8, UTF-16 or Windows-1252 text"},
	} {
		stored, err := c.encoding.NewEncoder().String(strings.Replace(handoff, "%s", c.word, 1))
		if err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "HANDOFF.md"), []byte(stored), 0o644); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		cmd := rootCommand()
		cmd.SetArgs([]string{"check", "--json", dir})
		cmd.SetOut(&out)
		cmd.SetErr(&out)
		if err := cmd.Execute(); err != nil || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s: %v, and no %q in:\n%s", name, err, c.want, out.String())
		}
	}
}
