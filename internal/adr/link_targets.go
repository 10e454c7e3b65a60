package adr

import (
	"cmp"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// LinkTargets are the addresses that a text gives its reference-style links and its
// footnotes, by their labels. A quote leaves these definitions behind.
type LinkTargets map[string]string

// linkDefinition matches Markdown's "[label]: target", and the "[1] https://…" of plain text.
var linkDefinition = lazy.Regexp(`(?m)^ {0,3}\[([^\[\]]+)\](?::\s*<?([^\s<>()]+)>?(?: +["'(].*)?|[ -]+(https?://[^\s<>()]+))[ \t\r]*$`)

// ReadLinkTargets finds the definitions in a text. The first of a label counts.
func ReadLinkTargets(text string) LinkTargets {
	var targets LinkTargets
	for _, m := range linkDefinition().FindAllStringSubmatch(text, -1) {
		if targets == nil {
			targets = LinkTargets{}
		}
		label := linkLabel(m[1])
		targets[label] = cmp.Or(targets[label], m[2], m[3])
	}
	return targets
}

// Of returns the target of a label, or "".
func (t LinkTargets) Of(label string) string { return t[linkLabel(label)] }

func linkLabel(written string) string { return strings.ToLower(prose.Flatten(written)) }
