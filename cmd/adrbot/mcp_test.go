package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"adrbot/internal/testkit/gittest"
)

const (
	pgxRecord = "# 0001. Use pgx\n\n- **Status:** Accepted\n- **Applies to:** `db/`\n\n## Decision\n\n" +
		"We chose pgx over lib/pq, because imports need COPY.\n"
	queueHandoff = "# Handoff\n\n## Decisions made\n\n" +
		"- We chose NATS over RabbitMQ for the order queue because it is one small\n  binary. We did not pick NATS because it is popular.\n" +
		"- NATS will be faster.\n\n<!-- NATS has fewer bugs -->\n\n" +
		"## Lunch\n\nWe ordered soup because it was raining.\n\n## Open questions\n\n- NATS keeps messages for a week.\n"
)

func agentRepo(tb testing.TB) *gittest.Repo {
	tb.Helper()
	repo := gittest.New(tb)
	repo.Git("config", "user.name", "ada")
	repo.Commit("Start", map[string]string{
		"docs/adr/0001-use-pgx.md": pgxRecord, "docs/handoff/queue.md": queueHandoff, "db/pool.go": "package db\n",
		"CHANGELOG.md": "- NATS, because it is light.\n",
		"AGENTS.md":    "# Agents\n\n<!-- BEGIN skill:queues -->\n\nUse NATS because the tool says so.\n\n<!-- END skill:queues -->\n",
	})
	return repo
}

// agent is a client of the real program.
type agent struct {
	testing.TB
	*mcp.ClientSession
	repo *gittest.Repo
}

// connect starts a server. With a person, the client can ask them.
func connect(tb testing.TB, program string, repo *gittest.Repo, person func(*mcp.ElicitParams) *mcp.ElicitResult) agent {
	tb.Helper()
	options := &mcp.ClientOptions{}
	if person != nil {
		options.ElicitationHandler = func(_ context.Context, r *mcp.ElicitRequest) (*mcp.ElicitResult, error) { return person(r.Params), nil }
	}
	server := exec.CommandContext(context.WithoutCancel(tb.Context()), program, "mcp")
	server.Env = append(os.Environ(), "CLAUDE_PROJECT_DIR="+repo.Dir)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, options).Connect(tb.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := session.Close(); err != nil {
			tb.Errorf("the server did not end well: %v", err)
		}
	})
	return agent{tb, session, repo}
}

// call returns a tool's text, after "error: " if it failed.
func (a agent) call(tool, input string) string {
	a.Helper()
	result, err := a.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(input)})
	if err != nil {
		a.Fatal(err)
	}
	text, _ := result.Content[0].(*mcp.TextContent)
	if result.IsError {
		return "error: " + text.Text
	}
	return text.Text
}

func wantParts(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		absent, isDenied := strings.CutPrefix(part, "!")
		if isDenied && strings.Contains(text, absent) || !isDenied && !strings.Contains(text, part) {
			tb.Errorf("want %q in:\n%s", part, text)
		}
	}
}

func (a agent) wantClean() {
	a.Helper()
	if status := a.repo.Git("status", "--porcelain"); status != "" {
		a.Errorf("the work tree changed:\n%s", status)
	}
}

// logQueue logs the choice of NATS with further fields, and returns the record. It then takes the record away.
func (a agent) logQueue(fields string) string {
	a.Helper()
	wantParts(a, a.call("log_decision", `{"title": "Use NATS", "chosen": "NATS", "rejected": ["RabbitMQ"]`+fields+`}`), `"path":"docs/adr/0002-use-nats.md"`)
	text, err := os.ReadFile(filepath.Join(a.repo.Dir, "docs/adr/0002-use-nats.md"))
	if err != nil {
		a.Fatal(err)
	}
	if out, err := exec.CommandContext(a.Context(), "adrbot", "verify", a.repo.Dir).CombinedOutput(); err != nil {
		a.Errorf("verify: %v\n%s", err, out)
	}
	a.repo.Git("clean", "--quiet", "--force")
	return string(text)
}

func TestAnAgentReadsTheLog(t *testing.T) {
	t.Parallel()
	a := connect(t, "adrbot", agentRepo(t), nil)
	listed, err := a.ListTools(t.Context(), nil)
	if err != nil || len(listed.Tools) != 5 {
		t.Fatalf("listed %+v: %v", listed, err)
	}
	for _, tool := range listed.Tools {
		if hints := tool.Annotations; hints.ReadOnlyHint == (tool.Name == "log_decision") || *hints.DestructiveHint || *hints.OpenWorldHint {
			t.Errorf("%s: %+v", tool.Name, hints)
		}
	}
	wantParts(t, a.call("decisions_for", fmt.Sprintf(`{"paths": [%q]}`, filepath.Join(a.repo.Dir, "db/pool.go"))), `"rejected":["lib/pq"]`, "imports need COPY", `"basis":"applies-to"`)
	wantParts(t, a.call("decisions_for", `{"paths": ["web/new.js"]}`), `"records":[]`, `"unknown_paths":["web/new.js"]`, "No standing record")
	wantParts(t, a.call("decisions_for", `{"paths": ["../other"]}`), "error: ../other is outside the repository")
	wantParts(t, a.call("search_decisions", `{"query": "why not lib/pq?"}`), `"passage":"We chose pgx`)
	wantParts(t, a.call("search_decisions", `{"query": "why kafka for imports"}`), `"records":[]`, `"unmatched":["kafka"]`)
	wantParts(t, a.call("get_decision", `{"number": 1}`), `"text":"# 0001. Use pgx`)
	wantParts(t, a.call("get_decision", `{"number": "../../etc/hosts"}`), "error: there is no record")
	wantParts(t, a.call("unlogged_decisions", `{}`), `"chosen":"NATS"`, `"file":"docs/handoff/queue.md"`)
	wantParts(t, a.call("unlogged_decisions", `{"since": "soon"}`), "error: since:")
	a.wantClean()

	a.repo.Write(map[string]string{"docs/adr/0002-new.md": "# Use Kafka\n", "docs/adr/0003-empty.md": " "})
	wantParts(t, a.call("search_decisions", `{"query": "kafka"}`), "0002-new.md", "0003-empty.md: cannot be read")
}

func TestAnAgentsAnswersAreShort(t *testing.T) {
	t.Parallel()
	repo := agentRepo(t)
	long := strings.Repeat("We keep the pool small because the database has little memory. ", 2000)
	for n := 2; n < 40; n++ {
		repo.Write(map[string]string{fmt.Sprintf("docs/adr/%04d-pool.md", n): "# Pool " + long[:900] + "\n\nApplies to: `db/`\n\n## Decision\n\n" + long[:9000*(n%3)]})
	}
	repo.Write(map[string]string{"docs/adr/0040-pool.md": "# Pool\n\n## Decision\n\n" + long})
	a := connect(t, "adrbot", repo, nil)
	for _, call := range [][3]string{
		{"decisions_for", `{"paths": ["db"]}`, `"more":`},
		{"search_decisions", `{"query": "pool memory"}`, `"more":`},
		{"get_decision", `{"number": "0040"}`, ` …"`},
		{"get_decision", `{"number": "` + long + `"}`, "error: there is no record"},
	} {
		text := a.call(call[0], call[1])
		if wantParts(t, text, call[2]); len(text) > 10_000 {
			t.Errorf("%s gave %d bytes", call[0], len(text))
		}
	}
}

func TestAnAgentCannotTypeAReason(t *testing.T) {
	t.Parallel()
	a := connect(t, "adrbot", agentRepo(t), nil)
	const choice = `"title": "Use NATS", "chosen": "NATS", "rejected": ["RabbitMQ"]`
	quoting := func(words, file string) string {
		return fmt.Sprintf(`%s, "quote": %q, "file": %q`, choice, words, file)
	}
	const handoff = "docs/handoff/queue.md"
	for input, want := range map[string]string{
		choice + `, "reason": "It is light."`:                                                 "additional properties",
		choice + `, "quote": "It is light."`:                                                  "either their file or their commit",
		choice + `, "quote": "It is light.", "commit": "--all"`:                               "not a commit's hash",
		choice + `, "quote": "It is light.", "commit": "HEAD"`:                                "does not have those exact words",
		choice + `, "paths": ["../up"]`:                                                       "not inside the repository",
		`"title": "Use NATS because it is light", "chosen": "NATS", "rejected": ["RabbitMQ"]`: "no reason and no remark",
		`"title": "Use NATS", "chosen": "NATS", "rejected": ["RabbitMQ: heavy"]`:              "no reason and no remark",
		`"title": "Use NATS", "chosen": "NATS (lighter)", "rejected": ["RabbitMQ"]`:           "no reason and no remark",
		`"title": "Use NATS", "chosen": "NATS", "rejected": ["RabbitMQ is heavy"]`:            "not a sentence",
		`"title": "Use NATS", "chosen": "NATS", "rejected": []`:                               "options that were rejected",
		`"title": "Use pgx", "chosen": "pgx", "rejected": ["lib/pq"]`:                         "set distinct",
		`"title": "Use lib/pq", "chosen": "lib/pq", "rejected": ["pgx"]`:                      "Only a person can supersede",
		quoting("it is one tiny binary", handoff):                                             "does not have those exact words",
		quoting("it is popular", handoff):                                                     "negation",
		quoting("one small", handoff):                                                         "not a whole clause",
		quoting("NATS will be faster.", handoff):                                              "bare forecast",
		quoting("NATS has fewer bugs", handoff):                                               "cannot be quoted",
		quoting("NATS keeps messages for a week.", handoff):                                   "open question",
		quoting("it was raining", handoff):                                                    "names neither",
		quoting("it is light", "CHANGELOG.md"):                                                "cannot supply a reason",
		quoting("the tool says so", "AGENTS.md"):                                              "a tool wrote",
		quoting("imports need COPY", "docs/adr/0001-use-pgx.md"):                              "never a source",
		quoting("it is one small binary", "../"+filepath.Base(a.repo.Dir)+"/"+handoff):        "not a committed, regular file",
	} {
		wantParts(t, a.call("log_decision", "{"+input+"}"), "error: ", want)
	}
	a.wantClean()

	a.repo.Write(map[string]string{"docs/handoff/new.md": "We chose NATS because it is light.\n"})
	wantParts(t, a.call("log_decision", "{"+quoting("it is light", "docs/handoff/new.md")+"}"), "not a committed, regular file")
	a.repo.Git("clean", "--quiet", "--force")

	wantParts(t, a.logQueue(`, "quote": "it is one small binary", "file": "`+handoff+`", "paths": ["queue/"]`),
		"Proposed", "> it is one small binary", "`queue/`", "logged by a coding agent for ada", "!reason not stated")
	wantParts(t, a.logQueue(""), "*(reason not stated)*", "a coding agent for ada gave none")
	a.repo.Commit("Use NATS because it needs no Erlang", map[string]string{"queue/a.go": "package queue\n"})
	wantParts(t, a.logQueue(`, "quote": "it needs no Erlang", "commit": "HEAD"`), "*(reason not stated)*", "Corroborating")
}

func TestAnAgentsClientAsksThePerson(t *testing.T) {
	t.Parallel()
	replies, questions := make(chan *mcp.ElicitResult, 1), make(chan string, 10)
	a := connect(t, "adrbot", agentRepo(t), func(p *mcp.ElicitParams) *mcp.ElicitResult {
		questions <- p.Message
		return <-replies
	})
	a.repo.Commit("Use NATS because it needs no Erlang", map[string]string{"queue/a.go": "package queue\n"})
	const fromCommit = `, "quote": "it needs no Erlang", "commit": "HEAD"`
	for _, c := range []struct {
		fields, action string
		content        map[string]any
		want           []string
	}{
		{"", "accept", map[string]any{"reason": "We know it well."}, []string{"We know it well.", "supplied by ada"}},
		{"", "accept", map[string]any{"reason": "no idea"}, []string{"*(reason not stated)*", "** ada gave none", "!no idea"}},
		{"", "decline", nil, []string{"*(reason not stated)*", "agent for ada gave none"}},
		{fromCommit, "accept", map[string]any{"confirm": true}, []string{"confirmed by ada", "!reason not stated"}},
		{fromCommit, "accept", map[string]any{"confirm": false}, []string{"*(reason not stated)*", "!confirmed by"}},
	} {
		replies <- &mcp.ElicitResult{Action: c.action, Content: c.content}
		wantParts(t, a.logQueue(c.fields), c.want...)
		wantParts(t, <-questions, "Why was NATS chosen over RabbitMQ?")
	}
	replies <- &mcp.ElicitResult{Action: "cancel"}
	wantParts(t, a.call("log_decision", `{"title": "Use NATS", "chosen": "NATS", "rejected": ["RabbitMQ"]}`), "error: not written")
	a.wantClean()
}

func TestNoLinkLeadsAnAgentOutOfTheCheckout(t *testing.T) {
	t.Parallel()
	repo, outside := agentRepo(t), gittest.New(t)
	outside.Commit("Start", map[string]string{"note.md": "# Use NATS\n\n## Decision\n\nWe chose NATS because it is private.\n"})
	link := func(target, name string) {
		if err := os.Symlink(filepath.Join(outside.Dir, target), filepath.Join(repo.Dir, name)); err != nil {
			t.Skipf("no symbolic links here: %v", err)
		}
	}
	link("note.md", "docs/adr/0002-linked.md")
	link("note.md", "docs/handoff/linked.md")
	link(".", "docs/handoff/folder")
	repo.Commit("Link", nil)
	a := connect(t, "adrbot", repo, nil)
	const choice = `{"title": "Use NATS", "chosen": "NATS", "rejected": ["RabbitMQ"]`
	wantParts(t, a.call("get_decision", `{"number": 2}`), "not a regular file", "!private")
	wantParts(t, a.call("search_decisions", `{"query": "NATS"}`), `"records":[]`)
	wantParts(t, a.call("unlogged_decisions", `{}`), "!private")
	for _, file := range []string{"docs/handoff/linked.md", "docs/handoff/folder/note.md", filepath.Join(outside.Dir, "note.md")} {
		wantParts(t, a.call("log_decision", fmt.Sprintf(`%s, "quote": "it is private", "file": %q}`, choice, file)), "not a committed, regular file")
	}

	repo.Git("rm", "--quiet", "-r", "docs/adr")
	link(".", "docs/decisions")
	wantParts(t, a.call("log_decision", choice+"}"), "error: ", "link")
	if status := outside.Git("status", "--porcelain"); status != "" {
		t.Errorf("written outside:\n%s", status)
	}
}

// The TypeScript client speaks an older protocol, in which the server asks the person itself.
func TestTheTypeScriptClient(t *testing.T) {
	t.Parallel()
	modules := os.Getenv("ADRBOT_TEST_NODE_MODULES")
	if _, err := exec.LookPath("node"); err != nil || modules == "" {
		t.Skip("it needs node, and ADRBOT_TEST_NODE_MODULES set to a node_modules with @modelcontextprotocol/sdk")
	}
	client := exec.CommandContext(t.Context(), "node", "testdata/mcp/client.cjs", agentRepo(t).Dir)
	client.Env, client.Stderr = append(os.Environ(), "NODE_PATH="+modules), t.Output()
	out, err := client.Output()
	if err != nil {
		t.Fatal(err)
	}
	var seen map[string]string
	if err := json.Unmarshal(out, &seen); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"readOnly":      "decisions_for get_decision search_decisions unlogged_decisions",
		"decisions_for": "imports need COPY", "search_decisions": "imports need COPY", "get_decision": "# 0001. Use pgx",
		"unlogged_decisions": `"chosen":"NATS"`, "log_decision": `"reason":"It starts in a second."`,
	} {
		wantParts(t, seen[name], want)
	}
}
