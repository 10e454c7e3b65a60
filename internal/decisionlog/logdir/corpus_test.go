package logdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
)

func TestSupersedeEveryRealRecord(t *testing.T) {
	roots, _ := filepath.Glob("../../../../shared/corpus/logs/*/tree")
	if len(roots) == 0 {
		t.Skip("the corpus is not beside this checkout")
	}
	for _, root := range roots {
		tree := load(t, root)
		logs, err := FindAll(tree, Options{})
		if err != nil || len(logs[0].Records) == 0 {
			t.Fatal(root, err)
		}
		for _, log := range logs {
			for _, r := range log.Records {
				checkSupersession(t, tree, log, r)
			}
		}
	}
}

func load(t *testing.T, root string) files.Map {
	t.Helper()
	tree, dir := files.Map{}, os.DirFS(root)
	if err := fs.WalkDir(dir, ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() {
			return err
		}
		text, err := fs.ReadFile(dir, name)
		tree[name] = string(text)
		return err
	}); err != nil {
		t.Fatal(err)
	}
	return tree
}

var (
	addedEntry  = regexp.MustCompile(`(?:(?:\r?\n){2}(?:[[:punct:]]{9}\r?\n)?(?:[#=]+ )?Follow-up(?:\r?\n[[:punct:]]{9})?\r?\n)?\r?\n[-*] \*+2026-05-06\*+ — .*outgrown\.`)
	addedStatus = regexp.MustCompile("(?i)superseded by (?:\\[[^\\]]+\\]\\([^)]+\\)|`[^`]+`__|link:\\S+\\]|\\w+-\\d+)(?:; previously )?")
)

// checkSupersession takes the two edits out again by their patterns, and so
// does not rely on the frozen check.
func checkSupersession(t *testing.T, tree files.Map, log *Log, r adr.Record) {
	t.Helper()
	by := log.NewRef(log.Next(), "Successor", "2026-05-06", 0)
	m, err := log.Open(tree, r.Ref())
	if err != nil {
		t.Fatal(err)
	}
	if edited, err := m.SetStatus(adr.Superseded, by); err == nil {
		m = edited
	} else if !errors.Is(err, record.ErrNoStatus) || r.Status != adr.NoStatus && r.Status != adr.OtherStatus {
		t.Errorf("status: %v", err)
	}
	if m, err = m.AppendFollowUp(record.Supersession(r.Ref(), by, "2026-05-06", "outgrown", "")); err != nil {
		t.Errorf("follow-up: %v", err)
		return
	}
	was, is := strings.Split(tree[r.Path], "\n"), strings.Split(addedEntry.ReplaceAllString(m.Text(), ""), "\n")
	if len(was) != len(is) {
		t.Errorf("%s: %d lines became %d", r.Path, len(was), len(is))
		return
	}
	for i := range was {
		at := addedStatus.FindStringIndex(is[i])
		if was[i] != is[i] && (at == nil || !strings.HasPrefix(was[i], is[i][:at[0]]) || !strings.HasSuffix(was[i], is[i][at[1]:])) {
			t.Errorf("%s:%d: %q became %q", r.Path, i+1, was[i], is[i])
		}
	}
	after := files.Map{r.Path: m.Text()}
	again := find(t, after, Options{Dir: log.Dir})
	if !slices.ContainsFunc(again.Records, func(now adr.Record) bool {
		return now.Ref() == r.Ref() && now.Status == adr.Superseded && now.Date == r.Date &&
			slices.ContainsFunc(now.SupersededBy, func(ref adr.Ref) bool { return ref.Path == by.Path || ref.Label == by.Label })
	}) {
		t.Errorf("%s %s does not read back as superseded by %s, with its title and date", r.Path, r.Label, by.Label)
	}
}
