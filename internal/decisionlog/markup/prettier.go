package markup

import (
	"strconv"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var (
	// otherEmphasis matches emphasis in the signs that Prettier does not use.
	// Code, escapes, addresses and bold text are matched first, to be passed over.
	otherEmphasis = lazy.Regexp(codeOrEscape + `|\]\([^\s()]*|https?://\S+|\*\*+|\B\*(?:[^\s*\\]|[^\s*](?:[^*\n]*)[^\s*\\])\*\B|\b__[^\s_](?:[^_\n]*[^\s_])?__\b`)
	itemMarker    = lazy.Regexp(`^ *(?:[-+*]|(\d{1,9})[.)]) +`)
	// quotesInQuotes matches a YAML value whose only escapes are double quotes.
	quotesInQuotes = lazy.Regexp(`(?m): "(?:[^"\\\n]*\\")+[^"\\\n]*"$`)
	quoteMarker    = lazy.Regexp(`(?m)^ {0,3}> ?`)
)

// Emphasis writes italics with underscores and bold with asterisks, as Prettier does.
func Emphasis(markdown string) string {
	if !strings.ContainsAny(markdown, "*_") {
		return markdown
	}
	return otherEmphasis().ReplaceAllStringFunc(markdown, func(match string) string {
		switch {
		case strings.HasPrefix(match, "__"):
			return "**" + strings.Trim(match, "_") + "**"
		case match[0] == '*' && match[1] != '*':
			return "_" + strings.Trim(match, "*") + "_"
		}
		return match
	})
}

// Prettify lays a record out as Prettier's defaults would: its emphasis, list
// markers, tables and blank lines. The text has line feeds for line ends. One
// that is over the limits for a document is returned as it is.
func Prettify(text string) string {
	blocks := prettyBlocks(text)
	if blocks == nil {
		return text
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func prettyBlocks(text string) []string {
	doc, err := prose.Parse("", text)
	if err != nil {
		return nil
	}
	var blocks []string
	keep := func(between string) { // link definitions, which are no block
		between = strings.Trim(between, " \n")
		if between != "" {
			blocks = append(blocks, between)
		}
	}
	at, listsInARow := 0, 0
	for i, b := range doc.Blocks {
		keep(text[min(at, b.Lines.Start):b.Lines.Start])
		at = b.Lines.End
		own := strings.TrimRight(b.Lines.Of(text), "\n")
		switch b.Kind {
		case prose.Paragraph, prose.Heading:
			own = Emphasis(own)
		case prose.Table:
			own = AlignTable(Emphasis(own))
		case prose.FrontMatter:
			own = quotesInQuotes().ReplaceAllStringFunc(own, singleQuoted)
		case prose.Rule:
			own = "---"
		case prose.BlockQuote:
			own = prose.Quoted(Prettify(quoteMarker().ReplaceAllString(own, "")))
		case prose.List:
			listsInARow++
			if i == 0 || !sameKindOfList(text, doc.Blocks[i-1], b) {
				listsInARow = 0
			}
			own = prettyList(text, b, listsInARow%2 == 1)
		default:
		}
		blocks = append(blocks, own)
	}
	keep(text[at:])
	return blocks
}

func singleQuoted(match string) string {
	value := match[len(`: "`) : len(match)-1]
	return ": '" + strings.NewReplacer(`\"`, `"`, "'", "''").Replace(value) + "'"
}

// numberOf returns the number of a list's item, or -1 for a bullet.
func numberOf(text string, item *prose.Block) int {
	m := itemMarker().FindStringSubmatch(item.Lines.Of(text))
	if m == nil || m[1] == "" {
		return -1
	}
	number, _ := strconv.Atoi(m[1]) // nine digits always fit
	return number
}

func sameKindOfList(text string, a, b *prose.Block) bool {
	return a.Kind == prose.List && (numberOf(text, a) < 0) == (numberOf(text, b) < 0)
}

// prettyList takes other markers when that is all that parts it from the list above.
func prettyList(text string, list *prose.Block, otherMarkers bool) string {
	bullet, stop := "- ", ". "
	if otherMarkers {
		bullet, stop = "* ", ") "
	}
	first, step := numberOf(text, list), 1
	if len(list.Children) > 1 && first <= 1 && numberOf(text, list.Children[1]) == first {
		step = 0
	}
	var out strings.Builder
	for i, item := range list.Children {
		marker := bullet
		if first >= 0 {
			marker = strconv.Itoa(first+i*step) + stop
		}
		end := list.Lines.End
		if i+1 < len(list.Children) {
			end = list.Children[i+1].Lines.Start
		}
		out.WriteString(prettyItem(text[item.Lines.Start:end], marker))
	}
	return strings.TrimRight(out.String(), "\n")
}

// prettyItem takes an item with the line ends after it. One that holds or is
// followed by a blank line has one after each of its blocks.
func prettyItem(item, marker string) string {
	indent := len(itemMarker().FindString(item))
	body := strings.ReplaceAll(item[indent:], "\n"+strings.Repeat(" ", indent), "\n")
	gap := "\n"
	if strings.Contains(body, "\n\n") {
		gap = "\n\n"
	}
	lines := strings.Split(strings.Join(prettyBlocks(body), gap), "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = strings.Repeat(" ", len(marker)) + lines[i]
		}
	}
	return marker + strings.Join(lines, "\n") + gap
}
