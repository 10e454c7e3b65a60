package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// BulletSigns are what word processors, chat programs and web pages put before an item.
const BulletSigns = "•◦▪▫‣⁃●○■□➤➢►▸\uf0b7\uf0a7"

// pastedBullets adds the signs that may also start a line of a wrapped sentence.
const pastedBullets = BulletSigns + "→·–—"

// SplitPastedLists turns the lines of a paragraph that start with such a bullet
// into a list. To Markdown they are one run of text, and to a reader they are not.
func (d *Document) SplitPastedLists() {
	var blocks []*Block
	for _, b := range d.Blocks {
		if b.Kind == Paragraph && strings.ContainsAny(b.Span.Of(d.Text), pastedBullets) {
			blocks = append(blocks, d.splitPasted(b)...)
		} else {
			blocks = append(blocks, b)
		}
	}
	d.Blocks = blocks
}

// splitPasted returns a paragraph's opening lines, if it has any, and its list.
func (d *Document) splitPasted(paragraph *Block) []*Block {
	var items []*Block
	leadEnd, at := paragraph.Span.End, paragraph.Span.Start
	for line := range strings.Lines(paragraph.Span.Of(d.Text)) {
		words, bulleted := cutBullet(line)
		end := at + len(line)
		switch {
		case bulleted:
			leadEnd = min(leadEnd, at)
			items = append(items, &Block{Kind: Item, Span: Span{end - len(words), end}})
		case len(items) > 0:
			items[len(items)-1].Span.End = end
		}
		at = end
	}
	// A dash at the start of one line is more often a sentence that was wrapped there.
	if len(items) == 0 || len(items) == 1 && leadEnd > paragraph.Span.Start {
		return []*Block{paragraph}
	}
	for _, item := range items {
		item.Span = item.Span.Trim(d.Text)
		item.Lines = item.Span.WholeLines(d.Text)
		item.Children = []*Block{{Kind: Paragraph, Span: item.Span, Lines: item.Lines}}
	}
	span := Span{items[0].Span.Start, paragraph.Span.End}
	list := &Block{Kind: List, Span: span, Lines: span.WholeLines(d.Text), Children: items}
	lead := Span{paragraph.Span.Start, leadEnd}.Trim(d.Text)
	if lead.Empty() {
		return []*Block{list}
	}
	return []*Block{{Kind: Paragraph, Span: lead, Lines: lead.WholeLines(d.Text)}, list}
}

func cutBullet(line string) (words string, bulleted bool) {
	line = strings.TrimLeftFunc(line, unicode.IsSpace)
	bullet, size := utf8.DecodeRuneInString(line)
	words = strings.TrimLeftFunc(line[size:], unicode.IsSpace)
	return words, strings.ContainsRune(pastedBullets, bullet) && words != ""
}
