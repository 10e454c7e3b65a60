package webhook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/conversation/command"
	"adrbot/internal/outside/forge"
	"adrbot/internal/text/lazy"
)

// maxAddedSingly is the most repositories that can be added at once and all be scanned.
// With more, their events are marked as Bulk.
const maxAddedSingly = 10

var (
	errNotJSON = errors.New("the body is not the JSON of this event")
	errSender  = errors.New("the sender's login is not valid")
)

// readers say what a delivery about one repository means. An event with no
// kind is of no interest. The use case of each kind is named in app/routes.go.
var readers = map[string]func(*payload) (Event, error){
	"pull_request":  readPull,
	"issue_comment": readComment,
	"push":          readPush,
	"repository":    readRepository,
	"check_run":     readRerun,
	"check_suite":   readRerun,
}

// translate reduces a delivery to the events that it calls for. Its errors hold
// none of the delivery's text.
func translate(name, delivery string, body []byte) ([]Event, error) {
	read, ofInstallation := readers[name], name == "installation" || name == "installation_repositories"
	var p payload
	var into any = &p
	if read == nil && !ofInstallation {
		into = &struct{}{}
	}
	if !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) || json.Unmarshal(body, into) != nil {
		return nil, errNotJSON
	}
	switch {
	case p.Installation.ID <= 0: // not for an App, or not an event that adrbot reads
		return nil, nil
	case p.Sender.Login != "" && !login().MatchString(p.Sender.Login):
		return nil, errSender
	case ofInstallation:
		return readInstallation(&p, delivery)
	}
	repo, err := p.Repository.value(p.Installation.ID)
	if err != nil {
		return nil, err
	}
	event, err := read(&p)
	if err != nil {
		return nil, err
	}
	if event.Kind == "" {
		return nil, nil
	}
	event.Delivery, event.Repo, event.Sender = delivery, repo, p.Sender.value()
	return []Event{event}, nil
}

func readPull(p *payload) (Event, error) {
	event := Event{Number: p.Pull.Number}
	switch p.Action {
	case "closed":
		event.Kind, event.Merged = forge.PullClosed, p.Pull.Merged
	case "opened", "reopened", "synchronize":
		event.Kind = forge.PullChanged
	case "edited":
		if !editNeedsCheck(p) {
			return Event{}, nil
		}
		event.Kind = forge.PullChanged
	default:
		return Event{}, nil
	}
	if event.Number <= 0 {
		return Event{}, errors.New("the pull request has no number")
	}
	if !notBranch().MatchString(p.Pull.Head.Ref) { // an invalid branch name in a fork must not make us drop the merge
		event.Branch = p.Pull.Head.Ref
	}
	if event.Kind == forge.PullChanged && commitID().MatchString(p.Pull.Head.SHA) {
		event.After = p.Pull.Head.SHA
	}
	return event, nil
}

// editNeedsCheck reports whether an edit can change a pull request's verdict.
// The App rewords its own pull request with every answer, which cannot.
func editNeedsCheck(p *payload) bool {
	ownRewording := p.Sender.value().Bot && strings.HasPrefix(p.Pull.Head.Ref, forge.BranchPrefix) && p.Changes.Base == nil
	return p.Pull.State != "closed" && !ownRewording
}

// readRerun reads both Re-run buttons. GitHub sends their events, unasked, to
// the App that made the check.
func readRerun(p *payload) (Event, error) {
	if p.Action != "rerequested" {
		return Event{}, nil
	}
	event := Event{Kind: forge.Rerun, After: cmp.Or(p.Run.Commit, p.Suite.Commit)}
	if !commitID().MatchString(event.After) {
		return Event{}, errors.New("the check's commit is not valid")
	}
	if branch := cmp.Or(p.Run.Suite.Branch, p.Suite.Branch); !notBranch().MatchString(branch) {
		event.Branch = branch
	}
	return event, nil
}

func readComment(p *payload) (Event, error) {
	c := p.Comment
	event := Event{
		Number: p.Issue.Number, OnPull: p.Issue.Pull != nil,
		Comment: forge.Comment{ID: c.ID, Author: c.User.value(), Body: c.Body, Created: c.Created},
	}
	switch byBot := event.Comment.Author.Bot; {
	case p.Sender.value().Bot:
		return Event{}, nil
	case p.Action == "created" && !byBot && command.MayConcernBot(c.Body):
		event.Kind = forge.Commented
	case p.Action == "edited" && byBot && ticks(p.Changes.Body.From, c.Body):
		event.Kind, event.Previous = forge.Ticked, p.Changes.Body.From
	default:
		return Event{}, nil
	}
	if event.Number <= 0 || c.ID <= 0 || p.Sender.Login == "" || !login().MatchString(c.User.Login) {
		return Event{}, errors.New("the comment lacks a number, an id, an author or a sender")
	}
	return event, nil
}

var tickedBox = lazy.Regexp(`(?m)^[ \t>]*[-*+] \[[xX]\] [^\r\n]*`)

// ticks reports whether an edit leaves a box ticked that was not before.
func ticks(before, after string) bool {
	old := map[string]bool{}
	for _, box := range tickedBox().FindAllString(before, -1) {
		old[box] = true
	}
	return slices.ContainsFunc(tickedBox().FindAllString(after, -1), func(box string) bool { return !old[box] })
}

func readPush(p *payload) (Event, error) {
	branch, isBranch := strings.CutPrefix(p.Ref, "refs/heads/")
	event := Event{Kind: forge.Pushed, Branch: branch, Before: commit(p.Before), After: commit(p.After)}
	_, inQueue := forge.ReadQueueBranch(branch)
	switch {
	case !isBranch:
		return Event{}, nil
	case branch == p.Repository.DefaultBranch || strings.HasPrefix(branch, forge.BranchPrefix):
	case inQueue && event.After != "":
		event.Kind = forge.Queued
	default:
		return Event{}, nil
	}
	if notBranch().MatchString(branch) || !commitID().MatchString(p.Before) || !commitID().MatchString(p.After) {
		return Event{}, errors.New("the push's branch or commits are not valid")
	}
	return event, nil
}

func readRepository(p *payload) (Event, error) {
	switch p.Action {
	case "renamed", "transferred", "archived", "unarchived", "deleted", "edited":
		return Event{Kind: forge.Changed}, nil
	}
	return Event{}, nil
}

func readInstallation(p *payload, delivery string) ([]Event, error) {
	event := Event{Delivery: delivery, Kind: forge.Changed, Repo: forge.Repo{Installation: p.Installation.ID}, Sender: p.Sender.value()}
	repos := p.Removed
	switch p.Action {
	case "deleted", "suspend", "unsuspend":
		return []Event{event}, nil
	case "created", "added":
		repos = slices.Concat(p.Repositories, p.Added)
		event.Kind, event.Bulk = forge.Installed, len(repos) > maxAddedSingly
	}
	events := make([]Event, len(repos))
	for i, r := range repos {
		repo, err := r.value(p.Installation.ID)
		if err != nil {
			return nil, err
		}
		events[i] = event
		events[i].Delivery, events[i].Repo = fmt.Sprint(delivery, "/", repo.ID), repo
	}
	return events, nil
}
