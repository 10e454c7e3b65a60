package content

import (
	"slices"
	"strings"
)

// This file words the options of a choice, so that each can stand in a sentence.

// rejected lists the options that lost, each once.
func (c *Content) rejected() []string {
	var options []string
	seen := map[string]bool{}
	for _, option := range c.draft.Candidate.Claim.Rejected {
		if key := essence(option); c.phrase(option) != "" && !seen[key] {
			options, seen[key] = append(options, c.markedAsInTitle(option)), true
		}
	}
	return options
}

// markedAsInTitle gives an option the code marks that the title has around it.
func (c *Content) markedAsInTitle(option string) string {
	if marked := "`" + option + "`"; strings.Contains(c.draft.Candidate.Title, marked) && !strings.Contains(option, " ") {
		return marked
	}
	return option
}

// phrase makes a part of the claim safe inside a sentence.
func (c *Content) phrase(text string) string {
	return c.inline(strings.TrimRight(text, ".,;: \t\r\n"), c.draft.Candidate.Primary.Origin)
}

// name words an option so that it can follow "chose" or "over". It returns "" if it cannot.
func (c *Content) name(option string) string {
	name := midSentence(picking().ReplaceAllString(c.phrase(c.markedAsInTitle(option)), ""))
	if !isName(name) || c.hasDoubtfulCapital(name) {
		return ""
	}
	name = withArticle(name)
	if standsAlone(name) {
		return name
	}
	return ""
}

// hasDoubtfulCapital reports whether a name's capital may only have opened a line, as that
// of "Nightly builds" does. It is the name's own if the source has it inside a sentence.
func (c *Content) hasDoubtfulCapital(name string) bool {
	m := capitalThenLower().FindStringSubmatch(name)
	if m == nil {
		return false
	}
	candidate := c.draft.Candidate
	texts := []string{candidate.Title, candidate.Primary.Excerpt}
	for _, q := range slices.Concat(candidate.Context, candidate.Detail, candidate.Costs) {
		texts = append(texts, q.Text())
	}
	for _, r := range candidate.Reasons {
		texts = append(texts, r.Quote.Text())
	}
	return !slices.ContainsFunc(texts, func(text string) bool {
		return strings.Count(text, " "+m[1]) > strings.Count(text, ". "+m[1])+strings.Count(text, ": "+m[1])
	})
}

// object is the option's name, or else its words in quotation marks.
func (c *Content) object(option string) string {
	if name := c.name(option); name != "" {
		return name
	}
	return "“" + c.phrase(option) + "”"
}
