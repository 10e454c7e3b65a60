package prose

import (
	"iter"
	"sort"
	"strings"
)

// Kind says what a block is.
type Kind int

// The kinds of block.
const (
	Paragraph   Kind = iota
	Heading          // Level is set
	List             // holds Items
	Item             // holds any blocks
	Table            // holds Rows, the header first
	Row              // holds Cells
	Cell             // may be empty
	BlockQuote       // holds any blocks
	Code             // fenced or indented
	HTML             // comments too
	Rule             // a thematic break
	FrontMatter      // see [FindMatter]
)

// Block is one node of a document's structure.
type Block struct {
	Kind Kind
	// Span is the block's text: a heading without its hashes, an item without
	// its bullet, code without its fences. It includes the children.
	Span Span
	// Lines is the whole lines that the block stands on, markers included.
	Lines    Span
	Level    int
	Children []*Block
}

// Document is parsed Markdown.
type Document struct {
	Name   string
	Text   string
	Blocks []*Block
	// Hidden is the text that its author did not say, or took back: code
	// blocks, HTML comments, block quotes and struck-through words. The spans
	// are in order and do not overlap.
	Hidden []Span

	lineStarts []int
}

// All yields every block in reading order, parents before their children.
func (d *Document) All() iter.Seq[*Block] {
	return func(yield func(*Block) bool) { walk(d.Blocks, yield) }
}

func walk(blocks []*Block, yield func(*Block) bool) bool {
	for _, b := range blocks {
		if !yield(b) || !walk(b.Children, yield) {
			return false
		}
	}
	return true
}

// Hides reports whether any of s is hidden.
func (d *Document) Hides(s Span) bool {
	i := sort.Search(len(d.Hidden), func(i int) bool { return d.Hidden[i].End > s.Start })
	return i < len(d.Hidden) && d.Hidden[i].Overlaps(s)
}

// Line returns the number, from 1, of the line that holds an offset.
func (d *Document) Line(offset int) int {
	return sort.SearchInts(d.lineStarts, offset+1)
}

func lineStarts(text string) []int {
	starts := make([]int, 0, strings.Count(text, "\n")+1)
	offset := 0
	for line := range strings.Lines(text) {
		starts = append(starts, offset)
		offset += len(line)
	}
	return starts
}
