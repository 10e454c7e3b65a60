package lookup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"

	"adrbot/internal/text/words"
	"adrbot/miner"
)

// term is a word of a question, or a pair of characters in a script without spaces.
type term struct {
	// typed is the word as it was typed. Word is folded, and stem is its key.
	typed, word, stem string
	// technology is the one spelling of what it names, if it is a known name.
	technology string
	// synonyms are the stems of other words for the same thing.
	synonyms []string
	unspaced bool
}

// asking holds the words that only make a question of a subject.
var asking = words.NewSet(`use used uses using choose chose chosen choice pick picked decide decided decision decisions reason reasons rationale
	go goes going went gone get got make made come came want wanted ever again anymore exactly actually really behind end ended bother happened
	away longer well okay ok supposed meant bothered need needs needed put keep keeps kept always currently today myself ourselves someone anyone remind tell explain know please adr adrs record records let lets like thing things way one
	don doesn didn isn aren wasn weren won wouldn shouldn couldn haven hasn ve ll re cannot
	warum wieso weshalb wir der die das den dem ein eine einen und oder nicht statt ist sind haben wird werden für mit von zu im auf nutzen verwenden
	por qué que porque el la los las un una de del en con para se es usamos usa pourquoi nous le les des du et est pas avec pour`)

// readQuery cuts a question into terms, each once. Words that only ask are left
// out, unless there are no others.
func readQuery(query string) []term {
	var terms, fillers []term
	for _, run := range strings.FieldsFunc(spaceScripts(query), func(r rune) bool { return !inWord(r) }) {
		word := fold(run)
		first, _ := utf8.DecodeRuneInString(run)
		t := term{typed: run, word: word, stem: stem(word), technology: miner.Technology(word), synonyms: synonymsOf(word)}
		isPartOfName := run == "Go" || strings.Contains(query, run+"-") || strings.Contains(query, "-"+run)
		switch lower := strings.ToLower(run); {
		case unicode.Is(unicode.Hiragana, first): // these are mostly endings and particles
			fillers = append(fillers, pairs(run)...)
		case isUnspaced(first):
			terms = append(terms, pairs(run)...)
		case len(word) == 1 || words.Function[lower] || english.IsStopWord(lower):
		case asking[lower] && !isPartOfName:
			fillers = append(fillers, t)
		default:
			terms = append(terms, t)
		}
	}
	if len(terms) == 0 {
		terms = fillers
	}
	var distinct []term
	for _, t := range terms {
		if len(distinct) < maxTerms && !slices.ContainsFunc(distinct, func(d term) bool { return d.stem == t.stem }) {
			distinct = append(distinct, t)
		}
	}
	return distinct
}

// maxTerms bounds the work on one question.
const maxTerms = 32

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

var unspacedScripts = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai}

// scriptOf tells the scripts without spaces apart. It is -1 for all others.
func scriptOf(r rune) int {
	if r == 'ー' { // it lengthens a vowel of katakana
		r = 'ア'
	}
	return slices.IndexFunc(unspacedScripts, func(script *unicode.RangeTable) bool { return unicode.Is(script, r) })
}

func isUnspaced(r rune) bool { return r >= 0xe00 && scriptOf(r) >= 0 }

// spaceScripts puts a space wherever the script changes, since a word most likely ends there.
func spaceScripts(text string) string {
	var spaced strings.Builder
	last := -1
	for _, r := range text {
		if script := scriptOf(r); script != last {
			spaced.WriteByte(' ')
			last = script
		}
		spaced.WriteRune(r)
	}
	return spaced.String()
}

func pairs(run string) []term {
	letters := []rune(run)
	var terms []term
	for i := range max(len(letters)-1, 1) {
		pair := string(letters[i:min(i+2, len(letters))])
		terms = append(terms, term{typed: run, word: pair, stem: pair, unspaced: true})
	}
	return terms
}
