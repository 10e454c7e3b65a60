package adr

import (
	"errors"
	"sort"
	"strings"
	"unicode"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

var (
	errPartOfClause = errors.New("the span is not a whole clause")
	errQualified    = errors.New("the span leaves out a negation or a condition")
)

// The patterns read lower-case text in which code and links are masked.
var (
	// endsAtJoint matches words after which a new clause begins.
	endsAtJoint = lazy.Regexp(`(?:[,;:(|—–"“>\]]|\s--?|\*\*|\b(?:because|since|as|given that))[\s*_"'“]*$`)
	// opensWithJoint matches a clause that brings its own joining word.
	opensWithJoint = lazy.Regexp(`^[\s*_]*(?:[,;:.!?)(|—–"”'。<]|--?\s|(?:because|since|as|given that|so|in order to|due to|owing to|to|for|which|chosen|picked)\b)`)
	// clauseBreak matches where a negation or a condition stops reaching forward.
	clauseBreak = lazy.Regexp(`[;|—–]|\s--?\s|:\**\s`)
	// contrast matches ", not X", which denies an option and not the reason.
	contrast  = lazy.Regexp(`(?:^|,)\s*(?:not|never)\s+(?:[^\s,]+\s*){1,8}?(?:,|\s(?:because|since|as)\s*$|$)`)
	qualifier = lazy.Regexp(`(?:\bnot|n['’]t|\bnever|\bif|\bunless|\bwhether|\bmaybe|\bperhaps|\bprobably|\bmight|\bwould)\b|\b(?:partly|only|just)\s+(?:because\s+)?$`)
	denied    = lazy.Regexp(`(?:\bnot|n['’]t)\s+(?:(?:just|only|simply)\s+)?(?:because\s+|since\s+)?$`)
	condition = lazy.Regexp(`^[\s,(]*(?:but\s+)?(?:only\s+)?(?:if|unless|except|when|until|provided|as long as|or not)\b`)
)

// standsAlone checks that a span means by itself what it means in its place.
// Whole sentences always do.
func standsAlone(doc *prose.Document, span prose.Span) error {
	first, last := sentenceAt(doc, span.Start), sentenceAt(doc, span.End-1)
	whole := prose.Span{Start: min(first.Start, span.Start), End: max(last.End, span.End)}
	masked := words.Lower(prose.Mask(whole.Of(doc.Text)))
	start, end := span.Start-whole.Start, span.End-whole.Start
	before, quoted, after := masked[:start], masked[start:end], masked[end:]

	if hasWords(before) {
		startsLine := strings.HasSuffix(strings.TrimRight(doc.Text[whole.Start:span.Start], " \t"), "\n") && !startsLower(span.Of(doc.Text))
		if !startsLine && !endsAtJoint().MatchString(before) && !opensWithJoint().MatchString(quoted) {
			return errPartOfClause
		}
		if qualifies(before) {
			return errQualified
		}
	}
	if hasWords(after) {
		endsLine := strings.ContainsAny(doc.Text[span.End:span.End+leadingSpace(after)], "\r\n") && !startsLower(strings.TrimSpace(doc.Text[span.End:whole.End]))
		if !endsLine && !opensWithJoint().MatchString(after) {
			return errPartOfClause
		}
		if condition().MatchString(after) {
			return errQualified
		}
	}
	return nil
}

// qualifies reports whether the words before a span deny it or make it depend
// on something.
func qualifies(before string) bool {
	if denied().MatchString(before) {
		return true
	}
	before = prose.MaskQuoted(prose.MaskAsides(before))
	if breaks := clauseBreak().FindAllStringIndex(before, -1); breaks != nil {
		before = before[breaks[len(breaks)-1][1]:]
	}
	return qualifier().MatchString(contrast().ReplaceAllString(before, " "))
}

// sentenceAt returns the sentence that holds an offset. Outside running text,
// as in front matter, that is its line.
func sentenceAt(doc *prose.Document, offset int) prose.Span {
	within := prose.Span{Start: offset, End: offset + 1}.WholeLines(doc.Text)
	for blocks := doc.Blocks; len(blocks) > 0; {
		i := sort.Search(len(blocks), func(i int) bool { return blocks[i].Span.End > offset })
		if i == len(blocks) || blocks[i].Span.Start > offset {
			break
		}
		if kind := blocks[i].Kind; kind == prose.Paragraph || kind == prose.Heading || kind == prose.Cell {
			within = blocks[i].Span
		}
		blocks = blocks[i].Children
	}
	for _, sentence := range prose.Sentences(doc.Text, within) {
		if sentence.End > offset {
			return sentence
		}
	}
	return within
}

func hasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func startsLower(text string) bool { return text != "" && 'a' <= text[0] && text[0] <= 'z' }

func leadingSpace(text string) int { return len(text) - len(strings.TrimLeft(text, " ")) }
