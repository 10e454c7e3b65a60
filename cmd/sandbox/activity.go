package main

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/testkit/githubtest"
)

// activity prints what adrbot has written since it was last asked.
type activity struct {
	repo     *githubtest.Repo
	out      screen
	comments map[int64]string // as last printed
	pulls    map[int]recordPull
}

type recordPull struct {
	title, body, diff string
	closed            bool // without being merged
}

func newActivity(repo *githubtest.Repo, out screen) *activity {
	return &activity{repo: repo, out: out, comments: map[int64]string{}, pulls: map[int]recordPull{}}
}

// print starts with the long diffs and ends with new comments, so that the questions and
// the reply are next to the prompt.
func (a *activity) print() (printed bool, err error) {
	for _, pull := range a.repo.Pulls() {
		if !githubtest.IsBot(pull.Author) {
			continue
		}
		changed, err := a.printPull(pull)
		if err != nil {
			return false, err
		}
		printed = printed || changed
	}
	var added []githubtest.Comment
	for _, c := range a.botComments() {
		old, seen := a.comments[c.ID]
		a.comments[c.ID] = readable(c.Body)
		if !seen {
			added = append(added, c)
		} else if changed := changedParagraphs(old, a.comments[c.ID]); changed != "" {
			a.out.heading(fmt.Sprintf("adrbot edited its comment on #%d (changed parts only)", c.Issue))
			a.out.markdown(changed)
			printed = true
		}
	}
	for _, c := range added {
		a.out.heading(fmt.Sprintf("adrbot commented on #%d", c.Issue))
		a.out.markdown(a.comments[c.ID])
	}
	return printed || len(added) > 0, nil
}

func (a *activity) botComments() []githubtest.Comment {
	var all []githubtest.Comment
	for _, pull := range a.repo.Pulls() {
		all = append(all, a.repo.Comments(pull.Number)...)
	}
	for _, issue := range a.repo.Issues() {
		all = append(all, a.repo.Comments(issue.Number)...)
	}
	return slices.DeleteFunc(all, func(c githubtest.Comment) bool { return !githubtest.IsBot(c.Author) })
}

func (a *activity) printPull(pull githubtest.Pull) (changed bool, err error) {
	diff, err := a.repo.Diff(pull.Number)
	if err != nil {
		return false, fmt.Errorf("reading the diff of #%d: %w", pull.Number, err)
	}
	old, seen := a.pulls[pull.Number]
	now := recordPull{title: pull.Title, body: readable(pull.Body), diff: diff, closed: !pull.Open && !pull.Merged}
	a.pulls[pull.Number] = now
	switch {
	case now == old:
		return false, nil
	case now.closed:
		a.out.heading(fmt.Sprintf("adrbot closed the record PR, #%d", pull.Number))
		return true, nil
	}
	verb := "opened"
	if seen {
		verb = "updated"
	}
	a.out.heading(fmt.Sprintf("adrbot %s the record PR, #%d: %s", verb, pull.Number, pull.Title))
	if now.body != old.body {
		a.out.markdown(now.body)
	}
	if now.diff != old.diff {
		a.out.diff(now.diff)
	}
	return true, nil
}

func changedParagraphs(before, after string) string {
	old := strings.Split(before, "\n\n")
	changed := slices.DeleteFunc(strings.Split(after, "\n\n"), func(p string) bool { return slices.Contains(old, p) })
	return strings.Join(changed, "\n\n")
}
