package consult

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner"
)

// The only words of a model that anyone sees are a title and the options' names.
// These limits leave no room in them for an argument.
const (
	maxTitleWords, maxNameWords, maxGuessWords = 16, 8, 5
	maxNameBytes                               = 110
)

var (
	// joining are the words that a model may add to the source's.
	joining = words.NewSet(`use adopt replace switch move migrate remove drop keep keeping add make store split merge require run do
		a an the and or of to in into on for from with without by via over instead rather than not no never only all its own as`)
	// arguing are words that give or judge a reason, whoever first wrote them.
	arguing = words.NewSet(`because since so therefore hence thus due thanks owing given reason reasons why is are was were be
		better best worse worst faster slower simpler easier cheaper safer smaller lighter cleaner more less too`)
	// plainName matches one line with no markup but code spans.
	plainName = lazy.Regexp("^(?:[\\pL\\pM\\pN .,'’\"/+#@:_()-]|`[^`<>|\\\\\\pC]+`)+$")
)

// vocabulary holds the stems of a source's words.
type vocabulary map[string]bool

func newVocabulary(text string) vocabulary {
	v := vocabulary{}
	for _, word := range wordsOf(text) {
		v[english.Stem(word, true)] = true
	}
	return v
}

// name returns a model's phrase if it is made of the source's words and states no
// reason, and otherwise "".
func (v vocabulary) name(phrase string, mostWords int) string {
	phrase = harmless(phrase, mostWords)
	all := wordsOf(phrase)
	invented := func(word string) bool { return !joining[word] && !v[english.Stem(word, true)] }
	saysSomething := func(word string) bool { return !joining[word] }
	if slices.ContainsFunc(all, invented) || !slices.ContainsFunc(all, saysSomething) {
		return ""
	}
	return phrase
}

// harmless returns a phrase if it is short, plain and states no reason, and otherwise "".
func harmless(phrase string, mostWords int) string {
	phrase = strings.TrimRight(prose.Flatten(phrase), ". ")
	if len(phrase) > maxNameBytes || len(strings.Fields(phrase)) > mostWords || !plainName().MatchString(phrase) || strings.Contains(phrase, "://") {
		return ""
	}
	if slices.ContainsFunc(wordsOf(phrase), func(word string) bool { return arguing[word] }) || miner.StatesReason(phrase) {
		return ""
	}
	return phrase
}

// bareWords matches what can be neither a link, a mention nor a command.
var bareWords = lazy.Regexp(`^[\pL\pN][\pL\pN -]*$`)

// guess returns a loser that the model only inferred, if it is fit to be asked about.
func guess(phrase string) string {
	phrase = harmless(phrase, maxGuessWords)
	if bareWords().MatchString(phrase) {
		return phrase
	}
	return ""
}

func sameName(a, b string) bool { return slices.Equal(wordsOf(a), wordsOf(b)) }
