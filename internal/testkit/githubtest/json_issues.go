package githubtest

import (
	"fmt"
	"net/url"
	"strings"
)

func (is *issue) state() string {
	if is.open() {
		return "open"
	}
	return "closed"
}

func (is *issue) mergedAt() any {
	if !is.pull.merged() {
		return nil
	}
	return stamp(is.closed)
}

func (r *Repo) issuePage(is *issue) string {
	if is.pull != nil {
		return r.webURL("/pull/%d", is.number)
	}
	return r.webURL("/issues/%d", is.number)
}

// conversationJSON gives the fields that issues and pull requests share.
func (r *Repo) conversationJSON(is *issue) object {
	return r.authoredBy(is.author).with(object{
		"number": is.number, "title": is.title, "body": orNull(is.body), "state": is.state(), "locked": is.locked,
		"labels": each(is.labels, r.labelJSON), "assignee": nil, "milestone": nil,
		"created_at": stamp(is.created), "updated_at": stamp(is.updated), "closed_at": stamp(is.closed),
		"html_url": r.issuePage(is), "comments_url": r.apiURL("/issues/%d/comments", is.number),
	})
}

func (r *Repo) issueJSON(is *issue) object {
	self := r.apiURL("/issues/%d", is.number)
	o := r.conversationJSON(is).with(identity("Issue", is.id)).withURLs(self, "events labels").with(object{
		"url": self, "repository_url": r.apiURL(""), "comments": len(r.commentsOn(is.number)),
	})
	if is.pull != nil {
		o["pull_request"] = r.pullAddresses(is)
	}
	return o
}

func (r *Repo) labelJSON(name string) object {
	return identity("Label", hashID(name)).with(object{
		"name": name, "url": r.apiURL("/labels/%s", url.PathEscape(name)), "description": "", "color": "ededed",
		"default": false, "archived_at": nil, "archived_by": nil,
	})
}

func (r *Repo) commentJSON(c *Comment) object {
	self := r.apiURL("/issues/comments/%d", c.ID)
	reactions := object{"url": self + "/reactions", "total_count": len(c.Reactions)}.withAll(0, strings.Join(reactionContents, " "))
	for _, reaction := range c.Reactions {
		reactions[reaction.Content] = 1 // only the App reacts
	}
	o := identity("IssueComment", c.ID).with(r.authoredBy(c.Author)).with(object{
		"body": c.Body, "created_at": stamp(c.created), "updated_at": stamp(c.updated), "reactions": reactions,
		"url": self, "issue_url": r.apiURL("/issues/%d", c.Issue), "performed_via_github_app": nil,
		"html_url": fmt.Sprintf("%s#issuecomment-%d", r.issuePage(r.issues[c.Issue-1]), c.ID),
	})
	if c.Author == BotLogin {
		o["performed_via_github_app"] = r.server.appJSON()
	}
	return o
}

func (s *Server) reactionJSON(reaction Reaction) object {
	return identity("Reaction", reaction.id).with(object{
		"user": s.userJSON(reaction.Author), "content": reaction.Content, "created_at": stamp(reaction.created),
	})
}

func (r *Repo) pullAddresses(pr *issue) object {
	web := r.issuePage(pr)
	return object{
		"url": r.apiURL("/pulls/%d", pr.number), "html_url": web, "diff_url": web + ".diff", "patch_url": web + ".patch",
		"merged_at": pr.mergedAt(),
	}
}

// listedPullJSON is a pull request as lists show it, which is without "merged".
func (r *Repo) listedPullJSON(pr *issue) object {
	p, self := pr.pull, r.apiURL("/pulls/%d", pr.number)
	head := r.branchJSON(r.headOwner(pr), p.head, p.headSHA)
	if p.forkDeleted {
		head.withAll(nil, "repo user label")
	}
	return r.conversationJSON(pr).with(identity("PullRequest", p.id)).with(r.pullAddresses(pr)).with(object{
		"head": head, "base": r.branchJSON(r.owner, p.base, p.baseSHA), "merge_commit_sha": orNull(p.mergeSHA),
		"requested_reviewers": each(p.reviewers, r.server.userJSON), "draft": false, "auto_merge": nil,
		"issue_url": r.apiURL("/issues/%d", pr.number),
		"_links":    linksJSON(self, "comments commits html issue review_comment review_comments self statuses"),
	}).withURLs(self, "commits review_comment review_comments statuses")
}

func (r *Repo) pullJSON(pr *issue) object {
	p := pr.pull
	additions, deletions := 0, 0
	for _, f := range p.files {
		additions, deletions = additions+f.Additions, deletions+f.Deletions
	}
	o := r.listedPullJSON(pr).with(object{
		"additions": additions, "deletions": deletions, "changed_files": len(p.files), "commits": len(p.commits),
		"comments": len(r.commentsOn(pr.number)), "review_comments": len(p.reviewComments),
		"merged": p.merged(), "merged_by": nil, "maintainer_can_modify": false,
		"mergeable": nil, "mergeable_state": "unknown", // what GitHub says until it has worked them out
	})
	if p.merged() {
		o["merged_by"] = r.server.userJSON(p.mergedBy)
	}
	return o
}

func (r *Repo) branchJSON(owner, branch, sha string) object {
	repo := r.repoJSON(owner)
	return object{"label": owner + ":" + branch, "ref": branch, "sha": sha, "repo": repo, "user": repo["owner"]}
}

func linksJSON(href, names string) object { return object{}.withAll(object{"href": href}, names) }

func (r *Repo) reviewJSON(pr *issue, review Review) object {
	pullURL := r.apiURL("/pulls/%d", pr.number)
	return identity("PullRequestReview", review.ID).with(r.authoredBy(review.Author)).with(object{
		"body": review.Body, "state": review.State, "commit_id": review.CommitSHA, "submitted_at": stamp(review.submitted),
		"html_url":         fmt.Sprintf("%s#pullrequestreview-%d", r.issuePage(pr), review.ID),
		"pull_request_url": pullURL, "_links": linksJSON(pullURL, "html pull_request"),
	})
}

func (r *Repo) reviewCommentJSON(pr *issue, c reviewComment) object {
	self := r.apiURL("/pulls/comments/%d", c.id)
	return identity("PullRequestReviewComment", c.id).with(r.authoredBy(c.review.Author)).with(object{
		"body": c.body, "path": c.path, "diff_hunk": c.hunk, "pull_request_review_id": c.review.ID,
		"commit_id": pr.pull.headSHA, "original_commit_id": c.review.CommitSHA,
		"url": self, "html_url": fmt.Sprintf("%s#discussion_r%d", r.issuePage(pr), c.id),
		"pull_request_url": r.apiURL("/pulls/%d", pr.number), "_links": linksJSON(self, "self html pull_request"),
	}).withAll(stamp(c.review.submitted), "created_at updated_at")
}
