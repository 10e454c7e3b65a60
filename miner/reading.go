package miner

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/notes"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/pull"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/words"
)

// reading is one change being mined.
type reading struct {
	Change
	prompts  passage.Prompts
	judged   *pull.Change
	body     text
	warnings []string
}

// text is a parsed source and what it says. The zero value says nothing.
type text struct {
	source    *adr.Source
	passages  passage.Reader
	sentences []passage.Sentence
}

func (m *Miner) read(c Change, judged *pull.Change) *reading {
	r := &reading{Change: c, prompts: m.prompts, judged: judged}
	if c.Bot {
		// Only the diff of a bot's change can raise a candidate.
		judged.Heading, judged.Body = fork.Heading{}, ""
		return r
	}
	r.body = r.parse(c.origin(), c.Body)
	judged.Sentences = r.body.sentences
	return r
}

func (r *reading) parse(origin adr.Origin, markdown string) text {
	source, err := adr.NewSource(origin, markdown)
	if err != nil {
		r.warnings = append(r.warnings, err.Error())
		return text{}
	}
	doc := source.Doc()
	passages := passage.Reader{Doc: doc, Skip: passage.Managed(doc), Prompts: r.prompts}
	return text{source, passages, passages.Read(doc.Blocks)}
}

func (r *reading) candidates() []adr.Candidate {
	var found []adr.Candidate
	for _, p := range pull.Judge(r.judged) {
		found = append(found, r.candidate(p))
	}
	if len(found) == 0 && r.body.source != nil {
		found = notes.Listed(r.body.source, r.body.passages)
	}
	return found
}

func (r *reading) candidate(p pull.Proposal) adr.Candidate {
	origin := r.origin()
	if r.Bot {
		origin.Tier = adr.TierB
	}
	c := adr.Candidate{
		Kind: adr.Decision, Title: p.Title, Claim: p.Fork.Claim(), Date: origin.Date, Score: p.Score, Signals: p.Signals,
		Primary: adr.Citation{Origin: origin, Excerpt: r.excerpt(p)},
	}
	r.quoteTitle(&c, p)
	if r.body.source != nil {
		p.Sorted.Fill(&c, r.body.source)
	}
	if origin.Tier != adr.TierS {
		c.Detail = nil
	}
	c.Context = append(c.Context, facts(origin, p)...)
	r.addRemarks(&c, p)
	r.addIssues(&c, p)
	r.addCommits(&c, p)
	return c
}

// excerpt returns the exact words that put the decision, where there are any.
func (r *reading) excerpt(p pull.Proposal) string {
	if i := slices.IndexFunc(r.body.sentences, func(s passage.Sentence) bool { return s.Text == p.Statement }); i >= 0 {
		return words.Shorten(r.body.sentences[i].Span.Of(r.Body), notes.MaxExcerpt)
	}
	// The title cannot tell two decisions apart, and a bot's is not evidence.
	if p.Statement == "" && (p.Shared || r.Bot) || p.Statement != "" && strings.Contains(r.Title, p.Statement) {
		return words.Shorten(p.Statement, notes.MaxExcerpt)
	}
	return words.Shorten(strings.TrimSpace(r.Title), notes.MaxExcerpt)
}

// quoteTitle takes the reason that a title gives, if the decision is the title's.
func (r *reading) quoteTitle(c *adr.Candidate, p pull.Proposal) {
	start := strings.Index(r.Title, r.judged.Heading.Text)
	if start < 0 || r.Bot || !strings.HasSuffix(fork.Bare(r.judged.Heading.Text), fork.Bare(p.Statement)) || p.Statement == "" {
		return
	}
	// GitHub cuts a long subject short when it makes a title of it.
	if strings.Contains(r.Title, "…") {
		return
	}
	span := prose.Span{Start: start, End: start + len(r.judged.Heading.Text)}
	clause, ok := reason.Clause(r.Title, span)
	if title := r.parse(r.origin(), r.Title); ok && title.source != nil && !p.Topic().Restates(clause.Of(r.Title)) {
		reason.Sorted{Reasons: []reason.Found{{Span: clause, Against: p.Topic().Blames(clause.Of(r.Title)), Rule: "reason-in-title"}}}.Fill(c, title.source)
	}
}

// maxFacts is how many dependencies on each side are stated.
const maxFacts = 3

func facts(origin adr.Origin, p pull.Proposal) []adr.Quote {
	var stated []adr.Quote
	add := func(deps []manifest.Dependency, listed, whole adr.FactKind) {
		for _, d := range deps[:min(len(deps), maxFacts)] {
			kind, name := listed, d.Name
			if d.Tool {
				kind, name = whole, ""
			}
			// A name that cannot stand in a code span is left out.
			if fact, err := adr.Fact(origin, kind, d.File, name); err == nil {
				stated = append(stated, fact)
			}
		}
	}
	add(p.Out, adr.RequiredBefore, adr.FileRemoved)
	add(p.In, adr.RequiredAfter, adr.FileAdded)
	return stated
}

// borrow takes from another text the reasons that name the decision's options,
// and reports whether it had any.
func borrow(c *adr.Candidate, p pull.Proposal, from text) bool {
	from.sentences = p.Topic().Naming(from.sentences)
	return quoteReasons(c, p, from)
}

func quoteReasons(c *adr.Candidate, p pull.Proposal, from text) bool {
	if len(from.sentences) == 0 || len(c.Reasons) >= maxBorrowed {
		return false
	}
	sorted := p.Topic().Sort(from.source.Doc().Text, from.sentences)
	if len(sorted.Reasons) == 0 {
		return false
	}
	sorted.Detail = nil // only the change itself says what was decided
	sorted.Fill(c, from.source)
	c.Corroborating = append(c.Corroborating, adr.Citation{Origin: from.source.Origin()})
	return true
}

// maxBorrowed is the number of reasons at which no more are looked for.
const maxBorrowed = 3

func (r *reading) addRemarks(c *adr.Candidate, p pull.Proposal) {
	for _, remark := range r.Remarks {
		origin := adr.Origin{Place: remark.Place, Tier: adr.TierS, Number: r.Number, Comment: remark.ID, Author: remark.Author, Date: adr.DateOf(remark.Date)}
		if !strings.HasSuffix(remark.Author, "[bot]") && !isCommand(remark.Body) {
			borrow(c, p, r.parse(origin, remark.Body))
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

// addIssues takes from the closed issues an alternative, if none is named, and reasons.
func (r *reading) addIssues(c *adr.Candidate, p pull.Proposal) {
	for _, issue := range r.Issues {
		if strings.HasSuffix(issue.Author, "[bot]") {
			continue
		}
		if f := fork.Read(fork.ReadHeading(issue.Title).Text); len(p.Fork.Rejected) == 0 && f.TwoSided() && claim.Candidate(*c).Names(f.Chosen) {
			p.Fork.Rejected, c.Claim.Rejected = f.Rejected, f.Rejected
		}
		origin := adr.Origin{Place: adr.InIssue, Tier: adr.TierA, Number: issue.Number, Author: issue.Author, Date: adr.DateOf(issue.Date)}
		if !borrow(c, p, r.parse(origin, issue.Body)) {
			borrow(c, p, r.parse(origin, issue.Title))
		}
	}
}

// addCommits looks in the change's own commits for a reason that nothing else gave.
func (r *reading) addCommits(c *adr.Candidate, p pull.Proposal) {
	for _, commit := range r.Commits {
		if len(c.Reasons) > 0 || commit.Bot || strings.HasPrefix(commit.Title, "Merge ") {
			continue
		}
		commit.IsCommit = true
		message := r.parse(commit.origin(), commit.Title+"\n\n"+commit.Body)
		// A title that only states a choice is no reason for it, whatever its prefix.
		if title := fork.ReadHeading(commit.Title).Text; fork.Read(title).Form != "" && !reason.Argues(title) {
			message.sentences = slices.DeleteFunc(message.sentences, func(s passage.Sentence) bool { return s.Span.Start < len(commit.Title) })
		}
		// A commit whose title names an option is about it throughout.
		if p.Topic().Names(commit.Title) {
			quoteReasons(c, p, message)
		} else {
			borrow(c, p, message)
		}
	}
}

// bringsRecord reports whether a change adds the record of this decision itself.
func (m *Miner) bringsRecord(c Change, candidate adr.Candidate) bool {
	options := words.Parts(candidate.Claim.Chosen + " " + strings.Join(candidate.Claim.Rejected, " "))
	return slices.ContainsFunc(c.Files, func(f File) bool {
		name := f.Path[strings.LastIndexByte(f.Path, '/')+1:]
		return f.Status == "added" && m.layout.InLog(f.Path) && words.Shared(options, words.Parts(name)) > 0
	})
}
