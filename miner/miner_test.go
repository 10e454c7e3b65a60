package miner_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/miner"
	"adrbot/miner/internal/claim"
)

func newMiner(t testing.TB) *miner.Miner {
	t.Helper()
	m, err := miner.New(config.Config{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestRole(t *testing.T) {
	cfg := config.Config{Dir: "why", PRDs: config.Patterns{"specs/*.md"}, Ignore: config.Ignore{Paths: config.Patterns{"old"}}}
	m, err := miner.New(cfg, files.Map{".adr-dir": "records\n"})
	if err != nil {
		t.Fatal(err)
	}
	for role, paths := range map[miner.Role][]string{
		miner.Manifest:  {"go.mod", "web/package.json", "Cargo.toml", "requirements-dev.txt", "requirements/base.in", "Gemfile", "a.gemspec", "app/pom.xml"},
		miner.Handoff:   {"HANDOFF.md", "notes/Handover-2.MD", ".planning/STATE.md", ".github/handoff.md", "prd/handoff.md", "DECISIONS.md"},
		miner.Design:    {"docs/MODEL-STRATEGY.md", "docs/api/README.md"},
		miner.Agent:     {"CLAUDE.md", "web/AGENTS.md"},
		miner.Rules:     {"README.md", "CONTRIBUTING.md", "docs/contributing.md", ".github/RELEASING.md", ".github/CLAUDE.md"},
		miner.PRD:       {"PRD.md", "docs/prds/search.md", "specs/search.md"},
		miner.Changelog: {"CHANGELOG.md", "web/History.md"},
		miner.None: {
			"main.go", "handoff.go", "src/README.md", "yarn.lock", "old/go.mod", "old/handoff.md", "node_modules/a/package.json",
			"why/handoff.md", "records/handoff.md", "docs/adr/README.md", "handoff/_TEMPLATE.md",
			".github/pull_request_template.md", ".github/ISSUE_TEMPLATE/bug.md", "skills/handoff/SKILL.md",
		},
	} {
		for _, path := range paths {
			if got := m.Role(path); got != role {
				t.Errorf("Role(%q) = %d, want %d", path, got, role)
			}
		}
	}
}

var chores = []string{
	"Bump left-pad from 1.2.0 to 1.3.0", "chore(deps): update module example.com/kit to v2", "Upgrade to Rails 8.0", "Release v1.4.0",
	"Fix a typo in the README", "Rename Client to Conn", "Move the helpers to util.go", "Remove an unused import", "Use a constant for the port",
	"Update the changelog", "Merge branch 'main' into topic", "Add tests for the parser", "Format with gofmt", "Drop a stray log line",
	"fix: return nil instead of panicking", "docs: replace a dead link with a working one", "Use errors.Is instead of ==", "Switch to the new logo",
	"ci: pin the checkout action", `Revert "Add tests for the parser"`,
}

func TestChoresGiveNothing(t *testing.T) {
	m := newMiner(t)
	for _, title := range chores {
		c := miner.Change{Title: title, Body: "Because it was due.", Files: []miner.File{{Path: "a.go", Status: "modified"}, {Path: "b.go", Status: "modified"}, {Path: "c.go", Status: "modified"}}}
		if found := m.Change(c); len(found.Candidates)+len(found.Dropped)+len(found.Warnings) > 0 {
			t.Errorf("Change(%q) gave\n%s", title, describe(found))
		}
	}
}

func TestUpgradesAndReleasesAreScreenedOut(t *testing.T) {
	m := newMiner(t)
	for _, title := range []string{"Bump left-pad from 1.2.0 to 1.3.0", "chore(deps): update module example.com/kit to v2", "Release v1.4.0", "Merge branch 'main' into topic"} {
		if m.Screen(miner.Change{Title: title, Files: []miner.File{{Path: "a.go", Status: "modified"}}}) {
			t.Errorf("Screen(%q) = true", title)
		}
	}
}

func TestScreenNeedsNoPaths(t *testing.T) {
	m := newMiner(t)
	for _, title := range []string{"Switch to pnpm", "Use quillmark", "Remove oldmark", "Replace old_mark with quill_mark", `Revert "Switch to pnpm"`} {
		if !m.Screen(miner.Change{Title: title}) {
			t.Errorf("Screen(%q) = false", title)
		}
	}
}

func TestCloses(t *testing.T) {
	body := "Fixes #3, closes: #5 and RESOLVED GH-8. Fixes #3. See #9, fixes other/repo#10, prefixes #11.\n\n`fixes #12` <!-- fixes #13 -->\n\n> fixes #14\n"
	if got, want := miner.Closes(body), []int{3, 5, 8}; !slices.Equal(got, want) {
		t.Errorf("Closes = %v, want %v", got, want)
	}
}

func TestOverALimit(t *testing.T) {
	m, huge := newMiner(t), strings.Repeat("word ", prose.MaxBytes/4)
	found := m.Document(miner.Document{Path: "handoff/big.md", Text: huge})
	if len(found.Warnings) != 1 || !strings.Contains(found.Warnings[0], "handoff/big.md") {
		t.Errorf("warnings = %q, want one that names the file", found.Warnings)
	}
	found = m.Change(miner.Change{Number: 4, Title: "Replace Mocha with Vitest", Body: huge, ChangedFiles: 9})
	if len(found.Candidates) != 1 || len(found.Warnings) != 1 || !strings.Contains(found.Warnings[0], "#4") {
		t.Errorf("want the title's candidate and a warning that names the pull request, got\n%s", describe(found))
	}
}

func TestTooManyItems(t *testing.T) {
	found := newMiner(t).Document(miner.Document{Path: "handoff.md", Text: "## Decisions\n" + strings.Repeat("- Ok\n", 2001)})
	if read := len(found.Dropped) + len(found.Possible); read != 2000 || !slices.Equal(found.Warnings, []string{"handoff.md: only its first 2000 items were read"}) {
		t.Errorf("%d items, and the warnings %q", read, found.Warnings)
	}
}

func TestInvalidUTF8StopsNothing(t *testing.T) {
	text := "## Decisions\n- Use Vite instead of webpack because \xff\xfe is slow\n- Use pnpm instead of Yarn because it is strict\n"
	found := newMiner(t).Document(miner.Document{Path: "handoff.md", Text: text})
	if len(found.Candidates) != 2 || found.Candidates[0].Why() != adr.NotStated || found.Candidates[1].Why() != adr.Stated {
		t.Errorf("want both items, and no quote of the broken bytes, got\n%s", describe(found))
	}
}

type unreadable struct{ files.Map }

var errOffline = errors.New("offline")

func (unreadable) Read(...string) (map[string]files.File, error) { return nil, errOffline }

func TestNewReportsATreeThatCannotBeRead(t *testing.T) {
	if _, err := miner.New(config.Config{}, unreadable{files.Map{"CLAUDE.md": ""}}); !errors.Is(err, errOffline) {
		t.Errorf("err = %v", err)
	}
}

func TestTheClaimOfARecord(t *testing.T) {
	for _, tc := range []struct {
		record adr.Record
		want   adr.Claim
	}{
		{
			adr.Record{Title: "Use pgx for the store", Decision: "We chose pgx over lib/pq and sqlx.\n\nMore.", Alternatives: "- lib/pq\n  > slow\n- **bun**: too young\n"},
			adr.Claim{Subject: "the store", Chosen: "pgx", Rejected: []string{"lib/pq", "sqlx", "bun"}},
		},
		{
			adr.Record{Title: "Keep one binary", Decision: "We chose “keep one binary” over “split it in two”."},
			adr.Claim{Chosen: "keep one binary", Rejected: []string{"split it in two"}},
		},
		{
			adr.Record{Title: "Message broker", Decision: `Chosen option: "NATS", because it is small.`, Alternatives: "* NATS\r\n* Kafka\r\n"},
			adr.Claim{Subject: "Message broker", Chosen: "NATS", Rejected: []string{"Kafka"}},
		},
		{adr.Record{Title: "Record every release", Decision: "Yes."}, adr.Claim{Chosen: "to record every release"}},
		{adr.Record{Title: "Assorted thoughts", Decision: "It depends."}, adr.Claim{}},
		{adr.Record{Title: "Use pgx", Unreadable: "too large"}, adr.Claim{}},
	} {
		got, ok := claim.OfRecord(tc.record)
		if diff := cmp.Diff(tc.want, got); diff != "" || ok != (tc.want.Chosen != "") {
			t.Errorf("OfRecord(%q): ok = %v (-want +got):\n%s", tc.record.Title, ok, diff)
		}
	}
}

// Each item of a list is told from its neighbours, and from nothing else.
func TestItemsAreKnownAgain(t *testing.T) {
	text := "## Decisions\n- Use Vite instead of webpack\n- Use Vite's preview server for demos, not a container\n- Keep *all* `a|b` names, never <short> ones\n- Use Redis for locks\n- Use Redis for counters\n"
	mined := newMiner(t).Document(miner.Document{Path: "handoff/a.md", Text: text})
	found := slices.Concat(mined.Candidates, mined.Possible)
	if len(found) != 5 {
		t.Fatalf("found %d candidates", len(found))
	}
	for i, a := range found {
		row := adr.LedgerRow{Claim: prose.Inline(a.Statement()), Anchor: a.Primary.Anchor()}
		retitled := adr.Record{Title: "Tooling", Evidence: []adr.Evidence{{Anchor: adr.Anchor{Number: 9}}, {Anchor: a.Primary.Anchor(), Excerpt: prose.Inline(a.Primary.Excerpt)}}}
		for j, b := range found {
			if same, listed, covered := miner.Same(a, b), miner.Lists(row, b), claim.Record(retitled).Is(claim.Candidate(b)); same != (i == j) || listed != same || covered != same {
				t.Errorf("%q and %q: Same %v, Lists %v, Covers %v", a.Title, b.Title, same, listed, covered)
			}
		}
	}
}
