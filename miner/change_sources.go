package miner

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/pull"
	"adrbot/miner/internal/reason"
)

// enoughReasons is the number of reasons at which no more are looked for.
const enoughReasons = 3

// addReasons takes reasons from some sentences of a text beside the change, and
// reports whether they had any. Doubtful ones are only suggested.
func addReasons(u *reading.Unit, read *reading.Reading, p pull.Proposal, from text, sentences []passage.Sentence) bool {
	if from.source == nil {
		return false
	}
	sorted := p.Topic().Sort(from.source.Doc().Text, sentences)
	sorted.Context, sorted.Detail, sorted.PossibleCosts, sorted.Spares = nil, nil, nil, nil // these come only from the change itself
	if len(sorted.Reasons) == 0 || len(read.Reasons) >= enoughReasons {
		sorted = reason.Sorted{Suggestions: slices.Concat(sorted.Reasons, sorted.Suggestions), Scored: sorted.Scored}
	}
	sorted.AddTo(u, read, from.source, from.sentences)
	return len(sorted.Reasons) > 0
}

// reasonsFromRemarks takes the reasons that name the decision's options. The
// description is one more remark, when the decision is spelled out in a comment.
func (r *changeReader) reasonsFromRemarks(u *reading.Unit, read *reading.Reading, p pull.Proposal) {
	for _, parsed := range append([]text{r.body}, r.remarks()...) {
		if parsed.source != r.decisionText.source {
			addReasons(u, read, p, parsed, p.Topic().Naming(parsed.sentences))
		}
	}
}

// isCommand reports whether a comment talks to adrbot; that is an answer, not a source.
func isCommand(body string) bool {
	for line := range strings.Lines(body) {
		if strings.HasPrefix(words.Lower(strings.TrimSpace(line)), "/adr") {
			return true
		}
	}
	return false
}

// reasonsFromIssues takes from the closed issues an alternative, if none is named, and reasons.
func (r *changeReader) reasonsFromIssues(u *reading.Unit, read *reading.Reading, p pull.Proposal) {
	for _, issue := range r.Issues {
		if strings.HasSuffix(issue.Author, "[bot]") {
			continue
		}
		asked := choice.Read(choice.ParseTitle(issue.Title).Text)
		if len(p.Choice.Rejected) == 0 && asked.TwoSided() && p.Topic().Names(asked.Chosen) {
			p.Choice.Rejected, read.Claim.Rejected = asked.Rejected, asked.Rejected
		}
		origin := adr.Origin{Place: adr.InIssue, Tier: adr.TierA, Number: issue.Number, Author: issue.Author, Date: adr.DateOf(issue.Date)}
		body, title := r.parse(origin, issue.Body), r.parse(origin, issue.Title)
		if addReasons(u, read, p, body, p.Topic().Naming(body.sentences)) || addReasons(u, read, p, title, p.Topic().Naming(title.sentences)) {
			continue
		}
		// An issue often states the problem without naming any option. A person can tell.
		if body.source != nil && len(read.Reasons) == 0 {
			sorted := p.Topic().Sort(issue.Body, body.sentences)
			reason.Sorted{Suggestions: slices.Concat(sorted.Reasons, sorted.Suggestions)}.AddTo(u, read, body.source, nil)
		}
	}
}

// reasonsFromCommits looks in the change's own commits for a reason that nothing else gave.
func (r *changeReader) reasonsFromCommits(u *reading.Unit, read *reading.Reading, p pull.Proposal) {
	for _, commit := range r.Commits {
		if len(read.Reasons) > 0 || commit.Bot || strings.HasPrefix(commit.Title, "Merge ") {
			continue
		}
		commit.IsCommit = true
		message := r.parse(commit.origin(), commit.Title+"\n\n"+commit.Body)
		// A title that gives no reason says only what was done, whatever its prefix.
		if !reason.Argues(choice.ParseTitle(commit.Title).Text) {
			message.sentences = slices.DeleteFunc(message.sentences, func(s passage.Sentence) bool { return s.Span.Start < len(commit.Title) })
		}
		// A commit whose title names an option is about it throughout.
		sentences := message.sentences
		if !p.Topic().Names(commit.Title) {
			sentences = p.Topic().Naming(sentences)
		}
		addReasons(u, read, p, message, sentences)
	}
}
