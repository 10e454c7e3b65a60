package plan_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/testkit/gittest"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

const ledgerPath = dir + "/0000-not-logged.md"

func with(tree, changed files.Map) files.Map {
	all := maps.Clone(tree)
	maps.Copy(all, changed)
	return all
}

func differing(a, b files.Map) []string {
	paths := slices.Sorted(maps.Keys(with(a, b)))
	return slices.DeleteFunc(paths, func(path string) bool { return a[path] == b[path] })
}

// written returns a tree with some entries written into its log, and their batch.
func written(log string, tree files.Map, entries ...adr.Entry) (files.Map, *plan.Batch) {
	tree, batch := maps.Clone(tree), &plan.Batch{Log: log}
	for i := range entries {
		entries[i].Log = log
	}
	batch.Want(7, entries)
	batch, _ = apply(batch, tree)
	return tree, batch
}

// rebase builds a batch from a branch onto a newer default branch, with git merging
// the texts. It returns the files that the branch then has.
func rebase(t *testing.T, batch *plan.Batch, fork, tip, base files.Map) (files.Map, *plan.Plan) {
	t.Helper()
	git := must(gitrepo.OpenCheckout(t.Context(), gittest.New(t).Dir))
	p, err := plan.Build(batch, plan.Target{
		Tip: tip, Fork: fork, Changed: differing(fork, tip), Base: base, BaseChanged: differing(fork, base),
		MergeText: func(fork, ours, theirs string) (string, bool, error) {
			return git.MergeText(t.Context(), fork, ours, theirs)
		},
	}, plan.Settings{FirstFree: must(logdir.Find(base, logdir.Options{Dir: batch.Log})).Next()})
	if err != nil {
		t.Fatal(err)
	}
	result := maps.Clone(base)
	for _, c := range must(p.Files.Changes(base)) {
		result[c.Path] = c.Text
		if c.Remove {
			delete(result, c.Path)
		}
	}
	for _, path := range p.Carried {
		result[path] = tip[path]
	}
	return result, p
}

func byHand(number int, tool string) files.Map {
	text := fmt.Sprintf("# %04d. Use %s\n\n- **Status:** Accepted\n- **Date:** 2025-01-01\n\n## Decision\n\n%[2]s.\n", number, tool)
	return files.Map{fmt.Sprintf("%s/%04d-use-%s.md", dir, number, strings.ToLower(tool)): text}
}

func titles(log *logdir.Log) string {
	var list []string
	for _, r := range log.Records {
		list = append(list, fmt.Sprint(r.Number, " ", r.Title))
	}
	return strings.Join(list, ", ")
}

func TestRecordsMoveAboveTheNumbersThatTheBaseTook(t *testing.T) {
	fork := start("\n")
	tip, batch := written(dir, fork, entry(1, "supersede"), entry(2, "record"))
	base := with(fork, byHand(2, "Nix"))
	if contested := must(plan.Contested(must(logdir.Find(base, logdir.Options{Dir: dir})), fork, tip)); !contested {
		t.Error("the clash was not seen")
	}
	// Without its batch, all of the branch counts as a person's work.
	for name, batch := range map[string]*plan.Batch{"with the batch": batch, "after it is lost": {Log: dir}} {
		result, p := rebase(t, batch, fork, tip, base)
		if got := titles(p.Log); got != "1 Use Make, 2 Use Nix, 3 Use Tool1, 4 Use Tool2" {
			t.Errorf("%s, the records are %s", name, got)
		}
		if old := result[oldRecord.Path]; !strings.Contains(old, "0003-use-tool1.md") || strings.Contains(old, "0002") {
			t.Errorf("%s, the superseded record reads:\n%s", name, old)
		}
	}
}

func TestLedgerRowsFromBothSidesAreKept(t *testing.T) {
	withoutLedger := start("\n")
	delete(withoutLedger, ledgerPath)
	for name, fork := range map[string]files.Map{"in one ledger": start("\n"), "when both start one": withoutLedger} {
		tip, _ := written(dir, fork, entry(1, "declined"), entry(3, "declined"))
		base, _ := written(dir, fork, entry(2, "deferred"), entry(3, "declined"))
		result, _ := rebase(t, &plan.Batch{Log: dir}, fork, tip, base)
		for _, claim := range []string{"Use Tool1", "Use Tool2", "Use Tool3"} {
			if n := strings.Count(result[ledgerPath], claim); n != 1 {
				t.Errorf("%s, %s is listed %d times:\n%s", name, claim, n, result[ledgerPath])
			}
		}
	}
}

func TestEntriesOfASingleFileFollowTheBases(t *testing.T) {
	const path = "DECISIONS.md"
	logEntry := func(number int, tool string) string {
		return fmt.Sprintf("\n## D-%03d — Use %s\n\n**Status:** Accepted\n\n**Decision.** %[2]s.\n", number, tool)
	}
	fork := files.Map{path: "# Decisions\n" + logEntry(1, "Make") + logEntry(2, "Go")}
	tip, batch := written(path, fork, entry(1, "record"), entry(2, "record"))
	base := files.Map{path: fork[path] + logEntry(3, "Nix")}
	for name, batch := range map[string]*plan.Batch{"with the batch": batch, "after it is lost": {Log: path}} {
		result, p := rebase(t, batch, fork, tip, base)
		if got := titles(p.Log); got != "1 Use Make, 2 Use Go, 3 Use Nix, 4 Use Tool1, 5 Use Tool2" || !strings.HasPrefix(result[path], base[path]) {
			t.Errorf("%s, the records are %s:\n%s", name, got, result[path])
		}
	}
}

func TestAFileKeepsTheEncodingThatItWasLastSavedIn(t *testing.T) {
	unicode := strings.Replace(start("\n")[oldRecord.Path], "Make.", "Make, says René.", 1)
	western := strings.Replace(unicode, "é", "\xe9", 1)
	arrow := entry(1, "note")
	arrow.Note.Text = []adr.Quote{must(adr.Answer(ada, "Make → Bazel, in the app."))}
	for name, c := range map[string]struct {
		onBranch, onBase string
		entries          []adr.Entry
	}{
		"on the branch":                 {unicode, western, nil},
		"on the branch, for a new note": {unicode, western, []adr.Entry{arrow}},
		"on the base":                   {western, unicode, []adr.Entry{arrow}},
	} {
		fork := with(start("\n"), files.Map{oldRecord.Path: western})
		tip, base := with(fork, files.Map{oldRecord.Path: c.onBranch}), with(fork, files.Map{oldRecord.Path: c.onBase})
		batch := &plan.Batch{Log: dir}
		batch.Want(7, c.entries)
		result, _ := rebase(t, batch, fork, tip, with(base, byHand(2, "Nix")))
		if got := result[oldRecord.Path]; !strings.HasPrefix(got, unicode) || strings.Contains(got, "→") != (c.entries != nil) {
			t.Errorf("saved as UTF-8 %s, it became %q", name, got)
		}
	}
}

func TestARecordInUTF16StaysSoWhenItIsRenumbered(t *testing.T) {
	utf16 := "\xff\xfe"
	for _, ascii := range []byte(byHand(2, "Zig")[dir+"/0002-use-zig.md"]) {
		utf16 += string([]byte{ascii, 0})
	}
	fork := start("\n")
	result, _ := rebase(t, &plan.Batch{Log: dir}, fork, with(fork, files.Map{dir + "/0002-use-zig.md": utf16}), with(fork, byHand(2, "Nix")))
	if moved := files.Decode(result[dir+"/0003-use-zig.md"]); moved.Encoding != files.UTF16LE || !strings.Contains(moved.Text, "# 0003. Use Zig") {
		t.Errorf("it became %+v", moved)
	}
}
