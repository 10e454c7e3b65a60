package githubtest

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

const maxPullFiles, maxPullCommits = 3000, 250

// onPull gives a handler the pull request that the path names.
func onPull(handle func(*request, *issue) (any, error)) func(*request) (any, error) {
	return func(q *request) (any, error) {
		pr, err := q.repo.issue(q.number())
		if err != nil || pr.pull == nil {
			return nil, errNotFound
		}
		return handle(q, pr)
	}
}

func listPulls(q *request) (any, error) {
	head, base := q.query("head"), q.query("base")
	items := filter(q.repo.pulls(), func(pr *issue) bool {
		// GitHub ignores a head that does not name its owner.
		return (!strings.Contains(head, ":") || strings.EqualFold(head, q.repo.headLabel(pr))) && (base == "" || base == pr.pull.base)
	})
	direction := "asc"
	if cmp.Or(q.query("sort"), "created") == "created" {
		direction = "desc"
	}
	return page(q, q.arrange(items, direction), q.repo.listedPullJSON), nil
}

func createPull(q *request) (any, error) {
	var in struct{ Title, Body, Head, Base string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	r := q.repo
	if q.actor() == WorkflowLogin && !r.workflowPulls {
		return nil, errWorkflowPulls
	}
	pr, err := r.draft(q.actor(), in.Title, in.Body, nil)
	if err != nil {
		return nil, err
	}
	head := strings.TrimPrefix(in.Head, r.owner+":")
	if err := r.openPull(pr, &pull{head: head, base: in.Base}, r.branches[head]); err != nil {
		return nil, err
	}
	return r.pullJSON(pr), nil
}

func getPull(q *request, pr *issue) (any, error) { return q.repo.pullJSON(pr), nil }

func updatePull(q *request, pr *issue) (any, error) {
	if err := q.update(pr); err != nil {
		return nil, err
	}
	return q.repo.pullJSON(pr), nil
}

func listFiles(q *request, pr *issue) (any, error) {
	files := pr.pull.files[:min(len(pr.pull.files), maxPullFiles)]
	return page(q, files, func(f bare.FileDiff) object { return q.repo.fileJSON(pr.pull.headSHA, f) }), nil
}

func listCommits(q *request, pr *issue) (any, error) {
	return page(q, pr.pull.commits[:min(len(pr.pull.commits), maxPullCommits)], q.repo.commitJSON), nil
}

func listReviews(q *request, pr *issue) (any, error) {
	return page(q, pr.pull.reviews, func(review Review) object { return q.repo.reviewJSON(pr, review) }), nil
}

func listReviewComments(q *request, pr *issue) (any, error) {
	return page(q, pr.pull.reviewComments, func(c reviewComment) object { return q.repo.reviewCommentJSON(pr, c) }), nil
}

func requestReviewers(q *request, pr *issue) (any, error) {
	var in struct{ Reviewers []string }
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	for _, login := range in.Reviewers {
		switch {
		case strings.EqualFold(login, pr.author):
			return nil, unprocessable("Review cannot be requested from pull request author.")
		case !q.repo.isCollaborator(login):
			return nil, unprocessable("Reviews may only be requested from collaborators. %s is not one.", login)
		}
	}
	pr.pull.reviewers = union(pr.pull.reviewers, in.Reviewers)
	return q.repo.listedPullJSON(pr), nil
}

func listCommitPulls(q *request) (any, error) {
	sha, err := q.commit(q.param("ref"))
	if err != nil {
		return nil, err
	}
	var found []*issue
	for _, pr := range q.repo.pulls() {
		p := pr.pull
		switch {
		case !pr.open() && !p.merged():
		case !hasCommit(p.commits, sha) && !slices.Contains(p.landed, sha):
		case p.lag > 0:
			p.lag--
		default:
			found = append(found, pr)
		}
	}
	return page(q, found, q.repo.listedPullJSON), nil
}

// commit resolves a revision that a request names.
func (q *request) commit(rev string) (string, error) {
	if len(q.repo.branches) == 0 {
		return "", errEmpty
	}
	sha, err := q.repo.git.Resolve(rev)
	if err != nil {
		return "", unprocessable("No commit found for SHA: %s", rev)
	}
	return sha, nil
}
