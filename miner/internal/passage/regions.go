package passage

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

var (
	comment     = lazy.Regexp(`(?s)<!--(.*?)-->`)
	markerStart = lazy.Regexp(`^(?:begin|start)[\s:_-]`)
	botName     = lazy.Regexp(`auto-?generated|coderabbit|cursor_summary|ellipsis|greptile|copilot|sourcery|cubic|devin|pr-agent|qodo|codesmith`)
	regionEnd   = lazy.Regexp(`^/|^end(?:$|[\s:_-])|[\s:_-]end$`)
)

// Managed returns the regions that a tool wrote between a pair of comments:
// marker blocks, and the summaries that review bots add to a description. One
// that is never closed runs to the end.
func Managed(doc *prose.Document) []prose.Span {
	var regions []prose.Span
	start, opener := -1, ""
	for b := range doc.All() {
		if b.Kind != prose.HTML && b.Kind != prose.Paragraph {
			continue
		}
		text := b.Span.Of(doc.Text)
		if !strings.Contains(text, "<!--") {
			continue
		}
		for _, at := range comment().FindAllStringSubmatchIndex(text, -1) {
			span := prose.Span{Start: b.Span.Start + at[0], End: b.Span.Start + at[1]}
			name := words.Lower(strings.TrimSpace(text[at[2]:at[3]]))
			switch {
			case !doc.Hides(span): // it stands in a code span
			case start >= 0 && (regionEnd().MatchString(name) || name == opener):
				regions, start = append(regions, prose.Span{Start: start, End: span.End}), -1
			case start < 0 && opensRegion(name):
				start, opener = span.Start, name
			}
		}
	}
	if start >= 0 {
		regions = append(regions, prose.Span{Start: start, End: len(doc.Text)})
	}
	return regions
}

func opensRegion(name string) bool {
	return len(name) <= maxLabel && !regionEnd().MatchString(name) && (markerStart().MatchString(name) || botName().MatchString(name))
}

// OpensRegion reports whether a line is the comment that opens a region which a tool wrote.
func OpensRegion(line string) bool {
	m := comment().FindStringSubmatch(line)
	return m != nil && opensRegion(words.Lower(strings.TrimSpace(m[1])))
}

// Prompts are the lines of a repository's pull request templates. A description
// that still holds one did not say it.
type Prompts map[string]bool

// Add takes in the lines of one template.
func (p Prompts) Add(template string) {
	for line := range strings.Lines(template) {
		if key := promptKey(line); key != "" {
			p[key] = true
		}
	}
}

// Has reports whether a line is one of the prompts.
func (p Prompts) Has(line string) bool { return len(p) > 0 && p[promptKey(line)] }

func promptKey(line string) string { return strings.Join(words.Split(line), " ") }

// holds reports whether any line that a span stands on is a prompt.
func (p Prompts) holds(text string, span prose.Span) bool {
	if len(p) == 0 {
		return false
	}
	for line := range strings.Lines(span.WholeLines(text).Of(text)) {
		if p.Has(line) {
			return true
		}
	}
	return false
}

var (
	// bookkeeping matches lines that are addressed to a machine.
	bookkeeping = lazy.Regexp(`^(?:[a-z]+(?:-[a-z]+)*-(?:by|id|to|url):|(?:reviewers?|cc|refs?|bug|ticket|jira|differential revision|pull request resolved):|/[a-z]+\b|merge pull request #?\d+|--hg--|(?:rename|extra) : |🤖|generated (?:with|by) |\(cherry picked|` +
		`(?:fix(?:e[sd])?|close[sd]?|resolve[sd]?|updates?|refs?|see|part of|relate[sd](?: to)?|addresses(?: part of)?|follow[- ]?up (?:to|of|for)|depends on|towards?):? +(?:\S*#\d+|https?://\S+|[a-z]+-\d+)[.,]?(?: +(?:\S*#\d+|https?://\S+|and)[.,]?)*(?: \([^)]*\))?$|` +
		`!\[|<img|<?https?://\S+$)`)
	// placeholder matches a template's unfilled slot.
	placeholder = lazy.Regexp(`^[*_]*(?:\{[^{}]*\}|<[a-z][^<>]*>|\[[^\[\]]*\]|tbd|todo|n/?a|none|\.\.\.|…)[*_.:]*(?:$|\s*[:—-]?\s*[{<\[])`)
	prompt      = lazy.Regexp(`^[*_(]*(?:please |briefly )+(?:describe|explain|include|provide|list|summari[sz]e|add|link|delete|remove|replace|make sure|ensure|check|read|fill)\b|^[*_(]*(?:describe|explain|summari[sz]e) (?:the|your|what|why|how)\b`)
)

// Unfilled reports whether text is a template's slot or its instruction.
func Unfilled(text string) bool {
	lower := words.Lower(strings.TrimSpace(text))
	isHint := strings.HasPrefix(lower, "_(") && strings.HasSuffix(lower, ")_")
	return isHint || placeholder().MatchString(lower) || prompt().MatchString(lower)
}
