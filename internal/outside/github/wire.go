package github

import (
	"cmp"
	"time"

	"adrbot/internal/outside/forge"
)

// These are GitHub's responses, cut to what adrbot reads. A null leaves a field
// at its zero value, as for a deleted account or fork.

type user struct{ Login, Type string }

func (u user) value() forge.User {
	return forge.User{Login: cmp.Or(u.Login, "ghost"), Bot: u.Type == "Bot"}
}

type comment struct {
	ID      int64
	User    user
	Body    string
	Created time.Time `json:"created_at"`
}

func (c comment) value() forge.Comment {
	return forge.Comment{ID: c.ID, Author: c.User.value(), Body: c.Body, Created: c.Created}
}

type review struct {
	comment
	State     string
	Submitted time.Time `json:"submitted_at"`
}

func (r review) value() forge.Review {
	r.Created = r.Submitted
	return forge.Review{Comment: r.comment.value(), State: r.State}
}

type issue struct {
	Number             int
	Title, Body, State string
	User               user
	Locked             bool
	Created            time.Time `json:"created_at"`
	Pull               *struct{} `json:"pull_request"`
}

func (i issue) value() forge.Issue {
	return forge.Issue{
		Number: i.Number, Title: i.Title, Body: i.Body, Author: i.User.value(),
		Created: i.Created, Open: i.State == "open", Locked: i.Locked, IsPull: i.Pull != nil,
	}
}

type pull struct {
	Number             int
	Title, Body, State string
	User               user
	Labels             []struct{ Name string }
	Updated            time.Time `json:"updated_at"`
	Merged             time.Time `json:"merged_at"`
	MergeCommit        string    `json:"merge_commit_sha"`
	Commits            int
	Base, Head         struct {
		Ref, SHA string
		Repo     struct{ ID int64 }
	}
}

func (p pull) value() forge.Pull {
	v := forge.Pull{
		Number: p.Number, Title: p.Title, Body: p.Body, Author: p.User.value(),
		Open: p.State == "open", Updated: p.Updated, Merged: p.Merged, Commits: p.Commits,
		Base: p.Base.Ref, Head: p.Head.Ref, HeadCommit: p.Head.SHA, Fork: p.Head.Repo.ID != p.Base.Repo.ID,
	}
	if !p.Merged.IsZero() { // until then, it is a test merge
		v.MergeCommit = p.MergeCommit
	}
	for _, label := range p.Labels {
		v.Labels = append(v.Labels, label.Name)
	}
	return v
}

type pullCommit struct {
	SHA     string
	Parents []struct{}
	Commit  struct {
		Message string
		Author  struct {
			Name string
			Date time.Time
		}
	}
}

func (c pullCommit) value() forge.PullCommit {
	return forge.PullCommit{
		Hash: c.SHA, Message: c.Commit.Message, IsMerge: len(c.Parents) > 1,
		Author: c.Commit.Author.Name, Authored: c.Commit.Author.Date,
	}
}
