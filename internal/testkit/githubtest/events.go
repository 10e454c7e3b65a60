package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

const zeroSHA = "0000000000000000000000000000000000000000"

// emit sends an event, if the App can read what it is about.
func (r *Repo) emit(event, grant, sender string, payload object) {
	s := r.server
	s.mu.Lock()
	hears := !r.hidden && !r.installation.suspended && s.granted[grant].covers(Read) && slices.Contains(s.events, event)
	s.mu.Unlock()
	if !hears {
		return
	}
	s.send(event, r.installation, sender, object{"repository": r.repoJSON(r.owner)}.with(payload))
}

func (s *Server) send(event string, inst *installation, sender string, payload object) {
	body, err := json.Marshal(object{"installation": identity("Installation", inst.id), "sender": s.userJSON(sender)}.with(payload))
	if err != nil {
		panic(fmt.Sprintf("githubtest built a %s payload that is not JSON: %v", event, err))
	}
	s.Webhooks.Send(event, body)
}

// emitPull sends a pull_request event. It does nothing for a plain issue, to
// whose events the App does not subscribe.
func (r *Repo) emitPull(by, action string, is *issue, extra object) {
	if is.pull != nil {
		payload := object{"action": action, "number": is.number, "pull_request": r.pullJSON(is)}
		r.emit("pull_request", "pull_requests", by, payload.with(extra))
	}
}

func (r *Repo) emitComment(by, action string, c *Comment, extra object) {
	payload := object{"action": action, "issue": r.issueJSON(r.issues[c.Issue-1]), "comment": r.commentJSON(c)}
	r.emit("issue_comment", "issues", by, payload.with(extra))
}

func (r *Repo) emitPush(p push, commits []bare.Commit) error {
	render := func(c bare.Commit) object { return r.pushedJSON(p.branch, c) }
	var head object
	switch {
	case len(commits) > 0:
		head = render(commits[len(commits)-1])
	case p.after != "":
		c, err := r.git.Show(p.after)
		if err != nil {
			return err
		}
		head = render(c)
	}
	before, after := cmp.Or(p.before, zeroSHA), cmp.Or(p.after, zeroSHA)
	r.emit("push", "contents", p.by, object{
		"ref": headsPrefix + p.branch, "before": before, "after": after, "base_ref": nil,
		"created": p.before == "", "deleted": p.after == "", "forced": p.forced,
		"compare": r.webURL("/compare/%.12s...%.12s", before, after),
		"commits": each(commits, render), "head_commit": head,
		"pusher": object{"name": p.by, "email": p.by + emailDomain},
		// Unlike other events, a push gives these two times as integers.
		"repository": r.repoJSON(r.owner).with(object{"created_at": r.created.Unix(), "pushed_at": time.Now().Unix()}),
	})
	return nil
}

func (r *Repo) pushedJSON(branch string, c bare.Commit) object {
	who := func(s bare.Signature) object {
		o := object{"name": s.Name, "email": s.Email}
		if login, known := loginOf(s); known {
			o["username"] = login
		}
		return o
	}
	pushedBefore := slices.ContainsFunc(r.pulls(), func(pr *issue) bool {
		return !pr.pull.fork && pr.pull.head != branch && hasCommit(pr.pull.commits, c.SHA)
	})
	return object{
		"id": c.SHA, "tree_id": c.Tree, "message": c.Message, "distinct": !pushedBefore,
		"timestamp": c.Committer.Date.Format(time.RFC3339), "url": r.webURL("/commit/%s", c.SHA),
		"author": who(c.Author), "committer": who(c.Committer),
		"added": append([]string{}, c.Added...), "modified": append([]string{}, c.Modified...),
		"removed": append([]string{}, c.Removed...),
	}
}
