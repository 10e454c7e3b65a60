package content

import (
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// section writes the passages of a section. Each run of quotes from another
// source than the Primary says where it is from.
func (c *Content) section(key string) string {
	var blocks []string
	from, quotes := c.draft.Candidate.Primary.Origin, c.passages[key]
	for i, q := range quotes {
		text := c.passage(q)
		if staysListed(quotes, i) {
			text = prose.Quoted(nesting(quotes, i) + marker(quotes, i) + strings.TrimPrefix(bullet(c.text(q), ""), "- "))
		}
		switch {
		case i > 0 && q.IsFact() && quotes[i-1].IsFact():
			blocks[len(blocks)-1] += " " + text
			continue
		case !quoted(q):
		case !sameSource(q.Origin(), from):
			from = q.Origin()
			blocks = append(blocks, "From "+c.source(from)+":")
		case i > 0 && staysListed(quotes, i) && staysListed(quotes, i-1):
			blocks[len(blocks)-1] += "\n" + text
			continue
		case i > 0 && introducesWhatIsMissing(quotes, i-1):
			blocks = append(blocks, elision)
		case i > 0 && quoted(quotes[i-1]):
			blocks[len(blocks)-1] += "\n>\n" + text // two quotes in a row are one to most linters
			continue
		}
		blocks = append(blocks, text)
	}
	if len(quotes) > 0 && introducesWhatIsMissing(quotes, len(quotes)-1) {
		blocks = append(blocks, elision)
	}
	return paragraphs(blocks...)
}

// elision stands for code or a table, which is never quoted.
const elision = "…"

// introducesWhatIsMissing reports whether a quote ends in a colon, and what followed it is not quoted.
func introducesWhatIsMissing(quotes []adr.Quote, i int) bool {
	return quoted(quotes[i]) && strings.HasSuffix(quotes[i].Text(), ":") && !staysListed(quotes, i+1) && !followsLeadIn(quotes, i+1)
}

// followsLeadIn reports whether a quote is the next words after one that ends in a colon.
func followsLeadIn(quotes []adr.Quote, i int) bool {
	if i < 1 || i >= len(quotes) || !strings.HasSuffix(quotes[i-1].Text(), ":") {
		return false
	}
	const blankLine = len("\r\n\r\n")
	gap := quotes[i].Span().Start - quotes[i-1].Span().End
	return quotes[i].Origin() == quotes[i-1].Origin() && 0 < gap && gap <= blankLine
}

var listMarker = lazy.Regexp(`^\s*(?:[-*+` + prose.BulletSigns + `]|\d+[.)])\s+$`)

// staysListed reports whether a quote was an item of a list, and is quoted with
// another item or with the words that introduce it.
func staysListed(quotes []adr.Quote, i int) bool {
	isItem := func(i int) bool {
		if i < 0 || i >= len(quotes) || !quoted(quotes[i]) {
			return false
		}
		before, _ := quotes[i].Around()
		return listMarker().MatchString(before)
	}
	introduces := func(i int) bool { return i >= 0 && strings.HasSuffix(quotes[i].Text(), ":") }
	if !isItem(i) || introduces(i) && !isItem(i-1) {
		return false
	}
	return isItem(i-1) || isItem(i+1) || introduces(i-1)
}

// marker keeps an item's number, which later words may refer to, if all the items
// before it are quoted too. Any other item gets a bullet.
func marker(quotes []adr.Quote, i int) string {
	number := 0
	for j := i; staysListed(quotes, j); j-- {
		if before, _ := quotes[j].Around(); j == i || !isNested(before) {
			number++
		}
	}
	before, _ := quotes[i].Around()
	if own := strconv.Itoa(number); !isNested(before) && strings.TrimRight(before, ".) ") == own {
		return own + ". "
	}
	return "- "
}

func isNested(before string) bool {
	return strings.HasPrefix(before, "  ") || strings.HasPrefix(before, "\t")
}

// nesting indents an item that stood under another, if that one is quoted before it. Where
// words between the two are left out, the item may have stood under those.
func nesting(quotes []adr.Quote, i int) string {
	own, _ := quotes[i].Around()
	for parent := i - 1; isNested(own) && staysListed(quotes, parent) && isNextItem(quotes[parent], quotes[parent+1]); parent-- {
		if before, _ := quotes[parent].Around(); !isNested(before) {
			return strings.Repeat(" ", len(marker(quotes, parent)))
		}
	}
	return ""
}

// isNextItem reports whether only line ends and its own marker stand between an item and another.
func isNextItem(first, second adr.Quote) bool {
	marker, _ := second.Around()
	return second.Span().Start-first.Span().End <= len(".\r\n\r\n")+len(marker)
}

// quoted reports whether q is a source's words, which stand in a block quote.
func quoted(q adr.Quote) bool { return !q.IsAnswer() && !q.IsFact() }

func (c *Content) passage(q adr.Quote) string {
	if quoted(q) {
		return prose.Quoted(c.text(q))
	}
	return c.text(q)
}

// text is a quote as safe Markdown, with the full stop that follows it in its source.
func (c *Content) text(q adr.Quote) string {
	text := q.Text()
	_, after := q.Around()
	if stop, rest, _ := strings.Cut(strings.TrimRight(after, "\r\n")+" ", " "); stop == "." && !startsLower(rest) {
		text += "."
	}
	return c.block(text, q.Origin())
}

func startsLower(text string) bool { return text != "" && 'a' <= text[0] && text[0] <= 'z' }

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
	if lead == "" || opensBlock().MatchString(text) {
		return paragraphs(lead, text)
	}
	return lead + " " + text
}

var opensBlock = lazy.Regexp(`^(?:>|[-+*] |\d+[.)] )`)

// bullet makes a list item of a line and the blocks that belong to it.
func bullet(first, rest string) string {
	lines := strings.Split(joinFilled([]string{first, rest}, "\n"), "\n")
	for i := 1; i < len(lines); i++ {
		lines[i] = strings.TrimRight("  "+lines[i], " ")
	}
	return "- " + strings.Join(lines, "\n")
}
