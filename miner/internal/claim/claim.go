// Package claim says whether two decisions are the same, opposed or unrelated.
//
// A claim is a decision cut down to its subject, what was chosen and what was
// rejected. A [Key] holds those as word stems and known technologies. An [Entry]
// adds the title and the evidence of a candidate, a record or a row of the ledger,
// so that all three compare alike. An [Index] finds the few that are worth comparing.
package claim

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

// Key is a claim in the form that is compared.
type Key struct {
	subject  []string
	chosen   option
	rejected []option
	negative bool // what was chosen is to do without
}

type option struct {
	stems []string
	names []tech.Name
	// named says that the option is one particular thing, whether known or not.
	named bool
}

var negations = words.NewSet("remove replace drop retire delete ditch deprecate abandon eliminate stop no not never goodbye")

// Of reduces a claim.
func Of(c adr.Claim) Key {
	chosen := strings.TrimPrefix(strings.TrimPrefix(c.Chosen, "to "), "have ")
	k := Key{subject: stems(c.Subject), negative: negations[words.First(chosen)]}
	if k.negative {
		_, chosen, _ = strings.Cut(chosen, " ")
	}
	k.chosen = optionOf(chosen)
	for _, rejected := range c.Rejected {
		k.rejected = append(k.rejected, optionOf(rejected))
	}
	return k
}

// stems is words.Stems with one spelling for each technology.
func stems(text string) []string {
	list := words.Split(words.Clean(text))
	for i, word := range list {
		list[i] = tech.Canonical(tech.Short(word))
	}
	return words.Stems(strings.Join(list, " "))
}

// roles holds the stems that any technology's job may be called by.
var roles = words.Stems("backend engine storage")

func optionOf(text string) option {
	o := option{stems: stems(text), names: tech.In(text)}
	// "The pgx driver" is pgx.
	for _, name := range o.names {
		job, own := slices.Concat(words.Stems(name.Family), roles), stems(name.ID)
		o.stems = slices.DeleteFunc(o.stems, func(stem string) bool { return slices.Contains(job, stem) && !slices.Contains(own, stem) })
	}
	o.named = len(o.names) > 0 || len(o.stems) == 1 && looksLikeName(text)
	return o
}

// looksLikeName reports whether an option of one meaningful word is spelled as a
// product or a package is, and is no term of design.
func looksLikeName(text string) bool {
	isOneSingularWord := words.Count(text) == 1 && !strings.HasSuffix(text, "s")
	return words.Design.Find(text) == "" && (strings.ContainsAny(text, "`/-_.") || isOneSingularWord)
}

// is reports whether two options are one, apart from the words of a subject.
func (o option) is(other option, subject []string) bool {
	own := func(list []string) []string {
		if rest := slices.DeleteFunc(slices.Clone(list), func(stem string) bool { return slices.Contains(subject, stem) }); len(rest) > 0 {
			return rest
		}
		return list
	}
	if words.Shared(o.stems, other.stems) == 0 || o.isRivalOf(other) {
		return false
	}
	a, b := own(o.stems), own(other.stems)
	shared := words.Shared(a, b)
	return shared == min(len(a), len(b)) && 3*shared >= 2*max(len(a), len(b)) || 5*shared >= 4*max(len(a), len(b))
}

func (o option) isRivalOf(other option) bool {
	return len(o.names) > 0 && len(other.names) > 0 && o.names[0].Family == other.names[0].Family && !slices.ContainsFunc(o.names, func(n tech.Name) bool { return n.ID == other.names[0].ID })
}

func (o option) general() bool { return len(o.names) > 0 && o.names[0].General }

// agreement is how two subjects compare.
type agreement int

const (
	unknown agreement = iota // one of them is not stated
	alike
	unlike
)

func (k Key) subjects(other Key) agreement {
	switch smaller := min(len(k.subject), len(other.subject)); {
	case smaller == 0:
		return unknown
	case 2*words.Shared(k.subject, other.subject) > smaller || 2*words.Shared(k.subject, other.subject) == smaller && k.sharesLoser(other):
		return alike
	}
	return unlike
}

// HasSameSubject reports whether both claims state one subject, and neither a narrower part of it.
func (k Key) HasSameSubject(other Key) bool {
	return len(k.subject) > 0 && slices.Equal(k.subject, other.subject)
}

func (k Key) sharesLoser(other Key) bool {
	return slices.ContainsFunc(k.rejected, func(o option) bool { return other.rejects(o, nil) })
}

func (k Key) rejects(o option, subject []string) bool {
	return slices.ContainsFunc(k.rejected, func(r option) bool { return r.is(o, subject) })
}

// Same reports whether two claims make the same choice on the same subject.
func (k Key) Same(other Key) bool {
	if k.swapsSides(other) {
		return false
	}
	if k.restates(other) || other.restates(k) {
		return true
	}
	if k.negative != other.negative || !k.chosen.is(other.chosen, slices.Concat(k.subject, other.subject)) {
		return false
	}
	switch k.subjects(other) {
	case alike:
		return true
	case unlike:
		return k.sharesLoser(other) && k.chosen.named && !k.chosen.general()
	default:
	}
	if k.sharesLoser(other) {
		return true
	}
	// One winner over two different losers is one decision only if it has one job.
	if len(k.rejected) > 0 && len(other.rejected) > 0 {
		return k.rejected[0].isRivalOf(other.rejected[0]) || len(k.chosen.names) > 0 && !k.chosen.general()
	}
	nothingDiffers := len(k.rejected)+len(other.rejected) == 0 || len(k.subject)+len(other.subject) == 0
	return k.chosen.named && (!k.chosen.general() || nothingDiffers) || len(k.chosen.stems) > 1
}

// restates reports whether k makes, at greater length, a choice that the other
// claim puts as a bare name: "store data in SQLite" for "SQLite", over the same loser.
func (k Key) restates(short Key) bool {
	said := union(k.chosen.stems, k.subject)
	sameSubject := len(short.subject) == 0 || words.Shared(short.subject, said) > 0
	namesWinner := short.chosen.named && short.chosen.within(k.chosen.stems) && len(k.chosen.stems) > len(short.chosen.stems)
	return bothAdopt(k, short) && namesWinner && sameSubject && k.sharesLoser(short)
}

// swapsSides reports whether each claim's choice holds the words of the other's
// loser, as "in hooks, not in files" does of "in files, not in hooks".
func (k Key) swapsSides(other Key) bool {
	takesUp := func(a, b Key) bool {
		return slices.ContainsFunc(b.rejected, func(o option) bool { return o.within(a.chosen.stems) && !o.within(b.chosen.stems) })
	}
	return bothAdopt(k, other) && takesUp(k, other) && takesUp(other, k) && k.subjects(other) != unlike
}

// within reports whether all of an option's words are among some stems.
func (o option) within(stems []string) bool {
	return len(o.stems) > 0 && words.Shared(o.stems, stems) == len(o.stems)
}

// bothAdopt reports whether each claim chose to use something, and not to do without.
func bothAdopt(a, b Key) bool { return !a.negative && !b.negative }

func union(a, b []string) []string { return slices.Sorted(slices.Values(slices.Concat(a, b))) }

// Overturns reports whether k rejects, by name, what the other claim chose.
func (k Key) Overturns(other Key) bool {
	subject := slices.Concat(k.subject, other.subject)
	if k.swapsSides(other) {
		return true
	}
	if other.negative {
		return !k.negative && k.chosen.named && k.chosen.is(other.chosen, subject) && k.subjects(other) != unlike
	}
	if !k.rejects(other.chosen, subject) || !k.negative && k.chosen.is(other.chosen, subject) {
		return false
	}
	switch mutual := other.rejects(k.chosen, subject); k.subjects(other) {
	case alike:
		return true
	case unlike:
		return !other.chosen.general() && (k.chosen.isRivalOf(other.chosen) || mutual && other.chosen.named)
	default:
		displacesEverywhere := other.chosen.named && (len(k.subject) == 0 && k.chosen.isRivalOf(other.chosen) || k.fillsWholeJob())
		return mutual || other.Specific() || displacesEverywhere || len(other.chosen.stems) > 1
	}
}

// fillsWholeJob reports whether a claim's subject is only its winner's job, as "the
// database engine" is of SQLite, and so no part of the system.
func (k Key) fillsWholeJob() bool {
	if len(k.chosen.names) == 0 || len(k.subject) == 0 {
		return false
	}
	job := union(words.Stems(k.chosen.names[0].Family), roles)
	return words.Shared(k.subject, job) == len(k.subject)
}

// OnlyResembles reports whether k's loser has most of the words of what the other claim chose,
// and nothing else ties the two. "The API clients" may not mean "an internal API client".
func (k Key) OnlyResembles(other Key) bool {
	isSame := func(o option) bool { return slices.Equal(o.stems, other.chosen.stems) }
	isTied := k.subjects(other) == alike || k.chosen.isRivalOf(other.chosen) || other.rejects(k.chosen, nil) || k.swapsSides(other)
	return k.rejects(other.chosen, nil) && !slices.ContainsFunc(k.rejected, isSame) && !isTied && bothAdopt(k, other)
}

// RejectsByName reports whether one of k's losers has all the words of what the
// other claim chose, or the other way round. Alone it is too loose to show a replacement.
func (k Key) RejectsByName(other Key) bool {
	return slices.ContainsFunc(k.rejected, func(o option) bool { return other.chosen.within(o.stems) || o.within(other.chosen.stems) })
}

// Reverses reports whether k is the mirror image of another claim: each chose
// what the other rejected.
func (k Key) Reverses(other Key) bool { return k.Overturns(other) && other.Overturns(k) }

// Opposes reports whether two claims make different choices on the same subject.
func (k Key) Opposes(other Key) bool {
	if k.Overturns(other) || other.Overturns(k) {
		return true
	}
	if !bothAdopt(k, other) {
		return false
	}
	if k.chosen.isRivalOf(other.chosen) {
		return k.excludesRival(other)
	}
	// Of two names that are not known to be rivals, only one very same subject shows it.
	sameSubject := len(k.subject) > 1 && slices.Equal(k.subject, other.subject)
	bothNamed := k.chosen.named && other.chosen.named
	oneIsUnknown := len(k.chosen.names)+len(other.chosen.names) < 2
	return sameSubject && bothNamed && oneIsUnknown && words.Shared(k.chosen.stems, other.chosen.stems) == 0
}

// excludesRival reports whether two technologies that do one job were chosen for
// one purpose, so that a repository would not have both.
func (k Key) excludesRival(other Key) bool {
	name := k.chosen.names[0]
	if k.subjects(other) == alike {
		return !name.Combinable || slices.Equal(k.subject, other.subject)
	}
	onlyNames := len(k.subject)+len(other.subject) == 0 && len(k.chosen.stems)+len(other.chosen.stems) == 2
	usuallyAlone := !name.Combinable && (!name.General || name.Family == "database")
	return onlyNames && usuallyAlone
}

// Terms returns the words under which to index the claim, and to look for
// claims that may bear on it.
func (k Key) Terms() []string {
	terms := append([]string{"=" + strings.Join(k.chosen.stems, " ")}, k.chosen.stems...)
	for _, o := range k.rejected {
		terms = append(append(terms, "="+strings.Join(o.stems, " ")), o.stems...)
	}
	subject := strings.Join(k.subject, " ")
	if len(k.chosen.names) > 0 {
		terms = append(terms, "job:"+k.chosen.names[0].Family, "="+k.chosen.names[0].ID+" for "+subject)
	}
	if subject != "" {
		terms = append(terms, "for:"+subject)
	}
	return terms
}

// Negative reports whether what was chosen is to do without something.
func (k Key) Negative() bool { return k.negative }

// Specific reports whether what was chosen is one particular thing with one job.
func (k Key) Specific() bool { return k.chosen.named && !k.chosen.general() }
