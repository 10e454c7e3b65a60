package direct

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/reason"
)

var (
	// because marks a reason beyond doubt. The other languages need their word kept.
	because = lazy.Regexp(`(?:^|[ ,(—])(?:(?:because|b/c|bc|coz|cuz)\b[:,.…]* *|((?:weil|porque|parce que|perché|omdat|потому что) ))`)
	denial  = lazy.Regexp(`(?:\bnot|n't|n’t|\bnicht|\bno|\bnão|\bpas|\bnon|\bniet|не)(?: just| only)?,?$`)
	// reasonJoin is what stands between a decision and its reason.
	reasonJoin = lazy.Regexp(`(?i)(?:^|[\s,;:(—–-]+)(?:(?:because|since|as|given that|b/c|bc|coz|cuz)[\s:,.…]*)?$`)
)

// cutReason takes the marked reasons out of the text of a decision. A sentence
// that cannot be cut cleanly stays, and its reason is repeated.
func cutReason(text string) (decision, why string) {
	var reasons []string
	kept := 0
	for i, s := range splitSentences(text) {
		clause, marked := reasonClause(text, s)
		if !marked {
			continue
		}
		if i > 0 { // a later sentence needs its own subject
			decision, kept, reasons = decision+strings.TrimRight(text[kept:s.Start], " "), s.End, append(reasons, s.Of(text))
			continue
		}
		head, tail := text[s.Start:clause.Start], text[clause.End:s.End]
		if at := reasonJoin().FindStringIndex(head); at != nil && at[0] > 0 && len(words.Tokens(tail)) == 0 {
			stop := strings.Trim(tail, " ),;:")
			decision, kept = text[:s.Start+at[0]]+stop, s.End
			reasons = append(reasons, clause.Of(text)+stop)
		} else {
			reasons = append(reasons, clause.Of(text))
		}
	}
	return strings.TrimSpace(decision + text[kept:]), strings.Join(reasons, " ")
}

// reasonClause is reason.Clause, except that what a person gives adrbot as their
// reason is one, however short.
func reasonClause(text string, sentence prose.Span) (prose.Span, bool) {
	if clause, ok := reason.Clause(text, sentence); ok {
		return clause, true
	}
	outline := words.Outline(sentence.Of(text))
	at := because().FindStringSubmatchIndex(outline)
	if at == nil || denial().MatchString(outline[:at[0]]) || isBlank(outline[at[1]:]) {
		return prose.Span{}, false
	}
	start := at[1]
	if at[2] >= 0 {
		start = at[2]
	} else if strings.HasPrefix(outline[start:], "of ") {
		start = at[0]
	}
	return reason.Tidy(text, prose.Span{Start: sentence.Start + start, End: sentence.End}), true
}
