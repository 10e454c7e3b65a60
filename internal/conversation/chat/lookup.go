package chat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/lookup"
	"adrbot/internal/text/prose"
)

// This file words the answers of package lookup.

// maxQuoted is how many passages are quoted of each record in a list.
const maxQuoted = 3

// Matches lists the records that a search found, each with the passage that
// answers and its reasons.
func (p Page) Matches(found lookup.Search) string {
	return p.finish(maxPart, func(p Page) blocks {
		var b blocks
		if len(found.Hits) == 0 {
			b.add("No record matches.")
		}
		if len(found.Unmatched) > 0 {
			note := "No record mentions " + series(mapped(found.Unmatched, func(word string) string { return "“" + plain(word) + "”" }), "or") + "."
			if found.OnlyCommon {
				note += " The other words are too common to go by."
			}
			b.add(note)
		}
		for _, hit := range found.Hits {
			b.add(p.recordLine(hit.Record))
			if hit.Under != "" {
				b.add("Under " + p.quote(hit.Under) + ":")
			}
			b = append(b, p.recordReasons(hit.Summary(), hit.Passage, maxQuoted)...)
		}
		if found.More > 0 {
			b.addf("%s less well.", count(found.More, "more record matches", "more records match"))
		}
		return b
	})
}

// Governing lists the records that govern some paths, each with why it does and its reason.
func (p Page) Governing(found []lookup.Governing) string {
	return p.finish(maxPart, func(p Page) blocks {
		var b blocks
		for _, g := range found {
			b.add(p.recordLine(g.Record))
			b.add(basisWords[g.Scope.Basis] + " " + code(g.Scope.Path) + ".")
			b = append(b, p.recordReasons(g.Summary(), "", 2)...)
		}
		return b
	})
}

var basisWords = map[lookup.Basis]string{lookup.Declared: "It applies to", lookup.Cited: "It cites", lookup.Changed: "The change behind it was in"}

// Revivals says which rejected options a change takes up, and why each lost.
func (p Page) Revivals(found []lookup.Revival) string {
	return p.finish(maxPart, func(p Page) blocks {
		var b blocks
		for _, r := range found {
			// What was said against this option matters most.
			against := slices.DeleteFunc(slices.Clone(r.Reasons), func(reason lookup.Reason) bool { return reason.Against != r.Option })
			others := slices.DeleteFunc(slices.Clone(r.Reasons), func(reason lookup.Reason) bool { return reason.Against != "" })
			r.Reasons = slices.Concat(against, others)
			b.addf("%s rejected %s.", p.recordLine(r.Record), p.quote(r.Option))
			b = append(b, p.recordReasons(r.Summary, "", 2)...)
		}
		return b
	})
}

// Summary says what one record decided, why, and what came after.
func (p Page) Summary(s lookup.Summary, scopes []lookup.Scope) string {
	return p.finish(maxPart, func(p Page) blocks {
		b := blocks{p.recordLine(s.Record)}
		if s.Unreadable != "" {
			return append(b, "It cannot be read: "+plain(s.Unreadable)+".")
		}
		var fields []string
		field := func(label string, values []string) {
			if len(values) > 0 {
				fields = append(fields, label+": "+strings.Join(values, "; "))
			}
		}
		other := func(ref adr.Ref) string { return strings.TrimSpace(p.recordName(ref) + " " + p.title(ref.Title)) }
		field("Superseded by", mapped(s.SupersededBy, other))
		field("Supersedes", mapped(s.Supersedes, other))
		if s.Chosen != "" {
			field("Chosen", []string{p.title(s.Chosen)})
		}
		field("Rejected", mapped(s.Rejected, p.title))
		field("Governs", mapped(scopes, func(scope lookup.Scope) string { return code(scope.Path) }))
		b.add(fields...)
		b = append(b, p.recordReasons(s, "", len(s.Reasons))...)
		if len(s.FollowUps) > 0 {
			b.add("Follow-ups:", "", bullets(mapped(s.FollowUps, func(note string) string { return item(note, 2*maxReason) }), maxLines))
		}
		return b
	})
}

// recordLine names a record, and says where it stands.
func (p Page) recordLine(r *lookup.Record) string {
	var about []string
	switch {
	case len(r.SupersededBy) > 0:
		about = append(about, "superseded by "+series(mapped(r.SupersededBy, func(ref adr.Ref) string { return plain(cmp.Or(ref.Label, ref.Path)) }), "and"))
	case r.Status != adr.NoStatus:
		about = append(about, plain(cmp.Or(r.StatusWords, string(r.Status))))
	}
	if r.Date != "" {
		about = append(about, string(r.Date))
	}
	name := p.recordName(r.Ref())
	if r.Line > 1 && p.terminal() {
		name = fmt.Sprintf("%s:%d %s", name, r.Line, plain(r.Label))
	}
	line := p.bold(name) + " " + p.title(r.Title)
	if len(about) == 0 {
		return line
	}
	return line + " (" + strings.Join(about, ", ") + ")"
}

// recordName links a record by its label, or by its path if it has none.
func (p Page) recordName(ref adr.Ref) string {
	if ref.Path == "" {
		return plain(ref.Label)
	}
	return p.file(plain(cmp.Or(ref.Label, ref.Path)), ref.Path, "")
}

// recordReasons quotes a passage, if there is one, and then the reasons that it does not hold.
func (p Page) recordReasons(s lookup.Summary, passage string, limit int) blocks {
	var b blocks
	quote := func(text string) { b.add(prose.Quoted(item(text, p.clip(2*maxReason)))) }
	reasons := s.Reasons
	overlaps := func(r lookup.Reason) bool {
		return strings.Contains(passage, r.Text) || strings.Contains(r.Text, passage)
	}
	switch i := slices.IndexFunc(reasons, overlaps); {
	case passage == "":
	case i >= 0 && reasons[i].Against != "": // by itself it would seem to speak of the winner
		reasons = append([]lookup.Reason{reasons[i]}, slices.DeleteFunc(slices.Clone(reasons), overlaps)...)
	default:
		quote(passage)
		reasons, limit = slices.DeleteFunc(slices.Clone(reasons), overlaps), limit-1
	}
	against := ""
	for _, r := range reasons[:max(min(len(reasons), limit), 0)] {
		switch r.Against {
		case against:
		case "":
			b.add("For the choice:")
		default:
			b.add("Against " + p.title(r.Against) + ":")
		}
		quote(r.Text)
		against = r.Against
	}
	if s.ReasonMissing {
		b.add("Its reason was not stated.")
	}
	if len(b) > 0 {
		return b
	}
	decision, context := s.Openings()
	if decision != "" {
		b.add("It decided:")
		quote(decision)
	}
	if context != "" {
		b.add("No passage is marked as its reason. Its context:")
		quote(context)
	}
	return b
}
