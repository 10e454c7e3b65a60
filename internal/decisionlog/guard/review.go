package guard

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/lookup"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/text/prose"
)

// maxNamed is how many governing records a check run names.
const maxNamed = 3

// Change is an open pull request, as it would merge.
type Change struct {
	Pull  forge.Pull
	Paths []string
	// Before is the branch that it leads to, whose commit is Base. After is that
	// branch as the change would leave it.
	Before, After *project.Project
	Base          string
	History       vcs.History
}

// Review is what the log has to say to a change's reviewers.
type Review struct {
	Governing []lookup.Governing
	Revivals  []lookup.Revival

	page chat.Page
}

// Consult finds the records that govern a change, and the rejected options that its
// words take up. It leaves out any record that the change itself supersedes or
// deprecates.
func Consult(ctx context.Context, c Change) (Review, error) {
	catalog, err := c.Before.Catalog()
	if err != nil {
		return Review{}, err
	}
	after, err := c.After.Logs()
	if err != nil {
		return Review{}, err
	}
	stands := map[adr.Ref]bool{}
	for _, log := range after {
		for _, r := range log.Records {
			stands[r.Ref()] = r.Stands()
		}
	}
	catalog.Records = slices.DeleteFunc(catalog.Records, func(r *lookup.Record) bool { return !stands[r.Ref()] })
	paths := catalog.Outside(c.Paths)
	onlyLog := len(paths) == 0 && len(c.Paths) > 0
	if onlyLog || len(catalog.Records) == 0 {
		return Review{}, nil
	}
	if err := catalog.ReadHistory(ctx, c.History, c.Base); err != nil {
		return Review{}, err
	}
	description := c.Pull.Body
	if c.Pull.Author.Bot { // it quotes other projects' release notes
		description = ""
	}
	review := Review{Revivals: catalog.Revivals(c.Pull.Title, description), page: chat.Page{Repo: c.Before.Repo, Branch: c.Pull.Base}}
	for _, g := range catalog.ForReview(c.Pull.Title, paths) {
		isShown := slices.ContainsFunc(review.Revivals, func(r lookup.Revival) bool { return r.Record == g.Record })
		if !isShown && len(review.Governing) < maxNamed {
			review.Governing = append(review.Governing, g)
		}
	}
	return review, nil
}

// Run is the check run that reports findings, and the review beside them. To
// name a governing record is no finding.
func (r Review) Run(commit string, findings []audit.Finding, mode config.Guard) forge.CheckRun {
	for _, revival := range r.Revivals {
		isReported := func(f audit.Finding) bool {
			return f.Rule == Reversal && strings.Contains(f.Message, recordName(revival.Ref()))
		}
		if !slices.ContainsFunc(findings, isReported) {
			findings = append(findings, audit.Finding{Path: revival.Path, Line: revival.Line, Rule: Reversal, Message: fmt.Sprintf(
				"%q takes up %q, which was rejected by %s. %s", revival.Statement, prose.Plain(revival.Option), recordName(revival.Ref()), advice)})
		}
	}
	run := report(commit, findings, mode)
	if len(r.Revivals) > 0 {
		run.Summary += "\n\n### Why it was rejected\n\n" + r.page.Revivals(r.Revivals[:min(len(r.Revivals), maxNamed)])
	}
	if len(r.Governing) == 0 {
		return run
	}
	run.Summary += "\n\n### Decisions that govern this change\n\n" + r.page.Governing(r.Governing)
	switch {
	case len(findings) > 0:
	case len(r.Governing) == 1:
		run.Title = "1 decision governs this change"
	default:
		run.Title = fmt.Sprintf("%d decisions govern this change", len(r.Governing))
	}
	return run
}

// advice ends each finding of a reversal.
const advice = "If the decision has changed, supersede that record."

func recordName(ref adr.Ref) string {
	return fmt.Sprintf("record %s, %q", ref.Label, prose.Plain(ref.Title))
}
