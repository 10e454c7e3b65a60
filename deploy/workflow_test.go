package deploy_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
	"adrbot/internal/testkit/gittest"
)

const usualAction = "acme/adrbot/deploy/action@main"

// initWorkflow returns the workflow that `adrbot init --action` writes for acme/shop.
// It ends with the action's step, so a test can add inputs.
func initWorkflow(t *testing.T, flags ...string) string {
	t.Helper()
	checkout := gittest.New(t)
	checkout.Git("remote", "add", "origin", "git@git.example.com:acme/shop.git")
	adrbot(t, append([]string{"init", checkout.Dir, "--action"}, flags...)...)
	return read(t, filepath.Join(checkout.Dir, ".github/workflows/adrbot.yml"))
}

// withSteps replaces a workflow's steps.
func withSteps(workflow, steps string) string {
	head, _, _ := strings.Cut(workflow, "    steps:\n")
	return head + "    steps:\n" + regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(steps, "      $1")
}

// lint runs actionlint on a workflow, in a repository that has the action at ./action.
func lint(t *testing.T, workflow string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program(t, "actionlint"))
	cmd.Dir = gittest.New(t).Dir
	write(t, filepath.Join(cmd.Dir, ".github/workflows/linted.yml"), workflow)
	write(t, filepath.Join(cmd.Dir, "action/action.yml"), read(t, "action/action.yml"))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheWorkflowPassesActionlint(t *testing.T) {
	lint(t, initWorkflow(t))
	lint(t, initWorkflow(t, "--branch", "!c++/ada's"))
}

func TestTheManualsStepsPassActionlint(t *testing.T) {
	workflow := initWorkflow(t)
	examples := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(read(t, "../docs/action.md"), -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no steps")
	}
	for _, example := range examples {
		// actionlint checks the inputs of an action that is in the repository.
		lint(t, withSteps(workflow, strings.ReplaceAll(example[1], usualAction, "./action")))
	}
}

func TestTheWorkflowHasTheLeastThatItNeeds(t *testing.T) {
	type job struct {
		If          string
		RunsOn      string `yaml:"runs-on"`
		Timeout     int    `yaml:"timeout-minutes"`
		Permissions map[string]string
		Steps       []map[string]string
	}
	var got struct {
		Name        string
		On          map[string]any
		Permissions map[string]string
		Jobs        map[string]job
	}
	decoder := yaml.NewDecoder(strings.NewReader(initWorkflow(t)))
	decoder.KnownFields(true) // so there is no concurrency group
	if err := decoder.Decode(&got); err != nil {
		t.Fatal(err)
	}
	want := got
	want.Permissions = map[string]string{}
	want.Jobs = map[string]job{"decisions": {
		If: got.Jobs["decisions"].If, RunsOn: "ubuntu-latest", Timeout: 30,
		Permissions: map[string]string{"contents": "write", "issues": "write", "pull-requests": "write", "checks": "write"},
		Steps:       []map[string]string{{"uses": usualAction}},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

// isHeard applies a workflow's `on` to an event. act looks only at the event's name.
func isHeard(t *testing.T, workflow, event string, payload []byte) bool {
	t.Helper()
	var parsed struct{ On map[string]yaml.Node }
	if err := yaml.Unmarshal([]byte(workflow), &parsed); err != nil {
		t.Fatal(err)
	}
	node, listed := parsed.On[event]
	if node.Kind != yaml.MappingNode {
		return listed
	}
	var filter struct{ Types, Branches []string }
	if err := node.Decode(&filter); err != nil {
		t.Fatal(err)
	}
	var fields struct{ Action, Ref string }
	if err := json.Unmarshal(payload, &fields); err != nil {
		t.Fatal(err)
	}
	branch, isBranch := strings.CutPrefix(fields.Ref, "refs/heads/")
	return slices.Contains(filter.Types, fields.Action) || isBranch && slices.Contains(filter.Branches, branch)
}

type fields = map[string]any

func comment(action, body string) fields {
	return fields{"action": action, "comment": fields{"body": body}}
}

func pull(action string, merged bool) fields {
	return fields{"action": action, "pull_request": fields{"merged": merged}}
}

const tableMark = "<!-- adrbot:table revision=1 rows=ab -->\n"

// triggers are events, and whether each should start a job.
var triggers = []struct {
	name, event string
	payload     fields
	starts      bool
}{
	{"a push to the default branch", "push", fields{"ref": "refs/heads/main"}, true},
	{"a push to another", "push", fields{"ref": "refs/heads/topic"}, false},
	{"a tag", "push", fields{"ref": "refs/tags/main"}, false},
	{"a command", "issue_comment", comment("created", "Agreed.\n/adr accept"), true},
	{"a command in capitals", "issue_comment", comment("created", "/ADR help"), true},
	{"talk", "issue_comment", comment("created", "Thanks, all."), false},
	{"a bot that names a command", "issue_comment", fields{"action": "created", "comment": fields{"body": "Send /adr help"}, "sender": fields{"type": "Bot"}}, false},
	{"a new comment that looks ticked", "issue_comment", comment("created", tableMark+"- [x] Accept"), false},
	{"a tick", "issue_comment", comment("edited", tableMark+"- [x] Accept"), true},
	{"a tick in capitals", "issue_comment", comment("edited", tableMark+"- [X] Accept"), true},
	{"an edit that leaves no tick", "issue_comment", comment("edited", tableMark+"- [ ] Accept, or say /adr accept"), false},
	{"a tick in a person's list", "issue_comment", comment("edited", "- [x] Write tests"), false},
	{"a tick in a quoted table", "issue_comment", comment("edited", "> "+tableMark+"- [x] Accept"), false},
	{"an edited command", "issue_comment", comment("edited", "/adr accept"), false},
	{"a deleted command", "issue_comment", comment("deleted", "/adr accept"), false},
	{"a pull request opened", "pull_request", pull("opened", false), true},
	{"a pull request reopened", "pull_request", pull("reopened", false), true},
	{"a pull request pushed to", "pull_request", pull("synchronize", false), true},
	{"a pull request edited", "pull_request", pull("edited", false), true},
	{"a pull request abandoned", "pull_request", pull("closed", false), true},
	{"a pull request merged", "pull_request", pull("closed", true), false},
	{"a merged pull request edited", "pull_request", pull("edited", true), false},
	{"a pull request labelled", "pull_request", pull("labeled", false), false},
	{"pull_request_target", "pull_request_target", pull("opened", false), false},
	{"an issue", "issues", fields{"action": "opened"}, false},
}

func TestTheStandInStartsTheRightJobs(t *testing.T) {
	gh := openapi.Start(t)
	repo := must(gh.CreateRepo("acme/shop", githubtest.RepoSpec{}))
	runner := gh.StartRunner(func() *exec.Cmd { return exec.CommandContext(t.Context(), "git", "version") })
	defer runner.Close()
	gh.Webhooks.SetURL(runner.URL)
	for _, c := range triggers {
		payload := fields{"repository": fields{"id": repo.ID(), "default_branch": "main"}}
		maps.Copy(payload, c.payload)
		before := len(runner.Jobs())
		gh.Webhooks.Send(c.event, must(json.Marshal(payload)))
		if err := errors.Join(gh.Webhooks.Wait(t.Context()), runner.WaitIdle(t.Context())); err != nil {
			t.Fatal(err)
		}
		if started := len(runner.Jobs()) > before; started != c.starts {
			t.Errorf("%s: a job started: %t", c.name, started)
		}
	}
}

func TestTheWorkflowStartsTheSameJobsUnderAct(t *testing.T) {
	runner := newAct(t, openapi.Start(t).URL, withSteps(initWorkflow(t), "- run: exit 0\n"))
	for _, c := range triggers {
		if started := runner.mustRun(c.event, must(json.Marshal(c.payload)), "unused"); started != c.starts {
			t.Errorf("%s: a job started: %t", c.name, started)
		}
	}
	// The stand-in starts these by other means than a delivery.
	for _, event := range []string{"merge_group", "schedule", "workflow_dispatch"} {
		if !runner.mustRun(event, []byte("{}"), "unused") {
			t.Errorf("%s started no job", event)
		}
	}
}
