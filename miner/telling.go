package miner

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/prose"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/words"
)

// Telling is a decision as a person tells it, with nothing to mine. Each part
// is their own text, and may be empty.
type Telling struct {
	Title, Context, Decision, Why, Status string
	Options, Consequences                 []string
}

// SeveralError reports a text that tells of more than one decision.
type SeveralError struct{ Parts []string }

func (e *SeveralError) Error() string {
	return "this holds several decisions: " + strings.Join(e.Parts, "; ")
}

var (
	label  = regexp.MustCompile(`(?im)^[ \t]*(?:[-*] )?\**(title|context|options?|alternatives?|decision|why|reason|consequences?|costs?|status)\**:\**[ \t]*`)
	bullet = regexp.MustCompile(`(?m)^[ \t]*(?:[-*+]|\d+[.)])[ \t]+`)
)

// ReadTelling takes apart what follows `/adr new`: a sentence, labelled lines,
// or the one and then the other.
func ReadTelling(text string) (Telling, error) {
	labels := label.FindAllStringSubmatchIndex(text, -1)
	lead := text
	if len(labels) > 0 {
		lead = text[:labels[0][0]]
	}
	var t Telling
	decisions := t.readSentences(strings.TrimSpace(lead))
	for i, at := range labels {
		end := len(text)
		if i+1 < len(labels) {
			end = labels[i+1][0]
		}
		value := strings.TrimSpace(text[at[1]:end])
		switch strings.TrimSuffix(strings.ToLower(text[at[2]:at[3]]), "s") {
		case "title":
			t.Title = prose.Flatten(value)
		case "context":
			t.Context = paragraphs(t.Context, value)
		case "option", "alternative":
			t.Options = append(t.Options, splitOptions(value)...)
		case "decision":
			if t.Title == "" && len(decisions) == 1 && t.Decision == decisions[0] && i == 0 {
				t.Title, decisions = t.Decision, nil // the lead was a heading for the lines below
			}
			t.Decision, decisions = value, append(decisions, value)
		case "why", "reason":
			t.Why = paragraphs(t.Why, value)
		case "consequence", "cost":
			t.Consequences = append(t.Consequences, value)
		default:
			t.Status = strings.ToLower(strings.TrimRight(value, "."))
		}
	}
	if len(decisions) > 1 {
		return Telling{}, &SeveralError{decisions}
	}
	return t, nil
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n\n" + second) }

// readSentences takes the decision and its marked reason from free text, and
// keeps the rest as context. It returns each separate choice that it saw.
func (t *Telling) readSentences(text string) (decisions []string) {
	if text == "" {
		return nil
	}
	var sentences []prose.Span
	start := 0
	for _, at := range append(bullet.FindAllStringIndex(text, -1), []int{len(text), len(text)}) {
		sentences, start = append(sentences, prose.Sentences(text, prose.Span{Start: start, End: at[0]})...), at[1]
	}
	chooses := func(s prose.Span) bool { return fork.Read(words.Clean(s.Of(text))).TwoSided() }
	main := max(slices.IndexFunc(sentences, chooses), 0)
	for i, s := range sentences {
		clause, explains := reason.Clause(text, s)
		switch {
		case i == main:
			t.Decision = s.Of(text)
			decisions = append(decisions, fork.Several(words.Clean(t.Decision))...)
		case chooses(s) && !explains && !words.Mentions(s.Of(text), fork.Read(words.Clean(t.Decision)).Chosen):
			decisions = append(decisions, words.Clean(s.Of(text)))
		case !explains:
			t.Context = strings.TrimSpace(t.Context + " " + s.Of(text))
		default:
			clause = s
		}
		if explains {
			t.Why = strings.TrimSpace(t.Why + " " + clause.Of(text))
		}
	}
	if len(decisions) == 1 {
		decisions[0] = t.Decision
	}
	return decisions
}

var (
	optionLead = regexp.MustCompile(`(?i)^(?:(?:we|i) (?:also )?(?:considered|looked at|evaluated|compared|weighed|tried|could (?:have )?used?)|(?:the )?(?:options|alternatives) (?:were|are)|either):? `)
	optionJoin = regexp.MustCompile(`,? (?:or|and|vs\.?|versus) |[,;] `)
	// optionNote parts an option from what is said about it.
	optionNote = regexp.MustCompile(`: | [—–-] `)
)

// splitOptions turns a list, or a sentence that lists things, into options in
// the same words.
func splitOptions(text string) []string {
	if bullet.MatchString(text) {
		return slices.DeleteFunc(mapTrim(bullet.Split(text, -1)), func(o string) bool { return o == "" || strings.HasSuffix(o, ":") })
	}
	var options []string
	for line := range strings.Lines(text) {
		line = optionLead.ReplaceAllString(prose.Flatten(line), "")
		outline, start := words.Outline(line), 0
		joins := optionJoin.FindAllStringIndex(outline, -1)
		if optionNote.MatchString(outline) { // commas then belong to the notes
			joins = slices.DeleteFunc(joins, func(at []int) bool { return outline[at[0]] != ';' })
		}
		for _, at := range append(joins, []int{len(line), len(line)}) {
			options, start = append(options, strings.TrimRight(line[start:at[0]], ".")), at[1]
		}
	}
	return slices.DeleteFunc(mapTrim(options), func(o string) bool { return o == "" })
}

func mapTrim(texts []string) []string {
	for i, text := range texts {
		texts[i] = prose.Flatten(text)
	}
	return texts
}

// Candidate makes the telling a candidate, in which every quote is the
// person's answer. Nothing is inferred but which option won.
func (t Telling) Candidate(by adr.Person) (adr.Candidate, error) {
	statement := words.Clean(cmp.Or(t.Decision, t.Title))
	if statement == "" {
		return adr.Candidate{}, errors.New("it says neither the decision nor a title")
	}
	first := statement
	if sentences := prose.Sentences(statement, prose.Span{End: len(statement)}); len(sentences) > 0 {
		first = sentences[0].Of(statement)
	}
	f := fork.Read(first)
	if titled := fork.Read(words.Clean(t.Title)); !f.TwoSided() && titled.TwoSided() {
		f = titled
	}
	if f.Chosen == "" {
		f.Subject, f.Chosen = fork.Winner(fork.Bare(first))
	}
	c := adr.Candidate{
		Kind: adr.Decision, Title: cmp.Or(prose.Flatten(t.Title), toldTitle(first, f)), Claim: f.Claim(),
		Primary: adr.Citation{Origin: by.Origin()}, Date: by.Date, Signals: []adr.Signal{{Rule: "told-directly"}},
	}
	var problems []error
	quotes := func(texts ...string) []adr.Quote {
		var list []adr.Quote
		for _, text := range texts {
			if strings.TrimSpace(text) != "" {
				q, err := adr.Answer(by, text)
				list, problems = append(list, q), append(problems, err)
			}
		}
		return list
	}
	c.Context, c.Detail, c.Costs = quotes(t.Context), quotes(t.Decision), quotes(t.Consequences...)
	for _, q := range quotes(t.Why) {
		c.Reasons = append(c.Reasons, adr.Reason{Quote: q})
	}
	for _, o := range t.losers(&c.Claim, statement) {
		for _, q := range quotes(o.note) {
			c.Reasons = append(c.Reasons, adr.Reason{Quote: q, Against: o.name})
		}
	}
	return c, errors.Join(problems...)
}

// toldTitle states the decision even when the sentence only names the options,
// or starts with who decided.
func toldTitle(statement string, f fork.Fork) string {
	if opening := words.First(statement); f.TwoSided() && (opening == "we" || opening == "i" || strings.HasPrefix(statement, f.Chosen) && !fork.States(fork.Bare(statement))) {
		title := f.Title()
		if f.Subject != "" && strings.Contains(statement, " for "+f.Subject) {
			title = strings.Replace(title, f.Chosen, f.Chosen+" for "+f.Subject, 1)
		}
		return title
	}
	return fork.Title(statement, f)
}

type option struct{ name, note string }

// losers sorts the listed options into the claim, and returns those that lost.
func (t Telling) losers(claim *adr.Claim, statement string) []option {
	listed := t.Options
	if len(listed) == 1 {
		listed = splitOptions(listed[0])
	}
	var options []option
	for _, text := range listed {
		o := option{name: prose.Flatten(text)}
		if at := optionNote.FindStringIndex(words.Outline(o.name)); at != nil {
			o = option{o.name[:at[0]], o.name[at[1]:]}
		}
		options = append(options, o)
	}
	overlap := func(a, b string) bool { return a != "" && b != "" && (words.Mentions(a, b) || words.Mentions(b, a)) }
	lost := func(o option) bool {
		return slices.ContainsFunc(claim.Rejected, func(r string) bool { return overlap(r, o.name) })
	}
	for _, said := range []string{claim.Chosen, t.Title, fork.Bare(statement)} {
		if i := slices.IndexFunc(options, func(o option) bool { return overlap(said, o.name) && !lost(o) }); i >= 0 {
			claim.Chosen, options = options[i].name, slices.Delete(options, i, i+1)
			break
		}
	}
	claim.Rejected = slices.DeleteFunc(claim.Rejected, func(r string) bool {
		return slices.ContainsFunc(options, func(o option) bool { return overlap(r, o.name) })
	})
	for _, o := range options {
		if o.name != "" {
			claim.Rejected = append(claim.Rejected, o.name)
		}
	}
	return options
}
