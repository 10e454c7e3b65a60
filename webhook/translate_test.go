package webhook

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/outside/forge"
)

var (
	shop = forge.Repo{ID: 5, Installation: 9, Owner: "acme", Name: "shop", DefaultBranch: "main"}
	ada  = forge.User{Login: "ada"}
	bot  = forge.User{Login: "adrbot[bot]", Bot: true}

	one, zero = strings.Repeat("1", 40), strings.Repeat("0", 40)
)

const byBot = `{"login": "adrbot[bot]", "type": "Bot"}`

// payloadOf adds fields to those of any delivery, or overrides them.
func payloadOf(fields string) string {
	return `{"installation": {"id": 9, "created_at": 1}, "sender": {"login": "ada", "type": "User"},
		"repository": {"id": 5, "full_name": "acme/shop", "default_branch": "main", "custom_properties": {"teams": ["a", "b"]}}, ` + fields + `}`
}

func push(ref, before, after string) string {
	return fmt.Sprintf(`"ref": %q, "before": %q, "after": %q, "head_commit": null`, ref, before, after)
}

func comment(action, author, body string) string {
	return fmt.Sprintf(`"action": %q, "issue": {"number": 4, "pull_request": {}}, "comment": {"id": 8, "user": %s, "body": %q}`, action, author, body)
}

func edit(author, from, to string) string {
	return comment("edited", author, to) + fmt.Sprintf(`, "changes": {"body": {"from": %q}}`, from)
}

func TestEvents(t *testing.T) {
	const byAda, queue = `{"login": "ada"}`, "gh-readonly-queue/release/1/pr-4-abc"
	tick := forge.Comment{ID: 8, Author: bot, Body: "- [x] a"}
	for _, c := range []struct {
		name, fields string
		want         Event // of no kind if it is of no interest
	}{
		{"pull_request", `"action": "closed", "pull_request": {"number": 4, "merged": true, "head": {"ref": "a/b", "repo": null}}`,
			Event{Kind: forge.PullClosed, Number: 4, Merged: true, Branch: "a/b"}},
		{"pull_request", `"action": "synchronize", "pull_request": {"number": 4, "head": {"ref": "--upload-pack=x"}}`,
			Event{Kind: forge.PullChanged, Number: 4}},
		{"pull_request", `"action": "edited", "changes": {"title": {"from": "a"}}, "pull_request": {"number": 4, "state": "open", "head": {"sha": "` + one + `"}}`,
			Event{Kind: forge.PullChanged, Number: 4, After: one}},
		{"pull_request", `"action": "opened", "pull_request": {"number": 4, "head": {"sha": "--output=x"}}`, Event{Kind: forge.PullChanged, Number: 4}},
		{"pull_request", `"action": "edited", "pull_request": {"number": 4, "state": "closed"}`, Event{}},
		{"pull_request", `"action": "edited", "pull_request": {"number": 4, "head": {"ref": "adrbot/records"}}, "sender": ` + byBot, Event{}},
		{"pull_request", `"action": "labeled", "pull_request": {"number": 4}`, Event{}},
		{"pull_request", `"action": "closed", "pull_request": {"number": 4}, "installation": {"id": 0}`, Event{}},

		{"push", push("refs/heads/main", zero, one), Event{Kind: forge.Pushed, Branch: "main", After: one}},
		{"push", push("refs/heads/adrbot/records-2", one, zero), Event{Kind: forge.Pushed, Branch: "adrbot/records-2", Before: one}},
		{"push", push("refs/heads/"+queue, zero, one), Event{Kind: forge.Queued, Branch: queue, After: one}},
		{"push", push("refs/heads/"+queue, one, zero), Event{}},
		{"push", push("refs/heads/topic", zero, one), Event{}},
		{"push", push("refs/tags/main", zero, one), Event{}},

		{"issue_comment", comment("created", byAda, "Yes.\n/ADR accept"),
			Event{Kind: forge.Commented, Number: 4, OnPull: true, Comment: forge.Comment{ID: 8, Author: ada, Body: "Yes.\n/ADR accept"}}},
		{"issue_comment", comment("created", byAda, "See docs/adr for why."), Event{}},
		{"issue_comment", comment("created", byBot, "/adr accept"), Event{}},
		{"issue_comment", comment("deleted", byAda, "/adr accept"), Event{}},
		{"issue_comment", edit(byAda, "- [ ] a", "/adr accept\n- [x] a"), Event{}},
		{"issue_comment", edit(byBot, "- [ ] a", "- [x] a"), Event{Kind: forge.Ticked, Number: 4, OnPull: true, Comment: tick, Previous: "- [ ] a"}},
		{"issue_comment", comment("edited", byBot, "- [x] a"), Event{Kind: forge.Ticked, Number: 4, OnPull: true, Comment: tick}},
		{"issue_comment", edit(byBot, "- [x] a\n- [x] b", "- [x] a\r\n- [ ] b"), Event{}},
		{"issue_comment", edit(byBot, "- [ ] a", "- [x] a") + `, "sender": ` + byBot, Event{}},

		{"check_run", `"action": "rerequested", "check_run": {"head_sha": "` + one + `", "check_suite": {"head_branch": null}}`, Event{Kind: forge.Rerun, After: one}},
		{"check_suite", `"action": "rerequested", "check_suite": {"head_sha": "` + one + `", "head_branch": "` + queue + `"}`,
			Event{Kind: forge.Rerun, Branch: queue, After: one}},
		{"check_suite", `"action": "requested", "check_suite": {"head_sha": "` + one + `"}`, Event{}},

		{"repository", `"action": "transferred", "changes": {"owner": {"from": {}}}`, Event{Kind: forge.Changed}},
		{"repository", `"action": "publicized"`, Event{}},
		{"installation", `"action": "new_permissions_accepted"`, Event{}},
	} {
		var want []Event
		if c.want.Kind != "" {
			c.want.Delivery, c.want.Repo, c.want.Sender = "d", shop, ada
			want = append(want, c.want)
		}
		got, err := translate(c.name, "d", []byte(payloadOf(c.fields)))
		if len(got)+len(want) > 0 && !cmp.Equal(want, got) || err != nil {
			t.Errorf("%s: %v %s", c.fields, err, cmp.Diff(want, got))
		}
	}
}

func TestNothingOddReachesGitOrAURL(t *testing.T) {
	valid := push("refs/heads/main", zero, one)
	for _, fields := range []string{
		push("refs/heads/main", zero, "--output=x"), push("refs/heads/main", "HEAD", one), push("refs/heads/main", zero, one+"\n"),
		push("refs/heads/adrbot/records/../../x", zero, one), push("refs/heads/adrbot/records:main", zero, one),
		valid + `, "repository": {"full_name": "acme/.."}`, valid + `, "repository": {"full_name": "../shop"}`,
		valid + `, "repository": {"full_name": "acme/shop?x"}`, valid + `, "repository": {"full_name": "acme/a/b"}`,
		valid + `, "repository": {"default_branch": "-x"}`, valid + `, "repository": {"default_branch": "a*"}`,
		valid + `, "repository": {"id": 0}`, valid + `, "repository": {"id": "5"}`, valid + `, "sender": {"login": "../x"}`,
	} {
		if events, err := translate("push", "d", []byte(payloadOf(fields))); err == nil {
			t.Errorf("%s gave %+v", fields, events)
		}
	}
}

func TestInstallations(t *testing.T) {
	list := func(n int) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(`{"id": %d, "full_name": "acme/r"}`, i+1)
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	first := Event{Delivery: "d/1", Kind: forge.Installed, Sender: ada, Repo: forge.Repo{ID: 1, Installation: 9, Owner: "acme", Name: "r"}}
	inBulk, removed := first, first
	inBulk.Bulk, removed.Kind = true, forge.Changed
	for _, c := range []struct {
		name, fields string
		count        int
		first        Event
	}{
		{"installation", `"action": "created", "repositories": ` + list(10), 10, first},
		{"installation_repositories", `"action": "added", "repositories_added": ` + list(11), 11, inBulk},
		{"installation_repositories", `"action": "removed", "repositories_removed": ` + list(11), 11, removed},
		{"installation", `"action": "deleted", "repositories": ` + list(2), 1, Event{Delivery: "d", Kind: forge.Changed, Sender: ada, Repo: forge.Repo{Installation: 9}}},
	} {
		if got, err := translate(c.name, "d", []byte(payloadOf(c.fields))); err != nil || len(got) != c.count || got[0] != c.first {
			t.Errorf("%.30s: %v, %+v", c.fields, err, got)
		}
	}
}

func TestGitHubsOwnExamples(t *testing.T) {
	paths, err := filepath.Glob("../../shared/github/webhook-examples/*.json")
	if err != nil || len(paths) == 0 {
		t.Skip("the examples are not beside the module")
	}
	kinds := map[forge.EventKind]int{}
	for _, path := range paths {
		body, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		name, _, _ := strings.Cut(filepath.Base(path), ".")
		// Half of them were sent to no App. Those that were override this.
		forApp := `{"installation": {"id": 1},` + string(body[1:])
		for _, text := range []string{string(body), forApp} {
			into := &inbox{}
			if w := serve(routes(into, secret), delivery(name, text)); w.Code >= http.StatusMultipleChoices {
				t.Errorf("%s: %d %s", filepath.Base(path), w.Code, w.Body)
			}
			for _, event := range into.events {
				kinds[event.Kind]++
			}
		}
	}
	for _, kind := range []forge.EventKind{forge.PullClosed, forge.PullChanged, forge.Pushed, forge.Installed, forge.Changed} {
		if kinds[kind] == 0 {
			t.Errorf("no example gave a %s event: %v", kind, kinds)
		}
	}
}
