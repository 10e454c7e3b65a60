package gather

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/text/prose"
	"adrbot/miner"
)

// quotes returns all that a candidate takes from people's texts.
func quotes(c adr.Candidate) []adr.Quote {
	all := slices.Concat(c.Context, c.Detail, c.Costs, c.PossibleCosts, c.Spares, c.Suggestions, c.References)
	for _, r := range c.Reasons {
		all = append(all, r.Quote)
	}
	return slices.DeleteFunc(all, adr.Quote.IsFact)
}

// Holds reports whether a source's present text still has all that a candidate
// takes from its Primary.
func Holds(text string, c adr.Candidate) bool {
	primary := c.Primary.Origin
	isGone := func(q adr.Quote) bool {
		o := q.Origin()
		return o.Place == primary.Place && o.Name() == primary.Name() && o.Comment == primary.Comment && !q.StandsIn(text)
	}
	return strings.Contains(prose.Plain(text), prose.Plain(c.Primary.Excerpt)) && !slices.ContainsFunc(quotes(c), isGone)
}

// Reread mines a candidate's file again if it no longer holds the candidate.
// A file that was deleted is unchanged if the candidate cites a commit, since
// notes are often cleared away once they are read.
func (r Reader) Reread(ctx context.Context, c adr.Candidate) (found adr.Findings, changed bool, err error) {
	o := c.Primary.Origin
	if o.Place != adr.InFile {
		return adr.Findings{}, false, nil
	}
	texts, err := r.Tree.Read(o.Path)
	if err != nil {
		return adr.Findings{}, false, fmt.Errorf("reading %s again: %w", o.Path, err)
	}
	file, exists := texts[o.Path]
	clearedAway := !exists && o.Commit != ""
	if clearedAway || exists && Holds(file.Text, c) {
		return adr.Findings{}, false, nil
	}
	found, err = r.Documents(ctx, o.Path)
	return found, true, err
}

// Edited reports whether a pull request's title or description has changed since
// a candidate was read from it.
func Edited(pull forge.Pull, c adr.Candidate) bool {
	return c.Reading.Text != "" && c.Reading.Text != miner.TextDigest(pull.Title, pull.Body)
}

// PullHolds reports whether a pull request, its comments and its issues still
// say all that a candidate quotes from them. It judges nothing, and fetches only
// the kinds of text that are quoted.
func PullHolds(ctx context.Context, gh Threads, pull forge.Pull, c adr.Candidate) (bool, error) {
	texts := pullTexts{gh: gh, pull: pull, lists: map[adr.Place][]forge.Comment{}}
	primary, err := texts.at(ctx, c.Primary.Origin)
	if err != nil {
		return false, err
	}
	if !Holds(primary, c) {
		return false, nil
	}
	for _, q := range quotes(c) {
		o := q.Origin()
		isAround := o.Place == adr.InIssue || o.Number == pull.Number && o.Place != adr.InAnswer
		if !isAround {
			continue
		}
		text, err := texts.at(ctx, o)
		if err != nil {
			return false, err
		}
		if !q.StandsIn(text) {
			return false, nil
		}
	}
	return true, nil
}

// pullTexts fetches what was said around a pull request, each list once.
type pullTexts struct {
	gh    Threads
	pull  forge.Pull
	lists map[adr.Place][]forge.Comment
}

// at returns the present text at an origin, or "" if it has been deleted.
func (t pullTexts) at(ctx context.Context, o adr.Origin) (string, error) {
	switch o.Place {
	case adr.InIssue:
		issue, err := t.gh.Issue(ctx, o.Number)
		if forge.IsMissing(err) {
			return "", nil
		}
		return issue.Title + "\n\n" + issue.Body, err
	case adr.InComment, adr.InReview, adr.InReviewComment:
		if _, fetched := t.lists[o.Place]; !fetched {
			list, err := remarksAt(ctx, t.gh, t.pull.Number, o.Place)
			if err != nil {
				return "", err
			}
			t.lists[o.Place] = list
		}
		for _, comment := range t.lists[o.Place] {
			if comment.ID == o.Comment {
				return comment.Body, nil
			}
		}
		return "", nil
	default:
		return t.pull.Title + "\n\n" + t.pull.Body, nil
	}
}
