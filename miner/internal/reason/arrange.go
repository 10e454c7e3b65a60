package reason

import "slices"

// step is all that is known of one sentence when a text is arranged.
type step struct {
	harms harms
	seam  seam
	// asCost says how likely it is to be a consequence, up to [learn.One].
	asCost int
}

// ending is all that the next sentence's harm depends on, of the sentences so far.
type ending struct {
	own, lastQuoted section
	hasDecision     bool
}

// arrangement is one way to place the sentences so far. It is a list, last sentence first.
type arrangement struct {
	ending
	harm   int
	before *arrangement
}

// leastHarmful returns each sentence's section in the arrangement that does least
// harm, by Viterbi's algorithm: of those that end alike, only the best can win.
func leastHarmful(steps []step) []section {
	best := []*arrangement{{ending: ending{own: leftOut, lastQuoted: leftOut}}}
	for _, s := range steps {
		var next []*arrangement
		for _, before := range best {
			for own := range sectionCount {
				next = keepBetter(next, before.then(s, own))
			}
		}
		best = next
	}
	sections := make([]section, len(steps))
	a := slices.MinFunc(best, func(a, b *arrangement) int { return a.harm - b.harm })
	for i := range slices.Backward(sections) {
		sections[i], a = a.own, a.before
	}
	return sections
}

func (a *arrangement) then(s step, own section) arrangement {
	next := arrangement{ending{own, own, a.hasDecision || own == inDecision}, a.harm + s.harms[own] + s.seam.harm(a.ending, own), a}
	if own == leftOut {
		next.lastQuoted = a.lastQuoted
	}
	return next
}

// keepBetter adds an arrangement to a list, unless one that ends alike does no more harm.
func keepBetter(list []*arrangement, a arrangement) []*arrangement {
	i := slices.IndexFunc(list, func(b *arrangement) bool { return b.ending == a.ending })
	if i < 0 {
		kept := a
		return append(list, &kept)
	}
	if a.harm < list[i].harm {
		*list[i] = a
	}
	return list
}
