package content

import (
	"regexp"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// section writes the passages of a section. Each run of quotes from another
// source than the Primary says where it is from.
func (c *Content) section(key string) string {
	var blocks []string
	from := c.draft.Candidate.Primary.Origin
	for i, q := range c.passages[key] {
		text := c.passage(q)
		switch {
		case i > 0 && q.IsFact() && c.passages[key][i-1].IsFact():
			blocks[len(blocks)-1] += " " + text
			continue
		case !quoted(q):
		case !sameSource(q.Origin(), from):
			from = q.Origin()
			blocks = append(blocks, "From "+c.source(from)+":")
		case i > 0 && quoted(c.passages[key][i-1]):
			blocks[len(blocks)-1] += "\n>\n" + text // two quotes in a row are one to most linters
			continue
		}
		blocks = append(blocks, text)
	}
	return paragraphs(blocks...)
}

// quoted reports whether q is a source's words, which stand in a block quote.
func quoted(q adr.Quote) bool { return !q.IsAnswer() && !q.IsFact() }

func (c *Content) passage(q adr.Quote) string {
	text := c.block(q.Text(), q.Origin())
	if quoted(q) {
		return prose.Quoted(text)
	}
	return text
}

func sameSource(a, b adr.Origin) bool {
	return a.Place == b.Place && a.Name() == b.Name() && a.Comment == b.Comment
}

// source names where a quote is from, inside a sentence.
func (c *Content) source(o adr.Origin) string {
	name := c.links.Short(adr.Citation{Origin: o})
	switch o.Place {
	case adr.InCommit:
		return "the message of commit " + name
	case adr.InIssue:
		return "issue " + name
	case adr.InPull:
		return "the description of " + name
	case adr.InComment, adr.InReviewComment:
		return "a comment by " + prose.Literal(o.Author) + " on " + name
	case adr.InReview:
		return "a review by " + prose.Literal(o.Author) + " of " + name
	default:
		return name
	}
}

// after puts text behind words that introduce it: on their line if it is plain
// prose, and otherwise below.
func after(lead, text string) string {
	if lead == "" || opensBlock.MatchString(text) {
		return paragraphs(lead, text)
	}
	return lead + " " + text
}

var opensBlock = regexp.MustCompile(`^(?:>|[-+*] |\d+[.)] )`)

// bullet makes a list item of a line and the blocks that belong to it.
func bullet(first, rest string) string {
	lines := strings.Split(joinFilled([]string{first, rest}, "\n"), "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = strings.TrimRight("  "+lines[i], " ")
	}
	return "- " + strings.Join(lines, "\n")
}
