package layout

import (
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

// Paths stands for the paths that a record governs. No template names it:
// [Layout.WithPaths] finds it a place.
const Paths Field = "paths"

// listedLabel matches what stands before the value of a field in a list, such as "- **Date:** ".
var listedLabel = lazy.Regexp(`^([-+*] +[*_]*)[^:*_]+([*_]*:[*_]* +)$`)

// WithPaths returns the layout with a place for the paths that a record governs:
// the template's own "Applies to", or else a line after its other fields.
func (l *Layout) WithPaths() *Layout {
	out := *l
	out.lines = slices.Clone(l.lines)
	paths := part{slot: Slot{Field: Paths, Optional: true}}
	for i, ln := range out.lines {
		own := slices.IndexFunc(ln.parts, func(p part) bool { return p.slot.Key() == Key(adr.AppliesTo) })
		if own >= 0 && !ln.matter {
			out.lines[i].parts = slices.Replace(slices.Clone(ln.parts), own, own+1, paths)
			return &out
		}
	}
	at := out.endOfFields()
	if last := out.lines[at-1]; last.level == 0 && len(last.parts) > 1 {
		if m := listedLabel().FindStringSubmatch(last.parts[0].text); m != nil {
			out.lines = slices.Insert(out.lines, at, line{parts: []part{{text: m[1] + adr.AppliesTo + m[2]}, paths}})
			return &out
		}
	}
	out.lines = slices.Insert(out.lines, at, line{}, line{parts: []part{{text: adr.AppliesTo + ": "}, paths}}, line{})
	return &out
}

// endOfFields finds the line after the last block of fields under the title.
func (l *Layout) endOfFields() int {
	end := l.titleLine() + 1
	for end < len(l.lines) && l.lines[end].matter {
		end++
	}
	inBlock := true
	for i := end; i < len(l.lines); i++ {
		ln := l.lines[i]
		if ln.level > 0 || slices.ContainsFunc(blockFields, ln.has) {
			break
		}
		inBlock = ln.hasSlot() || inBlock && ln.literal() != ""
		if inBlock {
			end = i + 1
		}
	}
	return end
}
