package record

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500"), flag.Set("rapid.nofailfile", "true")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

const oldPath = "adr/0004-old-way.md"

var (
	nine = adr.Ref{Path: "adr/0009-new.md", Number: 9, Label: "0009"}
	note = FollowUp{"2026-05-06", "It held", "#8"}
)

func open(t *testing.T, path, text string) Merged {
	t.Helper()
	m, err := Open(path, text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// supersede makes both edits, as a supersession does.
func supersede(m Merged, by adr.Ref, why string) (string, error) {
	edited, err := m.SetStatus(adr.Superseded, by)
	if errors.Is(err, ErrNoStatus) {
		edited, err = m, nil
	}
	if err == nil {
		edited, err = edited.AppendFollowUp(Supersession(m.record.Ref(), by, "2026-05-06", why, ""))
	}
	if err != nil {
		return "", err
	}
	return edited.Text(), nil
}

func TestSupersede(t *testing.T) {
	const entry = "**2026-05-06** — Superseded by [0009](./0009-new.md): too slow."
	for _, c := range []struct{ name, ext, old, want string }{
		{"placeholder", ".md",
			"# T\n\nStatus: Accepted\n\n## Follow-up\n\n*(none yet)*\n",
			"# T\n\nStatus: Superseded by [0009](./0009-new.md)\n\n## Follow-up\n\n- " + entry + "\n"},
		{"earlier entries, and more below", ".md",
			"# T\n\n## Follow-ups\n\n* a\n  b\n\n[x]: y\n\n## Notes\n\nn",
			"# T\n\n## Follow-ups\n\n* a\n  b\n* " + entry + "\n\n[x]: y\n\n## Notes\n\nn"},
		{"another section of a like name", ".md",
			"# T\n\n### Follow-up Work\n\n- a\n",
			"# T\n\n### Follow-up Work\n\n- a\n\n### Follow-up\n\n- " + entry + "\n"},
		{"structure in a fence", ".md",
			"# T\n\n## Decision\n\n´´´md\nStatus: Accepted\n## Follow-up\n*(none yet)*\n´´´\n",
			"# T\n\n## Decision\n\n´´´md\nStatus: Accepted\n## Follow-up\n*(none yet)*\n´´´\n\n## Follow-up\n\n- " + entry + "\n"},
		{"YAML with comments, and a second status", ".md",
			"---\n# keep\nstatus: 'accepted' # why\ntags: [a]\n---\n# T\n\n## Status\n\nAccepted\n\n## Extra\n\nx\n",
			"---\n# keep\nstatus: 'superseded by [0009](./0009-new.md)' # why\ntags: [a]\n---\n# T\n\n## Status\n\nSuperseded by [0009](./0009-new.md)\n\n## Extra\n\nx\n\n## Follow-up\n\n- " + entry + "\n"},
		{"a YAML list", ".md",
			"---\nstatus: [accepted]\n---\n# T\n",
			"---\nstatus: superseded by [0009](./0009-new.md)\n---\n# T\n\n## Follow-up\n\n- " + entry + "\n"},
		{"prose for a status", ".md",
			"# T\n\n## Status\n\nWe are still waiting for the vendor.\n",
			"# T\n\n## Status\n\nWe are still waiting for the vendor.\n\n## Follow-up\n\n- " + entry + "\n"},
		{"a date at the end", ".md",
			"# T\n\n## Decision\n\nd\n\n---\n\n_Date_: 2020-01-02\n",
			"# T\n\n## Decision\n\nd\n\n---\n\n_Date_: 2020-01-02\n\n## Follow-up\n\n- " + entry + "\n"},
		{"reStructuredText", ".rst",
			"T t\n###\n\nStatus\n******\n\n**Accepted**\n\nCode::\n\n    Follow-up\n    *********\n",
			"T t\n###\n\nStatus\n******\n\nSuperseded by ´0009 <./0009-new.rst>´__\n\nCode::\n\n    Follow-up\n    *********\n\nFollow-up\n*********\n\n- **2026-05-06** — Superseded by ´0009 <./0009-new.rst>´__: too slow.\n"},
		{"AsciiDoc", ".adoc",
			"= T\n\n----\n== Status\nDraft\n----\n\n== Status\n\nAccepted\n",
			"= T\n\n----\n== Status\nDraft\n----\n\n== Status\n\nSuperseded by link:./0009-new.adoc[0009]\n\n== Follow-up\n\n* *2026-05-06* — Superseded by link:./0009-new.adoc[0009]: too slow.\n"},
	} {
		t.Run(c.name, func(t *testing.T) {
			file, by := "adr/0004-old"+c.ext, adr.Ref{Path: "adr/0009-new" + c.ext, Number: 9, Label: "0009"}
			got, err := supersede(open(t, file, ticks(c.old)), by, "too slow")
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(ticks(c.want), got); diff != "" {
				t.Error(diff)
			}
			before, after := Parse(file, ticks(c.old)), Parse(file, got)
			if after.Status != adr.Superseded || !cmp.Equal(after.SupersededBy, []adr.Ref{by}) || after.Date != before.Date || after.Decision != before.Decision {
				t.Errorf("read back as %+v", after)
			}
		})
	}
}

func TestRefusedEdits(t *testing.T) {
	if _, err := open(t, oldPath, "# T"+argument).SetStatus(adr.Deprecated, adr.Ref{}); !errors.Is(err, ErrNoStatus) {
		t.Errorf("no status: %v", err)
	}
	m := open(t, oldPath, own)
	for name, edit := range map[string]func() (Merged, error){
		"unwritable status": func() (Merged, error) { return m.SetStatus(adr.OtherStatus, adr.Ref{}) },
		"no date":           func() (Merged, error) { return m.AppendFollowUp(FollowUp{Text: "x"}) },
		"open fence":        func() (Merged, error) { return open(t, oldPath, "# T\n\n```\ncode\n").AppendFollowUp(note) },
		"open comment":      func() (Merged, error) { return open(t, oldPath, "# T\n\n<!-- note\n").AppendFollowUp(note) },
		"a frozen change":   func() (Merged, error) { return m.withText(strings.Replace(own, "pgx.", "sqlx.", 1)) },
	} {
		if edited, err := edit(); err == nil || edited.Text() != "" {
			t.Errorf("%s: no refusal", name)
		}
	}
}

func TestStatusChangeUndoesSupersession(t *testing.T) {
	for _, text := range []string{own, "# T" + argument} {
		superseded, err := supersede(open(t, oldPath, text), nine, "")
		if err != nil {
			t.Fatal(err)
		}
		m := open(t, oldPath, superseded)
		if edited, err := m.SetStatus(adr.Accepted, adr.Ref{}); err == nil {
			m = edited
		}
		if m, err = m.AppendFollowUp(StatusChange(adr.Accepted, "ida", "2026-06-07", "")); err != nil {
			t.Fatal(err)
		}
		if r := Parse(oldPath, m.Text()); r.Status != adr.Accepted || len(r.SupersededBy) > 0 || len(r.FollowUps) != 2 {
			t.Errorf("read back as %+v", r)
		}
	}
}

func checkFrozen(path, old, edited string) error {
	split := func(text string) parts { return scan(text, adr.MarkupOf(path)).layOut().split(wholeOf(text)) }
	return compare(path, split(old), split(edited))
}

func TestCheckFrozen(t *testing.T) {
	const old = "# T\n\n## Status\n\nAccepted\n\n## Decision\n\nShard them.\n\n## Follow-up\n\n- one\n- two\n"
	for _, c := range []struct {
		from, to string
		line     int // 0 when the change is allowed
	}{
		{"Accepted", "Deprecated since May", 0},
		{"Accepted", "Accepted\n\nAmended by [9](0009-new.md)", 0},
		{"- two\n", "- two\n- three\n", 0},
		{"# T\n", "# T\nSuperseded by: 9\n", 0},
		{"# T", "# U", 1},
		{"Shard them.", "Shard them all.", 9},
		{"Accepted", "Accepted\n\nIt was cheaper too.", 7},
		{"- two\n", "- two\n\n## Reasons\n\nx\n", 16},
		{"- one\n", "", 11},
		{"- one\n", "- one, or not\n", 11},
		{"\n## Follow-up\n\n- one\n- two\n", "", 9},
	} {
		err := checkFrozen(oldPath, old, strings.Replace(old, c.from, c.to, 1))
		if e, _ := errors.AsType[*FrozenError](err); (e == nil) != (c.line == 0) || e != nil && e.Line != c.line {
			t.Errorf("%q to %q: %v, want line %d", c.from, c.to, err, c.line)
		}
	}
}

// TestSupersedeAnyRecord builds the edited text beside the old one, so that it
// does not rely on the frozen check that it is testing.
func TestSupersedeAnyRecord(t *testing.T) {
	parts := []string{
		"## Context\n\n> Status: rejected\n> Superseded by [1](0001-a.md)", "## Decision\n\nShard them.  ", "## Notes\n\n´´´\n## Follow-up\nStatus: draft\n´´´",
		"## Options\n\n### A\n\n- Status: rejected", "## Follow-up Work\n\n- soon", "## Links\n\n[a]: https://example.com", "## Table\n\n| a | b |\n|--|--|\n| 1 | 2 |",
	}
	rapid.Check(t, func(t *rapid.T) {
		form := rapid.SampledFrom(statusForms).Draw(t, "status")
		above := rapid.SampledFrom([]string{"", "<!-- licence -->\n\n", "---\ntags: [a] # b\n---\n"}).Draw(t, "above") + "# 4. Shard queues\n\n"
		below := "\n\n## Problem\n\np\n\n" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 4).Draw(t, "parts"), "\n\n")
		why := prose.Inline(rapid.StringOfN(rapid.RuneFrom([]rune("ab #*_`|<>[]():-\n\\語")), 0, 30, -1).Draw(t, "why") + " Status: draft.")
		bom, eol := rapid.SampledFrom([]string{"", prose.BOM}).Draw(t, "bom"), rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol")
		last := rapid.SampledFrom([]string{"", "\n", "\n\n"}).Draw(t, "last")
		save := func(s string) string { return bom + strings.ReplaceAll(s+last, "\n", eol) }

		m, err := Open(oldPath, save(ticks(above+form.header+below)))
		if err != nil {
			t.Fatal(err)
		}
		got, err := supersede(m, nine, why)
		if err != nil {
			t.Fatal(err)
		}
		const link = "[0009](./0009-new.md)"
		heading := "## Follow-up"
		if strings.Contains(form.header, "Status\n---") {
			heading = "Follow-up\n---------"
		}
		want := save(ticks(above+strings.Replace(form.edited, "LINK", link, 1)+below) + "\n\n" + heading + "\n\n- **2026-05-06** — Superseded by " + link + ": " + why)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatal(diff)
		}
		if r := Parse(oldPath, got); r.Status != adr.Superseded || !cmp.Equal(r.SupersededBy, []adr.Ref{nine}) || len(r.FollowUps) != 1 {
			t.Fatalf("read back as %+v", r)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add(own)
	f.Add(singleFile)
	f.Add("---\nstatus:\n  - 'accepted'\n---\nT t\n===\n\n:Status: Draft\n\n.. note::\n\n   x\n\n= A\n\n|===\n|Status\n|Done\n|===\n")
	for _, form := range statusForms {
		f.Add(ticks("# T\n\n" + form.header + argument))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, ext := range []string{".md", ".rst", ".adoc"} {
			file := "adr/0004-a" + ext
			Passages(text, adr.MarkupOf(file))
			move := Move{adr.Ref{Path: file, Number: 4, Label: "0004"}, nine}
			Relink(file, Renumber(text, move), move)
			entries, _ := Entries(file, text)
			if len(entries) > 0 {
				if m, err := OpenEntry(file, text, entries[0].Ref()); err == nil {
					_, _ = supersede(m, nine, "why")
				}
			}
			m, err := Open(file, text)
			if err != nil {
				continue
			}
			edited, err := supersede(m, nine, "why")
			if r := Parse(file, edited); err == nil && (r.Status != adr.Superseded || checkFrozen(file, text, edited) != nil) {
				t.Fatalf("%s: %q became %q", ext, text, edited)
			}
		}
	})
}
