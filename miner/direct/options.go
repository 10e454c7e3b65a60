package direct

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// option is an option in a person's words, and what they said about it.
type option struct {
	name, note string
	key        string // its letter or number in a list
	chosen     bool   // they marked it so
}

// optionList is what a person gave as the options.
type optionList struct {
	options []option
	preface string // the words above a list
}

var (
	optionLead = lazy.Regexp(`(?i)^(?:(?:we|i) (?:also )?(?:considered|looked at|evaluated|compared|weighed|tried|could (?:also )?(?:have )?used?)|(?:the )?(?:options|alternatives) (?:were|are)|either)(?::|:? |$)`)
	optionJoin = lazy.Regexp(`[,;]? (?:or|and|vs\.?|versus|/|\|) |[,;] |[、，]`)
	// optionNote parts an option from what is said about it. A word that does so stays with the note.
	optionNote = lazy.Regexp(`: |：| ?— ?| (?:–|--?) |,? (but|because|which|though|although) `)
	optionKey  = lazy.Regexp(`(?i)^(?:option )?\(?([a-z]|\d+)[:.)] +`)
	outcomeTag = lazy.Regexp(`(?i) *\((chosen|selected|picked|winner|rejected)\)`)
)

// readOptions turns lists, or a sentence that lists things, into options in the
// same words.
func readOptions(texts []string) optionList {
	var l optionList
	var items []string
	for _, text := range texts {
		switch at := listMarker.FindStringIndex(text); {
		case at != nil:
			if preface := strings.TrimSpace(text[:at[0]]); !isBlank(optionLead().ReplaceAllString(preface, "")) {
				l.preface = joinParagraphs(l.preface, preface)
			}
			items = append(items, bulleted(text[at[0]:])...)
		case len(texts) == 1:
			items = inProse(text)
		default:
			items = append(items, text)
		}
	}
	items = slices.DeleteFunc(items, func(item string) bool { return isBlank(item) || slices.Equal(words.Split(item), []string{"none"}) })
	// One "C: " is a language; only a run of them is the lettering of a list.
	lettered := len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool { return !optionKey().MatchString(item) })
	for i, item := range items {
		key := strconv.Itoa(i + 1)
		if lettered {
			m := optionKey().FindStringSubmatch(item)
			key, item = words.Lower(m[1]), item[len(m[0]):]
		}
		if o := readOption(key, item); o.name != "" {
			l.options = append(l.options, o)
		} else {
			l.preface = joinParagraphs(l.preface, o.note)
		}
	}
	return l
}

// bulleted gives each item of a list. The bullets under one are its note.
func bulleted(list string) []string {
	var items []string
	markers := listMarker.FindAllStringIndex(list, -1)
	indent := func(at []int) int {
		return strings.IndexFunc(list[at[0]:], func(r rune) bool { return r != ' ' && r != '\t' })
	}
	for i, text := range listMarker.Split(list, -1)[1:] {
		text = prose.Flatten(text)
		switch last := len(items) - 1; {
		case indent(markers[i]) <= indent(markers[0])+1:
			items = append(items, text)
		case optionNote().MatchString(words.Outline(items[last])):
			items[last] += "; " + text
		default:
			items[last] = strings.TrimSuffix(items[last], ":") + ": " + text
		}
	}
	return items
}

// inProse gives the options that some lines name.
func inProse(text string) []string {
	var items []string
	for line := range strings.Lines(text) {
		if optionKey().MatchString(line) && strings.Contains(strings.TrimSpace(text), "\n") {
			items = append(items, prose.Flatten(line))
			continue
		}
		for _, s := range splitSentences(line) {
			sentence := prose.Flatten(s.Of(line))
			if last := len(items) - 1; last >= 0 && continuationWords[words.First(sentence)] {
				items[last] += ": " + sentence
			} else {
				items = append(items, enumerated(sentence)...)
			}
		}
	}
	return items
}

// enumerated splits "A, B or C". Once a note has begun, only a semicolon ends it.
func enumerated(sentence string) []string {
	lead := optionLead().FindString(sentence)
	sentence = strings.TrimSpace(strings.TrimRight(sentence[len(lead):], ".。"))
	outline := words.Outline(sentence)
	var items []string
	start := 0
	for _, at := range optionJoin().FindAllStringIndex(outline, -1) {
		join := outline[at[0]:at[1]]
		note := optionNote().FindStringIndex(outline[start:])
		noted := note != nil && start+note[0] <= at[0] && join[0] != ';'
		// "Build and host our own" is one option.
		phrase := join == " and " && lead == "" && len(items) == 0 && words.Count(sentence) > 3
		if !noted && !phrase {
			items, start = append(items, sentence[start:at[0]]), at[1]
		}
	}
	return append(items, sentence[start:])
}

func readOption(key, text string) option {
	o := option{key: key, name: prose.Flatten(text)}
	if m := outcomeTag().FindStringSubmatch(o.name); m != nil {
		o.name, o.chosen = strings.Replace(o.name, m[0], "", 1), !strings.EqualFold(m[1], "rejected")
	}
	if at := optionNote().FindStringSubmatchIndex(words.Outline(strings.ReplaceAll(o.name, ":**", ":  "))); at != nil && at[0] > 0 {
		o.name, o.note = o.name[:at[0]], strings.TrimPrefix(o.name[cmp.Or(max(at[2], 0), at[1]):], "* ")
	}
	o.name = strings.TrimRight(strings.ReplaceAll(o.name, "**", ""), ".,;: ")
	return o
}

// detail returns the winning option as it was given, if it says more than its name in the claim.
func (o option) detail(chosen string) string {
	switch {
	case o.note != "":
		return o.name + ": " + o.note
	case mentions(chosen, o.name):
		return ""
	}
	return o.name
}
