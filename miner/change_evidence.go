package miner

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/notes"
	"adrbot/miner/internal/pull"
	"adrbot/miner/internal/reason"
)

// excerpt returns the exact words that put one of all a change's decisions, where there are any.
func (r *changeReader) excerpt(p pull.Proposal, all []pull.Proposal) string {
	return words.Excerpt(r.statingWords(p, all), notes.MaxExcerpt)
}

func (r *changeReader) statingWords(p pull.Proposal, all []pull.Proposal) string {
	title, isInComment := strings.TrimSpace(r.Title), r.decisionText.source != r.body.source
	for _, s := range r.decisionText.sentences {
		if s.Text != p.Statement {
			continue
		}
		// A sentence that says more than the choice is quoted in the record itself.
		titleServes := !isInComment && !p.Shared && strings.EqualFold(p.Title, r.outline.Title.Text)
		if titleServes && !p.Topic().Restates(s.Text) {
			return title
		}
		return s.Span.Of(r.decisionText.source.Doc().Text)
	}
	switch at := strings.Index(title, p.Statement); {
	case isInComment:
		return r.spelled.Of(r.decisionText.source.Doc().Text)
	case p.Statement == "" && r.Bot: // a bot's words are no evidence
		return ""
	case p.Statement == "" && r.outline.IsAside(p):
		return r.wordsForSwap(p, all)
	case p.Statement == "" || at < 0:
		return title
	case !p.Shared && lead().MatchString(title[at:]):
		return title[at:]
	}
	return p.Statement
}

// wordsForSwap looks for words about a choice that was found in the diff. They must
// name no other of the change's choices, since an excerpt tells them apart.
func (r *changeReader) wordsForSwap(p pull.Proposal, all []pull.Proposal) string {
	texts := append([]string{strings.TrimSpace(r.Title)}, r.sentencesThatMayShow(p)...)
	best, most := "", 0
	for _, text := range texts {
		isNamed := func(other pull.Proposal) bool { return other.Title != p.Title && other.SidesNamed(text) > 0 }
		if sides := p.SidesNamed(text); sides > most && !slices.ContainsFunc(all, isNamed) {
			best, most = text, sides
		}
	}
	return best
}

// sentencesThatMayShow returns the description's sentences, as written, that may show a
// proposal. What a later commit of a squash remarks in passing shows no decision.
func (r *changeReader) sentencesThatMayShow(p pull.Proposal) []string {
	if len(r.body.sentences) == 0 { // a bot's description has no source
		return nil
	}
	body := r.body.source.Doc().Text
	firstCommitEnd := reason.FirstCommitEnd(body)
	putsChoice := func(sentence string) bool {
		return p.SidesNamed(sentence) == 2 || choice.Read(choice.ParseTitle(sentence).Text).Form != choice.NoForm
	}
	var texts []string
	for _, s := range r.body.sentences {
		if s.Span.Start < firstCommitEnd || putsChoice(s.Text) {
			texts = append(texts, s.Span.Of(body))
		}
	}
	return texts
}

// facts states what the diff shows of a proposal's options.
func facts(origin adr.Origin, p pull.Proposal) []adr.Quote {
	var stated []adr.Quote
	add := func(deps []manifest.Dependency, listed, whole adr.FactKind) {
		for _, d := range deps {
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
	add(worthStating(p.Out, p.Choice.Rejected), adr.RequiredBefore, adr.FileRemoved)
	add(worthStating(p.In, []string{p.Choice.Chosen}), adr.RequiredAfter, adr.FileAdded)
	return stated
}

// maxFacts is how many dependencies on each side are stated.
const maxFacts = 3

// worthStating picks the dependencies that stand for some options: the tools' files,
// and the packages of exactly their names. Failing those, it takes one relative for each,
// unless there are so many that the pick would be arbitrary.
func worthStating(deps []manifest.Dependency, options []string) []manifest.Dependency {
	names := strings.Fields(strings.NewReplacer("`", " ", ",", " ").Replace(strings.Join(options, " ")))
	var exact, related, tools []manifest.Dependency
	for _, d := range deps {
		isCalled := func(name string) bool { return strings.EqualFold(name, d.Label()) }
		switch {
		case d.Tool:
			tools = append(tools, d)
		case slices.ContainsFunc(names, isCalled):
			exact = append(exact, d)
		default:
			related = append(related, d)
		}
	}
	if len(exact) == 0 && len(related) <= maxFacts*max(len(options), 1) {
		exact = related[:min(len(related), max(len(options), 1))]
	}
	picked := slices.Concat(tools, exact)
	return picked[:min(len(picked), maxFacts)]
}

// lastingFolders returns those that a proposal governs, unless one has gone since its commit.
func (r *changeReader) lastingFolders(p pull.Proposal) []string {
	folders := r.outline.Folders(p)
	isGone := func(folder string) bool { return len(files.Under(r.tree, strings.TrimSuffix(folder, "/"))) == 0 }
	if r.IsCommit && r.tree != nil && slices.ContainsFunc(folders, isGone) {
		return nil
	}
	return folders
}
