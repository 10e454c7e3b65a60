package learn

import (
	"math"
	"slices"
)

// Key names a feature: a word or a pair of words from a place, or a fact.
type Key struct{ Place, First, Second string }

// factPlace is the place of every fact.
const factPlace = "fact"

// IsFact reports whether the feature is a fact, and not a word.
func (k Key) IsFact() bool { return k.Place == factPlace }

// Keys calls yield for each feature, with repeats.
func (f Features) Keys(yield func(Key)) {
	for _, text := range f.Texts {
		text.keys(yield)
	}
	for _, fact := range f.Facts {
		yield(Key{Place: factPlace, First: fact.Name})
	}
}

func (t Text) keys(yield func(Key)) {
	previous := start
	for _, term := range t.Terms {
		yield(Key{Place: t.Place, First: term})
		if t.Pairs {
			yield(Key{t.Place, previous, term})
		}
		previous = term
	}
}

// Model holds a weight for each feature that it knows.
type Model struct {
	Keys    []Key
	Weights []int
	Bias    int
	// Thresholds are scores that training chose, by name.
	Thresholds map[string]int

	index map[Key]int32
}

// NewModel returns a model of some features, all of whose weights are zero.
func NewModel(keys []Key) *Model {
	m := &Model{Keys: keys, Weights: make([]int, len(keys)), Thresholds: map[string]int{}, index: make(map[Key]int32, len(keys))}
	for i, key := range keys {
		m.index[key] = int32(i)
	}
	return m
}

// Entry is the value of one feature that a model knows.
type Entry struct{ Feature, Value int32 }

// shortText is added to the number of a text's features before they are scaled,
// so that each word of a very short text does not count for too much.
const shortText = 5

// Vector returns the features that the model knows. A word counts once, and for
// less in a long text.
func (m *Model) Vector(f Features) []Entry {
	entries := make([]Entry, 0, 256)
	known := make([]int32, 0, 256)
	for _, text := range f.Texts {
		known = known[:0]
		text.keys(func(key Key) {
			if i, ok := m.index[key]; ok {
				known = append(known, i)
			}
		})
		slices.Sort(known)
		known = slices.Compact(known)
		value := int32(One / math.Sqrt(float64(len(known)+shortText)))
		for _, i := range known {
			entries = append(entries, Entry{i, value})
		}
	}
	for _, fact := range f.Facts {
		if i, ok := m.index[Key{Place: factPlace, First: fact.Name}]; ok {
			entries = append(entries, Entry{i, int32(fact.Value)})
		}
	}
	return entries
}

// Score says how likely the thing is to be what the model looks for, from 0 to [One].
func (m *Model) Score(f Features) int { return m.scoreOf(m.Vector(f)) }

func (m *Model) scoreOf(vector []Entry) int {
	sum := int64(m.Bias) * One
	for _, e := range vector {
		sum += int64(m.Weights[e.Feature]) * int64(e.Value)
	}
	return int(math.Round(One * Logistic(float64(sum)/(One*One))))
}

// Logistic turns log-odds into a probability. It squares its way to the
// exponential, since math.Exp differs in its last bit between platforms.
func Logistic(odds float64) float64 {
	const squarings, limit = 24, 30
	exp := 1 + float64(-max(-limit, min(odds, limit))/(1<<squarings))
	for range squarings {
		exp = float64(exp * exp)
	}
	return 1 / (1 + exp)
}

// Knows reports whether the model has a weight for a word from a place.
func (m *Model) Knows(place, term string) bool {
	_, known := m.index[Key{Place: place, First: term}]
	return known
}
