package reason

import (
	"math/rand/v2"
	"testing"
)

func harmOf(steps []step, sections []section) int {
	a := arrangement{ending: ending{own: leftOut, lastQuoted: leftOut}}
	for i, s := range steps {
		a = a.then(s, sections[i])
	}
	return a.harm
}

func randomStep(random *rand.Rand, isFirst bool) step {
	var s step
	for i := range s.harms {
		s.harms[i] = random.IntN(1200)
	}
	joint := random.IntN(5)
	s.seam = seam{leans: random.IntN(1000), inParagraph: joint == 0, afterLeadIn: joint == 1, inList: joint == 2, inBoundList: random.IntN(2) == 0}
	if isFirst {
		s.seam = seam{opensText: true, leans: s.seam.leans}
	}
	return s
}

func TestNoArrangementDoesLessHarmThanTheOneChosen(t *testing.T) {
	const sentences = 5
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		steps := make([]step, sentences)
		for i := range steps {
			steps[i] = randomStep(random, i == 0)
		}
		least := harmOf(steps, leastHarmful(steps))
		for code := range 1 << (2 * sentences) {
			other := make([]section, sentences)
			for i := range other {
				other[i] = section(code>>(2*i)) % sectionCount
			}
			if harm := harmOf(steps, other); harm < least {
				t.Fatalf("%v does %d harm, and the chosen arrangement %d, of %+v", other, harm, least, steps)
			}
		}
	}
}
