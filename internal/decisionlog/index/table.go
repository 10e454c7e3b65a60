package index

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/prose"
)

const (
	opening = "## Index\n\nadrbot generates this section from the records, and overwrites any edit to it.\n\n"
	header  = "| # | Decision | Date | Status | Supersedes | Follow-ups | Primary source |\n|---|---|---|---|---|---|---|"
	dash    = "—"
)

// generate writes what stands between the markers of the index in a file.
func generate(log *logdir.Log, file string) string {
	if len(log.Records) == 0 {
		return "\n\n" + opening + "No decisions are recorded yet.\n\n"
	}
	t := table{file: file, links: adr.Links{From: path.Dir(file)}}
	var b strings.Builder
	b.Grow(len(log.Records) * 256)
	b.WriteString(header)
	for i := range log.Records {
		b.WriteByte('\n')
		for _, cell := range t.row(&log.Records[i]) {
			b.WriteString("| ")
			b.WriteString(log.Site.Protect(file, cmp.Or(cell, dash)))
			b.WriteByte(' ')
		}
		b.WriteByte('|')
	}
	rows := b.String()
	keep := log.Site.KeepTable(file)
	if keep == "" {
		rows = markup.AlignTable(markup.Emphasis(rows))
	}
	return "\n\n" + opening + keep + rows + "\n\n" + graph(log.Records)
}

type table struct {
	file  string
	links adr.Links
}

func (t table) row(r *adr.Record) [7]string {
	decision, date, followUps := t.cellFrom(r, r.Title), string(r.Date), ""
	if r.ReasonMissing {
		decision += " " + adr.ReasonGap
	}
	if r.Approximate {
		date += " " + adr.Approx
	}
	if len(r.FollowUps) > 0 {
		followUps = strconv.Itoa(len(r.FollowUps))
	}
	return [...]string{t.link(r.Ref()), decision, date, t.status(r), t.linkAll(r.Supersedes), followUps, t.primary(r)}
}

// safeCell makes text from a record safe in the table.
func safeCell(markdown string) string {
	markdown = prose.WithoutControls(markdown)
	if !strings.ContainsAny(markdown, "\t\n\r|<`\\") {
		return markdown
	}
	return prose.TableCell(prose.Inline(markdown))
}

func (t table) status(r *adr.Record) string {
	switch {
	case r.Unreadable != "":
		return "*(unreadable)*"
	case r.Status == adr.NoStatus:
		return ""
	case r.Status == adr.OtherStatus && r.StatusWords != "":
		first, width := utf8.DecodeRuneInString(r.StatusWords)
		return safeCell(prose.Literal(string(unicode.ToUpper(first)) + r.StatusWords[width:]))
	case r.Status == adr.Superseded && len(r.SupersededBy) > 0:
		return "Superseded by " + t.linkAll(r.SupersededBy)
	}
	return strings.ToUpper(string(r.Status[:1])) + string(r.Status[1:])
}

func (t table) link(ref adr.Ref) string {
	if ref.Label == "" {
		ref.Label = strings.TrimSuffix(path.Base(ref.Path), path.Ext(ref.Path))
	}
	// An edge that names no record here has no title, and nothing to link to.
	if ref.Path == t.file || ref.Title == "" && ref.Path == "" || strings.Contains(ref.Path, "://") {
		return safeCell(prose.Literal(ref.Label))
	}
	return strings.ReplaceAll(t.links.Record(ref), "|", `\|`)
}

func (t table) linkAll(refs []adr.Ref) string {
	links := make([]string, len(refs))
	for i, ref := range refs {
		links[i] = t.link(ref)
	}
	return strings.Join(links, ", ")
}

var relativeTarget = regexp.MustCompile(`\]\([^\s):#/][^\s):]*\)`)

// primary is the record's first citation.
func (t table) primary(r *adr.Record) string {
	if len(r.Evidence) == 0 {
		return ""
	}
	return t.cellFrom(r, r.Evidence[0].Markdown)
}

// cellFrom makes a cell of a record's words, with their links made to work from the index.
func (t table) cellFrom(r *adr.Record, markdown string) string {
	if dir := path.Dir(r.Path); dir != t.links.From {
		markdown = relativeTarget.ReplaceAllStringFunc(markdown, func(link string) string {
			return "](" + path.Join(t.links.File(dir, ""), link[len("]("):len(link)-1]) + ")"
		})
	}
	return safeCell(markdown)
}
