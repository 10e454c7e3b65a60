package lookup

import (
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// option is one of the ways that a record weighed.
type option struct {
	// label is the "2" of "Option 2", in lower case.
	label, name string
	keys        []string
	// remark is what follows the name on its line, and below is what stands under it.
	remark  string
	below   []passage
	verdict verdict
}

var (
	labelled = lazy.Regexp(`^[*_]*(?:(?i:option|alternative|approach|opci[oó]n|案) ?#?(\d+[a-z]?|[A-Z]\d?)\b[*_]*(?: ?[:.)：–—-]+| |$)|([A-Z]|\d{1,2})[.)] )[*_]* *`)
	// namedOption opens a heading or a paragraph that is an option wherever it stands.
	namedOption = lazy.Regexp(`^[*_]*(?i:option|alternative) (?:\d+|[A-Z])[*_]* ?[:.–—-] *\S`)
	nameEnd     = lazy.Regexp(`[.:;] |[:：。（]| [-–—|] |—| \(|,? (?:because|which|since) `)
	// aspect opens a heading or an item that is about an option, and is not one.
	aspect = lazy.Regexp(`(?i)^\W*(?:(?:pros?|cons?|advantages?|disadvantages?|benefits?|drawbacks?|trade-?offs?|summary|comparison|conclusion|decision|notes?|none|n/a|tbd)\W*(?:$|:| and )|(?:good|bad|neutral), )`)
)

// maxName is the length, in bytes, to which an option's name is cut.
const maxName = 140

// listOptions finds the options among a record's alternatives. A record without
// that section may still have passages that open with "Option 1:".
func (r *Record) listOptions(whole []passage) []option {
	passages := cut(r.Alternatives, r.Markup)
	opens := openerOf(passages)
	if opens == nil {
		passages, opens = whole, func(p passage) bool { return !p.Quoted && namedOption().MatchString(p.Text) }
	}
	var options []option
	var rank string // of the last option's heading
	open := false
	for _, p := range passages {
		switch {
		case opens(p) && !aspect().MatchString(p.Text):
			options, rank, open = append(options, readOption(p.Text)), p.rank, true
		case p.Heading && (rank == "" || p.rank == rank || record.HeadingTopic(p.Text) == record.OnDecision):
			open = false
		case open:
			last := &options[len(options)-1]
			last.below = append(last.below, p)
		}
	}
	return slices.DeleteFunc(options, func(o option) bool { return o.name == "" })
}

// openerOf returns the test for the passages that open an option, or nil if the
// section lists none. A record gives all of its options in one form.
func openerOf(section []passage) func(passage) bool {
	isNamed := func(p passage) bool { return !p.Item && !p.Quoted && namedOption().MatchString(p.Text) }
	opensOption := func(p passage) bool { return !p.Quoted && (p.Item || isNamed(p) || isBold(p)) }
	first := slices.IndexFunc(section, func(p passage) bool { return p.Heading || opensOption(p) })
	if first < 0 {
		return nil
	}
	switch model := section[first]; {
	case !model.Item && slices.ContainsFunc(section, isNamed):
		return isNamed
	case model.Heading:
		return func(p passage) bool { return p.Heading && p.rank == model.rank }
	case model.Item:
		return func(p passage) bool { return p.Item && !p.Quoted && p.under == "" && nesting(p) <= nesting(model) }
	}
	return isBold
}

func isBold(p passage) bool { return !p.Item && strings.HasPrefix(p.Text, "**") }

// nesting is deeper for an item inside another: indented, or with more signs in AsciiDoc.
func nesting(p passage) int {
	text := strings.TrimLeft(p.firstLine, " \t")
	signs := len(text) - len(strings.TrimLeft(text, "*."))
	return len(p.firstLine) - len(text) + max(signs, 1)
}

// readOption splits the line that opens an option into its label, name and remark.
func readOption(line string) option {
	var o option
	bold := strings.HasPrefix(line, "**")
	if at := labelled().FindStringSubmatchIndex(line); at != nil {
		o.label = strings.ToLower(string(labelled().ExpandString(nil, "$1$2", line, at)))
		bold = strings.Count(line[:at[1]], "**")%2 == 1
		line = line[at[1]:]
	} else if bold {
		line = line[len("**"):]
	}
	end := len(line)
	if at := nameEnd().FindStringIndex(prose.Mask(line)); at != nil && at[0] > 0 {
		end = at[0]
	}
	if closing := strings.Index(line, "**"); bold && closing > 0 {
		end = min(end, closing)
	}
	o.name = strings.Trim(words.Clean(line[:end]), `.:* "“”`)
	if len(o.name) > maxName {
		o.name = words.Shorten(o.name, maxName) + " …"
	}
	o.remark, o.keys = strings.TrimLeft(line[end:], "*.:;,|–—- "), keys(o.name)
	return o
}
