package claim

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

var (
	chosenOption = lazy.Regexp(`(?i)^chosen (?:option|alternative|solution): *["“]?([^"”]+?)["”]?(?:,? because\b|[,.] |\.?$)`)
	bullet       = lazy.Regexp(`(?m)^(?:[-*+]|\d+\.|#{3,6}) +(.+)`)
	willUse      = lazy.Regexp(`^(?:We|I)(?: will| shall| have decided to| decided to| are going to|'ll) `)
)

// maxRead is how much of a section is searched for the claim.
const maxRead = 1200

// OfRecord reduces a record to its claim, if it states one.
func OfRecord(r adr.Record) (adr.Claim, bool) {
	if r.Unreadable != "" {
		return adr.Claim{}, false
	}
	title := choice.WithoutOrdinal(words.Clean(r.Title))
	titled := choice.Of(title)
	f := choiceInDecision(r.Decision)
	titleIsOnlyTopic := func() bool {
		return !choice.States(title) && titled.Form == "" && titled.Subject == "" && !optionOf(title).named
	}
	switch {
	case f.Chosen == "" && titleIsOnlyTopic():
		return adr.Claim{}, false
	case f.Chosen == "" || f.Form != choice.FormOwn && titled.Form != "":
		titled.Reject(f.Rejected...)
		f, titled = titled, f
	}
	if f.Subject == "" {
		f.Subject = titled.Subject
	}
	if f.Subject == "" && titled.Form == "" && !choice.States(title) && words.Shared(stems(title), stems(f.Chosen)) == 0 {
		f.Subject = title
	}
	if titled.TwoSided() {
		f.Reject(titled.Rejected...)
	}
	for _, m := range bullet().FindAllStringSubmatch(r.Alternatives, 12) {
		if name, _ := choice.Option(choice.WithoutOrdinal(words.Clean(m[1]))); !strings.Contains(m[1], "not stated") && !optionOf(name).is(optionOf(f.Chosen), nil) {
			f.Reject(name)
		}
	}
	return f.Claim(), f.Chosen != ""
}

// choiceInDecision reads the first sentences of a Decision section.
func choiceInDecision(section string) choice.Choice {
	paragraph, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(words.Shorten(section, maxRead)), "\r", ""), "\n\n")
	sentences := prose.Sentences(paragraph, prose.Span{End: len(paragraph)})
	for _, s := range sentences[:min(len(sentences), 3)] {
		sentence := strings.TrimLeft(words.Clean(s.Of(paragraph)), "-*> ")
		if rest, own := strings.CutPrefix(sentence, "We chose "); own {
			return choiceInOwnWording(strings.TrimSuffix(rest, "."))
		}
		if m := chosenOption().FindStringSubmatch(sentence); m != nil {
			return choice.Of(choice.WithoutOrdinal(m[1]))
		}
		if f := choice.Read(willUse().ReplaceAllString(sentence, "")); f.Form != "" {
			return f
		}
	}
	return choice.Choice{}
}

// choiceInOwnWording reads what follows "We chose", which is how adrbot puts a claim.
func choiceInOwnWording(rest string) choice.Choice {
	rest = choice.Bare(rest)
	f := choice.Choice{Form: choice.FormOwn, Chosen: rest}
	if i := strings.LastIndex(words.Outline(rest), " over "); i > 0 {
		f.Chosen = rest[:i]
		f.Reject(choice.Options(rest[i+len(" over "):])...)
		_, f.Subject = choice.Option(rest[i+len(" over "):])
	}
	// An option that is not a name stands in quotation marks.
	f.Chosen = strings.Trim(f.Chosen, "“”")
	for i, option := range f.Rejected {
		f.Rejected[i] = strings.Trim(option, "“”")
	}
	if action, ok := strings.CutPrefix(f.Chosen, "to use "); ok {
		f.Chosen = action
	}
	if name, topic := choice.Option(f.Chosen); topic != "" && !strings.HasPrefix(f.Chosen, "to ") && optionOf(name).named {
		f.Chosen, f.Subject = name, topic
	}
	return f
}
