package record

import (
	"path"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// FollowUp is one dated entry under a record's Follow-up heading. Its text and
// evidence are safe inline Markdown, with links relative to the record's folder.
type FollowUp struct {
	Date     adr.Date
	Text     string
	Evidence string // may be empty
}

// Supersession words the follow-up of a record that is superseded. That entry
// alone makes the record read as superseded, with its edge.
func Supersession(old, by adr.Ref, date adr.Date, whyNow, evidence string) FollowUp {
	text := "Superseded by " + linkTo(by, old.Path)
	if whyNow != "" {
		text += ": " + whyNow
	}
	return FollowUp{date, text, evidence}
}

// StatusChange words the follow-up that says who changed a status. It undoes
// the edge of any earlier supersession entry. The login is safe inline Markdown.
func StatusChange(status adr.Status, login string, date adr.Date, evidence string) FollowUp {
	return FollowUp{date, "Status set to " + string(status) + " by " + login, evidence}
}

var followUpEvent = lazy.Regexp(`^\*{1,2}\d{4}-\d\d-\d\d\*{1,2} [—–-] (?:Superseded by |Status set to (\w+) by )`)

func linkTo(ref adr.Ref, from string) string {
	if ref.Path == from {
		return prose.Literal(ref.Label) // both are entries of one file
	}
	return adr.Links{From: path.Dir(from)}.Record(ref)
}

func (f FollowUp) markdown() string {
	text := "**" + string(f.Date) + "** — " + prose.Flatten(f.Text)
	if ending := strings.TrimRight(text, `"”'’*_)`); !strings.HasSuffix(ending, "。") && strings.TrimRight(ending, ".!?") == ending {
		text += "."
	}
	if f.Evidence != "" {
		text += " Evidence: " + prose.Flatten(f.Evidence)
	}
	return text
}

// followUps is the Follow-up section, taken apart.
type followUps struct {
	// zone runs from the end of the text above the heading to the end of the
	// section's own, so that a record without the section is the same bytes less it.
	zone        prose.Span
	placeholder prose.Span
	blocks      []block
	heading     int // its last line
}

// block is a list item or a paragraph.
type block struct {
	prose.Span
	first, last int // lines
	item        bool
}

func (l *layout) followUps() (f followUps, found bool) {
	for _, s := range l.sections {
		if s.topic == OnFollowUp && s.level <= l.level {
			f, found = l.followUpsIn(s), true
		}
	}
	return f, found
}

func (l *layout) followUpsIn(s section) followUps {
	f := followUps{heading: s.line}
	if l.Is(s.line+1, markup.AdornmentLine) {
		f.heading++
	}
	// What stands under a deeper heading or a rule, or is unseen at the end,
	// belongs to the rest of the record.
	end := f.heading + 1
	for end < s.end && !l.Is(end, markup.RuleLine) && !l.Is(end, markup.HeadingLine) {
		end++
	}
	if end < s.end && l.Is(end, markup.HeadingLine) {
		end = l.headingStart(end)
	}
	for end > f.heading+1 && (l.Is(end-1, markup.BlankLine) || l.Is(end-1, markup.CommentLine)) {
		end--
	}
	f.zone = prose.Span{Start: l.endOfText(l.headingStart(s.line)), End: l.Lines[end-1].End}
	for _, b := range l.blocks(f.heading+1, end) {
		if b.first == b.last && fold(b.Of(l.Text)) == "none yet" {
			f.placeholder = b.Span
		} else {
			f.blocks = append(f.blocks, b)
		}
	}
	return f
}

// endOfText is where the last text above a line ends.
func (l *layout) endOfText(line int) int {
	for i := line - 1; i >= l.first; i-- {
		if !l.Is(i, markup.BlankLine) {
			return l.Lines[i].End
		}
	}
	return l.Lines[l.first].Start
}

func (p *page) blocks(first, end int) []block {
	var blocks []block
	for i := first; i < end; i++ {
		line := p.Lines[i]
		if line.Kind == markup.BlankLine {
			continue
		}
		item := line.Kind == markup.TextLine && line.Indent < 2 && markup.Bullet(p.At(i)) > 0
		n := len(blocks) - 1
		continues := n >= 0 && (blocks[n].last == i-1 || line.Indent >= 2 && blocks[n].item)
		if continues && !item {
			blocks[n].End, blocks[n].last = line.End, i
		} else {
			blocks = append(blocks, block{line.Span, i, i, item})
		}
	}
	return blocks
}

// readFollowUps lists the entries, and takes the status from the last one that changed
// it, if the record has no status or it was not updated.
func (l *layout) readFollowUps(r *adr.Record, editable bool) {
	section, _ := l.followUps()
	var successors []adr.Ref
	for _, b := range section.blocks {
		if !b.item {
			continue
		}
		entry := prose.Flatten(l.Text[l.item(b.first).Start:b.End])
		r.FollowUps = append(r.FollowUps, entry)
		switch m := followUpEvent().FindStringSubmatch(entry); {
		case m == nil:
		case m[1] == "":
			if refs := l.refs(entry[len(m[0]):], r.Path); len(refs) > 0 {
				successors = append(successors, refs[0])
			}
		default:
			successors = nil
			if status := statuses[m[1]]; status != "" && !editable {
				r.Status, r.SupersededBy = status, nil
			}
		}
	}
	if len(successors) > 0 {
		r.Status, r.SupersededBy = adr.Superseded, addRefs(r.SupersededBy, successors)
	}
}
