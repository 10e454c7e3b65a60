package lookup

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner"
)

// verdict is what became of an option.
type verdict int

const (
	unclear verdict = iota
	won
	lost
	// mixed is the verdict on a heading that has winners and losers under it.
	mixed
)

var (
	markedWon  = lazy.Regexp(`(?i)(?:^|[(\[（]|[.—–] )\W*(?:chosen|selected|accepted|adopted|preferred|recommended|gewählt|elegida)\W*?(?:$|[.:,)\]—])|[（、。]採用`)
	markedLost = lazy.Regexp(`(?i)(?:^|[(\[]|[.—–] )\W*(?:rejected|discarded|not chosen|why not|verworfen|abgelehnt|descartad[ao]|rechazad[ao])\b|却下|不採用`)
	// chosenLead opens the sentence in which a record names its winner, as MADR has it.
	chosenLead = lazy.Regexp(`(?i)^\W*(?:chosen|selected)(?: (?:option|alternative|solution|approach))?\W*?: *`)
	// loserLead opens the part of a statement that is no longer about its winner.
	loserLead    = lazy.Regexp(`(?i),? (?:because|since|instead of|rather than|over|not|without|unlike|in place of) `)
	optionLabels = lazy.Regexp(`(?:(?i:option|alternative|approach)|案) ?#?(\d+[a-z]?|[A-Z]\d?)\b`)
)

// weigh lists a record's options, each with its verdict. An option is said to
// have lost only when the record shows that it did.
func (r *Record) weigh(whole []passage, claim adr.Claim) []option {
	options := r.listOptions(whole)
	for i := range options {
		options[i].verdict = options[i].marked()
	}
	options = withoutRepeats(options)
	hasWinner := func() bool { return slices.ContainsFunc(options, func(o option) bool { return o.verdict == won }) }
	if holdsSeveralChoices(options) {
		return options
	}
	// A list of "Options" has the winner in it. One of "Alternatives" seldom does.
	heading := alternativesHeading(whole)
	losersOnly := words.HasAny(heading, []string{"alternati", "rejected", "other", "альтернатив", "代替", "备选", "대안"})
	for _, statement := range r.winningStatements(whole, claim, losersOnly) {
		isWanted := !hasWinner() || chosenLead().MatchString(statement)
		if isWanted && !strings.Contains(heading, "rejected") {
			markWinner(options, statement, claim, losersOnly)
		}
	}
	if !losersOnly && !hasWinner() {
		return options
	}
	for i := range options {
		if options[i].verdict == unclear {
			options[i].verdict = lost
		}
	}
	return options
}

// marked reads a verdict that stands with the option, such as "(chosen)".
func (o option) marked() verdict {
	remark := strings.ReplaceAll(o.remark, "*", "")
	isMarkedBelow := func(mark *lazy.Pattern) bool {
		return slices.ContainsFunc(o.below, func(p passage) bool { return !p.Quoted && mark.MatchString(strings.ReplaceAll(p.Text, "*", "")) })
	}
	switch {
	case markedLost().MatchString(remark) && !strings.Contains(remark, "を採用"):
		return lost
	case markedWon().MatchString(remark):
		return won
	case isMarkedBelow(markedWon()) || markedLost().MatchString(remark):
		return mixed
	case isMarkedBelow(markedLost()):
		return lost
	}
	return unclear
}

func withoutRepeats(options []option) []option {
	var kept []option
	for _, o := range options {
		if !slices.ContainsFunc(kept, func(k option) bool { return k.name == o.name }) {
			kept = append(kept, o)
		}
	}
	return kept
}

// holdsSeveralChoices reports whether two options have one label. Which winner
// goes with which list cannot then be told.
func holdsSeveralChoices(options []option) bool {
	seen := map[string]bool{}
	for _, o := range options {
		if o.label != "" && seen[o.label] {
			return true
		}
		seen[o.label] = true
	}
	return false
}

// alternativesHeading returns, in lower case, what a record calls its list of options.
func alternativesHeading(whole []passage) string {
	for _, p := range whole {
		label, _, _ := strings.Cut(p.Text, ":")
		if strings.HasPrefix(label, "**") {
			label, _, _ = strings.Cut(label[len("**"):], "**")
		}
		if !p.Quoted && !namedOption().MatchString(p.Text) && record.LabelTopic(label) == record.OnAlternatives {
			return strings.ToLower(label)
		}
	}
	return ""
}

// winningStatements returns the texts that may name the winner, the surest first.
func (r *Record) winningStatements(whole []passage, claim adr.Claim, losersOnly bool) []string {
	var statements []string
	for _, p := range whole {
		if !p.Quoted && chosenLead().MatchString(p.Text) {
			statements = append(statements, p.Text)
		}
	}
	statements = append(statements, claim.Chosen, r.Title)
	if decided := sentences(r.openingOf(r.Decision)); len(decided) > 0 && (!losersOnly || optionLabels().MatchString(decided[0])) {
		statements = append(statements, decided[0])
	}
	return statements
}

// markWinner marks the option that a statement names by its label, or else the
// one whose words it has most of.
func markWinner(options []option, statement string, claim adr.Claim, losersOnly bool) {
	statement = statement[len(chosenLead().FindString(statement)):]
	if at := loserLead().FindStringIndex(prose.MaskQuoted(prose.Mask(statement))); at != nil {
		statement = statement[:at[0]]
	}
	var labels []string
	for _, m := range optionLabels().FindAllStringSubmatch(statement, -1) {
		labels = append(labels, strings.ToLower(m[1]))
	}
	said, best, most, tied := keys(statement), -1, 0.0, false
	for i, o := range options {
		isLoser := o.verdict == lost || slices.ContainsFunc(claim.Rejected, func(name string) bool { return slices.Equal(keys(name), o.keys) })
		// It counts for more to be the whole of the statement than a part of it.
		fit := share(o.keys, said) + share(said, o.keys)/2
		switch {
		case isLoser:
		case slices.Contains(labels, o.label):
			options[i].verdict, most = won, 2
			best = -1
		case fit > most:
			best, most, tied = i, fit, false
		case fit == most:
			tied = true
		}
	}
	needed := 0.7
	if losersOnly {
		needed = 1.1
	}
	if best >= 0 && !tied && most >= needed {
		options[best].verdict = won
	}
}

// keys reduces a phrase to the sorted stems of its telling words, with one
// spelling for each technology.
func keys(phrase string) []string {
	list := words.Split(prose.Plain(phrase))
	for i, word := range list {
		if name := miner.Technology(word); name != "" {
			list[i] = name
		}
		list[i] = strings.TrimSuffix(list[i], ".js")
	}
	return words.Parts(strings.Join(list, " "))
}

// share is the part of some keys that others have too.
func share(some, others []string) float64 {
	return float64(words.Shared(some, others)) / float64(max(len(some), 1))
}

// alike reports whether two options are one, though one may be put at greater length.
func alike(a, b []string) bool { return share(a, b) == 1 || share(b, a) == 1 }
