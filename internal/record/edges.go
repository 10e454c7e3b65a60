package record

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
)

var (
	supersededBy = regexp.MustCompile(`(?i)(?:super[sc]ee?ded|replaced|obsoleted|ersetzt|abgelöst|remplacée?|(?:reemplaz|super)ad[ao]|sustituid[ao]|substituíd[ao])` +
		`(?:[^\pL\[]*(?:on[^\pL\[]+)?(?:by|durch|von|par|por)\b)?`)
	supersedes = regexp.MustCompile(`(?i)\b(?:super[sc]edes|replaces)\b`)

	// mention matches a link in any of the markups, or else a number.
	mention = regexp.MustCompile(`^(?:\[((?:\\.|[^\[\]]|\[[^\[\]]*\])*)\]\s?\(<?([^)>]*)>?\)` +
		"|(?::\\w+:)?`([^`<]*)<([^`>]*)>`_{0,2}|():(?:doc|ref):`([^`]*)`" +
		`|\[([^\[\]]+)\]\[([^\[\]]*)\])`)
	asciiDocMention = regexp.MustCompile(`^(?:(?:link|xref):([^\s\[]*)\[([^\]]*)\]|<<([^,>]*),?([^>]*)>>)`)
	bareMention     = regexp.MustCompile(`^(?:[\w./-]+\.(?:md|rst|adoc)\b|(?:(?i:adr|decision)[ _#-]*|(?:[A-Z][A-Za-z]*[_-])+|[A-Z]{1,3})?\d{1,8}\b(?:-[\w-]+)?)`)
	beforeMention   = regexp.MustCompile("^(?:[\\s*_:：,;&/+—–→(\"'-]|\\b(?i:and|und|et|y|e|the|see|adrs?\\s+the)\\s)*")
	labelNumber     = regexp.MustCompile(`^\W*((?:(?i:adr|decision)[ _#-]*|(?:[A-Z][A-Za-z]*[_-])+|[A-Z]{1,3})?(\d{1,7}))\b`)
)

// mostRefs is more records than one list names.
const mostRefs = 32

// readEdges finds the records that this one says it supersedes or is
// superseded by. The refs hold only what the text gives: a path, a label with
// its number, or both.
func (l *layout) readEdges(r *adr.Record, status statusReading) {
	for _, s := range status.sites {
		zone := clip(s.zone.Of(l.text))
		if s.status == adr.Superseded || s.status == adr.Deprecated {
			r.SupersededBy = l.refsAfter(r.SupersededBy, supersededBy, zone, r.Path)
		}
		if strings.Contains(zone, " ") {
			r.Supersedes = l.refsAfter(r.Supersedes, supersedes, zone, r.Path)
		}
	}
	for _, t := range [...]Topic{OnSupersedes, OnSupersededBy} {
		value := clip(l.valueOf(t).Of(l.text))
		if value == "" || partly.MatchString(value) {
			continue
		}
		refs := l.refs(value, r.Path)
		if t == OnSupersedes {
			r.Supersedes = addRefs(r.Supersedes, refs)
		} else if len(refs) > 0 && r.Status != adr.OtherStatus {
			r.SupersededBy, r.Status = addRefs(r.SupersededBy, refs), adr.Superseded
		}
	}
	if r.Status == adr.Superseded && len(r.SupersededBy) == 0 {
		r.SupersededBy = l.successorNearby(status, r.Path)
	}
}

func (l *layout) refsAfter(refs []adr.Ref, verb *regexp.Regexp, text, from string) []adr.Ref {
	for _, m := range verb.FindAllStringIndex(text, mostRefs) {
		sentence, _, _ := strings.Cut(text[m[1]:], "\n")
		if !partly.MatchString(text[strings.LastIndexAny(text[:m[0]], "\n.;")+1:m[0]] + sentence) {
			refs = addRefs(refs, l.refs(text[m[1]:], from))
		}
	}
	return refs
}

// successorNearby looks for the successor of a record whose status is a bare
// "Superseded": in a later line above the argument, or in the first link beside it.
func (l *layout) successorNearby(status statusReading, from string) []adr.Ref {
	if refs := l.refsAfter(nil, supersededBy, l.content(l.first, l.body).Of(l.text), from); len(refs) > 0 {
		return refs
	}
	for _, s := range status.sites {
		zone := s.zone.Of(l.text)
		if link := strings.Index(zone, "["); link >= 0 && !supersedes.MatchString(zone[:link]) {
			return l.refs(zone[link:], from)
		}
	}
	return nil
}

func addRefs(refs, more []adr.Ref) []adr.Ref {
	for _, ref := range more {
		if !slices.Contains(refs, ref) {
			refs = append(refs, ref)
		}
	}
	return refs
}

// refs reads the list of records that opens a text, and stops at the first
// thing that is not one.
func (l *layout) refs(text, from string) []adr.Ref {
	var refs []adr.Ref
	for text = clip(text); len(refs) < mostRefs; {
		gap := beforeMention.FindString(text)
		if len(refs) > 0 && (strings.ContainsAny(gap, "(—–:") || strings.Count(gap, "\n") > 1 || strings.Contains(gap, " - ")) {
			return refs
		}
		text = text[len(gap):]
		label, target, width := l.readMention(text)
		if opening := leading(text, "[`"); width == 0 && opening != "" {
			text = text[len(opening):]
			continue
		}
		if width == 0 && len(text) > 4 && strings.EqualFold(text[:4], "adr ") {
			text = text[4:]
			continue
		}
		ref := makeRef(label, target, from)
		if ref == (adr.Ref{}) {
			return refs
		}
		refs, text = append(refs, ref), strings.TrimLeft(text[width:], "]`")
	}
	return refs
}

func (l *layout) readMention(text string) (label, target string, width int) {
	if m := mention.FindStringSubmatch(text); m != nil {
		target = m[2] + m[4] + m[6]
		if m[7] != "" {
			target = l.definition(m[7], m[8])
		}
		return m[1] + m[3] + m[7], target, len(m[0])
	}
	if m := asciiDocMention.FindStringSubmatch(text); m != nil {
		return m[2] + m[4], m[1] + m[3], len(m[0])
	}
	s := bareMention.FindString(text)
	if date, at := locateDate(text[:min(len(text), longestKey)]); date != "" && at.Start == 0 && at.End >= len(s) {
		return "", "", 0
	}
	if MarkupOf(s) != "" || ReadName(s+".md").Date != "" {
		return "", s, len(s)
	}
	return s, "", len(s)
}

// definition finds the target of a Markdown reference link.
func (p *page) definition(words, id string) string {
	if id == "" {
		id = words
	}
	for i := range p.lines {
		if !p.is(i, comment) {
			continue
		}
		if m := linkDefinition.FindStringSubmatch(p.at(i)); m != nil && strings.EqualFold(m[1], id) {
			return m[2]
		}
	}
	return ""
}

func makeRef(label, target, from string) adr.Ref {
	var ref adr.Ref
	target, _, _ = strings.Cut(strings.TrimSpace(target), ` "`)
	target, _, _ = strings.Cut(target, "#")
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	name := ReadName(strings.TrimSuffix(target, "/") + missingExtension(target))
	switch {
	case target == "":
	case strings.Contains(target, "://"):
		if MarkupOf(target) == "" && (name.Label() == "" || name.Slug == "" && name.Prefix == "") {
			return ref // a pull request or a page elsewhere
		}
		ref.Path = target
	case strings.HasPrefix(target, "/"):
		ref.Path = path.Clean(target[1:])
	default:
		ref.Path = path.Join(path.Dir(from), target)
	}
	if ref.Path != "" && name.Numbered() {
		ref.Label, ref.Number = name.Label(), name.Number
	} else if m := labelNumber.FindStringSubmatch(strings.ReplaceAll(label, `\`, "")); m != nil && name.Date == "" {
		ref.Label = m[1]
		ref.Number, _ = strconv.Atoi(m[2]) // seven digits always fit
	}
	return ref
}

// missingExtension completes a link as documentation sites write it.
func missingExtension(target string) string {
	if MarkupOf(target) != "" || strings.HasSuffix(target, ".html") {
		return ""
	}
	return ".md"
}
