package miner

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/notes"
	"adrbot/miner/internal/pull"
	"adrbot/miner/internal/reason"
)

// TextDigest is the fingerprint of a change's title and description that its
// candidates keep, in Reading.Text.
func TextDigest(title, body string) string {
	return adr.Digest(prose.Flatten(title), prose.Flatten(body))
}

// units cuts a change that has been judged into sentences, and finds the parts
// of each decision in it.
func (r *changeReader) units() []*reading.Unit {
	r.readDescription()
	proposals := r.outline.Choices()
	if listed := r.listed(); len(listed) > 0 && !proposals[0].IsMainChoice() {
		return listed
	}
	origin := r.origin()
	if r.Bot {
		origin.Tier = adr.TierB // its diff is the evidence
	}
	u := &reading.Unit{
		Primary: adr.Citation{Origin: origin}, Title: r.outline.Title.Text, Digest: TextDigest(r.Title, r.Body), Date: origin.Date,
		Change: &reading.Diff{Files: r.outline.FileCount, Paths: r.outline.Paths, Added: labels(r.outline.Delta.In), Removed: labels(r.outline.Delta.Out)},
	}
	u.Approximate = r.landedLate()
	u.PossibleFrom, u.SureFrom = learn.Changes().Threshold(reading.Possible, r.cfg.Sensitivity), learn.Changes().Threshold(reading.Sure, r.cfg.Sensitivity)
	if r.decisionText.source != r.body.source {
		u.Primary.Origin = r.decisionText.source.Origin()
	}
	u.Primary.OnlyTitle = u.Primary.Origin.Place == adr.InPull && strings.TrimSpace(r.Body) == ""
	u.LinkTargets = r.decisionText.linkTargets()
	_, spelled := r.outline.SpelledOut()
	r.verdict.ByPerson = r.verdict.Level == reading.Sure && (spelled || r.markedBy(r.Change) != "")
	r.verdict.Signals = learn.Signals(r.explain())
	for _, p := range proposals {
		if p.Title != "" && !r.bringsRecord(p) {
			u.Readings = append(u.Readings, r.read(u, p, proposals))
		}
	}
	if len(u.Readings) == 0 {
		return nil
	}
	return []*reading.Unit{u}
}

// listed returns the decisions that the description lists under a heading of their own.
func (r *changeReader) listed() []*reading.Unit {
	if r.body.source == nil {
		return nil
	}
	units := notes.Listed(r.body.source, r.body.passages, r.cfg.Sensitivity)
	for _, u := range units {
		u.Digest, u.Offered = TextDigest(r.Title, r.Body), false
		u.LinkTargets = r.body.linkTargets()
		u.Readings[0].ByPerson = u.Readings[0].Level == reading.Sure
	}
	return units
}

func labels(dependencies []manifest.Dependency) []string {
	var names []string
	for _, d := range dependencies {
		names = append(names, d.Label())
	}
	return names
}

// read points at the parts of one of all the decisions, and adds their sentences to the unit.
func (r *changeReader) read(u *reading.Unit, p pull.Proposal, all []pull.Proposal) reading.Reading {
	read := r.verdict
	read.Title, read.Claim, read.Excerpt, read.Facts = p.RecordTitle(), p.Choice.Claim(), r.excerpt(p, all), facts(r.origin(), p)
	read.Paths, read.Incidental = r.lastingFolders(p), r.outline.IsAside(p)
	if !read.Incidental {
		read.References = r.decisionText.references()
	}
	if p.Shared {
		read.Part = p.Choice.Chosen
	}
	if parsed := r.decisionText; parsed.source != nil {
		sorted := p.Topic().Sort(parsed.source.Doc().Text, p.Relevant(parsed.sentences))
		sorted.AddTo(u, &read, parsed.source, parsed.sentences)
	}
	if len(read.Reasons) == 0 {
		r.readTitle(u, &read, p)
	}
	r.reasonsFromRemarks(u, &read, p)
	r.reasonsFromIssues(u, &read, p)
	r.reasonsFromCommits(u, &read, p)
	return read
}

// readTitle takes the reason that a title gives, if the decision is the title's.
func (r *changeReader) readTitle(u *reading.Unit, read *reading.Reading, p pull.Proposal) {
	bareTitle := r.outline.Title.Text
	start := strings.Index(r.Title, bareTitle)
	isTitles := p.Statement != "" && strings.HasSuffix(choice.Bare(bareTitle), choice.Bare(p.Statement))
	// GitHub cuts a long subject short when it makes a title of it.
	isWhole := !strings.Contains(r.Title, "…")
	if start < 0 || r.Bot || !isTitles || !isWhole {
		return
	}
	clause, marked := reason.Clause(r.Title, prose.Span{Start: start, End: start + len(bareTitle)})
	quote := clause.Of(r.Title)
	if !marked || strings.Contains(read.Title, quote) || p.Topic().Restates(quote) || reason.BareForecast(quote) {
		return
	}
	title := r.parse(r.origin(), r.Title)
	sorted := reason.Sorted{Reasons: []reason.Found{{Span: clause, Against: p.Topic().Blames(quote)}}}
	sorted.AddTo(u, read, title.source, title.sentences)
}

// bringsRecord reports whether the change adds the record of this decision itself.
func (r *changeReader) bringsRecord(p pull.Proposal) bool {
	options := words.Parts(p.Choice.Chosen + " " + p.Choice.Losers())
	return !r.Marked && slices.ContainsFunc(r.Files, func(f File) bool {
		name := f.Path[strings.LastIndexByte(f.Path, '/')+1:]
		return f.Status == manifest.Added && r.layout.InLog(f.Path) && words.Shared(options, words.Parts(name)) > 0
	})
}

// StatesReason reports whether a title or a name says why, as well as what.
func StatesReason(phrase string) bool {
	_, marked := reason.Clause(phrase, prose.Span{End: len(phrase)})
	return marked || len(choice.Bare(phrase)) < len(strings.TrimRight(phrase, ".,;: "))
}
