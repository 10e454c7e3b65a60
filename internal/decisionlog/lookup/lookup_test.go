package lookup_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/lookup"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/text/files"
)

func catalogOf(t rapid.TB, tree files.Map) *lookup.Catalog {
	t.Helper()
	logs, err := logdir.FindAll(tree, logdir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	catalog, err := lookup.New(tree, logs)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func shop(t *testing.T) *lookup.Catalog {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	tree := files.Map{}
	for _, file := range archive.Files {
		tree[file.Name] = string(file.Data)
	}
	return catalogOf(t, tree)
}

func describe(c *lookup.Catalog, name string) string {
	r := c.Describe(c.Named(name)[0])
	return fmt.Sprintf("%s | %s | %v | %s", r.Chosen, strings.Join(r.Rejected, "; "), r.Reasons, strings.Join(r.Paths, " "))
}

func TestSummaries(t *testing.T) {
	c := shop(t)
	for name, want := range map[string]string{
		"1":        "pgx | lib/pq | [{so that imports can use COPY } {It is in maintenance mode. lib/pq}] | internal/db/ *.sql",
		"ADR-0002": "NATS | RabbitMQ; Poll the orders table | [{it is one small binary } {the team has run it before }] | services/orders/ deploy/{nats,relay}.yaml",
		"3": " | Redis; Sticky routing at the load balancer | [{We keep each session in a signed cookie, so that no server holds any state. } " +
			"{Rejected: it is one more server to look after. Redis}] | web/session.py gateway/RateLimiter.java web/auth/tokens.py",
		"0004-assertions.adoc": "Truth | Hamcrest | [{We will use Truth, because its failures are easy to read. }] | tests/",
		"5":                    "to remove GraphQL | keeping GraphQL | [] | gateway/graph/",
		"6":                    " | Airflow | [{Nights are quiet. }] | internal/db/import.go",
		"7":                    "全文検索を使う |  | [] | ", // no option is known to have lost
		"8":                    " | Do not cache builds | [{Builds are slow. }] | ",
		"9":                    " |  | [] | ",
	} {
		if got := describe(c, name); got != want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, want)
		}
	}
}

func TestEachEntryOfASingleFileHasItsOwnText(t *testing.T) {
	c := catalogOf(t, files.Map{"DECISIONS.md": `# Decisions

### D-002 Draw the graph by hand
**Status:** Accepted
**Applies to:** ui/graph

**Options.**
- **A. A graph library.** Rejected: it pins an old toolkit.
- **B. Our own layout; no library.** Chosen.

**Decision.** We draw it.

### D-001 Keep notes as files
**Status:** Accepted

**Decision.** Notes stay on disk, because editors can open them.
`})
	if got, want := describe(c, "d-002"), "Our own layout | A graph library | [{Rejected: it pins an old toolkit. A graph library}] | ui/graph"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if hits := c.Find("why can editors open them?").Hits; len(hits) != 1 || hits[0].Label != "D-001" || hits[0].Line != 13 {
		t.Errorf("found %+v", hits)
	}
}

func TestPastedBulletsAreAList(t *testing.T) {
	c := catalogOf(t, files.Map{"docs/adr/0001-a.md": "# Use Redis\n\n## Decision\n\nUse Redis.\n\n## Alternatives\n\n• Memcached\n•\tHazelcast\n"})
	if got, want := describe(c, "1"), "Redis | Memcached; Hazelcast | [] | "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheFormsOfAppliesTo(t *testing.T) {
	for text, want := range map[string]string{
		"---\npaths: [api/, \"**/*.proto\"]\n---\n# A\n":     "api/ **/*.proto",
		"---\napplies_to:\n- api\n- web/\n---\n# A\n":        "api/ web/",
		"+++\npaths = [\n  \"api\",\n]\n+++\n# A\n":          "api/",
		"# A\n\n| Applies to | `api/`, `b.go` |\n":           "api/ b.go",
		"# A\n\n**Applies To**: `api/`,\n`web/`\n\n`x/`\n":   "api/ web/",
		"# A\r\n\r\n- Applies to: ./api\r\n- Date: x/y\r\n":  "api/",
		"# A\n\n## Applies to\n\n- `api/`\n- `web/`\n\n## B": "api/ web/",
		"# A\n\nApplies to: `../up`, `/api`\n":               "api/",
		"# A\n\n```\nApplies to: `x/`\n```\n":                "",
		"# A\n\n~~~\nApplies to: `x/`\n~~~\n":                "",
		"\n---\npaths: [api/]\n---\n# A\n":                   "api/",
		"# A\n\n<!--\nApplies to: `x/`\n-->\n":               "",
		"# A\n\n• Applies to: `api/`\n• Date: x/y\n":         "api/",
		"# A\n\nApplies to:\n•\tapi\n•\tweb/\n":              "api/ web/",
		"# A\n\nApplies to: `web\\db\\`, `.\\api`\n":         "web/db/ api/",
		"# A\n\nApplies to: web\\db\\*.sql\n":                "web/db/*.sql",
		"# A\n\nApplies to: web/my\\_db/\n":                  "web/my_db/",
		"# A\n\nIt reads\npaths: x/\n":                       "",
	} {
		c := catalogOf(t, files.Map{"docs/adr/0001-a.md": text, "api/a.go": ""})
		if got := strings.Join(c.Describe(c.Records[0]).Paths, " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func governing(found []lookup.Governing) string {
	var lines []string
	for _, g := range found {
		lines = append(lines, fmt.Sprint(g.Number, " ", g.Scope.Basis, " ", g.Scope.Path))
	}
	return strings.Join(lines, "; ")
}

func TestFor(t *testing.T) {
	c := shop(t)
	for paths, want := range map[string]string{
		"internal/db/import.go":              "1 applies-to internal/db/", // and not the superseded record
		"internal/db/new.go":                 "1 applies-to internal/db/",
		"internal/dbx/x.go":                  "",
		"migrations":                         "1 applies-to *.sql",
		"deploy/relay.yaml":                  "2 applies-to deploy/{nats,relay}.yaml",
		"gateway":                            "5 cited gateway/graph/; 3 cited gateway/RateLimiter.java",
		"web/session.py internal/db/pool.go": "1 applies-to internal/db/; 3 cited web/session.py",
	} {
		if got := governing(c.For(strings.Fields(paths))); got != want {
			t.Errorf("%s: got %q, want %q", paths, got, want)
		}
	}
}

func TestLocate(t *testing.T) {
	c := shop(t)
	for typed, want := range map[string]string{
		"db/pool.go": "internal/db/pool.go", "web/session.py": "web/session.py", "/repo/web/": "web", ".": "internal", "new.go": "internal/new.go",
		"../../etc": "../../etc is outside the repository", "/repository": "/repository is outside the repository", "": "a path is empty",
	} {
		paths, err := c.Locate([]string{typed}, "internal", []string{"/link", "/repo"})
		if err != nil {
			paths = []string{err.Error()}
		}
		if paths[0] != want {
			t.Errorf("%q: got %q, want %q", typed, paths[0], want)
		}
	}
}

// commits is a history of changes that add files, the newest first.
type commits struct {
	vcs.History
	list []vcs.Commit
}

func (h *commits) add(hash, subject, paths string) {
	c := vcs.Commit{Hash: hash, Subject: subject, Parents: []string{"parent"}}
	for path := range strings.FieldsSeq(paths) {
		c.Files = append(c.Files, vcs.Delta{Path: path, New: path})
	}
	h.list = append(h.list, c)
}

func (h *commits) Log(_ context.Context, _ vcs.Query, each func(vcs.Commit)) error {
	for _, c := range h.list {
		each(c)
	}
	return nil
}

func TestARecordGovernsWhatItsEvidenceChanged(t *testing.T) {
	c := catalogOf(t, files.Map{
		"docs/adr/0001-a.md": "# A\n\n## Evidence\n\n- **Primary:** #41\n",
		"docs/adr/0002-b.md": "# B\n\n## Evidence\n\n- **Primary:** `git:abcdef1`\n",
		"docs/adr/0003-c.md": "# C\n",
		"docs/adr/0004-d.md": "# D\n\nApplies to: `d/`\n\n## Evidence\n\n- **Primary:** #41\n",
	})
	history := &commits{}
	history.add("1111111", "Use A (#41)", "a/a.go go.mod")
	history.add("abcdef1234", "Use B", "b/b.go")
	history.add("2222222", "Use C", "docs/adr/0003-c.md c/c.go")
	history.add("3333333", "Import the log", "docs/adr/0001-a.md docs/adr/0002-b.md docs/adr/0004-d.md e/e.go")
	if err := c.ReadHistory(t.Context(), history, "head"); err != nil {
		t.Fatal(err)
	}
	if got, want := governing(c.For(strings.Fields("a/x b/x c/x e/x go.mod"))), "3 evidence c/; 2 evidence b/; 1 evidence a/"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAReviewLeavesOutWhatIsNoise(t *testing.T) {
	c := catalogOf(t, files.Map{
		"docs/adr/0001-a.md": "# Tabs\n\nApplies to: `src/`\n",
		"docs/adr/0002-b.md": "# Pins\n\nSee `go.mod`, `ROADMAP.md` and `src/pin.go`.\n",
		"docs/adr/0003-c.md": "# Compaction\n\nSee `src/a.go`, `src/b.go`, `src/c.go` and `src/compaction.go`.\n",
		"go.mod":             "", "ROADMAP.md": "", "src/pin.go": "", "src/a.go": "", "src/b.go": "", "src/c.go": "", "src/compaction.go": "",
	})
	history := &commits{}
	for range 30 {
		history.add("1111111", "Work", "src/main.go")
	}
	if err := c.ReadHistory(t.Context(), history, "head"); err != nil {
		t.Fatal(err)
	}
	for _, change := range []struct{ title, path, want string }{
		{"Work", "src/main.go", ""},
		{"Work", "go.mod", ""},
		{"Work", "ROADMAP.md", ""},
		{"Work", "src/a.go", ""},
		{"Work", "src/pin.go", "2 cited src/pin.go"},
		{"Work", "src/compaction.go", "3 cited src/compaction.go"},
		{"Compact less often", "src/a.go", "3 cited src/a.go"},
	} {
		if got := governing(c.ForReview(change.title, []string{change.path})); got != change.want {
			t.Errorf("%+v: got %q", change, got)
		}
	}
}

func TestFind(t *testing.T) {
	c := shop(t)
	for question, want := range map[string]string{
		"why are logins kept in cookies?":  "3 [] We keep each session in a signed cookie, so that no server holds any state.",
		"why didn't we go with RabbitMQ?":  "2 [] Slow to start • Needs an Erlang runtime",
		"why no longer the paid license?":  "4 [] Our library now needs a paid licence.",
		"lib/pq":                           "1 [] We chose pgx over lib/pq.",
		"why pgx and not sqlx":             "1 [sqlx] We chose pgx over lib/pq.",
		"importing":                        "6 [] Nights are quiet.",
		"名前で検索する理由":                        "7 [理由] 商品の名前で探したい。",
		"4":                                "4 [] ",
		"why kafka for messages":           "[kafka]",
		"why Kafka for the order messages": "[Kafka]",
		"why frobnicator for messages":     "[frobnicator]",
		"the":                              "[]",
	} {
		found := c.Find(question)
		got := fmt.Sprint(found.Unmatched)
		if len(found.Hits) > 0 {
			got = fmt.Sprint(found.Hits[0].Number, " ", got, " ", found.Hits[0].Passage)
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", question, got, want)
		}
	}
}

func TestRevivals(t *testing.T) {
	c := shop(t)
	for _, change := range []struct{ title, description, want string }{
		{"Switch back to lib/pq", "", "1 lib/pq"},
		{"feat(orders): use RabbitMQ for order messages (#7)", "", "2 RabbitMQ"},
		{"Replace NATS with RabbitMQ", "", "2 RabbitMQ"},
		{"Cope with restarts", "Cookies grew too large. We now store sessions in Redis.", "3 Redis"},
		{"Cope with restarts", "## Changes\n\n- Poll the orders table every second\n", "2 Poll the orders table"},
		{"Enable sticky routing at the load balancer", "", "3 Sticky routing at the load balancer"},
		{"Move user sessions to Redis", "", "3 Redis"},
		{"Bring back GraphQL", "", "5 GraphQL"},
		{"Add a GraphQL endpoint for mobile clients", "", "5 GraphQL"},

		{"Use Redis for rate limits", "", ""},
		{"Remove the last use of lib/pq", "", ""},
		{"Migrate order messages from RabbitMQ to NATS", "", ""},
		{"Use NATS instead of RabbitMQ for refunds", "", ""},
		{"Bump lib/pq from 1.1 to 1.2", "", ""},
		{"Add a note on why sessions are not in Redis", "", ""},
		{"Adopt Airflow", "", ""}, // its record no longer stands
		{"Adopt Lucene", "", ""},
		{"Cache builds", "", ""}, // what lost was not to
		{"Shrink cookies", "We could store sessions in Redis later. We do not use Redis for sessions. Should we use Redis for sessions?", ""},
		{"Shrink cookies", "## Alternatives\n\n- Store sessions in Redis\n", ""},
		{"Shrink cookies", "> Store sessions in Redis\n\n<!-- Use Redis -->\n\n```\nUse Redis\n```\n", ""},
	} {
		var got []string
		for _, r := range c.Revivals(change.title, change.description) {
			got = append(got, fmt.Sprint(r.Number, " ", r.Option))
		}
		if strings.Join(got, "; ") != change.want {
			t.Errorf("%+v: got %q", change, got)
		}
	}
}
