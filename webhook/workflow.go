package webhook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adrbot/internal/outside/forge"
)

// workflowReaders say what each event that can start adrbot's workflow means.
var workflowReaders = map[string]func(*payload) (Event, error){
	"push":                readPush,
	"issue_comment":       readComment,
	"pull_request":        readPull,
	"pull_request_target": readPull,
	"merge_group":         readMergeGroup,
	"workflow_dispatch":   func(*payload) (Event, error) { return Event{Kind: forge.Installed}, nil },
	"schedule":            func(*payload) (Event, error) { return Event{}, nil },
}

// ReadWorkflowEvent reads the event that started a GitHub Actions workflow. The
// result has no kind if it calls for no work of its own, and no repository if the
// event names none. Errors hold none of the event's text.
func ReadWorkflowEvent(name string, body []byte) (Event, error) {
	read, known := workflowReaders[name]
	if !known {
		names := strings.Join(slices.Sorted(maps.Keys(workflowReaders)), ", ")
		return Event{}, fmt.Errorf("adrbot does not work %q events: under the workflow's `on`, keep only those among %s", name, names)
	}
	var p payload
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) || json.Unmarshal(body, &p) != nil {
		return Event{}, errNotJSON
	}
	if p.Sender.Login != "" && !login().MatchString(p.Sender.Login) {
		return Event{}, errSender
	}
	event, err := read(&p)
	if err != nil {
		return Event{}, err
	}
	event.Sender = p.Sender.value()
	if p.Repository.ID != 0 {
		event.Repo, err = p.Repository.value(0)
	}
	return event, err
}

func readMergeGroup(p *payload) (Event, error) {
	if p.Action != "checks_requested" {
		return Event{}, nil
	}
	event := Event{Kind: forge.Queued, Branch: strings.TrimPrefix(p.Group.Ref, "refs/heads/"), After: p.Group.Commit}
	if notBranch().MatchString(event.Branch) || !commitID().MatchString(event.After) {
		return Event{}, errors.New("the merge group's branch or commit is not valid")
	}
	return event, nil
}
