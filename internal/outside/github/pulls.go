package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	gogithub "github.com/google/go-github/v62/github"

	"adrbot/internal/outside/forge"
)

const listingPulls = "listing pull requests"

// Pull reads a pull request.
func (r *Repo) Pull(ctx context.Context, number int) (forge.Pull, error) {
	var found pull
	err := r.read(ctx, "reading a pull request", fmt.Sprint("pulls/", number), &found)
	return found.value(), err
}

func ofPull(number int, part string) listing {
	return listing{doing: "listing a pull request's " + part, path: fmt.Sprintf("pulls/%d/%s", number, part)}
}

// PullCommits lists up to 250, oldest first.
func (r *Repo) PullCommits(ctx context.Context, number int) ([]forge.PullCommit, error) {
	return list[pullCommit](ctx, r, ofPull(number, "commits"), 3)
}

// Reviews lists the submitted reviews, oldest first.
func (r *Repo) Reviews(ctx context.Context, number int) ([]forge.Review, error) {
	reviews, err := list[review](ctx, r, ofPull(number, "reviews"), allPages)
	return slices.DeleteFunc(reviews, func(r forge.Review) bool { return r.State == "PENDING" }), err
}

// ReviewComments lists the comments on a pull request's diff.
func (r *Repo) ReviewComments(ctx context.Context, number int) ([]forge.Comment, error) {
	return list[comment](ctx, r, ofPull(number, "comments"), allPages)
}

// PullsOf lists the pull requests that GitHub associates with a commit.
func (r *Repo) PullsOf(ctx context.Context, commit string) ([]forge.Pull, error) {
	return list[pull](ctx, r, listing{doing: listingPulls, path: "commits/" + url.PathEscape(commit) + "/pulls"}, 1)
}

// LastPull is the newest pull request from one of the repository's own
// branches. Its number is 0 if there is none.
func (r *Repo) LastPull(ctx context.Context, branch string) (forge.Pull, error) {
	query := url.Values{
		"head": {r.repo.Owner + ":" + branch}, "state": {"all"},
		"sort": {"created"}, "direction": {"desc"}, "per_page": {"10"},
	}
	pulls, err := list[pull](ctx, r, listing{listingPulls, "pulls", query}, 1)
	for _, p := range pulls {
		if !p.Fork && p.Head == branch { // an owner can hold a fork of its own repository
			return p, nil
		}
	}
	return forge.Pull{}, err
}

// OpenPulls lists all of the open pull requests.
func (r *Repo) OpenPulls(ctx context.Context) ([]forge.Pull, error) {
	return list[pull](ctx, r, listing{listingPulls, "pulls", url.Values{"state": {"open"}}}, allPages)
}

// RecentPulls is a page of the closed pull requests into the default branch,
// most recently updated first.
func (r *Repo) RecentPulls(ctx context.Context, number int) ([]forge.Pull, bool, error) {
	return page[pull](ctx, r, r.closedPulls("updated", "desc"), number)
}

// OldestPulls is the same list in the order of opening.
func (r *Repo) OldestPulls(ctx context.Context, number int) ([]forge.Pull, bool, error) {
	return page[pull](ctx, r, r.closedPulls("created", "asc"), number)
}

func (r *Repo) closedPulls(sort, direction string) listing {
	query := url.Values{"state": {"closed"}, "base": {r.repo.DefaultBranch}, "sort": {sort}, "direction": {direction}}
	return listing{listingPulls, "pulls", query}
}

// OpenPull proposes a branch for the default one. It returns forge.ErrRaced if
// that is already done, or if the branch has been merged meanwhile.
func (r *Repo) OpenPull(ctx context.Context, branch, title, body string) (forge.Pull, error) {
	var made pull
	proposal := gogithub.NewPullRequest{Title: &title, Body: &body, Head: &branch, Base: &r.repo.DefaultBranch}
	err := r.write(ctx, request{"opening a pull request", http.MethodPost, "pulls", proposal}, &made)
	if refusedWith(err, "a pull request already exists", "no commits between") {
		err = forge.ErrRaced
	}
	return made.value(), err
}

// EditPull replaces a pull request's title and description.
func (r *Repo) EditPull(ctx context.Context, number int, title, body string) error {
	edit := gogithub.PullRequest{Title: &title, Body: &body}
	return r.write(ctx, request{"editing a pull request", http.MethodPatch, fmt.Sprint("pulls/", number), edit}, nil)
}

// ClosePull closes a pull request unmerged.
func (r *Repo) ClosePull(ctx context.Context, number int) error {
	edit := gogithub.PullRequest{State: new("closed")}
	return r.write(ctx, request{"closing a pull request", http.MethodPatch, fmt.Sprint("pulls/", number), edit}, nil)
}

// RequestReview asks a person to review a pull request.
func (r *Repo) RequestReview(ctx context.Context, number int, login string) error {
	path := fmt.Sprintf("pulls/%d/requested_reviewers", number)
	return r.write(ctx, request{"requesting a review", http.MethodPost, path, gogithub.ReviewersRequest{Reviewers: []string{login}}}, nil)
}
