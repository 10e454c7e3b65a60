package miner

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
)

// QuoteReason checks that some words stand in a file or a commit's message, and
// may be a candidate's reason, by the rules that hold for a mined one. Lines may
// be wrapped differently. The error says why not, to whoever offered the words.
func (m *Miner) QuoteReason(origin adr.Origin, text, offered string, c adr.Candidate) (adr.Reason, adr.Citation, error) {
	source, span, err := m.locate(origin, text, offered)
	if err != nil {
		return adr.Reason{}, adr.Citation{}, err
	}
	quote, err := source.Quote(span)
	if err != nil {
		return adr.Reason{}, adr.Citation{}, err
	}
	topic := reason.About(c.Title, choice.Choice{Chosen: c.Claim.Chosen, Rejected: c.Claim.Rejected})
	heading, section := sectionOf(source.Doc(), span)
	said := words.Clean(quote.Text())
	switch {
	case slices.ContainsFunc(passage.Managed(source.Doc()), span.Overlaps):
		err = errors.New("the words stand in a block that a tool wrote")
	case !topic.Names(section):
		err = errors.New("the section that has the words names neither the chosen option nor a rejected one")
	case passage.Unfilled(said) || topic.Restates(said) || words.Count(said) < 2:
		err = errors.New("the words do not say why")
	case reason.BareForecast(said) || reason.CitesAuthority(said):
		err = errors.New("a bare forecast is no reason, and neither is that somebody asked for it")
	}
	return adr.Reason{Quote: quote, Against: topic.Blames(said)}, source.Cite(heading, span, span), err
}

// locate gives a text its tier, and finds words in it.
func (m *Miner) locate(origin adr.Origin, text, offered string) (*adr.Source, prose.Span, error) {
	switch role := m.Role(origin.Path); {
	case origin.Place == adr.InCommit:
		origin.Tier = adr.TierB
	case role == Handoff || role == Design || role == Agent:
		origin.Tier = adr.TierS
	case role == PRD:
		origin.Tier = adr.TierA
	default:
		return nil, prose.Span{}, fmt.Errorf("%s cannot supply a reason: only a handoff, a design note, a PRD, CLAUDE.md, AGENTS.md "+
			"or a file under `primary` in the settings can", origin.Path)
	}
	source, err := adr.NewSource(origin, text)
	if err != nil {
		return nil, prose.Span{}, err
	}
	parts := strings.Fields(offered)
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	pattern, err := regexp.Compile(strings.Join(parts, `\s+`))
	if err != nil {
		return nil, prose.Span{}, fmt.Errorf("looking for the words: %w", err)
	}
	at := pattern.FindStringIndex(source.Doc().Text)
	if at == nil {
		return nil, prose.Span{}, fmt.Errorf("%s does not have those exact words", origin.Name())
	}
	return source, prose.Span{Start: at[0], End: at[1]}, nil
}

// sectionOf returns the heading above a span, and all from there to the next heading.
func sectionOf(doc *prose.Document, span prose.Span) (heading, section string) {
	within := prose.Span{End: len(doc.Text)}
	for _, b := range doc.Blocks {
		switch {
		case b.Kind != prose.Heading:
		case b.Lines.Start <= span.Start:
			heading, within.Start = b.Span.Of(doc.Text), b.Lines.Start
		case b.Lines.Start >= span.End:
			within.End = min(within.End, b.Lines.Start)
		}
	}
	return heading, within.Of(doc.Text)
}
