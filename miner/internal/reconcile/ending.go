package reconcile

import (
	"cmp"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/tech"
)

// moment is when something was decided.
type moment struct {
	date adr.Date
	// position orders the commits of one history. It is 0 for anything else.
	position int
}

func momentOf(c adr.Candidate) moment { return moment{c.Date, c.Position} }

// before reports whether m is known to be the earlier.
func (m moment) before(other moment) bool {
	if m.position > 0 && other.position > 0 {
		return m.position < other.position
	}
	return m.date != "" && m.date < other.date
}

func isChange(c adr.Candidate) bool {
	return c.Primary.Origin.Place != adr.InFile && c.Primary.Origin.Place != adr.InAnswer
}

// markEndings finds the decisions that no longer hold, and says what ended each.
func (s *decisionSet) markEndings(t traces) {
	for _, d := range s.decisions {
		t.markRevertOrRemoval(d)
	}
	// Successors are all chosen first, since the choice depends on how they ended themselves.
	for _, d := range s.decisions {
		d.successor = s.successorOf(d)
	}
	for _, d := range s.decisions {
		if next := d.successor; next != nil {
			d.end(adr.Ending{How: adr.EndReplaced, Evidence: next.Primary, Date: next.Date, Successor: next.Statement(), SuccessorKey: next.Key()})
		}
		if d.Ended != nil && d.Caution == "" {
			d.Caution = "later " + string(d.Ended.How) + ", in " + d.Ended.Evidence.Origin.Name()
			d.addSignal(string(d.Ended.How), cmp.Or(d.successor.title(), d.Ended.Evidence.Origin.Name()))
		}
	}
}

func (d *decision) title() string {
	if d == nil {
		return ""
	}
	return d.Title
}

func (d *decision) end(e adr.Ending) { d.Ended = &e }

func (d *decision) endedBy(how adr.EndKind) bool { return d.Ended != nil && d.Ended.How == how }

// markRevertOrRemoval ends a decision whose last trace is a revert, or whose package
// or tool has gone. One that is in use today has not ended, whatever came between.
func (t traces) markRevertOrRemoval(d *decision) {
	var revert, removal adr.Trace
	for _, trace := range t.near(d, adr.Reverted, adr.Restored, adr.InUse, adr.Removed) {
		switch date := trace.At.Origin.Date; {
		case trace.Kind == adr.InUse:
			d.inUse = d.inUse || d.cites(trace.Of) && d.entry.Names(trace.Text)
		case trace.Kind == adr.Removed && d.cites(trace.Of) && d.entry.Names(trace.Text):
			removal = trace
		case trace.Kind != adr.Removed && (date == "" || date >= d.latest()) && t.isAbout(trace, d):
			revert = trace
		}
	}
	d.inUse = d.inUse && !d.madeAgainLater()
	switch {
	case d.inUse:
	case revert.Kind == adr.Reverted:
		d.end(adr.Ending{How: adr.EndReverted, Evidence: revert.At, Date: revert.At.Origin.Date})
	case removal.Kind == adr.Removed && d.outlasts(removal.Subject):
		d.Caution = cmp.Or(d.Caution, "later removed, at least in part, in "+removal.At.Origin.Name())
	case removal.Kind == adr.Removed:
		d.end(adr.Ending{How: adr.EndRemoved, Evidence: removal.At, Date: removal.At.Origin.Date, Fact: removal.Reason})
	}
}

// The sidelines are the parts of a repository that only accompany its product.
var (
	fromSidelines  = lazy.Regexp(`(?i) (?:from|in) (?:the |our )?(?:tests?|test suite|docs|documentation|examples?|benchmarks?)$`)
	namesSidelines = lazy.Regexp(`(?i)\b(?:test|doc|mock|assert|example|benchmark)`)
)

// outlasts reports whether a later title only takes something out of the sidelines, and d
// chose it for more than those. The product may use it still.
func (d *decision) outlasts(title string) bool {
	title = choice.ParseTitle(title).Text
	if !fromSidelines().MatchString(title) || choice.Read(title).Dropped == "" {
		return false
	}
	about := d.Title
	for _, name := range tech.In(d.Claim.Chosen) {
		about += " " + name.Family
	}
	return !namesSidelines().MatchString(about)
}

// madeAgainLater reports whether the same choice was undone and then made once more.
func (d *decision) madeAgainLater() bool {
	return slices.ContainsFunc(d.repeats, func(other *decision) bool { return d.last.before(other.first) })
}

// successorOf returns the first later decision that replaced d, or nil.
func (s *decisionSet) successorOf(d *decision) *decision {
	if d.endedBy(adr.EndReverted) {
		return nil
	}
	var best *decision
	for _, i := range s.index.Near(d.entry.Key.Terms()) {
		later := s.decisions[i]
		if !later.replaces(d) || d.outlasts(later.Title) {
			continue
		}
		if later.removes(d) {
			return later
		}
		if best == nil || later.first.before(best.first) {
			best = later
		}
	}
	return best
}

// removes reports whether d was made in the commit that removed what an earlier decision chose.
func (d *decision) removes(earlier *decision) bool {
	return earlier.endedBy(adr.EndRemoved) && d.cites(earlier.Ended.Evidence.Anchor())
}

// replaces reports whether d came after another decision, and took its place.
func (d *decision) replaces(earlier *decision) bool {
	switch {
	case !earlier.last.before(d.last), d.endedBy(adr.EndReverted):
		return false
	case d.removes(earlier):
		return d.entry.Opposes(earlier.entry.Key) || d.entry.RejectsByName(earlier.entry.Key)
	case slices.ContainsFunc(earlier.repeats, d.isUndoneBy):
		return true
	case d.possible && !earlier.possible, d.entry.OnlyResembles(earlier.entry.Key):
		return false
	case earlier.inUse:
		// If what the earlier one chose is still in use, only a lasting later choice that
		// rejects it by name replaces it.
		return !d.endedBy(adr.EndRemoved) && d.entry.Overturns(earlier.entry.Key)
	}
	if d.entry.Overturns(earlier.entry.Key) {
		return true
	}
	// A rival that does not name what it replaces may have come for another purpose.
	samePurpose := earlier.endedBy(adr.EndRemoved) || d.entry.SaysOnlyChoice() || d.entry.HasSameSubject(earlier.entry.Key)
	return !d.possible && samePurpose && d.entry.Opposes(earlier.entry.Key)
}

func (d *decision) isUndoneBy(later *decision) bool {
	return !d.possible && d.last.before(later.first) && later.entry.Overturns(d.entry.Key)
}

// successors lists the decisions that followed d on its subject, up to the last.
func (d *decision) successors() []*decision {
	var chain []*decision
	for next := d.successor; next != nil && next != d && !slices.Contains(chain, next); next = next.successor {
		chain = append(chain, next)
	}
	return chain
}

// PredecessorsBeneath reorders a ranked list, so that each replaced decision
// directly follows the one that replaced it.
func PredecessorsBeneath(ranked []adr.Candidate) []adr.Candidate {
	predecessors := map[string][]int{}
	listed := map[string]bool{}
	for i, c := range ranked {
		listed[c.Key()] = true
		if c.Ended != nil {
			predecessors[c.Ended.SuccessorKey] = append(predecessors[c.Ended.SuccessorKey], i)
		}
	}
	ordered, placed := ranked[:0:0], make([]bool, len(ranked))
	var place func(i int)
	place = func(i int) {
		if placed[i] {
			return
		}
		ordered, placed[i] = append(ordered, ranked[i]), true
		for _, predecessor := range predecessors[ranked[i].Key()] {
			place(predecessor)
		}
	}
	for i, c := range ranked {
		if c.Ended == nil || !listed[c.Ended.SuccessorKey] {
			place(i)
		}
	}
	for i := range ranked { // sources whose dates disagree can make a circle
		place(i)
	}
	return ordered
}
