package record

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// RefForm is how a key of front matter names other records. The zero RefForm
// gives their labels.
type RefForm struct {
	kind refKind
	// prefix and width shape a number. A width of 0 keeps the record's label.
	prefix string
	width  int
	quote  string
	list   bool
}

type refKind int

const (
	byNumber refKind = iota
	byStem
	byFile
	byLink
)

var plainNumber = lazy.Regexp(`^([\pL_ #-]*)(\d+)$`)

// IsEmptyValue reports whether a value of front matter says "nothing".
func IsEmptyValue(value string) bool {
	return slices.Contains([]string{"", "null", "~", "[]", `""`, "''", "none", "n/a"}, strings.ToLower(value))
}

// ReadRefForm learns from the value of a key such as "supersedes", as it is written.
func ReadRefForm(value string) RefForm {
	var form RefForm
	if !strings.HasPrefix(value, "[") || mention().MatchString(value) {
		return form.of(value)
	}
	form.list = true
	return form.of(strings.TrimSpace(strings.TrimSuffix(value[1:], "]")))
}

// of reads the form of the first name in a value.
func (f RefForm) of(value string) RefForm {
	if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
		f.quote, value = value[:1], value[1:]
	}
	first, _, _ := strings.Cut(value, ",")
	first = strings.TrimRight(first, `"'`)
	number := plainNumber().FindStringSubmatch(first)
	switch {
	case IsEmptyValue(first), TwoPartNumber(first) != "":
	case strings.Contains(value, "]("):
		f.kind = byLink
	case adr.MarkupOf(first) != "":
		f.kind = byFile
	case number != nil:
		f.prefix, f.width = number[1], 1
		if number[2][0] == '0' {
			f.width = len(number[2])
		}
	default:
		f.kind = byStem
	}
	return f
}

// Write names some records, as a value in the front matter of the file at a path.
func (f RefForm) Write(refs []adr.Ref, from string) string {
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = f.quoted(f.name(ref, from))
	}
	if len(refs) > 1 || f.list && len(refs) > 0 {
		return "[" + strings.Join(names, ", ") + "]"
	}
	return strings.Join(names, "")
}

func (f RefForm) name(ref adr.Ref, from string) string {
	name := ReadName(ref.Path)
	switch {
	case f.kind == byLink:
		return Unescape(linkTo(ref, from))
	case f.kind == byFile:
		return strings.TrimPrefix(adr.Links{From: path.Dir(from)}.File(ref.Path, ""), "./")
	case f.kind == byStem, ref.Number == 0:
		return strings.TrimSuffix(name.String(), name.Tail)
	case f.width == 0, TwoPartNumber(ref.Label) != "":
		return ref.Label
	}
	return fmt.Sprintf("%s%0*d", f.prefix, f.width, ref.Number)
}

var needsNoQuotes = lazy.Regexp(`^[\pL\d.][\pL\d ./_-]*$`)

func (f RefForm) quoted(name string) string {
	// YAML reads 0010 as eight, so it stays bare only where the log has it so.
	readsAsOctal := f.width == 0 && name[0] == '0' && leading(name, decimal) == name
	switch {
	case f.quote == "'":
		return "'" + strings.ReplaceAll(name, "'", "''") + "'"
	case f.quote != "" || readsAsOctal || !needsNoQuotes().MatchString(name):
		return strconv.Quote(name)
	}
	return name
}

// SupersessionStyle is how a log's front matter says that a record is superseded.
type SupersessionStyle struct {
	// known says that some record showed it, and oneWord that the status there
	// is "superseded" and no more.
	known, oneWord bool
	// key opens the line that names the successor, as in "superseded_by:".
	key  string
	form RefForm
}

// SupersessionStyleOf learns from the texts of some superseded records, the newest first.
func SupersessionStyleOf(language adr.Markup, texts []string) SupersessionStyle {
	var h SupersessionStyle
	for _, text := range slices.Backward(texts) {
		l := scan(text, language).layOut()
		s, found := l.locationInFields(markup.MatterLine)
		if !found || s.status != adr.Superseded {
			continue
		}
		_, word := leadingStatus(s.value.Of(text))
		h.known, h.oneWord = true, word.End == len(s.value.Of(text))
		f, found := l.matterKey(OnSupersededBy)
		if found && !IsEmptyValue(l.rawValue(f)) {
			h.key, h.form = l.keyOf(f), ReadRefForm(l.rawValue(f))
		}
	}
	return h
}

func (l *layout) matterKey(t Topic) (field, bool) {
	i := slices.IndexFunc(l.fields, func(f field) bool { return f.topic == t && l.Is(f.line, markup.MatterLine) })
	if i < 0 {
		return field{}, false
	}
	return l.fields[i], true
}

// keyOf is a key of front matter with its colon or equals sign.
func (l *layout) keyOf(f field) string {
	line := l.At(f.line)
	return line[:strings.IndexAny(line, ":=")+1]
}

// rawValue is a key's value with its quotes, and a list below it on one line.
func (l *layout) rawValue(f field) string {
	var items []string
	for _, i := range l.itemsBelow(f) {
		items = append(items, l.item(i).Of(l.Text))
	}
	if f.value.Empty() && len(items) > 0 {
		return "[" + strings.Join(items, ", ") + "]"
	}
	if f.value.Empty() {
		return ""
	}
	return l.withQuotes(f.value).Of(l.Text)
}

// keepsOneWord reports whether the status in the front matter must stay one
// word, since a site or a linter may allow no other values there.
func (l *layout) keepsOneWord(h SupersessionStyle) bool {
	if h.known {
		return h.oneWord
	}
	_, hasKey := l.matterKey(OnSupersededBy)
	return hasKey
}

// withSuccessorKey returns the record's text with its successor under the key
// that the record, or else its log, has for one. With neither it is unchanged.
func (l *layout) withSuccessorKey(h SupersessionStyle, by adr.Ref, file string) string {
	own, hasKey := l.matterKey(OnSupersededBy)
	status, hasStatus := l.matterKey(OnStatus)
	switch {
	case hasKey && IsEmptyValue(l.rawValue(own)):
		line := l.Lines[own.line].Body
		at := prose.Span{Start: line.Start + len(l.keyOf(own)), End: line.End}
		if comment := strings.Index(at.Of(l.Text), " #"); comment >= 0 {
			at.End = at.Start + comment
		}
		return splice(l.Text, at, " "+l.successorForm(h, own).Write([]adr.Ref{by}, file))
	case !hasKey && hasStatus && h.key != "":
		end := l.Lines[slices.Max(append(l.itemsBelow(status), status.line))].End
		line := prose.LineEnd(l.Text) + h.key + " " + h.form.Write([]adr.Ref{by}, file)
		return splice(l.Text, prose.Span{Start: end, End: end}, line)
	}
	return l.Text
}

// successorForm is the log's form, or else what the record's own keys suggest.
func (l *layout) successorForm(h SupersessionStyle, key field) RefForm {
	if h.key != "" {
		return h.form
	}
	form := ReadRefForm(l.rawValue(key))
	earlier, found := l.matterKey(OnSupersedes)
	if found && !IsEmptyValue(l.rawValue(earlier)) {
		isList := form.list
		form = ReadRefForm(l.rawValue(earlier))
		form.list = isList
	}
	if strings.HasSuffix(l.keyOf(key), "=") {
		form.quote = `"` // TOML has no bare words
	}
	return form
}
