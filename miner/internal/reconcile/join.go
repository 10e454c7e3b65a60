package reconcile

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/claim"
)

// decisionSet holds each decision once.
type decisionSet struct {
	decisions []*decision
	index     claim.Index
	// unjoined holds each sure candidate as it was before any were joined.
	unjoined      []datedChoice
	unjoinedIndex claim.Index
}

// datedChoice is a claim, and when it was made.
type datedChoice struct {
	claim.Key
	at moment
}

// join makes one decision of each group of candidates that are the same. The
// most original comes first, and so gives the Primary. One that is only possible
// can add to a sure one, and never takes its place.
func join(sure, possible []adr.Candidate) *decisionSet {
	slices.SortStableFunc(sure, bySourceRank)
	slices.SortStableFunc(possible, bySourceRank)
	s := &decisionSet{index: claim.Index{}, unjoinedIndex: claim.Index{}}
	var all []*decision
	for i, c := range slices.Concat(sure, possible) {
		d := newDecision(c)
		d.possible = i >= len(sure)
		all = append(all, d)
		if !d.possible {
			s.unjoinedIndex.Add(len(s.unjoined), d.entry.Key.Terms())
			s.unjoined = append(s.unjoined, datedChoice{d.entry.Key, d.first})
		}
	}
	for _, d := range all {
		s.add(d)
	}
	return s
}

var sourceRank = map[adr.Tier]int{adr.TierS: 1, adr.TierB: 2, adr.TierD: 3, adr.TierA: 4, adr.TierC: 5}

func bySourceRank(a, b adr.Candidate) int {
	// An unknown date sorts after every known one.
	date := func(c adr.Candidate) adr.Date { return cmp.Or(c.Date, "9999") }
	return cmp.Or(cmp.Compare(sourceRank[a.Primary.Origin.Tier], sourceRank[b.Primary.Origin.Tier]),
		cmp.Compare(date(a), date(b)), cmp.Compare(len(b.Reasons), len(a.Reasons)), cmp.Compare(b.Score, a.Score), byPlace(a, b))
}

func (s *decisionSet) find(d *decision) *decision {
	for _, i := range s.index.Near(d.entry.Terms()) {
		if s.decisions[i].entry.Is(d.entry) {
			return s.decisions[i]
		}
	}
	return nil
}

// undoneBetween reports whether an opposite choice was made between two that are the
// same. They are then two decisions. A document may only be repeating an old
// list, so it must name what it goes back from.
func (s *decisionSet) undoneBetween(a, b *decision) bool {
	if b.first.before(a.first) {
		a, b = b, a
	}
	return slices.ContainsFunc(s.unjoinedIndex.Near(a.entry.Key.Terms()), func(i int) bool {
		between := s.unjoined[i]
		inOrder := a.last.before(between.at) && between.at.before(b.first)
		return inOrder && (b.entry.Overturns(between.Key) || isChange(b.Candidate) && between.Overturns(a.entry.Key))
	})
}

func (s *decisionSet) add(d *decision) {
	var repeats []*decision
	for _, i := range s.index.Near(d.entry.Terms()) {
		switch original := s.decisions[i]; {
		case !original.entry.Is(d.entry):
		case !original.entry.SameItem(d.entry) && s.undoneBetween(original, d):
			repeats = append(repeats, original)
		default:
			original.addRepeat(d.Candidate)
			original.possible = original.possible && d.possible
			return
		}
	}
	for _, other := range repeats {
		other.repeats, other.Recurs, d.Recurs = append(other.repeats, d), true, true
	}
	d.repeats = repeats
	s.index.Add(len(s.decisions), d.entry.Terms())
	s.decisions = append(s.decisions, d)
}

// Limits on what the repeats of a decision add to it.
const maxCorroborating, maxReasons = 3, 4

// addRepeat merges a repeat of the decision into it.
func (d *decision) addRepeat(repeat adr.Candidate) {
	if at := momentOf(repeat); at.before(d.first) {
		d.first = at
	} else if isChange(repeat) && d.last.before(at) {
		d.last = at
	}
	// A pull request and its own commit may fall on either side of midnight.
	isSameSource := repeat.Primary.Anchor().SameSource(d.Primary.Anchor())
	// A later change that names only the winner is work that follows from the decision.
	isLater := !isSameSource && isChange(repeat) && isChange(d.Candidate) && repeat.Date > d.Date
	if isLater && len(repeat.Claim.Rejected) == 0 {
		d.Score = max(d.Score, repeat.Score)
		return
	}
	if !isSameSource && isChange(repeat) && isChange(d.Candidate) && !d.isBorneOutBy(repeat) {
		d.uncited = append(d.uncited, repeat.Primary)
		d.Score = max(d.Score, repeat.Score)
		d.prepare()
		return
	}
	if !isSameSource {
		d.corroborate(repeat.Primary, repeat.Date)
	}
	for _, cited := range repeat.Corroborating {
		d.corroborate(cited, "")
	}
	d.takeReasons(repeat)
	tier := repeat.Primary.Origin.Tier
	if len(d.Claim.Rejected) == 0 && (tier == adr.TierS || tier == adr.TierA) {
		d.Claim.Rejected = repeat.Claim.Rejected
	}
	if len(d.Reasons) == 0 && len(d.Suggestions) == 0 {
		d.Suggestions = repeat.Suggestions
	}
	// What was true later is not what was true then.
	isOfTheTime := isSameSource || repeat.Date <= d.Date
	if len(d.Context) == 0 && isOfTheTime {
		d.Context = repeat.Context
	}
	if len(d.Costs) == 0 && isOfTheTime {
		d.Costs = repeat.Costs
	}
	d.Score = max(d.Score, repeat.Score)
	d.prepare()
}

// prepare makes the decision comparable again, with all its sources.
func (d *decision) prepare() {
	c := d.Candidate
	c.Corroborating = d.sources()[1:]
	d.entry = claim.Candidate(c)
}

// sources returns the Primary, and then all else that makes the same choice.
func (d *decision) sources() []adr.Citation {
	return slices.Concat([]adr.Citation{d.Primary}, d.Corroborating, d.uncited)
}

// takeReasons adds a repeat's reasons. A commit's need confirming, so they only ever fill a gap.
func (d *decision) takeReasons(repeat adr.Candidate) {
	if repeat.Why() == adr.Stated && d.Why() == adr.Unconfirmed {
		d.Reasons = nil
	}
	if repeat.Why() == adr.Stated || len(d.Reasons) == 0 {
		for _, r := range repeat.Reasons {
			d.addReason(r)
		}
	}
}

// The longest times between two changes of one effort: when both say what they
// replace or have one title, and when they only choose the same.
const (
	sameEffort   = 180 * 24 * time.Hour
	sameOccasion = 30 * 24 * time.Hour
)

// isBorneOutBy reports whether another change that makes the same choice is evidence
// for this one. If it is far off, or replaces something else, it had its own occasion
// and its own reasons. If it only says the same words again, it adds nothing.
func (d *decision) isBorneOutBy(other adr.Candidate) bool {
	sameTitle := strings.EqualFold(other.Title, d.Title)
	addsNothing := len(other.Reasons)+len(other.Suggestions)+len(other.Context)+len(other.Costs) == 0 && other.Date >= d.Date
	lost, otherLost := losers(d.Claim), losers(other.Claim)
	switch apart := timeBetween(d.Date, other.Date); {
	case sameTitle && addsNothing:
		return false
	case sameTitle || words.Shared(lost, otherLost) > 0:
		return apart <= sameEffort
	default:
		return apart <= sameOccasion && (len(lost) == 0 || len(otherLost) == 0)
	}
}

func losers(c adr.Claim) []string { return words.Parts(strings.Join(c.Rejected, " ")) }

// timeBetween is zero if either date is unknown.
func timeBetween(a, b adr.Date) time.Duration {
	start, startErr := time.Parse(time.DateOnly, string(a))
	end, endErr := time.Parse(time.DateOnly, string(b))
	if startErr != nil || endErr != nil {
		return 0
	}
	return end.Sub(start).Abs()
}

func (d *decision) addReason(r adr.Reason) {
	known := func(have adr.Reason) bool { return prose.Plain(have.Quote.Text()) == prose.Plain(r.Quote.Text()) }
	if len(d.Reasons) < maxReasons && !slices.ContainsFunc(d.Reasons, known) {
		d.Reasons = append(d.Reasons, r)
	}
}

// corroborate adds a citation, and dates the decision by it if it is earlier.
func (d *decision) corroborate(cited adr.Citation, date adr.Date) {
	if date != "" && (d.Date == "" || date < d.Date) {
		d.Date, d.Approximate = date, true
	}
	known := func(have adr.Citation) bool { return have.Anchor().SameSource(cited.Anchor()) }
	if known(d.Primary) || slices.ContainsFunc(d.Corroborating, known) {
		return
	}
	// The last place is kept for the latest, which says whether the decision still holds.
	d.Corroborating = append(d.Corroborating[:min(len(d.Corroborating), maxCorroborating-1)], cited)
	if len(d.Corroborating) == 1 {
		d.addSignal("found-again", cited.Origin.Name())
	}
}

// latest returns the date of the decision's newest evidence, changelogs apart.
func (d *decision) latest() adr.Date {
	date := d.Date
	for _, cited := range d.sources() {
		if cited.Origin.Place != adr.InFile {
			date = max(date, cited.Origin.Date)
		}
	}
	return date
}

// cites reports whether a commit or a pull request is among the decision's evidence.
func (d *decision) cites(change adr.Anchor) bool {
	is := func(cited adr.Citation) bool {
		return cited.Origin.Place != adr.InFile && cited.Anchor().SameSource(change)
	}
	return is(d.Primary) || slices.ContainsFunc(d.Corroborating, is) || slices.ContainsFunc(d.uncited, is)
}
