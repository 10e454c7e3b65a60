package follow

import (
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
)

// option is one side of a record's choice, if that can be a package or a tool.
type option struct {
	key  string    // empty when it is a phrase, not a name
	tech tech.Name // zero when it is not a known one
	// sure says that it is spelled as a name. "Polling" may be only an approach,
	// whatever packages are called that.
	sure bool
}

// options reads both sides of a record's claim. What a record chose to do without
// counts as rejected.
func options(r adr.Record, c adr.Claim) (chosen option, rejected []option) {
	losers := c.Rejected
	negative := claim.Of(c).Negative()
	if negative {
		_, dropped, _ := strings.Cut(strings.TrimPrefix(c.Chosen, "to "), " ")
		losers = []string{dropped}
	} else {
		chosen = optionOf(c.Chosen)
		if !chosen.sure && chosen.key != "" {
			chosen.sure = strings.Contains(r.Decision, code(c.Chosen)) || words.Count(c.Chosen) == 1 && tech.Proper(c.Chosen, r.Title)
		}
	}
	for _, text := range losers {
		o := optionOf(text)
		isNew := o.key != "" && !slices.Contains(rejected, o)
		if isNew && (negative || surelyLost(r, c, chosen, o, text)) {
			rejected = append(rejected, o)
		}
	}
	return chosen, rejected
}

var contrast = lazy.Regexp(`\b(?:over|not|no|instead of|than|replac\w+|from|without|remove|drop)\b[^.]*$`)

// surelyLost reports whether an option surely lost. A record's list of options holds
// the winner too, and not always in the words of its decision.
func surelyLost(r adr.Record, c adr.Claim, chosen, o option, text string) bool {
	if chosen.key == o.key || chosen.key == strings.TrimSuffix(o.key, ".js") || slices.Contains(parts(c.Chosen), o.key) || words.Mentions(words.Lower(c.Chosen), words.Lower(text)) {
		return false
	}
	if chosen.sure {
		return true
	}
	decision := words.Lower(r.Title + ". " + head(r.Decision))
	at := strings.Index(decision, strings.Trim(words.Lower(text), "`[]"))
	return at < 0 || contrast().MatchString(decision[:at])
}

var (
	version   = lazy.Regexp(`^v?\d[\d.x]*$`)
	nameLike  = lazy.Regexp("[`/@_]|\\w\\.\\w|[a-z][A-Z]")
	unjoined  = strings.NewReplacer("-", " ", "/", " ")
	unspelled = strings.NewReplacer("-", "", "_", "")
)

// parts returns the key of each word in a name or a phrase.
func parts(text string) []string {
	list := words.Split(unjoined.Replace(text))
	for i, word := range list {
		list[i] = keyOf(tech.Canonical(word))
	}
	return list
}

// keyOf is the same for Fluent Assertions, fluent-assertions and FluentAssertions.
func keyOf(name string) string { return unspelled.Replace(words.Lower(name)) }

func optionOf(text string) option {
	text = words.WithoutAsides(words.Clean(text))
	known := tech.In(text)
	var job []string
	if len(known) == 1 {
		job = words.Stems(known[0].Family)
	}
	// "The pgx v5 driver" is pgx.
	list := slices.DeleteFunc(words.Split(text), func(word string) bool {
		stems := words.Stems(word)
		return len(stems) == 0 || version().MatchString(word) || words.Shared(stems, job) > 0 && len(tech.In(code(word))) == 0
	})
	if len(list) == 0 || len(list) > 2 {
		return option{}
	}
	name := strings.Join(list, "-")
	if found := tech.In(code(name)); len(found) == 1 {
		return option{keyOf(found[0].ID), found[0], len(known) > 0 || len(list) > 1}
	}
	if found, ok := tech.Package(name); ok && strings.Contains(name, "/") {
		return option{keyOf(found.ID), found, true}
	}
	return option{key: keyOf(tech.Short(name)), sure: len(list) == 1 && nameLike().MatchString(text)}
}

// keys returns the keys of the options that a dependency could be.
func keys(d manifest.Dependency) []string {
	if d.Tool {
		return []string{optionOf(code(strings.Trim(d.Name, "`"))).key}
	}
	spellings := tech.Spellings(d.Name)
	// One project's adapter for another is not that other: @scope/vite is not Vite.
	if _, last, _ := strings.Cut(spellings[0], "/"); strings.HasPrefix(d.Name, "@") {
		spellings = slices.DeleteFunc(spellings, func(spelling string) bool { return spelling == last })
	} else if strings.Count(spellings[0], "/") > 2 {
		spellings = spellings[:1]
	}
	list := []string{keyOf(tech.Short(d.Name))}
	for _, spelling := range spellings {
		list = append(list, keyOf(spelling), keyOf(tech.Canonical(spelling)))
	}
	slices.Sort(list)
	return slices.Compact(list)
}

// in finds the option among some dependencies: on a manifest's line if it can,
// since that says more than a tool's settings file.
func (o option) in(deps []manifest.Dependency) (found manifest.Dependency, ok bool) {
	for _, d := range deps {
		if (!ok || found.Tool && !d.Tool) && o.is(d) {
			found, ok = d, true
		}
	}
	return found, ok
}

func (o option) is(d manifest.Dependency) bool { return o.key != "" && slices.Contains(keys(d), o.key) }

// installed holds the general jobs whose tools a system seldom has two of. The
// others are formats, languages and the like: a YAML parser in a manifest says
// nothing of a choice of JSON over YAML.
var installed = map[string]bool{"database": true, "message broker": true, "cache": true, "embedded store": true}

// showsInManifest reports whether a package of this name shows the option to be in use.
func (o option) showsInManifest() bool { return !o.tech.General || installed[o.tech.Family] }
