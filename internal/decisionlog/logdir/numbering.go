package logdir

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
)

// scheme is how a log names its records.
type scheme struct {
	// model has the prefix, separator and tail that new names copy, and the
	// stamp of a dated scheme.
	model   record.Name
	width   int
	joiner  string // between the words of a slug; "" when names have no slug
	highest int
	// separate says that each prefix counts for itself.
	separate bool
}

// recent is how many of the newest records set the scheme, so that one odd
// name does not, and a change of habit does.
const recent = 5

// schemeOf learns from the names in the log's own folder, in order, and finds
// the highest number among all.
func schemeOf(own, all []record.Name) scheme {
	s := scheme{model: record.Name{Separator: "-", Tail: ".md"}, width: 4, joiner: "-"}
	numbered := slices.DeleteFunc(slices.Clone(own), func(n record.Name) bool { return !n.Numbered() })
	numbered = withoutStrays(numbered)
	var dated []record.Name
	for _, n := range own {
		if n.Stamp != "" {
			dated = append(dated, n)
		}
	}
	switch {
	case len(dated) > len(numbered):
		s.copy(dated)
	case len(numbered) > 0:
		s.copy(numbered)
		s.width = widthOf(numbered, s.model.Prefix)
	case len(own) > 0:
		s.model.Tail = cmp.Or(own[len(own)-1].Tail, ".md")
	}
	inUse := slices.ContainsFunc(all, func(n record.Name) bool { return n.Prefix == s.model.Prefix })
	for i := 1; inUse && i < len(all) && !s.separate; i++ {
		a, b := all[i-1], all[i]
		s.separate = a.Numbered() && b.Numbered() && a.Number == b.Number && series(a.Prefix) != series(b.Prefix)
	}
	for _, n := range all {
		s.count(n)
	}
	return s
}

// withoutStrays drops names such as "ISO-8601-dates", whose number is no record's.
func withoutStrays(names []record.Name) []record.Name {
	counts := map[string]int{}
	for _, n := range names {
		counts[n.Prefix]++
	}
	if len(counts) < 2 {
		return names
	}
	return slices.DeleteFunc(names, func(n record.Name) bool { return counts[n.Prefix] == 1 && series(n.Prefix) != "" && !isPadded(n) })
}

// acrossCategories gives a neutral prefix to names that each have their
// category's, since nothing says which category a new record is in.
func acrossCategories(names []record.Name) []record.Name {
	usual := commonest(names, func(n record.Name) string { return n.Prefix })
	others := slices.DeleteFunc(slices.Clone(names), func(n record.Name) bool { return !n.Numbered() || series(n.Prefix) == series(usual) })
	if usual == "" || 4*len(others) < len(names) || len(others) == 0 {
		return names
	}
	neutral := slices.Clone(names)
	for i := range neutral {
		neutral[i].Prefix = "ADR-"
	}
	return neutral
}

func (s *scheme) copy(names []record.Name) {
	newest := names[max(0, len(names)-recent):]
	s.model.Prefix = commonest(newest, func(n record.Name) string { return n.Prefix })
	s.model.Tail = commonest(newest, func(n record.Name) string { return n.Tail })
	s.model.Stamp = newest[len(newest)-1].Stamp
	s.model.Separator = commonest(newest, func(n record.Name) string { return n.Separator })
	s.joiner = commonest(newest, func(n record.Name) string {
		switch {
		case n.Slug == "":
			return ""
		case strings.Count(n.Slug, "_") > strings.Count(n.Slug, "-"):
			return "_"
		}
		return "-"
	})
	if s.joiner == "" || s.model.Separator == "" {
		s.model.Separator = s.joiner
	}
}

// commonest returns the most frequent trait; of equals, the latest.
func commonest(names []record.Name, trait func(record.Name) string) string {
	counts, best := map[string]int{}, ""
	for _, n := range names {
		t := trait(n)
		counts[t]++
		if counts[t] >= counts[best] {
			best = t
		}
	}
	return best
}

func widthOf(names []record.Name, prefix string) int {
	var padded []record.Name // the newest few
	for _, n := range slices.Backward(names) {
		if len(padded) < recent && n.Prefix == prefix && isPadded(n) {
			padded = slices.Insert(padded, 0, n)
		}
	}
	if len(padded) == 0 {
		return 1
	}
	return len(commonest(padded, func(n record.Name) string { return strings.Repeat("0", len(n.Digits)) }))
}

func isPadded(n record.Name) bool { return len(n.Digits) > 1 && n.Digits[0] == '0' }

// fits reports whether a name belongs to the scheme's sequence. Categories may
// share one, but "ISO-8601-dates" is in none.
func (s scheme) fits(n record.Name) bool {
	if s.dated() {
		return n.Stamp != ""
	}
	sameSeries := n.Prefix == s.model.Prefix || series(n.Prefix) == series(s.model.Prefix)
	return n.Numbered() && (sameSeries || !s.separate && isPadded(n))
}

func (s *scheme) count(n record.Name) {
	if n.Number > s.highest && s.fits(n) {
		s.highest = n.Number
	}
}

func (s scheme) dated() bool { return s.model.Stamp != "" }

var (
	listMarker = lazy.Regexp(`^(?:[-*+|]|\d+[.)]\s)[\s\[*` + "`" + `]*`)
	listedName = lazy.Regexp(`^(?i:adr )?[\w.-]+`)
)

// plausibleGap is how far an index's bare number may be past the files' and
// still be a record's, and not a year or a ticket.
const plausibleGap = 50

// countListed counts the numbers that an index lists, in its lists, tables and
// toctrees. Prose and code only give examples.
func (s *scheme) countListed(index string) {
	fenced, toctree := false, false
	for raw := range strings.Lines(index) {
		line := strings.TrimSpace(raw)
		switch {
		case line == "":
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			fenced = !fenced
		case fenced:
		case toctree && raw[0] == ' ':
			s.countMention(line, false)
		default:
			toctree = strings.HasPrefix(line, ".. toctree::")
			s.countItem(line)
		}
	}
}

func (s *scheme) countItem(line string) {
	marker := listMarker().FindString(line[:min(len(line), 16)])
	if marker == "" {
		return
	}
	s.countMention(listedName().FindString(line[len(marker):]), line[0] == '|')
	if _, target, linked := strings.Cut(line, "]("); linked {
		target, _, _ = strings.Cut(target, ")")
		target = strings.TrimPrefix(target, "./")
		if !strings.Contains(target, "/") && adr.MarkupOf(target) != "" {
			s.countMention(target, true)
		}
	}
}

func (s *scheme) countMention(name string, bareCounts bool) {
	if adr.MarkupOf(name) == "" {
		name += ".md"
	}
	n := record.ReadName(name)
	if n.Number <= s.highest || series(n.Prefix) != series(s.model.Prefix) || namesTemplate(name) {
		return
	}
	couldBeNext := n.Number <= s.highest+plausibleGap && (bareCounts || len(n.Digits) >= 4)
	if isPadded(n) || n.Prefix != "" || couldBeNext {
		s.count(n)
	}
}

// ReserveFiles takes the numbers and names of files that the log once had, or that are
// on their way to it, so that none is given out again. Other paths are ignored.
func (l *Log) ReserveFiles(paths []string) {
	for _, file := range paths {
		if l.SingleFile || adr.MarkupOf(file) == "" || !within(file, l.Dir) {
			continue
		}
		name := l.naming.read(file)
		dir := l.sequenceFolder(file, name)
		isOutside := dir != l.Dir && (l.owned != nil || !(place{dir: l.Dir}).takesFrom(dir))
		isNumberedTemplate := strings.Trim(name.Digits, "9") == "" && namesTemplate(file)
		if isOutside || isNumberedTemplate {
			continue
		}
		l.taken[strings.ToLower(file)] = true
		l.scheme.count(name)
	}
}

// Dated reports whether records are named by date, and have no numbers.
func (l *Log) Dated() bool { return l.scheme.dated() }

// Next is the number of the next record: one more than the highest ever used.
// It is 0 in a dated scheme.
func (l *Log) Next() int {
	if l.Dated() {
		return 0
	}
	return l.scheme.highest + 1
}

// Label writes a number as the log does, which is also how its file name
// starts: "0013", "ADR-013". It is "" in a dated scheme.
func (l *Log) Label(number int) string {
	if l.Dated() {
		return ""
	}
	return l.scheme.model.Prefix + l.naming.paddedNumber(number, l.scheme.width)
}

// NewRef names a new record: its label, and a path that the log has never had
// in any letter case. The date counts only where names hold one, and the number
// in any but a dated scheme. The slug has at most maxSlug characters; 0 means [record.MaxSlug].
func (l *Log) NewRef(number int, title string, date adr.Date, maxSlug int) adr.Ref {
	number = l.naming.inYear(number, date)
	ref := adr.Ref{Number: number, Label: l.Label(number), Title: title}
	if l.Dated() {
		ref.Number, ref.Label = 0, l.scheme.model.Prefix+stampLike(l.scheme.model.Stamp, date)
	}
	slug := ""
	if l.scheme.joiner != "" {
		slug = strings.ReplaceAll(record.Slug(title, cmp.Or(maxSlug, record.MaxSlug)), "-", l.scheme.joiner)
	}
	ref.Path = l.freePath(l.Dir, l.naming.opening(ref.Label, date)+l.scheme.model.Separator+slug, l.scheme.model.Tail)
	return ref
}

// Renumbered names a record that is not merged yet under another number.
func (l *Log) Renumbered(ref adr.Ref, number int) adr.Ref {
	if l.Dated() {
		return ref
	}
	name, dir := l.naming.read(ref.Path), path.Dir(ref.Path)
	if strings.HasPrefix(name.Tail, "/") {
		dir = path.Dir(dir)
	}
	ref.Number, ref.Label = number, l.Label(number)
	ref.Path = l.freePath(dir, l.naming.opening(ref.Label, name.Date)+name.Separator+name.Slug, name.Tail)
	return ref
}

func (l *Log) freePath(dir, stem, tail string) string {
	if l.SingleFile {
		return l.Dir
	}
	file := path.Join(dir, stem+tail)
	for n := 2; l.taken[strings.ToLower(file)]; n++ {
		file = path.Join(dir, fmt.Sprintf("%s-%d%s", stem, n, tail))
	}
	return file
}
