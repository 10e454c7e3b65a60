package adopt

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
	"adrbot/render/internal/layout"
)

// page is the outline of a record, or of a template written for people.
type page struct {
	record     adr.Record // zero for a template
	matter     []string
	toml       bool     // the front matter is not YAML
	title      textLine // its level is 0 when there is none
	head       []string // the lines above the first section
	fields     []field  // those among them, and after a closing rule
	sections   []section
	keys       []string // of the sections
	adornments []markup.Adornment
	bullet     string
}

// section is a heading, or a label that opens a paragraph, and its text.
type section struct {
	heading  string
	level    int    // 0 after a label
	label    *field // nil under a heading
	role     layout.Field
	optional bool
	added    bool // by adrbot
	body     []string
}

func (s section) key() string { return layout.Key(s.heading) }

const optionalWords = `optional|optionnel(?:le)?|facultatif|opcional|opzionale|optioneel|任意|可选|if applicable|if any`

var (
	saysOptional  = lazy.Regexp(`(?i)` + optionalWords)
	opensOptional = lazy.Regexp(`(?i)^[^\pL]*(?:this (?:section )?is (?:an )?)?(?:` + optionalWords + `)`)
	// aside matches what a heading says to the author and not to the reader.
	aside     = lazy.Regexp(`(?i)\s*(?:<!--.*?-->|\{#[^}]*\}|[*_]*[(\[（](?:` + optionalWords + `|required)[^)\]）]*[)\]）][*_]*)`)
	isComment = regexp.MustCompile(`^(?:<!--|// |\.\. )`)
)

// topics remembers what each heading means, since records repeat them.
type topics map[string]layout.Field

func (t topics) of(heading string) layout.Field {
	role, known := t[heading]
	if !known {
		role = layout.FieldOfHeading(heading)
		t[heading] = role
	}
	return role
}

func (t topics) outline(s scanned) *page {
	p := &page{matter: s.matter, toml: s.toml, adornments: s.adornments, bullet: bulletOf(s.lines)}
	body, last := &p.head, ""
	for _, line := range s.lines {
		heading := aside().ReplaceAllString(line.text, "")
		switch {
		case line.level == 0:
			*body = append(*body, line.text)
		case isFieldHeading(heading):
			p.head = append(p.head, "", strings.Repeat("#", max(line.level, p.title.level+1, 2))+" "+heading)
		case p.title.level == 0 && len(p.sections) == 0 && (line.level == 1 || t.of(heading) == ""):
			p.title = textLine{heading, line.level}
		default:
			optional := heading != line.text && saysOptional().MatchString(line.text) || isComment.MatchString(last) && opensOptional().MatchString(last)
			p.sections = append(p.sections, section{heading: heading, level: line.level, role: t.of(heading), optional: optional})
			body = &p.sections[len(p.sections)-1].body
		}
		if strings.TrimSpace(line.text) != "" {
			last = line.text
		}
	}
	for i, s := range p.sections {
		text := filled(s.body)
		// A comment at the end of a section speaks of the next.
		speaksOfNext := len(text) == 1 && isComment.MatchString(text[0]) && i < len(p.sections)-1
		if len(text) > 0 && opensOptional().MatchString(text[0]) && !speaksOfNext {
			p.sections[i].optional = true
		}
	}
	p.fields = readColumns(p.head)
	if p.fields == nil {
		p.fields = readFields(p.head)
	}
	t.findRunIns(p)
	p.fields = append(p.fields, p.trailer()...)
	for _, s := range p.sections {
		p.keys = append(p.keys, s.key())
	}
	return p
}

// isFieldHeading reports whether a heading is such as "Status: Accepted".
func isFieldHeading(heading string) bool {
	f, ok := readField(heading)
	return ok && f.value != "" && (f.role == layout.Status || f.role == layout.Date)
}

func filled(lines []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return strings.TrimSpace(line) == "" })
}

func bulletOf(lines []textLine) string {
	count := map[string]int{}
	for _, line := range lines {
		count[line.text[:min(2, len(line.text))]]++
	}
	if count["* "] > count["- "] {
		return "*"
	}
	return ""
}

// findRunIns makes sections of the labels of a page that has no heading for
// its decision, from the first that is part of the argument.
func (t topics) findRunIns(p *page) {
	argues := func(f field) bool { return f.role == "" && !f.cell && t.of(f.label) != "" }
	first := slices.IndexFunc(p.fields, argues)
	if first < 0 || p.section(layout.Decision) != nil {
		return
	}
	model, rest := p.fields[first], slices.Clone(p.fields[first:])
	var sections []section
	p.fields = p.fields[:first]
	for _, f := range rest {
		switch {
		case f.role != "":
			p.fields = append(p.fields, f)
		case f.before == model.before:
			f.end = "" // a hard break cannot follow paragraphs
			sections = append(sections, section{heading: f.label, label: &f, role: t.of(f.label)})
		}
	}
	p.sections = append(sections, p.sections...)
}

// trailer reads the fields that stand after a rule at the end of the page.
func (p *page) trailer() []field {
	if len(p.sections) == 0 {
		return nil
	}
	body := p.sections[len(p.sections)-1].body
	rule := slices.Index(body, "---")
	if rule < 0 {
		return nil
	}
	fields := slices.DeleteFunc(readFields(body[rule:]), func(f field) bool { return f.role != layout.Date || f.cell })
	for i := range fields {
		fields[i].trailing = true
	}
	return fields
}

func (p *page) section(role layout.Field) *section {
	if i := slices.IndexFunc(p.sections, func(s section) bool { return s.role == role }); i >= 0 {
		return &p.sections[i]
	}
	return nil
}

func (p *page) field(role layout.Field) *field {
	if i := slices.IndexFunc(p.fields, func(f field) bool { return f.role == role }); i >= 0 {
		return &p.fields[i]
	}
	return nil
}

// written returns the status or the date as the page writes it.
func (p *page) written(role layout.Field) string {
	if f := p.field(role); f != nil {
		return f.value
	}
	if s := p.section(role); s != nil {
		for _, line := range filled(s.body) {
			if !strings.HasPrefix(line, ">") && !isComment.MatchString(line) {
				return strings.TrimSpace(line)
			}
		}
	}
	for _, e := range p.entries() {
		if e.role == role {
			return strings.Trim(e.value, `"'`)
		}
	}
	return ""
}
