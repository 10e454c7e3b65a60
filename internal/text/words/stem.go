package words

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/kljensen/snowball/english"
)

// The stemmer is slow and words repeat, so the stems of the first words met are kept.
const maxKept, maxKeptLength = 20_000, 24

var (
	keptStems sync.Map
	keptCount atomic.Int32
)

func stem(word string) string {
	if strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }) {
		return word
	}
	kept, _ := keptStems.Load(word)
	if stemmed, ok := kept.(string); ok {
		return stemmed
	}
	word = strings.Clone(word) // so that no cache entry holds on to a whole text
	stemmed := english.Stem(word, true)
	if len(word) <= maxKeptLength && keptCount.Load() < maxKept {
		keptCount.Add(1)
		keptStems.Store(word, stemmed)
	}
	return stemmed
}
