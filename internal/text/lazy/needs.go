package lazy

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxSpellings bounds the ways of spelling one stretch of a pattern that are listed.
const maxSpellings = 300

// shape is what is known of the matches of a part of a pattern. A list that holds
// the empty string says nothing.
type shape struct {
	starts   []string // every match starts with one of these
	contains []string // and contains one of these
	isExact  bool     // starts lists the matches in full
}

var anything = shape{starts: []string{""}, contains: []string{""}}

func exactly(matches ...string) shape { return shape{matches, matches, true} }

// needs returns strings of which every match contains one, or nil.
func needs(pattern string) []string {
	if strings.HasPrefix(pattern, "(?i)") { // it has no fixed words
		return nil
	}
	re, err := syntax.Parse(pattern, syntax.Perl)
	// A pattern that is tied to the start of the text fails quickly by itself.
	if err != nil || re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText {
		return nil
	}
	all := shapeOf(re).contains
	if shortest(all) == 0 {
		return nil
	}
	var fewest []string
	for _, need := range slices.SortedStableFunc(slices.Values(all), func(a, b string) int { return len(a) - len(b) }) {
		if !slices.ContainsFunc(fewest, func(part string) bool { return strings.Contains(need, part) }) {
			fewest = append(fewest, need)
		}
	}
	return fewest
}

func shapeOf(re *syntax.Regexp) shape {
	switch re.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText, syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return exactly("")
	case syntax.OpLiteral:
		// The replacement character also matches a broken byte.
		if re.Flags&syntax.FoldCase == 0 && !slices.Contains(re.Rune, utf8.RuneError) {
			return exactly(string(re.Rune))
		}
	case syntax.OpCharClass:
		return class(re.Rune)
	case syntax.OpCapture:
		return shapeOf(re.Sub[0])
	case syntax.OpQuest:
		return either(shapeOf(re.Sub[0]), exactly(""))
	case syntax.OpPlus, syntax.OpRepeat:
		if once := shapeOf(re.Sub[0]); re.Op == syntax.OpPlus || re.Min > 0 {
			return shape{starts: once.starts, contains: once.contains}
		}
	case syntax.OpAlternate:
		all := shapeOf(re.Sub[0])
		for _, sub := range re.Sub[1:] {
			all = either(all, shapeOf(sub))
		}
		return all
	case syntax.OpConcat:
		all := exactly("")
		for _, sub := range slices.Backward(re.Sub) {
			all = followedBy(shapeOf(sub), all)
		}
		return all
	default:
	}
	return anything
}

// class spells out a class of a few characters. Its bounds come in pairs.
func class(bounds []rune) shape {
	const few = 6
	var characters []string
	for pair := range slices.Chunk(bounds, 2) {
		for r := pair[0]; r <= pair[1]; r++ {
			if len(characters) == few || r == utf8.RuneError {
				return anything
			}
			characters = append(characters, string(r))
		}
	}
	if len(characters) == 0 {
		return anything
	}
	return exactly(characters...)
}

func either(a, b shape) shape {
	return shape{slices.Concat(a.starts, b.starts), slices.Concat(a.contains, b.contains), a.isExact && b.isExact}
}

func followedBy(a, b shape) shape {
	both := shape{starts: a.starts}
	if a.isExact && len(a.starts)*len(b.starts) <= maxSpellings {
		both.starts, both.isExact = nil, b.isExact
		for _, head := range a.starts {
			for _, tail := range b.starts {
				both.starts = append(both.starts, head+tail)
			}
		}
	}
	both.contains = rarer(rarer(a.contains, b.contains), both.starts)
	return both
}

// rarer returns the list that fewer texts will satisfy. Beyond a word's length,
// that is taken to be the shorter list.
func rarer(a, b []string) []string {
	const word = 5
	x, y := min(shortest(a), word), min(shortest(b), word)
	if x > y || x == y && len(a) <= len(b) {
		return a
	}
	return b
}

func shortest(list []string) int {
	return len(slices.MinFunc(list, func(a, b string) int { return len(a) - len(b) }))
}
