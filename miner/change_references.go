package miner

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/notes"
	"adrbot/miner/internal/reason"
)

const (
	// elsewhere is an issue, a pull request, a ticket or an address.
	elsewhere = `(?:(?:[\w.-]+/[\w.-]+)?#\d+|\bgh-\d+|<?https?://\S+|\b(?-i:[A-Z]{2,}-\d{2,})\b)`
	// pointing words send a reader to an explanation, and tracking words to the work's issue.
	pointing  = `see|cf|discuss\w+|details|context|background|rationale|motivation|reference|according to|(?:explained|described|proposed|suggested|decided|agreed) (?:in|at|by)`
	tracking  = words.RefersTo + `|references|relate[sd](?:[ -]to)?|updates|implements|follow[ -]?up (?:to|on|of)|supersedes`
	leadWords = `(?:` + pointing + `|` + tracking + `):?\s+(?:issue\s+)?` + elsewhere
)

var (
	// lead matches words that send their reader elsewhere, and openingLead a sentence that starts with them.
	lead        = lazy.Regexp(`(?i)\b` + leadWords)
	openingLead = lazy.Regexp(`(?i)^\(?` + leadWords)
	// explanation matches words that promise more elsewhere. In brackets, they are about a detail.
	explanation = lazy.Regexp(`(?i)(?:^|\s)(?:` + pointing + `)\b[:.,]?\s+(?:\S+\s+){0,4}?\S*?` + elsewhere)
	// leadLine matches a line of nothing but leads, which seldom ends in a full stop.
	leadLine = lazy.Regexp(`(?i)^(?:(?:` + pointing + `|` + tracking + `|also|and|for|` + elsewhere + `)[\s:,.]*)+$`)
	// bareAddress matches a paragraph that is only an address.
	bareAddress = lazy.Regexp(`^<?https?://\S+$`)
	// homePage ends a sentence that leads to a whole site, as a tool's advertisement does.
	homePage = lazy.Regexp(`https?://[^/\s]+/?>?\.?$`)
	// detailLink matches the address of a run of CI, or of a line of a file. Neither explains a choice.
	detailLink = lazy.Regexp(`/blob/\S+#L\d|/actions/runs/|/-/(?:jobs|pipelines)/|\b(?:travis-ci|circleci|buildkite|appveyor)\.\w+/\S*\d`)
	// sideFix matches the title of a fix that was squashed into a change. What follows is about that fix.
	sideFix     = lazy.Regexp(`^(?:fix|test|chore)(?:\([^)]*\))?: [a-zA-Z]+ `)
	trailerLine = lazy.Regexp(`^[A-Z]\w*(?:-\w+)+: `)
)

// maxReferences is how many of a text's references a record keeps.
const maxReferences = 3

// references returns the sentences that send their reader elsewhere, those that
// promise an explanation first.
func (t text) references() []adr.Quote {
	if t.source == nil {
		return nil
	}
	doc := t.source.Doc()
	end := reason.FirstCommitEnd(doc.Text) // the later commits of a squash refer to their own fixes
	var explaining, others []adr.Quote
	for b := range doc.All() {
		if b.Kind != prose.Paragraph {
			continue
		}
		if b.Span.Start >= end || sideFix().MatchString(b.Span.Of(doc.Text)) {
			break
		}
		// An address in a list means nothing without the words that introduce the list.
		isAddress := bareAddress().MatchString(b.Span.Of(doc.Text)) && slices.Contains(doc.Blocks, b)
		for _, span := range statements(doc.Text, b.Span) {
			said := span.Of(doc.Text)
			explains := explanation().MatchString(said)
			if !explains && !isAddress && !openingLead().MatchString(said) {
				continue
			}
			switch quote, err := t.source.Quote(span); {
			case err != nil, len(said) > notes.MaxExcerpt, t.isBoilerplate(span), homePage().MatchString(said), detailLink().MatchString(said):
			case explains:
				explaining = append(explaining, quote)
			default:
				others = append(others, quote)
			}
		}
	}
	all := slices.CompactFunc(slices.Concat(explaining, others), func(a, b adr.Quote) bool { return a.Text() == b.Text() })
	return all[:min(len(all), maxReferences)]
}

// statements cuts a paragraph into sentences. A line of leads, or a trailer such as
// "Signed-off-by: …", stands by itself, unless it only ends a sentence that was wrapped.
func statements(text string, paragraph prose.Span) []prose.Span {
	var spans []prose.Span
	from, at := paragraph.Start, paragraph.Start
	for line := range strings.Lines(paragraph.Of(text)) {
		whole := prose.Span{Start: at, End: at + len(line)}
		at = whole.End
		line = strings.TrimSpace(line)
		opens := whole.Start == from || line != "" && 'A' <= line[0] && line[0] <= 'Z'
		isWhole := leadLine().MatchString(line) && lead().MatchString(line) && !strings.HasSuffix(line, ",")
		if opens && (isWhole || trailerLine().MatchString(line)) {
			spans = append(spans, prose.Sentences(text, prose.Span{Start: from, End: whole.Start})...)
			spans, from = append(spans, whole.Trim(text)), at
		}
	}
	return append(spans, prose.Sentences(text, prose.Span{Start: from, End: paragraph.End})...)
}

// isBoilerplate reports whether a tool or a template wrote some words, or they are an item of a checklist.
func (t text) isBoilerplate(span prose.Span) bool {
	lines := span.WholeLines(t.source.Doc().Text).Of(t.source.Doc().Text)
	return slices.ContainsFunc(t.passages.Skip, span.Overlaps) || t.passages.Prompts.Has(lines) || checkbox().MatchString(lines)
}

var checkbox = lazy.Regexp(`^\s*[-*+] \[[ xX]\]`)

func (t text) linkTargets() adr.LinkTargets {
	if t.source == nil {
		return nil
	}
	return adr.ReadLinkTargets(t.source.Doc().Text)
}
