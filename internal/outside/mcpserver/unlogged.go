package mcpserver

import (
	"context"
	"fmt"

	"adrbot/app"
	"adrbot/internal/adr"
)

type unloggedInput struct {
	Since string `json:"since,omitempty" jsonschema:"leave out what is older than this day, as YYYY-MM-DD"`
}

// unlogged is the result of unlogged_decisions.
type unlogged struct {
	Candidates []candidate `json:"candidates"`
	More       int         `json:"more,omitempty" jsonschema:"how many others there are; adrbot check lists them all"`
	Warnings   []string    `json:"warnings,omitempty"`
}

type candidate struct {
	Kind     adr.Kind `json:"kind" jsonschema:"decision, supersession or follow-up; only a person can log the last two, with adrbot interview"`
	Title    string   `json:"title"`
	Chosen   string   `json:"chosen"`
	Rejected []string `json:"rejected"`
	Why      adr.Why  `json:"why" jsonschema:"stated, unconfirmed or not-stated"`
	Reasons  []quote  `json:"reasons"`
	Source   string   `json:"source"`
	Date     adr.Date `json:"date,omitempty"`
	Paths    []string `json:"paths,omitempty"`
	Caution  string   `json:"caution,omitempty"`
}

// quote is a reason in the form that log_decision takes.
type quote struct {
	Quote  string `json:"quote,omitempty" jsonschema:"the reason, in the exact words of the file or the commit's message"`
	File   string `json:"file,omitempty" jsonschema:"the committed handoff or design note that has the quote, from the repository's root"`
	Commit string `json:"commit,omitempty" jsonschema:"the hash of the commit whose message has the quote"`
}

const (
	maxCandidates, maxReasons = 20, 2
	// maxReason is the most bytes of a quote. A longer one is left out, since a part of it might not be accepted.
	maxReason = 1500
)

func unloggedDecisions(ctx context.Context, local *app.Local, in unloggedInput) (*unlogged, error) {
	if in.Since != "" {
		if err := local.Bounds.SetSince(in.Since); err != nil {
			return nil, fmt.Errorf("since: %w", err)
		}
	}
	found, err := local.Unlogged(ctx)
	if err != nil {
		return nil, err
	}
	out := &unlogged{Candidates: []candidate{}, More: max(len(found)-maxCandidates, 0)}
	for _, c := range found[:len(found)-out.More] {
		out.Candidates = append(out.Candidates, describeCandidate(c))
	}
	return out, nil
}

func describeCandidate(c adr.Candidate) candidate {
	described := candidate{
		Kind: c.Kind, Title: clip(c.Title, maxPhrase), Chosen: clip(c.Claim.Chosen, maxPhrase), Rejected: clipAll(c.Claim.Rejected),
		Why: c.Why(), Reasons: []quote{}, Source: c.Primary.Origin.Name(), Date: c.Date, Paths: clipAll(c.Paths), Caution: c.Caution,
	}
	for _, r := range c.Reasons {
		origin := r.Quote.Origin()
		q := quote{Quote: r.Quote.Text(), File: origin.Path}
		if origin.Place != adr.InFile {
			q.Commit = origin.Commit
		}
		if !r.Quote.IsFact() && len(q.Quote) <= maxReason && len(described.Reasons) < maxReasons {
			described.Reasons = append(described.Reasons, q)
		}
	}
	return described
}

func (u *unlogged) warn(warnings []string) { u.Warnings = warnings }

func (u *unlogged) shrink() bool {
	if len(u.Candidates) == 0 {
		return false
	}
	u.Candidates, u.More = u.Candidates[:len(u.Candidates)-1], u.More+1
	return true
}
