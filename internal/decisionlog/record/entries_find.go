package record

import (
	"slices"
	"strconv"

	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
)

// aboutTheLog matches the headings under which a log shows how to write an entry.
var aboutTheLog = lazy.Regexp(`^(?:(?:adr|d|decision|entry|record|n+|x+) )*(?:templates?|format|examples?|legend|conventions|title|how to .*)(?: for .*)?$`)

// entryHeadings picks the surest kind of entry that the page has. "D-007" is
// an entry at any level; "7." may only number a chapter, or a section.
func (p *page) entryHeadings() []int {
	var labelled, dated, counted, plain []int
	optionsEnd := 0
	for i := range p.Lines {
		if !p.Is(i, markup.HeadingLine) {
			continue
		}
		if LabelTopic(p.At(i)) == OnAlternatives {
			optionsEnd = max(optionsEnd, p.endOfSection(i))
		}
		switch name := entryName(p.At(i)); {
		case name.Number == 0 && aboutTheLog().MatchString(fold(p.At(i))):
		case name.Numbered() && (name.Prefix != "" || name.Digits[0] == '0' && len(name.Digits) > 1):
			labelled = append(labelled, i)
		case name.Date != "":
			dated = append(dated, i)
		case LabelTopic(p.At(i)) != unknown, i < optionsEnd:
		case name.Numbered():
			counted = append(counted, i)
		default:
			plain = append(plain, i)
		}
	}
	for _, sure := range [][]int{labelled, dated} {
		if len(sure) > 0 {
			return p.withOtherLevels(p.withPeers(sure, dated, append(counted, plain...)), sure)
		}
	}
	if usual := p.commonestLevel(slices.Clone(counted)); slices.ContainsFunc(usual, p.holdsDecision) {
		return p.withOtherLevels(usual, counted)
	}
	plain = p.commonestLevel(slices.DeleteFunc(plain, func(i int) bool { return !p.holdsDecision(i) }))
	if len(plain) == 1 && p.Lines[plain[0]].Level == 1 {
		return nil // the page's own title
	}
	return plain
}

// withPeers adds the entries that stand beside the sure ones, since a log may
// change how it heads them. A heading above them only groups them.
func (p *page) withPeers(sure, dated, others []int) []int {
	level := p.Lines[sure[0]].Level
	peers := slices.DeleteFunc(slices.Concat(dated, others), func(i int) bool {
		next, _ := slices.BinarySearch(sure, i+1)
		if p.Lines[i].Level != level || next < len(sure) && sure[next] < p.endOfSection(i) {
			return true
		}
		return entryName(p.At(i)).Date == "" && !p.entryAt(i).hasArgument()
	})
	return p.outermost(slices.Sorted(slices.Values(append(peers, sure...))))
}

// withOtherLevels adds the entries that are headed at another level than the
// rest, since a log may change that over the years. Each has a number or a date
// of its own, and a status or a decision above any further entry.
func (p *page) withOtherLevels(entries, candidates []int) []int {
	if slices.Equal(entries, candidates) {
		return entries
	}
	taken := map[string]bool{}
	for _, i := range entries {
		taken[entryName(p.At(i)).key()] = true
	}
	found := slices.Clone(entries)
	for n, i := range candidates {
		name := entryName(p.At(i))
		if taken[name.key()] {
			continue
		}
		end := p.endOfSection(i)
		if n+1 < len(candidates) {
			end = min(end, p.headingStart(candidates[n+1]))
		}
		l := p.entryUpTo(i, end)
		hasStatus := len(l.readStatus().locations) > 0
		// A numbered option inside an entry may have a status, or a reason.
		isLabelled := name.Prefix != "" && name.Part == ""
		isWhole := hasStatus && l.statesDecision()
		mayBeEntry := hasStatus || l.hasArgument()
		if isWhole || mayBeEntry && (isLabelled || p.standsAlone(i, entries)) {
			found, taken[name.key()] = append(found, i), true
		}
	}
	slices.Sort(found)
	return found
}

// key is the same for two headings about one entry, such as "D-7" and "D-7.1".
func (n Name) key() string { return strconv.Itoa(n.Number) + string(n.Date) }

// standsAlone reports whether a heading is outside all of some entries, or is
// dated as an entry is.
func (p *page) standsAlone(heading int, entries []int) bool {
	before, _ := slices.BinarySearch(entries, heading)
	outside := before == 0 || p.endOfSection(entries[before-1]) <= heading
	return outside || !p.entryAt(heading).valueOf(OnDate).Empty()
}

// outermost drops the headings that stand inside another of the list.
func (p *page) outermost(headings []int) []int {
	var kept []int
	end := 0
	for _, i := range headings {
		if i >= end {
			kept, end = append(kept, i), p.endOfSection(i)
		}
	}
	return kept
}

func (p *page) commonestLevel(headings []int) []int {
	counts, best := map[int]int{}, 0
	for _, i := range headings {
		level := p.Lines[i].Level
		counts[level]++
		if counts[level] > counts[best] || counts[level] == counts[best] && level > best {
			best = level
		}
	}
	return slices.DeleteFunc(headings, func(i int) bool { return p.Lines[i].Level != best })
}

func (p *page) holdsDecision(heading int) bool {
	l := p.entryAt(heading)
	return l.hasArgument() || len(l.readStatus().locations) > 0
}

func (l *layout) hasArgument() bool { return l.statesDecision() || l.textOf(OnRationale) != "" }
