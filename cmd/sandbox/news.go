package main

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/testkit/githubtest"
)

// news prints what adrbot has written since it was last asked.
type news struct {
	repo     *githubtest.Repo
	out      screen
	comments map[int64]string // as last printed
	pulls    map[int]recordPull
}

type recordPull struct {
	title, body, diff string
	closed            bool // without being merged
}

func newNews(repo *githubtest.Repo, out screen) *news {
	return &news{repo: repo, out: out, comments: map[int64]string{}, pulls: map[int]recordPull{}}
}

// print leaves new comments for last, so that the reply is next to the prompt.
func (n *news) print() (printed bool, err error) {
	var added []githubtest.Comment
	for _, c := range n.botComments() {
		old, seen := n.comments[c.ID]
		n.comments[c.ID] = readable(c.Body)
		if !seen {
			added = append(added, c)
		} else if changed := changedParagraphs(old, n.comments[c.ID]); changed != "" {
			n.out.heading(fmt.Sprintf("adrbot edited its comment on #%d (changed parts only)", c.Issue))
			n.out.markdown(changed)
			printed = true
		}
	}
	for _, pull := range n.repo.Pulls() {
		if pull.Author != githubtest.BotLogin {
			continue
		}
		changed, err := n.printPull(pull)
		if err != nil {
			return false, err
		}
		printed = printed || changed
	}
	for _, c := range added {
		n.out.heading(fmt.Sprintf("adrbot commented on #%d", c.Issue))
		n.out.markdown(n.comments[c.ID])
	}
	return printed || len(added) > 0, nil
}

func (n *news) botComments() []githubtest.Comment {
	var all []githubtest.Comment
	for _, pull := range n.repo.Pulls() {
		all = append(all, n.repo.Comments(pull.Number)...)
	}
	for _, issue := range n.repo.Issues() {
		all = append(all, n.repo.Comments(issue.Number)...)
	}
	return slices.DeleteFunc(all, func(c githubtest.Comment) bool { return c.Author != githubtest.BotLogin })
}

func (n *news) printPull(pull githubtest.Pull) (changed bool, err error) {
	diff, err := n.repo.Diff(pull.Number)
	if err != nil {
		return false, err
	}
	old, seen := n.pulls[pull.Number]
	now := recordPull{title: pull.Title, body: readable(pull.Body), diff: diff, closed: !pull.Open && !pull.Merged}
	n.pulls[pull.Number] = now
	switch {
	case now == old:
		return false, nil
	case now.closed:
		n.out.heading(fmt.Sprintf("adrbot closed the record PR, #%d", pull.Number))
		return true, nil
	}
	verb := "opened"
	if seen {
		verb = "updated"
	}
	n.out.heading(fmt.Sprintf("adrbot %s the record PR, #%d: %s", verb, pull.Number, pull.Title))
	if now.body != old.body {
		n.out.markdown(now.body)
	}
	if now.diff != old.diff {
		n.out.diff(now.diff)
	}
	return true, nil
}

func changedParagraphs(before, after string) string {
	old := strings.Split(before, "\n\n")
	changed := slices.DeleteFunc(strings.Split(after, "\n\n"), func(p string) bool { return slices.Contains(old, p) })
	return strings.Join(changed, "\n\n")
}
