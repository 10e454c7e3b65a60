package github

import (
	"context"
	"net/http"
	"net/url"

	"adrbot/internal/outside/forge"
)

// These calls serve a checkout, which knows its repository only by a remote's address.

// Find looks a repository up by a name that it has, or once had. If it is a fork,
// parent is the OWNER/NAME that it was forked from.
func (a *App) Find(ctx context.Context, owner, name string) (repo forge.Repo, parent string, err error) {
	var found struct {
		ID            int64
		Name          string
		Owner         user
		DefaultBranch string `json:"default_branch"`
		Parent        struct {
			FullName string `json:"full_name"`
		}
	}
	named := a.Repo(forge.Repo{Owner: owner, Name: name})
	_, err = named.send(ctx, request{"reading the repository", http.MethodGet, "repos/" + named.fullName(), nil}, &found)
	repo = forge.Repo{ID: found.ID, Owner: found.Owner.Login, Name: found.Name, DefaultBranch: found.DefaultBranch}
	return repo, found.Parent.FullName, err
}

// ClosedPulls is a page of the closed pull requests, most recently updated first.
// It has those into any branch, since the default one may have changed.
func (r *Repo) ClosedPulls(ctx context.Context, number int) ([]forge.Pull, bool, error) {
	query := url.Values{"state": {"closed"}, "sort": {"updated"}, "direction": {"desc"}}
	return page[pull](ctx, r, listing{listingPulls, "pulls", query}, number)
}
