package claim

import (
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

// Entry is a candidate, a record or a ledger row, ready to be compared.
type Entry struct {
	Key
	Reduced bool // it has a claim

	title    string   // in plain lower case
	words    []string // the stems of its title and its claim
	evidence []evidence
	loose    bool // its words name things without saying which won
}

type evidence struct {
	anchor  adr.Anchor
	excerpt string // in plain lower case
}

// plain is the form in which two texts are the same, however each was escaped.
func plain(markdown string) string {
	return strings.Join(words.Split(strings.ToLower(prose.Plain(markdown))), " ")
}

func newEntry(title string, c adr.Claim) Entry {
	return Entry{Key: Of(c), Reduced: c.Chosen != "", title: plain(title), words: stems(title + " " + c.Chosen + " " + strings.Join(c.Rejected, " "))}
}

// Candidate prepares a candidate.
func Candidate(c adr.Candidate) Entry {
	e := newEntry(c.Title, c.Claim)
	for _, cited := range append([]adr.Citation{c.Primary}, c.Corroborating...) {
		e.evidence = append(e.evidence, evidence{cited.Anchor(), plain(cited.Excerpt)})
	}
	return e
}

// Record prepares a record.
func Record(r adr.Record) Entry {
	c, _ := OfRecord(r)
	return RecordWith(r, c)
}

// RecordWith prepares a record whose claim [OfRecord] has given already.
func RecordWith(r adr.Record, c adr.Claim) Entry {
	e := newEntry(r.Title, c)
	for _, cited := range r.Evidence {
		e.evidence = append(e.evidence, evidence{cited.Anchor, plain(cited.Excerpt)})
	}
	return e
}

// Row prepares a row of the ledger.
func Row(row adr.LedgerRow) Entry {
	if row.CoversDocument() {
		return Entry{} // it states no claim
	}
	title, losers, _ := strings.Cut(words.Clean(row.Claim), " — over ")
	f := choice.Of(title)
	if losers != "" {
		f.Reject(strings.Split(losers, ", ")...)
	}
	e := newEntry(title, f.Claim())
	e.evidence, e.loose = []evidence{{anchor: row.Anchor}}, f.Form == "" && losers == ""
	return e
}

// Terms returns the words under which to index the entry, and to look it up.
func (e Entry) Terms() []string {
	terms := append(e.Key.Terms(), "title:"+e.title)
	for _, cited := range e.evidence {
		terms = append(terms, AnchorTerms(cited.anchor)...)
		if cited.excerpt != "" {
			terms = append(terms, "excerpt:"+cited.excerpt)
		}
	}
	return terms
}

// AnchorTerms returns the terms for a file, or for a pull request and a commit.
func AnchorTerms(a adr.Anchor) []string {
	if a.Path != "" {
		return []string{"file:" + a.Path}
	}
	var terms []string
	if a.Number != 0 {
		terms = append(terms, "#"+strconv.Itoa(a.Number))
	}
	if a.Commit != "" {
		terms = append(terms, "git:"+a.Commit)
	}
	return terms
}

// Is reports whether two entries are one decision.
func (e Entry) Is(other Entry) bool {
	if e.SameItem(other) {
		return true
	}
	sameClaim := e.Reduced && other.Reduced && e.Same(other.Key)
	return sameClaim || e.sameTitle(other) && !e.Opposes(other.Key)
}

// Contradicts reports whether two records oppose each other on one subject. An
// approach that lost for one purpose may well win for another, so something must
// tie the two together.
func (e Entry) Contradicts(other Entry) bool {
	if !e.Opposes(other.Key) {
		return false
	}
	rejectsProduct := e.Overturns(other.Key) && other.Specific() || other.Overturns(e.Key) && e.Specific()
	sameTopic := e.subjects(other.Key) == alike || words.Shared(e.topic(), other.topic()) > 0
	return rejectsProduct || sameTopic || e.Reverses(other.Key) || e.chosen.isRivalOf(other.chosen)
}

// topic returns the title's words, less those that name what lost. Two records
// always share those, when one rejects what the other chose.
func (e Entry) topic() []string {
	return slices.DeleteFunc(stems(e.title), func(stem string) bool {
		return !e.negative && slices.ContainsFunc(e.rejected, func(o option) bool { return slices.Contains(o.stems, stem) })
	})
}

// SaysOnlyChoice reports whether the title adds at most a word to what was chosen,
// as "Use MySQL" does, and so names no narrower purpose.
func (e Entry) SaysOnlyChoice() bool { return len(stems(e.title)) <= len(e.chosen.stems)+1 }

// sameTitle does not trust a title of one word, which may be only a topic.
func (e Entry) sameTitle(other Entry) bool {
	return e.title == other.title && strings.Contains(e.title, " ")
}

// SameItem reports whether two entries cite the same words of the same source.
func (e Entry) SameItem(other Entry) bool {
	return e.cites(other, func(a, b evidence) bool {
		if a.excerpt != "" && b.excerpt != "" {
			return a.excerpt == b.excerpt || e.quotesMore(other, a.excerpt, b.excerpt)
		}
		return a.anchor.Path == "" && words.Shared(e.chosen.stems, other.words) > 0 && !e.Opposes(other.Key)
	})
}

// quotesMore reports whether one excerpt holds the other, as when a person
// quoted the whole item.
func (e Entry) quotesMore(other Entry, a, b string) bool {
	return (words.Mentions(a, b) || words.Mentions(b, a)) && words.Shared(e.chosen.stems, other.words) > 0 && min(len(a), len(b)) > 20
}

func (e Entry) cites(other Entry, match func(a, b evidence) bool) bool {
	return slices.ContainsFunc(e.evidence, func(a evidence) bool {
		return slices.ContainsFunc(other.evidence, func(b evidence) bool { return a.anchor.SameSource(b.anchor) && match(a, b) })
	})
}

// Lists reports whether e, a ledger row, is about a candidate. A row that a
// person wrote may put the claim in other words.
func (e Entry) Lists(c Entry) bool {
	if e.title == c.title || e.Reduced && e.Same(c.Key) {
		return true
	}
	shared := words.Shared(e.words, c.words)
	differs := !e.loose && (e.Opposes(c.Key) || e.chosen.isRivalOf(c.chosen))
	namesWinner := c.chosen.within(e.words) && !c.negative && !e.rejects(c.chosen, nil)
	namesLoser := slices.ContainsFunc(c.rejected, func(o option) bool { return o.within(e.words) })
	if namesWinner && namesLoser && !differs && e.subjects(c.Key) != unlike {
		return true
	}
	return !differs && e.cites(c, func(a, _ evidence) bool {
		if namesWinner && c.Specific() && len(e.rejected) == 0 {
			return true
		}
		if a.anchor.Path == "" && len(e.rejected) == 0 {
			return shared > 0
		}
		return shared > 1 && 4*shared >= 3*min(len(e.words), len(c.words))
	})
}

// Names reports whether some text names all of what the entry chose.
func (e Entry) Names(text string) bool { return e.NamedBy(stems(text)) }

// NamedBy is [Entry.Names] for a text's terms.
func (e Entry) NamedBy(terms []string) bool {
	return len(e.chosen.stems) > 0 && 5*words.Shared(e.chosen.stems, terms) >= 4*len(e.chosen.stems)
}

// Shares counts the meaningful words that the entry has in common with a text.
func (e Entry) Shares(text string) int { return words.Shared(e.words, stems(text)) }

// TextTerms returns the terms under which to index or look up free text.
func TextTerms(text string) []string { return stems(text) }

// NamesAnOption reports whether some text names, in full, a particular thing
// that the entry chose or rejected.
func (e Entry) NamesAnOption(text string) bool {
	said := stems(text)
	return slices.ContainsFunc(append([]option{e.chosen}, e.rejected...), func(o option) bool {
		return (o.named || len(o.stems) > 1) && words.Shared(o.stems, said) == len(o.stems)
	})
}
