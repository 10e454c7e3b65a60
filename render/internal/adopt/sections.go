package adopt

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/render/internal/layout"
)

// enoughSamples is how many records it takes to tell a habit from a chance.
const enoughSamples = 3

var (
	// prompt matches a heading that stands for one of the author's own.
	prompt = lazy.Regexp(`[{\[<…]|\.\.\.|^\S+ ?[A-Z\d][:：.]?(?:$| )`)
	// oneSided matches a heading for only the good or the bad consequences. A
	// draft does not say which its are.
	oneSided   = lazy.Regexp(`(?i)^(?:positiv|negativ|neutr)`)
	withChosen = lazy.Regexp(`(?i)option|opcion|opções|選択肢`)
	onlyLosers = lazy.Regexp(`(?i)reject|other`)
	history    = lazy.Regexp(`^(?:change-?log|(?:change-|revision-)?history)$`)
	// pointers matches a section of links, whose job the Evidence does.
	pointers = lazy.Regexp(`^(?:r[eé]f[eé]r[eê]n\pL+|links|liens|enlaces|see-also|more-information|参考\pL*)$`)
	related  = lazy.Regexp(`^related(?:-(?:adrs|decisions|records))?$`)
)

// standAlone are the roles that are read only under a heading of their own.
var standAlone = []layout.Field{layout.Status, layout.Date, layout.Supersedes, layout.Evidence, layout.FollowUp}

// sections writes the body: the model's sections, and those that it lacks.
func (a *adoption) sections() []string {
	sections := slices.Clone(a.model.sections)
	for _, role := range []layout.Field{layout.Decision, layout.Context, layout.Alternatives, layout.Consequences, layout.Evidence} {
		sections = a.ensure(sections, role)
	}
	var lines []string
	for _, s := range sections {
		slot := a.sectionSlot(s)
		switch {
		case slot == "":
		case s.label == nil:
			lines = append(lines, "", strings.Repeat("#", s.level)+" "+s.heading, "", slot)
		case s.label.listed() && !s.label.apart:
			lines = append(lines, s.label.with(slot))
		default:
			lines = append(lines, "", s.label.with(slot))
		}
	}
	return lines
}

// keptSections are the model's sections that are not its own subject matter.
func (a *adoption) keptSections() []section {
	var kept []section
	var parent section
	skipBelow := 0
	for _, s := range a.model.sections {
		nested := parent.level > 0 && s.level > parent.level
		if skipBelow > 0 && s.level > skipBelow && (nested || s.role == "") {
			continue
		}
		skipBelow = 0
		if !a.usable(s, nested) || nested && parent.role == layout.Alternatives {
			skipBelow = s.level
			if !nested {
				parent = section{}
			}
			continue
		}
		if !nested {
			parent, s.level = s, min(s.level, a.sectionLevel())
		}
		s.optional = nested || a.optional(s)
		kept = append(kept, s)
	}
	a.assignRoles(kept)
	return kept
}

func (a *adoption) usable(s section, nested bool) bool {
	switch uses := a.uses(s); {
	case strings.Contains(s.heading, "{{"), s.role == "" && prompt().MatchString(s.heading):
		return false
	case slices.Contains(standAlone, s.role):
		return s.label == nil && !nested
	case a.template == nil && (s.role == "" || nested):
		return uses >= 2 && 2*uses >= len(a.samples)
	}
	return true
}

// optional reports whether a record can do without a section: by the
// template's word, or because others do.
func (a *adoption) optional(s section) bool {
	uses, few := a.uses(s), len(a.samples) < enoughSamples
	if a.template == nil {
		return few || uses < len(a.samples)
	}
	return s.optional || !few && 2*uses < len(a.samples)
}

// uses counts the sampled records that have a section.
func (a *adoption) uses(s section) (n int) {
	for _, p := range a.samples {
		if slices.Contains(p.keys, s.key()) {
			n++
		}
	}
	return n
}

// assignRoles gives each role to one section: the first with its usual name,
// or else the first.
func (a *adoption) assignRoles(sections []section) {
	holder := map[layout.Field]int{}
	usual := func(s section) bool {
		return slices.Contains(addedFields, s.role) && a.language.names(s.role, s.heading)
	}
	for i := range sections {
		s := &sections[i]
		switch {
		case oneSided().MatchString(s.heading):
			s.role, s.optional = "", true
		case s.role == "" && a.language.names(layout.Evidence, s.heading):
			s.role, s.heading = layout.Evidence, a.language.word(layout.Evidence)
		}
		if j, taken := holder[s.role]; !taken || usual(*s) && !usual(sections[j]) {
			holder[s.role] = i
		}
	}
	for i := range sections {
		if s := &sections[i]; holder[s.role] != i {
			s.role = ""
		}
	}
}

// ensure adds a section for a role that has none, where readers expect it.
func (a *adoption) ensure(sections []section, role layout.Field) []section {
	index := func(role layout.Field) int {
		return slices.IndexFunc(sections, func(s section) bool { return s.role == role })
	}
	if index(role) >= 0 {
		return sections
	}
	// Context and consequences are the log's to leave out, unless there are some.
	added := section{heading: a.language.word(role), level: a.sectionLevel(), role: role, added: true}
	decision := index(layout.Decision)
	if decision >= 0 && sections[decision].label != nil && role != layout.Evidence {
		label := sections[decision].label.as(added.heading, "")
		added.label, added.level = &label, 0
	}
	at := len(sections)
	if i := index(layout.FollowUp); i >= 0 {
		at = i
	}
	switch role {
	case layout.Decision:
		at = min(after(sections, max(index(layout.Context), index(layout.Status))), at)
	case layout.Context:
		at = decision
		if decision == 0 { // a log that opens with the decision means to
			at = after(sections, max(decision, index(layout.Reasons)))
		}
	case layout.Alternatives:
		at = after(sections, max(decision, index(layout.Reasons), index(layout.Context)))
	case layout.Consequences:
		at = after(sections, max(decision, index(layout.Reasons), index(layout.Alternatives)))
	default:
	}
	return slices.Insert(sections, at, added)
}

// after finds the end of a section and of those inside it.
func after(sections []section, i int) int {
	end := i + 1
	for i >= 0 && end < len(sections) && sections[i].label == nil && sections[end].level > sections[i].level {
		end++
	}
	return end
}

// sectionLevel is that of the outermost headings that mean something.
func (a *adoption) sectionLevel() int {
	level := 0
	for _, s := range a.model.sections {
		if s.level > 0 && s.role != "" && (level == 0 || s.level < level) {
			level = s.level
		}
	}
	return cmp.Or(level, min(max(a.model.title.level, 1)+1, 6))
}

// sectionSlot is a section's placeholder, or "" to leave the section out.
func (a *adoption) sectionSlot(s section) string {
	switch s.role {
	case layout.Status:
		if a.model.field(layout.Supersedes) != nil {
			return a.statusSlot()
		}
		return a.statusSlot() + "\n\nSupersedes {{supersedes?}}"
	case layout.Alternatives:
		if withChosen().MatchString(s.heading) && !onlyLosers().MatchString(s.heading) {
			return "{{options}}"
		}
		return "{{alternatives}}"
	case layout.Context, layout.Consequences:
		if s.added || s.optional && a.template != nil {
			return "{{" + string(s.role) + "?}}"
		}
		return "{{" + string(s.role) + "}}"
	case layout.Date, layout.Decision, layout.Reasons, layout.Evidence, layout.FollowUp:
		return "{{" + string(s.role) + "}}"
	case layout.Supersedes:
		return "{{supersedes?}}"
	case "":
		return a.otherSlot(s)
	default:
		return ""
	}
}

func (a *adoption) otherSlot(s section) string {
	switch key := s.key(); {
	case history().MatchString(key) && s.label == nil:
		return "- {{date}}: {{Status}}"
	case related().MatchString(key) && a.claim("related"):
		return "{{related?}}"
	case !a.claim(key):
		return ""
	case s.optional || pointers().MatchString(key):
		return "{{section?}}"
	}
	return "{{section}}"
}
