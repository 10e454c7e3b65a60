package audit

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
)

// Match is a record that a search found.
type Match struct {
	Record adr.Record
	// Reasons are the record's own passages that say why, as inline Markdown
	// that is not yet made safe. There may be none.
	Reasons []string
}

// Find ranks the records that speak of a query, the best first. A record must
// have at least half of the query's words. A query that is a record's number
// finds that record.
func Find(records []adr.Record, query string) []Match {
	terms := slices.Compact(slices.Sorted(slices.Values(keys(query, map[string]string{}))))
	weights, holders := weigh(records, terms)
	number, err := strconv.Atoi(strings.TrimSpace(query))
	scores := make([]float64, len(records))
	var found []int
	for i, r := range records {
		matched := 0
		for t, weight := range weights[i] {
			if weight > 0 {
				matched++
				scores[i] += weight * math.Log(1+float64(len(records))/float64(holders[t]))
			}
		}
		scores[i] *= float64(matched)
		if !r.Stands() {
			scores[i] /= 2
		}
		if err == nil && r.Numbered && r.Number == number || r.Label != "" && strings.EqualFold(r.Label, strings.TrimSpace(query)) {
			scores[i], matched = math.Inf(1), len(terms)+1
		}
		if matched > 0 && 2*matched >= len(terms) {
			found = append(found, i)
		}
	}
	slices.SortStableFunc(found, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), b-a) })
	matches := make([]Match, len(found))
	for n, i := range found {
		matches[n] = Match{records[i], reasonsOf(records[i])}
	}
	return matches
}

// weigh gives each term, in each record, the weight of the best part that has
// it, and counts the records that have each term.
func weigh(records []adr.Record, terms []string) (weights [][]float64, holders []int) {
	stems := map[string]string{}
	weights, holders = make([][]float64, len(records)), make([]int, len(terms))
	for i, r := range records {
		weights[i] = make([]float64, len(terms))
		for _, part := range []struct {
			text   string
			weight float64
		}{{r.Title, 4}, {r.Decision, 2}, {r.Alternatives, 1.5}, {r.Context, 1}, {r.Consequences, 1}, {strings.Join(r.FollowUps, " "), 1}} {
			for _, key := range keys(part.text, stems) {
				if t, has := slices.BinarySearch(terms, key); has && weights[i][t] == 0 {
					weights[i][t] = part.weight
					holders[t]++
				}
			}
		}
	}
	return weights, holders
}

// keys reduces a text to what is compared: stems, and pairs of characters in
// the scripts that have no spaces.
func keys(text string, stems map[string]string) []string {
	var found []string
	for _, word := range wordsOf(unspaced.ReplaceAllString(strings.ToLower(prose.Plain(text)), " $0 ")) {
		if letters := []rune(word); unicode.In(letters[0], unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) && len(letters) > 1 {
			for i := range len(letters) - 1 {
				found = append(found, string(letters[i:i+2]))
			}
			continue
		}
		if english.IsStopWord(word) {
			continue
		}
		if stems[word] == "" {
			stems[word] = english.Stem(word, false)
		}
		found = append(found, stems[word])
	}
	return found
}

var (
	unspaced = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ー]+`)
	// reasonLead matches the words with which adrbot introduces a reason.
	reasonLead = regexp.MustCompile(`^(?:The reasons?(?: given at the time|, .*?)?|Against .*?):(?: |$)`)
	// pointer stands for a reason that the record has quoted already.
	pointer = regexp.MustCompile(`^\(see the quoted words that begin “(.+) …”\)$`)
	causal  = regexp.MustCompile(`(?i)\b(?:because|so that|in order to|due to|weil|parce que|porque|perché|omdat)\b|потому что|ため|因为`)
)

// maxReasons keeps a reply short.
const maxReasons = 3

func reasonsOf(r adr.Record) []string {
	if r.ReasonMissing {
		return nil
	}
	passages := func(section string, keep func(record.Passage) bool) (texts []string) {
		for _, p := range record.Passages(section, r.Markup) {
			if !p.Heading && strings.Trim(p.Text, "*_") != strings.Trim(adr.SectionGap, "*") && !reasonLead.MatchString(p.Text) && keep(p) {
				texts = append(texts, p.Text)
			}
		}
		return texts
	}
	reasons := append(introduced(r), passages(r.Rationale, func(record.Passage) bool { return true })...)
	if len(r.Evidence) > 0 { // adrbot quotes a source under the option that lost, and a person beside it
		against := func(p record.Passage) bool { return p.Quoted || p.Item && strings.Contains(p.Text, ": ") }
		reasons = append(reasons, passages(r.Alternatives, against)...)
	}
	for _, section := range []string{r.Decision, r.Context} {
		if len(reasons) == 0 {
			reasons = passages(section, func(p record.Passage) bool { return causal.MatchString(p.Text) })
		}
	}
	for i := range reasons {
		reasons[i] = pointedAt(reasons[i], r)
	}
	reasons = slices.Compact(reasons)
	return reasons[:min(len(reasons), maxReasons)]
}

// introduced returns what follows "The reason given at the time:" and its like.
func introduced(r adr.Record) []string {
	var reasons []string
	following := false
	for _, p := range record.Passages(r.Decision, r.Markup) {
		switch lead := reasonLead.FindString(p.Text); {
		case p.Quoted && following:
			reasons = append(reasons, p.Text)
		case p.Quoted:
		case lead != "" && lead != p.Text:
			reasons, following = append(reasons, p.Text[len(lead):]), false
		default:
			following = lead != ""
		}
	}
	return reasons
}

// pointedAt returns the quote that a reason points at, or else the reason.
func pointedAt(reason string, r adr.Record) string {
	m := pointer.FindStringSubmatch(reason)
	if m == nil {
		return reason
	}
	for _, p := range record.Passages(r.Context+"\n\n"+r.Decision+"\n\n"+r.Consequences, r.Markup) {
		if p.Quoted && strings.Contains(prose.Plain(p.Text), prose.Plain(m[1])) {
			return p.Text
		}
	}
	return reason
}
