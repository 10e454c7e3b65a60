package action

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
)

const pushPayload = `{"ref": "refs/heads/main", "sender": {"login": "ada"},
	"before": "1111111111111111111111111111111111111111", "after": "2222222222222222222222222222222222222222",
	"repository": {"id": 7, "full_name": "acme/shop", "default_branch": "main"}}`

// read reads the settings of a push, with some variables changed. "payload" is the event's.
func read(t *testing.T, changed map[string]string) (Settings, error) {
	t.Helper()
	variables := map[string]string{
		"GITHUB_EVENT_NAME": "push", "GITHUB_EVENT_PATH": filepath.Join(t.TempDir(), "event.json"), "payload": pushPayload,
		"GITHUB_REPOSITORY": "acme/shop", "GITHUB_SERVER_URL": "http://127.0.0.1:1", "GITHUB_TOKEN": "ghs_secret",
	}
	path := variables["GITHUB_EVENT_PATH"]
	maps.Copy(variables, changed)
	if err := os.WriteFile(path, []byte(variables["payload"]), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadSettings(func(name string) string { return variables[name] })
}

func TestBadSettingsNameTheRemedy(t *testing.T) {
	for want, changed := range map[string]map[string]string{
		"sets GITHUB_EVENT_NAME, GITHUB_SERVER_URL: `adrbot init --action`": {"GITHUB_EVENT_NAME": "", "GITHUB_SERVER_URL": ""},
		"${{ github.token }}":               {"GITHUB_TOKEN": " "},
		"a person's token":                  {"GITHUB_TOKEN": "github_pat_secret"},
		"such as `my-app[bot]`":             {"ADRBOT_LOGIN": "my-app"},
		"GITHUB_SERVER_URL is not valid":    {"GITHUB_SERVER_URL": "github.com"},
		"GITHUB_API_URL is not valid":       {"GITHUB_API_URL": "api"},
		"GITHUB_EVENT_PATH must name":       {"GITHUB_EVENT_PATH": "no-such-file"},
		"not the JSON of this event":        {"payload": "[]"},
		`does not work "release" events`:    {"GITHUB_EVENT_NAME": "release"},
		"of the form OWNER/NAME":            {"GITHUB_REPOSITORY": "shop"},
		"GITHUB_REPOSITORY_ID must be":      {"GITHUB_EVENT_NAME": "schedule", "payload": "{}"},
		"branch or commits are not valid":   {"payload": strings.Replace(pushPayload, "2222", "--up", 1)},
		"merge group's branch or commit is": {"GITHUB_EVENT_NAME": "merge_group", "payload": `{"action": "checks_requested"}`},
	} {
		_, err := read(t, changed)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("with %v, got %v, want %q", changed, err, want)
		}
	}
}

func TestTheRepositoryComesFromTheEventOrTheVariables(t *testing.T) {
	pushed, err := read(t, nil)
	if want := (forge.Repo{ID: 7, Owner: "acme", Name: "shop", DefaultBranch: "main"}); err != nil || pushed.repo != want {
		t.Errorf("a push gave %+v, %v", pushed.repo, err)
	}
	scheduled, err := read(t, map[string]string{"GITHUB_EVENT_NAME": "schedule", "payload": `{"schedule": "1 2 * * *"}`, "GITHUB_REPOSITORY_ID": "9"})
	if want := (forge.Repo{ID: 9, Owner: "acme", Name: "shop"}); err != nil || scheduled.repo != want {
		t.Errorf("the schedule gave %+v, %v", scheduled.repo, err)
	}
	if scheduled.Lease != time.Minute || scheduled.login != WorkflowLogin {
		t.Errorf("the defaults are %s and %s", scheduled.Lease, scheduled.login)
	}
}
