package consult

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
)

// The most bytes that are sent of each part.
const (
	maxSentence = 600
	maxLine     = 200
	maxList     = 500
)

// item is a unit as the model sees it.
type item struct {
	unit *reading.Unit
	// head says where it stands, and what its diff shows.
	head string
	// shown are the indexes of the sentences that are sent. First is the number of the first.
	shown []int
	first int
}

func newItem(u *reading.Unit) item {
	it := item{unit: u, head: head(u)}
	for i, s := range u.Sentences {
		if isOwn(u, s) {
			it.shown = append(it.shown, i)
		}
	}
	if it.size() > maxText {
		it.keepBest()
	}
	return it
}

// isOwn is false for the context that a document gives to all its items.
func isOwn(u *reading.Unit, s reading.Sentence) bool {
	return u.Change != nil || u.Primary.Lines[0] == 0 || s.Source.Doc().Line(s.Span.Start) >= u.Primary.Lines[0] && s.Source.Doc().Line(s.Span.Start) <= u.Primary.Lines[1]
}

// keepBest cuts a long unit down to its opening, and then to the sentences that
// the built-in reader ranks highest.
func (it *item) keepBest() {
	const opening = 3
	ranked := slices.Clone(it.shown)
	slices.SortStableFunc(ranked[min(opening, len(ranked)):], func(a, b int) int {
		return cmp.Compare(it.unit.Sentences[b].Score, it.unit.Sentences[a].Score)
	})
	it.shown = nil
	room := maxText - it.size()
	for _, i := range ranked {
		if size := sentenceSize(it.unit.Sentences[i]); size <= room {
			it.shown, room = append(it.shown, i), room-size
		}
	}
	slices.Sort(it.shown)
}

// size is about how many bytes the item takes in a prompt.
func (it item) size() int {
	size, previous := len("ITEM 10\n\n")+len(it.head), ""
	for _, i := range it.shown {
		s := it.unit.Sentences[i]
		size += len("[100] \n") + min(len(s.Text), maxSentence)
		if now := place(it.unit, s); now != previous {
			size, previous = size+len(now)+1, now
		}
	}
	return size
}

// sentenceSize is the most that one more sentence can add, with a line for its place.
func sentenceSize(s reading.Sentence) int {
	return len("[100] \n(a comment on the diff, under )\n") + min(len(s.Text), maxSentence) + min(len(s.Heading), maxLine)
}

// words is all that the item says.
func (it item) words() string {
	u := it.unit
	said := []string{u.Title, u.Readings[0].Title, u.Primary.Heading}
	for _, i := range it.shown {
		said = append(said, u.Sentences[i].Heading, u.Sentences[i].Text)
	}
	if u.Change != nil {
		said = slices.Concat(said, u.Change.Added, u.Change.Removed)
	}
	return strings.Join(said, "\n")
}

func head(u *reading.Unit) string {
	var b strings.Builder
	field := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&b, "%s: %s\n", name, value)
		}
	}
	if u.Change == nil {
		field("From", clip(u.Primary.Origin.Path, maxLine))
		field("Under", clip(u.Primary.Heading, maxLine))
		if title := u.Readings[0].Title; addsWords(title, u.Sentences) { // a table's row has its subject apart
			field("Title", clip(title, maxLine))
		}
		return b.String()
	}
	field("Merged change", clip(u.Title, maxLine))
	field(fmt.Sprintf("Files (%d)", u.Change.Files), list(spread(u.Change.Paths)))
	field("Dependencies added", list(u.Change.Added))
	field("Dependencies removed", list(u.Change.Removed))
	return b.String()
}

func addsWords(title string, sentences []reading.Sentence) bool {
	said := map[string]bool{}
	for _, s := range sentences {
		maps.Copy(said, stems(s.Text))
	}
	for stem := range stems(title) {
		if !said[stem] {
			return true
		}
	}
	return false
}

// spread takes a few paths from all over a long list.
func spread(paths []string) []string {
	const few = 10
	if len(paths) <= few {
		return paths
	}
	some := make([]string, few)
	for i := range some {
		some[i] = paths[i*len(paths)/few]
	}
	return some
}

func list(names []string) string { return clip(strings.Join(names, ", "), maxList) }

// clip puts a text on one line, so that it cannot pose as the prompt's own.
func clip(text string, most int) string {
	text = prose.Flatten(strings.ToValidUTF8(text, ""))
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most-len("…")], "") + "…"
}

var places = map[adr.Place]string{
	adr.InComment: "a comment", adr.InReview: "a review", adr.InReviewComment: "a comment on the diff",
	adr.InIssue: "an issue", adr.InCommit: "a commit",
}

// place says where a sentence stands, if that is not the item's own text or heading.
func place(u *reading.Unit, s reading.Sentence) string {
	var parts []string
	if at := s.Source.Origin().Place; at != u.Primary.Origin.Place && places[at] != "" {
		parts = append(parts, places[at])
	}
	if s.Heading != "" && s.Heading != u.Primary.Heading {
		parts = append(parts, "under "+clip(s.Heading, maxLine))
	}
	if len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func (c *Call) text() string {
	var b strings.Builder
	for i, r := range c.records {
		fmt.Fprintf(&b, "RECORD %d\n%s\n", i+1, summary(r))
	}
	for n, it := range c.items {
		fmt.Fprintf(&b, "ITEM %d\n%s", n+1, it.head)
		previous := ""
		for k, i := range it.shown {
			s := it.unit.Sentences[i]
			if now := place(it.unit, s); now != previous && now != "" {
				b.WriteString(now + "\n")
				previous = now
			}
			fmt.Fprintf(&b, "[%d] %s\n", it.first+k, clip(s.Text, maxSentence))
		}
		b.WriteString("\n")
	}
	return b.String()
}

func summary(r adr.Record) string {
	const maxSection = 130
	text := clip(r.Label+" "+r.Title, maxSection) + "\n"
	for _, section := range [][2]string{{"Decided", r.Decision}, {"Assumed", r.Context}, {"Foresaw", r.Consequences}} {
		if said := clip(prose.Plain(strings.ReplaceAll(section[1], adr.SectionGap, "")), maxSection); said != "" {
			text += section[0] + ": " + said + "\n"
		}
	}
	return text
}
