package githubtest

import (
	"encoding/json"
	"slices"
	"strings"
)

// trigger is an event as a workflow gets it.
type trigger struct {
	name     string
	payload  object
	repoID   int64
	fromFork bool
}

// delivered is what decides whether a delivery starts a job.
type delivered struct {
	Action, Ref, After string
	Deleted            bool
	Sender             struct{ Login, Type string }
	Comment            struct{ Body string }
	Repository         struct {
		ID            int64
		FullName      string `json:"full_name"`
		DefaultBranch string `json:"default_branch"`
	}
	Pull struct {
		Merged bool
		Head   struct {
			Repo struct {
				FullName string `json:"full_name"`
			}
		}
	} `json:"pull_request"`
}

// readTrigger applies the `on` and the `if` of adrbot's workflow to a delivery.
func readTrigger(event string, body []byte) (_ trigger, starts bool) {
	t := trigger{name: event}
	var d delivered
	if json.Unmarshal(body, &t.payload) != nil || json.Unmarshal(body, &d) != nil {
		return t, false
	}
	delete(t.payload, "installation")
	t.repoID = d.Repository.ID
	switch {
	case d.Sender.Login == WorkflowLogin: // what a workflow writes starts no run
		return t, false
	case event == "issue_comment":
		return t, d.isCommandOrTick()
	case event == "pull_request":
		t.fromFork = d.Pull.Head.Repo.FullName != d.Repository.FullName
		return t, !d.Pull.Merged && slices.Contains([]string{"opened", "reopened", "synchronize", "edited", "closed"}, d.Action)
	case event == "push" && strings.HasPrefix(d.Ref, headsPrefix+"gh-readonly-queue/"):
		t.name, t.payload = "merge_group", object{
			"action": "checks_requested", "merge_group": object{"head_ref": d.Ref, "head_sha": d.After},
			"repository": t.payload["repository"], "sender": t.payload["sender"],
		}
		return t, !d.Deleted
	}
	return t, event == "push" && d.Ref == headsPrefix+d.Repository.DefaultBranch
}

func (d delivered) isCommandOrTick() bool {
	body := strings.ToLower(d.Comment.Body) // a workflow's expressions ignore case
	if d.Action == "edited" {
		return strings.HasPrefix(body, "<!-- adrbot:") && strings.Contains(body, "[x]")
	}
	return d.Action == "created" && d.Sender.Type != "Bot" && strings.Contains(body, "/adr")
}
