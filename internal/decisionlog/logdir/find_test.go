package logdir

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/text/files"
)

const (
	decision = "# A choice\n\n## Status\n\nAccepted\n\n## Context\n\nc\n\n## Decision\n\nd\n"
	page     = "# A page\n\nStatus: draft\n\n## Summary\n\ns\n\n## Proposal\n\np\n"
)

// treeOf holds a record at each path, or the text after an "=".
func treeOf(entries ...string) files.Map {
	tree := files.Map{}
	for _, entry := range entries {
		file, text, given := strings.Cut(entry, "=")
		if tree[file] = text; !given {
			tree[file] = decision
		}
	}
	return tree
}

func find(t *testing.T, tree files.Tree, opts Options) *Log {
	t.Helper()
	log, err := Find(tree, opts)
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestWhereTheLogIs(t *testing.T) {
	block := func(name, text string) string {
		return "<!-- BEGIN skill:" + name + " -->\n" + text + "\n<!-- END skill:" + name + " -->\n"
	}
	routing := block("routes", "| What | Where |\n|--|--|\n| Plans | `plans/` |\n| **Decisions** | `notes/why/NNNN-slug.md` |")
	for _, c := range []struct {
		want string // the folder and its count of records
		tree files.Map
	}{
		{"docs/decisions 0", treeOf("README.md")},
		{"Docs/decisions 0", treeOf("Docs/guide.md=" + page)},
		{"Docs/ADRs 1", treeOf("Docs/ADRs/0001-a.md")},
		{".adr 1", treeOf(".adr/1-a.rst")},
		{"app/Docs/DesignDecisionLog 1", treeOf("app/Docs/DesignDecisionLog/0001-a.adoc")},
		{"doc/my adrs 1", treeOf("doc/my adrs/0001-a.md")},
		{"docs/adr 0", treeOf("docs/adr/README.md=# ADRs", "docs/adr/template.md")},
		{"docs/adr 2", treeOf("docs/adr/use-queues.md", "docs/adr/use-shards.md", "docs/adr/how-to.md="+page)},
		{"docs/adr 3", treeOf("docs/adr/0003-a.md", "docs/adr/archive/0001-b.md", "docs/adr/web/0002-c.md", "docs/adr/assets/0009-d.md")},
		{"docs/adr 1", treeOf("docs/adr/2020-01-02-a/README.md", "docs/adr/2020-01-02-a/01-notes.md")},
		{"docs/decisions/adr 1", treeOf("docs/decisions/README.md=x", "docs/decisions/adr/0001-a.md")},
		{"docs/design 2", treeOf("docs/design/adr-001-a.md=x", "docs/design/adr-002-b.md=x")},
		{"docs/why 2", treeOf("docs/why/001-a.md", "docs/why/002-b.md")},
		{". 1", treeOf("0001-a.md", "README.md=x", "LICENSE.md=x")},
		{". 3", treeOf("web/001-a.md", "data/002-b.md", "data/lake/003-c.md")},
		{".notes/decisions.md 1", treeOf(".notes/decisions.md=## D-001 A\n")},
		{"why 1", treeOf(".adr-dir=\ufeff./WHY/\r\n", "why/0001-a.md=x", "docs/adr/0001-a.md", "docs/adr/0002-a.md")},
		{"why 0", treeOf(".log4brains.yml=project:\n  adrFolder: ./why\n  packages:\n    - adrFolder: a/why\n")},
		{"notes/why 0", treeOf("CLAUDE.md="+routing, ".adr-dir=other", "other/0001-a.md")},
		{"why 0", treeOf("AGENTS.md=" + block("decisions-logger", "Run `/adr new`. They are recorded in `why`."))},
		{"docs/decisions 0", treeOf("CLAUDE.md=```\n" + routing + "```\n")},
		{"docs/adr 1", treeOf(".adr-dir=../outside", "docs/adr/0001-a.md")},
	} {
		if log := find(t, c.tree, Options{}); fmt.Sprint(log.Dir, " ", len(log.Records)) != c.want || log.Unclear {
			t.Errorf("%v: %s with %d records, unclear %v; want %s", c.tree.List(), log.Dir, len(log.Records), log.Unclear, c.want)
		}
	}
}

func TestWhatIsNotALog(t *testing.T) {
	for _, tree := range []files.Map{
		treeOf("db/migrations/0001-a.md", "db/migrations/0002-b.md"),
		treeOf("_posts/2020-01-02-a.md", "changelog/0001-a.md"),
		treeOf("docs/01-install.md="+page, "docs/02-use.md="+page),
		treeOf("text/0001-a.md="+page, "text/0002-b.md="+page),
		treeOf("node_modules/x/docs/adr/0001-a.md", "testdata/adr/0001-a.md"),
		treeOf("src/decisions/README.md=x", "src/decisions/engine.go=x"),
		treeOf("docs/decision-trees/01-a.md="+page, "tools/adr-viewer/README.md=x"),
		treeOf("docs/decisions.md=# How we decide\n\nBy vote.\n"),
	} {
		if log := find(t, tree, Options{}); log.Exists || log.Dir != Default {
			t.Errorf("%v: found %s", tree.List(), log.Dir)
		}
	}
}

func TestNamedLog(t *testing.T) {
	tree := treeOf("docs/adr/0001-a.md", "Why/0004-a.md", "main.go=x")
	if log := find(t, tree, Options{Dir: "./why/"}); log.Dir != "Why" || log.Next() != 5 || len(log.Others) > 0 {
		t.Errorf("%+v", log)
	}
	if log := find(t, tree, Options{Dir: "LOG.md"}); !log.SingleFile || log.Exists || log.LedgerPath != "LOG-not-logged.md" {
		t.Errorf("%+v", log)
	}
	for _, dir := range []string{"../x", "a/.git/x", "main.go"} {
		if _, err := Find(tree, Options{Dir: dir}); err == nil || !strings.Contains(err.Error(), dir) {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

func TestSeveralLogs(t *testing.T) {
	projects := []string{"web/docs/adr/0001-a.md", "api/adr/0001-a.md", "api/adr/0002-b.md"}
	for _, c := range []struct {
		more, near []string
		want       string
	}{
		{nil, []string{"web/src/a.ts", "README.md"}, "web/docs/adr"},
		{nil, []string{"web/a.ts", "api/a.go"}, "api/adr?"},
		{nil, nil, "api/adr?"},
		{[]string{"docs/adr/0001-a.md"}, nil, "docs/adr"},
		{[]string{"docs/adr/0001-a.md"}, []string{"api/a.go"}, "api/adr"},
		{[]string{"docs/adr/0001-a.md"}, []string{"tools/a.go"}, "docs/adr"},
		{[]string{"docs/adr/0001-a.md", "docs/decisions/0001-a.md"}, nil, "docs/adr?"},
		{[]string{"docs/adr/0001-a.md", "docs/decisions/0001-a.md", "docs/decisions/0000-not-logged.md=x"}, nil, "docs/decisions"},
	} {
		tree := treeOf(slices.Concat(projects, c.more)...)
		log := find(t, tree, Options{Near: c.near})
		all, err := FindAll(tree, Options{Near: c.near})
		if got := log.Dir + map[bool]string{true: "?"}[log.Unclear]; got != c.want || err != nil || len(all) != len(log.Others)+1 || all[0].Dir != log.Dir {
			t.Errorf("%v near %v: %s of %d, want %s (%v)", c.more, c.near, got, len(all), c.want, err)
		}
	}
}

type watched struct {
	files.Map
	batches [][]string
}

func (w *watched) Read(paths ...string) (map[string]files.File, error) {
	w.batches = append(w.batches, paths)
	return w.Map.Read(paths...)
}

func TestReadsOnlyWhatMatters(t *testing.T) {
	tree := &watched{Map: treeOf("docs/adr/0001-a.md", "docs/adr/template.md", "docs/guide/01-a.md", "web/adr/0001-a.md", "README.md", "CLAUDE.md=x")}
	find(t, tree, Options{})
	if got, want := fmt.Sprint(tree.batches), "[[CLAUDE.md] [docs/adr/0001-a.md docs/adr/0000-not-logged.md]]"; got != want {
		t.Errorf("read %s, want %s", got, want)
	}
}

func TestPublished(t *testing.T) {
	for _, c := range []struct {
		log, site string
		want      bool
	}{
		{"docs/adr", "mkdocs.yml", true}, {"docs/adr", "docs/conf.py", true}, {"site/docs/adr", "site/docusaurus.config.ts", true},
		{"docs/adr", "docs/.vitepress/config.ts", true}, {"adr", "mkdocs.yml", false}, {"docs/adr", "other/mkdocs.yml", false},
	} {
		if got := find(t, treeOf(c.log+"/0001-a.md", c.site+"=x"), Options{}).Published; got != c.want {
			t.Errorf("%s with %s: published = %v", c.log, c.site, got)
		}
	}
}

func TestOwns(t *testing.T) {
	for _, c := range []struct {
		tree       files.Map
		owns, nots []string
	}{
		{treeOf("adr/0001-a.md"), []string{"adr/README.md", "adr/img/a.png"}, []string{"adr-tools/a.md", "README.md"}},
		{treeOf("0001-a.md"), []string{"0001-a.md", "0002-new.md", "0000-not-logged.md"}, []string{"main.go", "handoff/a.md", "CLAUDE.md"}},
		{treeOf("DECISIONS.md=## D-001 A"), []string{"DECISIONS.md", "DECISIONS-not-logged.md"}, []string{"README.md"}},
	} {
		log := find(t, c.tree, Options{})
		for _, file := range slices.Concat(c.owns, c.nots) {
			if log.Owns(file) != slices.Contains(c.owns, file) {
				t.Errorf("%s: owns %s = %v", log.Dir, file, log.Owns(file))
			}
		}
	}
}

func BenchmarkFindInMonorepo(b *testing.B) {
	tree := treeOf("docs/adr/0001-a.md")
	for i := range 200_000 {
		tree[fmt.Sprintf("services/s%d/pkg%d/file%d.%s", i/500, i/20, i, map[bool]string{true: "md", false: "go"}[i%20 == 0])] = ""
	}
	ready := listed(tree)
	for b.Loop() {
		if log, err := Find(ready, Options{}); err != nil || len(log.Records) != 1 {
			b.Fatal(log, err)
		}
	}
}
