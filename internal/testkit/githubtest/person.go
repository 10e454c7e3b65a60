package githubtest

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Person acts on a repository under one login. The stand-in does not check a
// person's permission, except on a locked conversation, so that a test can see
// whether the App does.
type Person struct {
	repo  *Repo
	login string
}

// As returns the person with this login. One that ends in "[bot]" is a bot.
func (r *Repo) As(login string) Person { return Person{repo: r, login: login} }

// OpenIssue opens an issue and returns its number.
func (p Person) OpenIssue(title, body string) (int, error) {
	p.repo.mu.Lock()
	defer p.repo.mu.Unlock()
	is, err := p.repo.openIssue(p.login, title, body, nil)
	if err != nil {
		return 0, err
	}
	return is.number, nil
}

// Edit changes the title and description of an issue or pull request. An empty
// title keeps the old one.
func (p Person) Edit(number int, title, body string) error {
	return p.repo.withIssue(number, func(is *issue) error { return p.repo.edit(p.login, is, cmp.Or(title, is.title), body) })
}

// Close closes an issue, or a pull request unmerged.
func (p Person) Close(number int) error {
	return p.repo.withIssue(number, func(is *issue) error {
		p.repo.close(p.login, is)
		return nil
	})
}

// Reopen reopens an issue or pull request.
func (p Person) Reopen(number int) error {
	return p.repo.withIssue(number, func(is *issue) error { return p.repo.reopen(p.login, is) })
}

// SetLocked locks or unlocks a conversation. Only writers can comment on a
// locked one; the App cannot.
func (p Person) SetLocked(number int, locked bool) error {
	return p.repo.withIssue(number, func(is *issue) error {
		is.locked = locked
		return nil
	})
}

// Comment comments on an issue or pull request and returns the comment's id.
func (p Person) Comment(number int, body string) (id int64, err error) {
	err = p.repo.withIssue(number, func(is *issue) error {
		c, err := p.repo.addComment(p.login, is, body)
		if err == nil {
			id = c.ID
		}
		return err
	})
	return id, err
}

// EditComment replaces the text of anyone's comment.
func (p Person) EditComment(id int64, body string) error {
	return p.withComment(id, func(c *Comment) error { return p.repo.editComment(p.login, c, body) })
}

var emptyBox = regexp.MustCompile(`(?m)^[ \t>]*(?:[-*+]|\d+[.)]) +\[( )\] .*$`)

// Tick ticks the one empty task-list box in a comment whose line holds label.
func (p Person) Tick(id int64, label string) error {
	return p.withComment(id, func(c *Comment) error {
		boxes := filter(emptyBox.FindAllStringSubmatchIndex(c.Body, -1), func(m []int) bool {
			return strings.Contains(c.Body[m[0]:m[1]], label)
		})
		if len(boxes) != 1 {
			return fmt.Errorf("%d empty boxes are labelled %q, not one", len(boxes), label)
		}
		return p.repo.editComment(p.login, c, c.Body[:boxes[0][2]]+"x"+c.Body[boxes[0][3]:])
	})
}

// DeleteComment deletes anyone's comment.
func (p Person) DeleteComment(id int64) error {
	return p.withComment(id, func(c *Comment) error {
		p.repo.comments = filter(p.repo.comments, func(other *Comment) bool { return other != c })
		p.repo.emitComment(p.login, "deleted", c, nil)
		return nil
	})
}

func (p Person) withComment(id int64, do func(*Comment) error) error {
	p.repo.mu.Lock()
	defer p.repo.mu.Unlock()
	c, err := p.repo.comment(id)
	if err == nil {
		err = do(c)
	}
	if err != nil {
		return fmt.Errorf("comment %d: %w", id, err)
	}
	return nil
}

// Review submits a review of a pull request's present head.
func (p Person) Review(number int, state ReviewState, body string) error {
	return p.repo.withPull(number, func(pr *issue) error {
		p.submit(pr, state, body)
		return nil
	})
}

// ReviewComment comments on a file that a pull request changes.
func (p Person) ReviewComment(number int, path, body string) error {
	return p.repo.withPull(number, func(pr *issue) error {
		for _, f := range pr.pull.files {
			if f.Path == path {
				c := reviewComment{id: p.repo.server.nextID(), review: p.submit(pr, Commented, ""), path: path, body: body, hunk: f.Hunks}
				pr.pull.reviewComments = append(pr.pull.reviewComments, c)
				return nil
			}
		}
		return fmt.Errorf("the pull request does not change %s", path)
	})
}

func (p Person) submit(pr *issue, state ReviewState, body string) Review {
	pr.updated = time.Now()
	review := Review{
		ID: p.repo.server.nextID(), Author: p.login, Body: body, State: state,
		CommitSHA: pr.pull.headSHA, submitted: pr.updated,
	}
	pr.pull.reviews = append(pr.pull.reviews, review)
	pr.pull.reviewers = slices.DeleteFunc(pr.pull.reviewers, func(login string) bool { return strings.EqualFold(login, p.login) })
	return review
}
