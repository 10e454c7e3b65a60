// Package reason finds the words that say why, and sorts the rest of a text into
// what was true, what was decided and what it costs. It returns spans, so what
// it finds is always the source's own bytes.
package reason

import (
	"strings"
	"unicode/utf8"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

var (
	// cause opens a clause that stands as a reason without it.
	cause = lazy.Regexp(`(?:^|[ (,])(because|since|as|given that) `)
	// aim opens a clause that needs it to be understood.
	aim = lazy.Regexp(`(?:^|[ (,])(so that |so (?:\S+ ){2}|in order to |due to |owing to |` +
		`(?:chosen |picked )?to (?:avoid|prevent|reduce|improve|allow|enable|ensure|keep|make|speed|simplify|save|preserve|let|stop|eliminate|unblock|cut|minimi[sz]e|maximi[sz]e|guarantee|protect|enforce|stay|isolate|get rid|take advantage|benefit|gain|shrink|lower)\b|` +
		`for (?:a |an |much )?(?:bug ?fixes|better|faster|more|less|improved|easier|simpler|smaller|lower|greater|consistency|simplicity|performance|speed|safety|security|clarity|portability|(?:\S+ )?compatibility)\b|` +
		`which (?:lets|allows|avoids|enables|gives|saves|makes it|reduces|removes the need|eliminates|prevents|keeps)\b)|, ((?:avoiding|eliminating|reducing|allowing|enabling|letting|saving|cutting) )`)
	// comparing matches the words before an "as" that compares or names a role.
	comparing = lazy.Regexp(`\b(?:as \S+|such|same(?: \S+){0,2}|just|well|so|known|treat\w*(?: \S+){0,4}|mark\w*(?: \S+){0,3}) $`)
	// "As our" names a role, unless a whole choice comes before it and a clause after.
	afterLoser = lazy.Regexp(` (?:instead of|rather than|over|not) `)
	ourCase    = lazy.Regexp(`^our (?:\S+ ){1,2}(?:is|are|has|have|needs?)\b`)
	subject    = words.NewSet("it it's its we we're we've they they're i i'm there there's this that's these you nobody none")
	timeSince  = lazy.Regexp(`^(?:then|v?\d|#|version|release|last|yesterday|the (?:last|start|beginning|first|move|upgrade|switch|migration|release)|day one|` +
		`(?:jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)\w* \d|` +
		`.{0,30}\bwas (?:added|introduced|released|merged|created|written)\b|we (?:started|began|upgraded|moved|switched|added))`)
	sinceThen = lazy.Regexp(`(?:\b(?:ever|has|have|had|long)|'ve|’ve) $`)
	degree    = lazy.Regexp(`^so (?:far|much|many|on|long|often|few|little|called|as)\b`)
	// outcome matches a "so" that leads from the reason to the choice.
	outcome = lazy.Regexp(`^so (?:now |instead,? )?(?:(?:we|i)(?:'ve|'re|'m|'ll| have| are| will)? (?:\w+ly |now |just |instead )?` +
		`(?:use|chose|choose|decid|opt|switch|mov|replac|went|pick|drop|remov|migrat|going|kept|keep)|` +
		`this (?:pr|change|commit|patch)|let's|use|switch|replace|remove|drop|move)`)
	denied     = lazy.Regexp(`(?:\bnot|n't|n’t) $`)
	doubted    = lazy.Regexp(`(?:\bnot|n't|n’t|\bnever|\bif|\bunless|\bwhether|\bmaybe|\bperhaps|\bprobably|\bmight|\bwould)\b|\b(?:partly|only|just) $`)
	authority  = lazy.Regexp(`^(?:as |per |at the request|according to|by request|requested by|(?:see|from) (?:the )?discussion)|\b(?:asked (?:for|me|us)|said so|told (?:me|us)|requested(?: it| this|$|\.)|wants? it|wanted it|prefers? it|says so|signed off)`)
	clauseStop = lazy.Regexp(`; |—| – |:\** `)
)

// Clause finds the clause of a sentence that is marked as its reason by a word
// such as "because" or "so that". Where cutting the clause out could lose a
// negation or a condition, the whole sentence is returned.
func Clause(text string, sentence prose.Span) (prose.Span, bool) {
	masked, offsets := squeeze(words.Lower(prose.MaskQuoted(prose.Mask(sentence.Of(text)))))
	marker, start, ok := findMarker(masked)
	if !ok || denied().MatchString(masked[:marker]) && !strings.Contains(masked[marker:], " but ") {
		return prose.Span{}, false
	}
	if outcome().MatchString(masked[marker:]) {
		return Tidy(text, sentence), !CitesAuthority(sentence.Of(text))
	}
	end, closed := clauseEnd(masked, marker)
	clause := Tidy(text, prose.Span{Start: sentence.Start + offsets[start], End: sentence.Start + offsets[max(end, start)]})
	if oneWord(clause.Of(text)) || CitesAuthority(clause.Of(text)) {
		return prose.Span{}, false
	}
	fronted := strings.Trim(masked[:marker], "*_( ") == "" || strings.HasSuffix(masked[:marker], "however, ") || strings.HasSuffix(masked[:marker], "but ")
	if fronted && !closed || doubted().MatchString(lastClause(prose.MaskAsides(masked[:marker]))) || !balanced(clause.Of(text)) {
		return Tidy(text, sentence), true
	}
	return clause, true
}

// squeeze leaves one space of each run, so that a wrapped line reads as any
// other. It returns the old offset of each byte, and of the end.
func squeeze(masked string) (string, []int) {
	kept, offsets := make([]byte, 0, len(masked)), make([]int, 0, len(masked)+1)
	for i := range len(masked) {
		if masked[i] != ' ' || i == 0 || masked[i-1] != ' ' {
			kept, offsets = append(kept, masked[i]), append(offsets, i)
		}
	}
	return string(kept), append(offsets, len(masked))
}

// oneWord allows for the scripts that put no spaces between words.
func oneWord(quote string) bool {
	return words.Count(quote) < 2 && len(quote) < 2*utf8.RuneCountInString(quote)+1
}

// flat is the form in which cues are looked for.
func flat(quote string) string { return words.Lower(prose.Mask(words.Clean(quote))) }

// lastClause returns the clause that a marker depends on, without a closing
// ", not X", whose "not" denies an option and not the reason.
func lastClause(before string) string {
	if stops := clauseStop().FindAllStringIndex(before, -1); stops != nil {
		before = before[stops[len(stops)-1][1]:]
	}
	if first := words.First(before); (first == "not" || first == "never") && strings.HasSuffix(before, ", ") {
		return ""
	}
	if head, option, ok := strings.Cut(before, ", not "); ok && len(words.Stems(option)) > 0 {
		return head
	}
	return before
}

// findMarker returns where the first marker stands, and where its quote starts.
func findMarker(masked string) (marker, start int, ok bool) {
	for _, at := range cause().FindAllStringSubmatchIndex(masked, -1) {
		word, rest := masked[at[2]:at[3]], masked[at[1]:]
		if !causal(word, masked[:at[2]], rest) {
			continue
		}
		if strings.HasPrefix(rest, "of ") {
			return at[2], at[2], true
		}
		return at[2], at[1], true
	}
	for _, at := range aim().FindAllStringSubmatchIndex(masked, -1) {
		if at[2] < 0 {
			return at[4], at[4], true
		}
		if degree().MatchString(masked[at[2]:]) || at[2] == 0 && strings.HasPrefix(masked, "so ") && !strings.HasPrefix(masked, "so that") {
			continue
		}
		if !strings.HasPrefix(masked[at[2]:], "to ") || !words.TakesInfinitive(masked[:at[2]]) {
			return at[2], at[2], true
		}
	}
	return 0, 0, false
}

// causal tells "as" and "since" that give a reason from those of time and role:
// only the former are followed by a clause.
func causal(word, before, rest string) bool {
	list := words.Split(rest)
	if len(list) < 2 {
		return word == "because"
	}
	switch word {
	case "since":
		return sinceIsCausal(before, rest, list)
	case "as":
		return asIsCausal(before, rest, list)
	}
	return true
}

// sinceIsCausal looks at the text around a "since". The list is the words of the rest.
func sinceIsCausal(before, rest string, list []string) bool {
	if timeSince().MatchString(rest) || sinceThen().MatchString(before) {
		return false
	}
	endsInPastTense := len(list) > 2 && strings.HasSuffix(list[len(list)-1], "ed")
	return endsInPastTense || opensClause(rest, 8)
}

// asIsCausal looks at the text around an "as". The list is the words of the rest.
func asIsCausal(before, rest string, list []string) bool {
	if afterLoser().MatchString(before) && ourCase().MatchString(rest) && !strings.Contains(before, "using ") {
		return true
	}
	next := list[0]
	opensNoSubject := words.Function[next] && !subject[next] && next != "the"
	if opensNoSubject || opensRole[next] || comparing().MatchString(before) {
		return false
	}
	// "As it is read" tells when; a short clause must argue to be a reason.
	clause, _, _ := strings.Cut(strings.ReplaceAll(rest, ")", ","), ",")
	if len(words.Split(clause)) < 5 && !fault().MatchString(clause) && !merit().MatchString(clause) {
		return false
	}
	if subject[next] && opensClause(rest, 4) {
		return true
	}
	return strings.HasSuffix(before, ", ") && opensClause(rest, 5) && !words.Past(next)
}

// opensRole holds the words after "as" that add something or name a role.
var opensRole = words.NewSet("well part its")

// opensClause reports whether a verb stands within the first few words, before any comma.
func opensClause(rest string, within int) bool {
	rest, _, _ = strings.Cut(rest, ",")
	list := words.Split(rest)
	for i, word := range list[:min(len(list), within)] {
		if words.Auxiliary[word] || i > 0 && subject[list[0]] {
			return true
		}
		isInner := i > 0 && i < len(list)-1
		if isInner && words.Verb(word) != "" && !strings.HasSuffix(word, "ing") {
			return true
		}
	}
	return false
}

// clauseEnd returns where the clause at a marker ends, and whether a bracket
// that it stands in closes it.
func clauseEnd(masked string, marker int) (int, bool) {
	rest := prose.MaskAsides(masked[marker:])
	depth := 0
	for i := range len(rest) {
		switch rest[i] {
		case '(':
			depth++
		case ')':
			depth--
			if depth < 0 {
				return marker + i, true
			}
		}
	}
	return len(masked), false
}

// Tidy takes the white space and the closing mark off a span.
func Tidy(text string, span prose.Span) prose.Span {
	span = span.Trim(text)
	if quote := span.Of(text); !strings.HasSuffix(quote, "etc.") {
		span.End = span.Start + len(strings.TrimRight(quote, ".,;: \t\r\n"))
	}
	return span
}

// balanced reports whether a span leaves no emphasis, code or link open.
func balanced(quote string) bool {
	masked := prose.Mask(quote)
	return strings.Count(masked, "**")%2 == 0 && strings.Count(masked, "`")%2 == 0 && strings.Count(masked, "[") == strings.Count(masked, "]")
}

// CitesAuthority reports whether words only say who wanted something, or point elsewhere.
func CitesAuthority(quote string) bool {
	masked := flat(quote)
	isAppeal := authority().MatchString(masked) && !causalAs().MatchString(masked)
	return isAppeal && !givesReason(quote) || pointer().MatchString(masked)
}

// causalAs opens "As it is much faster", which goes on from a title, and not "As it was requested".
var causalAs = lazy.Regexp(`^as (?:it|they)(?:'s|'re| is| are| has| have) (?:\w+ ){2}`)

var pointer = lazy.Regexp(`^(?:\(?(?:because of|due to|see|refs?|refer to|details in|context|more in) ?:? )*(?:x{12,}|\S*#\d+|[a-z]+-\d+)\W*$`)

// givesReason reports whether words that start like an appeal to authority go on to
// give a reason after all.
func givesReason(quote string) bool {
	return strings.Contains(words.Lower(prose.Flatten(quote)), " because ")
}
