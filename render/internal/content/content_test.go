package content

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

func arranged(t *testing.T, c adr.Candidate, at Setting) *Content {
	t.Helper()
	l, err := layout.Parse("t.md", "# {{title}}\n{{status}}\n{{decision}}\n{{options}}\n{{evidence}}")
	if err != nil {
		t.Fatal(err)
	}
	at.Ref.Path = "docs/adr/0099-new.md"
	return New(adr.Draft{Candidate: c}, l, at)
}

func TestOpening(t *testing.T) {
	for _, tt := range []struct{ title, chosen, rejected, want string }{
		{"Use pgx", "`pgx`.", "lib/pq|sqlx|lib/pq|GORM", "We chose `pgx` over lib/pq, sqlx and GORM."},
		{"Use a monorepo", "Use a monorepo", "Separate repositories", "We chose a monorepo over separate repositories."},
		{"Adopt Bazel", "", "Make", "We chose Bazel over Make."},
		{"Webhooks, not polling", "webhooks", "polling", "We chose webhooks over polling."},
		{"Vendor every dependency", "Vendor every dependency", "do nothing", "We decided to vendor every dependency."},
		{"Drop Python 3.8", "to drop Python 3.8", "keeping Python 3.8", "We decided to drop Python 3.8."},
		{"Move the settings to annotations", "annotations", "a YAML file", "We decided to move the settings to annotations."},
		{"Tests must not sleep", "tests must not sleep", "retries", "Tests must not sleep."},
		{"Offered in the interview", "offered in the interview", "forced", "Offered in the interview."},
		{"Mine with rules", "Mine with rules", "a language model", "Mine with rules."},
		{"Dependencies", "to have no runtime dependencies", "`env: jsdom`", "We decided to have no runtime dependencies."},
		{"Plain SQL", "not to use an ORM", "an ORM", "We decided not to use an ORM."},
		{"Ruled out: offline mode", "to rule out offline mode", "offline mode", "We decided to rule out offline mode."},
		{"Remove fax integration", "to remove fax integration", "keeping fax integration", "We decided to remove the fax integration."},
		{"Drop dependency on left-pad", "to drop dependency on left-pad", "keeping it", "We decided to drop the dependency on left-pad."},
		{"Switch to hatch build backend", "hatch build backend", "Poetry", "We chose the hatch build backend over Poetry."},
		{"Deprecate cookie fields in favor of functions", "functions", "cookie fields", "We decided to deprecate cookie fields in favor of functions."},
		{"Use custom parser", "custom parser", "ANTLR", "We chose a custom parser over ANTLR."},
		{"Use own parser", "own parser", "", "We decided to use our own parser."},
		{"Implement role-based access system", "to implement role-based access system", "", "We decided to implement a role-based access system."},
		{"Build musl instead of glibc", "build musl", "glibc", "We decided to build musl instead of glibc."},
		{"Sign and Verify with libsodium", "", "", "Sign and Verify with libsodium."},
		{"Move the types from core to Shared", "Shared", "core", "We decided to move the types from core to Shared."},
		{"Switch to a newer, maintained parser", "a newer", "the old parser", "We decided to switch to a newer, maintained parser."},
		{"Redis for the cache", "Redis", "", "We chose Redis for the cache."},
		{"Modernize invoice layout", "modernize invoice layout", "", "We decided to modernize the invoice layout."},
		{"Purge stale sessions nightly", "purge stale sessions nightly", "", "We decided to purge stale sessions nightly."},
		{"Unpin the compiler", "", "", "We decided to unpin the compiler."},
		{"Don't retry payments", "not to retry payments", "", "We decided not to retry payments."},
		{"Do not use mtime for backups", "to drop mtime", "keeping mtime", "We decided not to use mtime for backups."},
		{"Drop bundled zip pkg in favor of fork", "fork", "bundled zip pkg", "We chose a fork over the bundled zip pkg."},
		{"Use passkey login instead of cookie", "passkey login", "cookie", "Use passkey login instead of cookie."},
		{"Replace sparc with riscv, arm64 and ppc", "riscv", "sparc", "We decided to replace sparc with riscv, arm64 and ppc."},
		{"Convert the tutorials from RST to Markdown", "Markdown", "RST", "We decided to convert the tutorials from RST to Markdown."},
		{"Rework external billing integration", "", "", "We decided to rework the external billing integration."},
		{"Migrate website to Hugo", "Hugo", "", "We decided to migrate the website to Hugo."},
		{"Change default font to Inter", "", "", "We decided to change the default font to Inter."},
		{"Rewrite the solvers; always use our own", "", "", "We decided to rewrite the solvers and always use our own."},
		{"Implement scheduler", "", "", "We decided to implement a scheduler."},
		{"Split the store, add an index, drop the cache", "", "", "We decided to split the store, add an index and drop the cache."},
		{"Move retry queue to billing service", "", "", "We decided to move the retry queue to the billing service."},
		{"Use CBOR for session blobs", "CBOR", "YAML session blobs", "We chose CBOR over YAML session blobs."},
		{"Use Zig", "Zig", "a newer, faster compiler", "We decided to use Zig."},
		{"Use Zig", "Zig", "we did not look at others", "We decided to use Zig."},
		{"Use Zig", "Zig", "the previous compiler", "We decided to use Zig."},
		{"Use Zig", "Zig", "Our old setup", "We decided to use Zig."},
		{"Use Zig", "Zig", "leaving things as they were", "We decided to use Zig."},
		{"Use Zig", "Zig", "a second copy of the C toolchain", "We decided to use Zig."},
		{"Use Zig", "Zig", "Nightly builds", "We decided to use Zig."},
		{"Use Zig", "Zig", "Hand-rolled scripts", "We chose Zig over hand-rolled scripts."},
		{"Use Zig, not Nim macros", "Zig", "Nim macros", "We chose Zig over Nim macros."},
		{"Use Zig from the mirror", "Zig", "Nim", "We decided to use Zig from the mirror."},
		{"Remove the wizard", "a setup flag", "the wizard", "We decided to remove the wizard."},
		{"Switch from `walk` to `find`", "find", "walk", "We chose `find` over `walk`."},
		{"Use Zig", "Zig", "big rewrite", "We decided to use Zig."},
	} {
		c := adr.Candidate{Title: tt.title, Claim: adr.Claim{Chosen: tt.chosen, Rejected: strings.Split(tt.rejected, "|")}}
		if got := arranged(t, c, Setting{}).openingLine; got != tt.want {
			t.Errorf("got %s, want %s", got, tt.want)
		}
	}
}

func TestADecisionOpensByStatingTheChoice(t *testing.T) {
	for _, tt := range []struct{ title, subject, detail, want string }{
		{"Tablet view", "Tablet view", "", "> Tablet view"},
		{"Tablet view", "Tablet view", "Panes stack below 900px.", "> Tablet view\n>\n> Panes stack below 900px."},
		{"Tablet view", "Tablet view", "This adds a view for tablets.", "> This adds a view for tablets."},
		{"Tablet view", "Tablet view, fixes #12", "", "> Tablet view"},
		{"Narrow tablet view mode", "Narrow tablet view mode", "This stacks the panes on tablets.", "> This stacks the panes on tablets."},
		{"Remove shim package", "Remove shim package", "This removes a hazard in package lookup.", "We decided to remove the shim package.\n\n> This removes a hazard in package lookup."},
		{"Stacked panes on small screens", "checkpoint", "", "Stacked panes on small screens."},
		{"Cache invoice total", "Cache invoice total (#7)", "", "> Cache invoice total"},
		{"Cache invoice total", "Cache invoice total", "This caches the total of an invoice.", "> This caches the total of an invoice."},
		{"Cache invoice total", "checkpoint", "Pages load at once.", "Cache invoice total.\n\n> Pages load at once."},
		{"Cache invoice total", "Cache invoice total", "This makes invoice pages faster.", "> Cache invoice total\n>\n> This makes invoice pages faster."},
		{"Poll the queue (mailer)", "poll the queue", "", "We decided to poll the queue."},
		{"Poll the queue (SQS)", "poll the queue (SQS)", "", "We decided to poll the queue (SQS)."},
		{"Poll the queue", "poll the queue", "Instead, a timer polls the queue.", "We decided to poll the queue.\n\n> Instead, a timer polls the queue."},
		{"Cache invoice total", "Cache invoice total", "This is meant for the invoice cache.", "> Cache invoice total\n>\n> This is meant for the invoice cache."},
		{"Cache invoice total", "Cache invoice total", "Refactored the invoice so that sums are kept.", "> Refactored the invoice so that sums are kept."},
		{"Poll the mail queue", "poll the mail queue", "May as well poll the whole mail queue.", "> May as well poll the whole mail queue."},
		{"Poll the queue", "poll the queue", "This change polls the queue hourly.", "> This change polls the queue hourly."},
	} {
		origin := adr.Origin{Place: adr.InCommit, Tier: adr.TierB, Commit: "4f2a9c1"}
		c := adr.Candidate{Title: tt.title, Primary: adr.Citation{Origin: origin, Excerpt: tt.subject}}
		if tt.detail != "" {
			commit, err := adr.NewSource(origin, tt.detail)
			if err != nil {
				t.Fatal(err)
			}
			detail, err := commit.Quote(prose.Span{End: len(tt.detail)})
			if err != nil {
				t.Fatal(err)
			}
			c.Detail = []adr.Quote{detail}
		}
		content := arranged(t, c, Setting{})
		if got := paragraphs(content.openingLine, content.section(decisionKey)); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.title, got, tt.want)
		}
	}
}

func TestTheSubjectIsNotQuotedWhereALaterPassageSaysTheSame(t *testing.T) {
	detail := []adr.Quote{fromCommit(t, "Totals take a second to add up."), fromCommit(t, "This change caches the total of an invoice.")}
	c := adr.Candidate{Title: "Cache invoice total", Primary: adr.Citation{Origin: commit, Excerpt: "Cache invoice total"}, Detail: detail}
	if got := arranged(t, c, Setting{}).passages[decisionKey]; len(got) != len(detail) {
		t.Errorf("the decision quotes %v", got)
	}
}

func TestTheFormerAndTheLatterKeepTheTitlesOrder(t *testing.T) {
	c := adr.Candidate{
		Title: "Replace `inkwell` with `quillpen`", Claim: adr.Claim{Chosen: "quillpen", Rejected: []string{"inkwell"}},
		Primary: adr.Citation{Origin: commit}, Reasons: []adr.Reason{{Quote: fromCommit(t, "The former is unmaintained.")}},
	}
	if got := arranged(t, c, Setting{}).openingLine; got != "We decided to replace `inkwell` with `quillpen`." {
		t.Errorf("it opens with %q", got)
	}
}

func TestReadsWhole(t *testing.T) {
	whole := "lint with oxlint|drop Ruby 2 support|add a gateway and worker|sign uploads and check them daily|keep one ledger per tenant|" +
		"remove polling which wastes battery|switch to using `zap`|use the proxy's cache for thumbnails|inline vendored zlib"
	doubtful := "add dark palette|use a pool to open connection|move jobs to new crate `tasks`|start to Add Tabs Again|merge the stores; reads get slower|" +
		"merge the stores, find shard by tenant prefix|replace moment with more modern library|keep a lock and write pid marker|raise default timeout|allow to build without zlib|replace the uuid crate with tiny internal RNG"
	for order := range strings.SplitSeq(whole, "|") {
		if !readsWhole(order) {
			t.Errorf("%q is whole", order)
		}
	}
	for order := range strings.SplitSeq(doubtful, "|") {
		if readsWhole(order) {
			t.Errorf("%q is doubtful", order)
		}
	}
}

func TestAQuoteThatNamesBothSidesIsTheOnlyOpening(t *testing.T) {
	named := fromCommit(t, "Replace the bigcache store with the bounded equivalent from ristretto.")
	claim := adr.Claim{Chosen: "dgraph-io/ristretto", Rejected: []string{"github.com/allegro/bigcache"}}
	c := adr.Candidate{Title: "Use dgraph-io/ristretto", Claim: claim, Primary: adr.Citation{Origin: commit}, Detail: []adr.Quote{named}}
	if got := arranged(t, c, Setting{}).openingLine; got != "" {
		t.Errorf("beside the quote stands %q", got)
	}
}

func TestAsItem(t *testing.T) {
	for option, want := range map[string]string{
		"keeping fax integration": "Keeping the fax integration",
		"keeping Python 3.8":      "Keeping Python 3.8",
		"a hosted service":        "A hosted service",
		"fax library":             "The fax library",
		"buffering in memory":     "Buffering in memory",
		"pnpm":                    "pnpm",
	} {
		if got := asItem(option); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestACommitsPossibleReasonIsContextOnlyBesideAReason(t *testing.T) {
	const message = "The old queue loses jobs."
	commit, err := adr.NewSource(adr.Origin{Place: adr.InCommit, Tier: adr.TierB, Commit: "4f2a9c1"}, message+" It is slow.")
	if err != nil {
		t.Fatal(err)
	}
	problem, err := commit.Quote(prose.Span{End: len(message)})
	if err != nil {
		t.Fatal(err)
	}
	reason, err := commit.Quote(prose.Span{Start: len(message) + 1, End: len(message + " It is slow")})
	if err != nil {
		t.Fatal(err)
	}
	c := adr.Candidate{Title: "Use NATS", Context: []adr.Quote{problem}, Suggestions: []adr.Quote{problem}}
	if got := arranged(t, c, Setting{}).passages[contextKey]; len(got) != 0 {
		t.Errorf("with no reason, the context is %v", got)
	}
	c.Reasons = []adr.Reason{{Quote: reason}}
	if got := arranged(t, c, Setting{}).passages[contextKey]; len(got) != 1 {
		t.Errorf("with a reason, the context is %v", got)
	}
}

func TestIsName(t *testing.T) {
	names := "pgx|lib/pq|Spring Boot|`env: jsdom`|Go|polling|merge commits|signed cookies|a queue per tenant|our own structs|an inbox and a lease|Node.js 22"
	others := "Renaming|forced|keeping the cache|a reader scores every change|do nothing|in the handler|dayjs is smaller|" +
		"Identified by name|tool commands reach the registry|per-user|6005|fast, small|store timestamps in UTC|support for|"
	for name := range strings.SplitSeq(names, "|") {
		if !isName(name) {
			t.Errorf("%q is a name", name)
		}
	}
	for other := range strings.SplitSeq(others, "|") {
		if isName(other) {
			t.Errorf("%q is no name", other)
		}
	}
}

func TestRelink(t *testing.T) {
	c := arranged(t, adr.Candidate{}, Setting{Repo: "https://example.com/o/r", Source: func(string) string { return "[Plan]: plan.md\n" }})
	file, pull := adr.Origin{Place: adr.InFile, Path: "notes/a.md"}, adr.Origin{Place: adr.InPull, Number: 4}
	for _, tt := range []struct {
		from       adr.Origin
		text, want string
	}{
		{file, `[a](b.md#c "title") ![d](<e f.png>)`, `[a](../../notes/b.md#c "title") ![d](../../notes/e%20f.png)`},
		{file, "[a](../docs/adr/0001-x_(y).md) [b](#c)", "[a](./0001-x_%28y%29.md) [b](../../notes/a.md#c)"},
		{file, "[the plan][plan], [plan] and [other]", "[the plan](../../notes/plan.md), [plan](../../notes/plan.md) and [other]"},
		{file, "[yes/no](any value), and [a](a.md \"A title\")", "[yes/no](any value), and [a](../../notes/a.md \"A title\")"},
		{file, "`f[i](x)` `[plan]` [a](/b) [c](https://d.e) [f](mailto:g@h.i)", "`f[i](x)` `[plan]` [a](/b) [c](https://d.e) [f](mailto:g@h.i)"},
		{pull, "[a](docs/b.md) [plan] [c](#d)", "[a](../b.md) [plan] [c](https://example.com/o/r/pull/4#d)"},
		{pull, "[a](../../issues/3)", "[a](https://example.com/o/r/issues/3)"},
	} {
		if got := c.relink(tt.text, tt.from); got != tt.want {
			t.Errorf("got %s, want %s", got, tt.want)
		}
	}
}

func TestGuard(t *testing.T) {
	for text, want := range map[string][2]string{
		"Status: rejected":                                            {"S¦tatus: rejected", "S¦tatus: rejected"},
		"a\n\n- **Superseded by** 3":                                  {"a\n\n- **S¦uperseded by** 3", "a\n\n- **S¦uperseded by** 3"},
		"Why: speed | Date: today":                                    {"", "W¦hy: speed | D¦ate: today"},
		"`status: 200` is the answer":                                 {"", "`s¦tatus: 200` is the answer"},
		"The order status: paid, see https://example.com/status_page": {},
	} {
		for i, amongLabels := range []bool{false, true} {
			if want[i] == "" {
				want[i] = text
			}
			if got := strings.ReplaceAll(guard(text, amongLabels), zeroWidth, "¦"); got != want[i] {
				t.Errorf("among labels %t: got %q, want %q", amongLabels, got, want[i])
			}
		}
	}
}

func TestRelated(t *testing.T) {
	titles := []string{
		"Cache sessions in Redis", "Use a queue for e-mail", "Version the public API", "Store uploads in S3", "Use the same logger everywhere",
		"Redistribute the load", "Generate stores with `sqlc`", "Caching is opt-in", "Use Structured Logging",
	}
	for i := range maxRelated + 1 {
		titles = append(titles, fmt.Sprintf("Deploy service %c on Kubernetes", 'a'+i))
	}
	var records []adr.Record
	for i, title := range titles {
		records = append(records, adr.Record{Path: fmt.Sprintf("docs/adr/%d.md", i+1), Number: i + 1, Numbered: true, Label: fmt.Sprint(i + 1), Title: title})
	}
	for _, tt := range []struct{ title, chosen, want string }{
		{"Limit request rates", "Redis", "- [ADR-1 Cache sessions in Redis](./1.md)"},
		{"Back up sqlc output to s3", "", "- [ADR-4 Store uploads in S3](./4.md)\n- [ADR-7 Generate stores with sqlc](./7.md)"},
		{"Use a queue for the public API", "a queue", ""},
		{"Add Structured Caching Everywhere", "", ""},
		{"Keep pages in memory", "Caching", ""},
		{"Run jobs on Kubernetes", "Kubernetes", ""},
	} {
		c := adr.Candidate{Title: tt.title, Claim: adr.Claim{Chosen: tt.chosen}}
		if got := arranged(t, c, Setting{Records: records}).related(); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.title, got, tt.want)
		}
	}
}

func TestAnOptionDoesNotReadAsAnOrder(t *testing.T) {
	for option, want := range map[string]string{
		"store the keys in Redis": "Storing the keys in Redis",
		"run every job twice":     "Running every job twice",
		"merge commits":           "merge commits",
		"go modules with a proxy": "go modules with a proxy",
	} {
		if got := asGerund(option); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
