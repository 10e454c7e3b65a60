package action

import (
	"fmt"
	"strconv"
	"time"

	"adrbot/internal/outside/forge"
)

// firstLookBack is how far back the first run listens. Its own event is in that
// time, and so are those of any runs that it overtook.
const firstLookBack = time.Hour

// queueEvent puts a catch-up in the inbox, and then the run's own event. Comments and
// ticks wait for the poll, which finds those that came before them.
func (r *run) queueEvent() {
	catchUp := forge.Event{Kind: forge.CatchUp, Delivery: "catch-up"}
	event := r.event
	switch {
	case event.Kind == forge.Pushed && event.Branch == r.repo.DefaultBranch:
		// The catch-up finds the merges that the push brought, and sends the push itself.
		catchUp.Before, catchUp.After, catchUp.Sender = event.Before, event.After, event.Sender
	case event.Kind == forge.PullClosed && event.Merged:
		event.Delivery = forge.MergeDelivery(r.repo, event.Number)
		r.journal.Inbox.add(event)
	case event.Kind == "" || event.Kind == forge.Commented || event.Kind == forge.Ticked:
	default:
		r.journal.Inbox.add(named(event))
	}
	r.journal.Inbox.add(r.startIfNew(catchUp))
	r.saveJournal()
}

// startIfNew starts the journal, at the first run or on taking over from an App. It
// returns the catch-up, which then starts afresh.
func (r *run) startIfNew(catchUp forge.Event) forge.Event {
	j, now := r.journal, time.Now().UTC()
	switch {
	case j.Started.IsZero():
		j.Format, j.Started = format, now.Add(-firstLookBack)
	case j.App != "":
		r.report.note("Taking over from " + j.App + ", since this run was started by hand.")
		j.App, j.Started = "", now
		j.Comments, j.Pulls = cursor{Latest: now}, cursor{Latest: now}
	default:
		return catchUp
	}
	catchUp.Delivery, catchUp.Since = "start", j.Started
	return catchUp
}

// named gives an event a name that every run would give it, so that it waits only once.
// That suits a kind whose use case reads from GitHub how things now stand.
func named(event forge.Event) forge.Event {
	event.Delivery = fmt.Sprintf("%s-%d-%s", event.Kind, event.Number, event.After)
	return event
}

// queueComment queues a person's comment, unless a run has done so.
func (r *run) queueComment(event forge.Event) {
	id := strconv.FormatInt(event.Comment.ID, 10)
	if r.journal.Comments.hasSeen(id) {
		return
	}
	r.journal.Comments.markSeen(id, event.Comment.Created)
	event.Delivery = "comment-" + id
	r.journal.Inbox.add(event)
}
