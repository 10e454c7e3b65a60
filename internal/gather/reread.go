package gather

import (
	"context"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
)

// Holds reports whether a source's present text still has all that a candidate
// takes from its Primary.
func Holds(text string, c adr.Candidate) bool {
	quotes := slices.Concat(c.Context, c.Detail, c.Costs)
	for _, r := range c.Reasons {
		quotes = append(quotes, r.Quote)
	}
	primary := c.Primary.Origin
	return strings.Contains(prose.Plain(text), prose.Plain(c.Primary.Excerpt)) && !slices.ContainsFunc(quotes, func(q adr.Quote) bool {
		o := q.Origin()
		return !q.IsFact() && o.Place == primary.Place && o.Name() == primary.Name() && !q.StandsIn(text)
	})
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
	file, exists := texts[o.Path]
	if err != nil || !exists && o.Commit != "" || exists && Holds(file.Text, c) {
		return adr.Findings{}, false, err
	}
	found, err = r.Documents(ctx, o.Path)
	return found, true, err
}
