package records

import (
	"cmp"
	"regexp"
	"strings"

	"adrbot/internal/adr"
	markups "adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/layout"
)

var blankPrompts = map[layout.Field]string{
	layout.Title:        "State the decision",
	layout.Number:       "NNNN",
	layout.Slug:         "the-slug",
	layout.Ordinal:      "N",
	layout.Date:         "YYYY-MM-DD",
	layout.Author:       "your name",
	layout.Supersedes:   "a link to the record that this one replaces, if there is one",
	layout.Value:        "fill in or delete",
	layout.Context:      "What was true when a choice had to be made.",
	layout.Decision:     "We chose X over Y.",
	layout.Alternatives: "- Each option that lost, and why it did.",
	layout.Options:      "- Each option, and why it won or lost.",
	layout.Consequences: "What the choice costs, and what it makes easier.",
	layout.Evidence:     "- **Primary:** a link to where this was decided\n  > A short, exact quote, in case the link rots.",
	layout.Related:      "Records about the same thing.",
	layout.FollowUp:     adr.NoFollowUp,
	layout.Section:      "Fill this in, or write " + adr.SectionGap + ".",
	layout.Reasons:      "Say why. If nobody knows, write " + adr.ReasonGap + " and do not guess.",
}

// Blank writes the template for people to copy, with a prompt in each place.
func (t *Template) Blank() (string, error) {
	text, err := t.layout.Fill(t.prompt)
	matter, found := prose.FindMatter(text)
	if found && (matter.TOML || t.from.folder.Site.Generator != markups.NoSite) {
		text = text[:matter.Body.Start] + typedPrompt.ReplaceAllString(matter.Body.Of(text), "# $0") + text[matter.Body.End:]
	}
	return t.from.formatted(text), err
}

// typedPrompt matches a key with a prompt where a date or a number belongs.
// A site refuses to build with one, so the template has it as a comment.
var typedPrompt = regexp.MustCompile(`(?m)^[\w-]+(?::| =) "?(?:YYYY-MM-DD|N+)"?$`)

func (t *Template) prompt(slot layout.Slot) string {
	var newest adr.Record
	if sample := newestRecords(t.from.folder); len(sample) > 0 {
		newest = sample[0]
	}
	text := blankPrompts[slot.Field]
	switch slot.Field {
	case layout.Label, layout.Number, layout.Ordinal:
		if newest.Path != "" && !newest.Numbered {
			return ""
		}
		return cmp.Or(text, strings.TrimRight(newest.Label, "0123456789")+blankPrompts[layout.Number])
	case layout.Status:
		return t.layout.Conventions.Status(adr.Proposed, slot.Case)
	case layout.Decision:
		if !t.layout.Has(layout.Reasons) {
			return text + " " + blankPrompts[layout.Reasons]
		}
	case layout.Context, layout.Consequences, layout.Section, layout.Related:
		if slot.Optional {
			return "Optional. " + text
		}
	default:
	}
	return text
}
