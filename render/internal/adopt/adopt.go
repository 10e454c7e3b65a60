// Package adopt lets new records look like the ones that a log already has.
//
// [Study] reads the newest records. [Log.FromTemplate] then turns the template that
// the team copies by hand into one of package layout, and [Log.FromRecords] does the
// same from the records alone. Only headings, labels and formats are taken, and never
// a sentence, so that a template's instructions cannot end up in a record.
package adopt

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/render/internal/layout"
)

// Log is what the newest records of a log have in common.
type Log struct {
	markup  adr.Markup
	samples []*page // the newest first
	topics  topics
}

// Study reads some records, the newest first, from their files.
// One that cannot be read is passed over.
func Study(records []adr.Record, found map[string]files.File, language adr.Markup, singleFile bool) *Log {
	log := &Log{markup: language, topics: topics{}}
	read := func(r adr.Record, text string, language adr.Markup) (scanned, error) {
		return scan(r.Path, text, language)
	}
	if singleFile {
		read = scanEntry
	}
	for _, r := range records {
		if s, err := read(r, found[r.Path].Text, language); err == nil && len(s.lines) > 0 {
			p := log.topics.outline(s)
			p.record = r
			log.samples = append(log.samples, p)
		}
	}
	return log
}

// Style is the log's markup, with the headings' adornments that it uses.
func (l *Log) Style() markup.Style {
	style := markup.Style{Markup: l.markup}
	if model := l.typical(); model != nil {
		style.Adornments = model.adornments
	}
	return style
}

// Entry is how a single-file log heads its records.
func (l *Log) Entry() layout.Entry {
	model := l.typical()
	if model == nil {
		return layout.Entry{Level: 2, Prefix: "{{label}}. "}
	}
	return layout.Entry{Level: model.title.level, Prefix: model.titleForm().prefix}
}

// FromRecords makes a template of the records' shape. It returns nil if none
// of them has one.
func (l *Log) FromRecords() (*layout.Layout, error) {
	model := l.typical()
	if model == nil || !model.hasStructure() {
		return nil, nil
	}
	return (&adoption{Log: l, model: model}).layout(model.record.Path)
}

// FromTemplate makes a template of one that is written for people to copy.
// It returns nil if the text has no shape to take.
func (l *Log) FromTemplate(file, text string) (*layout.Layout, error) {
	s, err := scan(file, text, cmp.Or(adr.MarkupOf(file), l.markup))
	if err != nil {
		return nil, err
	}
	model := l.topics.outline(s)
	if !model.hasStructure() {
		return nil, nil
	}
	return (&adoption{Log: l, model: model, template: model}).layout(file)
}

func (p *page) hasStructure() bool { return len(p.sections) > 0 || p.written(layout.Status) != "" }

// typical is the record that has most in common with the others.
func (l *Log) typical() *page {
	count := map[string]int{}
	traits := make([][]string, len(l.samples))
	for i, p := range l.samples {
		traits[i] = p.traits()
		for _, trait := range traits[i] {
			count[trait]++
		}
	}
	var best *page
	most := 0
	for i, p := range l.samples {
		score := 0
		for _, trait := range traits[i] {
			score += max(2*count[trait]-len(l.samples), 0)
		}
		if best == nil || score > most {
			best, most = p, score
		}
	}
	return best
}

func (p *page) traits() []string {
	traits := append([]string{"title " + p.titleForm().prefix, "status " + p.statusForm()}, p.keys...)
	for _, f := range p.fields {
		traits = append(traits, "field "+f.label)
	}
	for _, e := range p.entries() {
		traits = append(traits, "key "+e.key)
	}
	slices.Sort(traits)
	return slices.Compact(traits)
}

// statusForm tells one way of giving the status from another.
func (p *page) statusForm() string {
	if f := p.field(layout.Status); f != nil {
		return f.before + f.label + strings.TrimSpace(f.after)
	}
	if s := p.section(layout.Status); s != nil {
		return "# " + s.heading
	}
	return ""
}

// adoption is one template in the making.
type adoption struct {
	*Log
	model    *page
	template *page // what the model was taken from, if that is a template
	language language
	title    titleForm
	placed   map[layout.Field]bool // in the front matter
	claimed  map[string]bool
	// emptyKeys and refForm are for the layout's Conventions.
	emptyKeys map[string]string
	refForm   record.RefForm
}

// pages lists the records and then any template.
func (a *adoption) pages() []*page {
	if a.template == nil {
		return a.samples
	}
	return append(slices.Clone(a.samples), a.template)
}

// mostSections keeps a page of many labels from making a template of as many.
const mostSections = 60

// claim reserves the name by which a person fills a section, if it is free.
func (a *adoption) claim(key string) bool {
	free := key != "" && !a.claimed[key] && len(a.claimed) < mostSections
	a.claimed[key] = true
	return free
}

func (a *adoption) layout(file string) (*layout.Layout, error) {
	a.language, a.title, a.placed, a.claimed = languageOf(a.model), a.titleForm(), map[layout.Field]bool{}, map[string]bool{}
	for _, field := range []layout.Field{layout.Context, layout.Decision, layout.Reasons, layout.Alternatives, layout.Consequences, layout.Evidence, layout.FollowUp} {
		a.claim(string(field))
	}
	pruned := *a.model
	pruned.sections = a.keptSections()
	a.model = &pruned
	body := a.sections() // first, since a section has more right to a name than a label has
	lines := a.matter()
	if a.model.title.level > 0 || !a.placed[layout.Title] {
		lines = append(lines, strings.Repeat("#", max(a.model.title.level, 1))+" "+a.title.prefix+"{{title}}")
	}
	lines = slices.Concat(lines, a.header(), body, a.trailer())
	l, err := layout.ParseDerived(file, strings.Join(lines, "\n"))
	if err != nil {
		return nil, err
	}
	l.Conventions = layout.Conventions{
		Style: a.Style(), Native: cmp.Or(adr.MarkupOf(file), a.markup) == a.markup,
		Statuses: a.statusWords(), DateFormat: a.dateFormat(), Digits: a.title.digits, Bullet: a.model.bullet,
		RefForm: a.refForm, EmptyKeys: a.emptyKeys,
	}
	if len(a.model.adornments) > 0 {
		l.Conventions.Style.Adornments = a.model.adornments
	}
	return l, nil
}
