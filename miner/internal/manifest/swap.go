package manifest

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"adrbot/internal/text/words"
	"adrbot/miner/internal/tech"
)

// Swap is one dependency or tool out and another in.
type Swap struct {
	Out, In Dependency
	Job     string // what both do, when they are known rivals
}

// Swaps pairs what left with what came to do the same job.
func (d Delta) Swaps() []Swap {
	var swaps []Swap
	for _, out := range d.Out {
		for _, in := range d.In {
			if job := sharedJob(out, in); job != "" && !out.Inherited && !in.Inherited && !out.Partial {
				swaps = append(swaps, Swap{out, in, job})
			}
		}
	}
	return swaps
}

// Lone returns the pair, if exactly one package left a manifest and one came.
func (d Delta) Lone() (Swap, bool) {
	indirect := func(dep Dependency) bool { return dep.Inherited || dep.Tool }
	out, in := slices.DeleteFunc(slices.Clone(d.Out), indirect), slices.DeleteFunc(slices.Clone(d.In), indirect)
	if len(out) != 1 || len(in) != 1 || out[0].File != in[0].File {
		return Swap{}, false
	}
	return Swap{Out: out[0], In: in[0]}, true
}

func sharedJob(out, in Dependency) string {
	a, known := out.technology()
	b, _ := in.technology()
	if !known || a.Family != b.Family || a.ID == b.ID {
		return ""
	}
	return a.Family
}

func (d Dependency) technology() (tech.Name, bool) {
	if !d.Tool {
		return tech.Package(d.Name)
	}
	if found := tech.In(d.Name); len(found) > 0 {
		return found[0], true
	}
	return tech.Name{}, false
}

// Renamed reports whether two names are surely one project's: under another
// scope or major version, or moved between its modules.
func Renamed(out, in Dependency) bool {
	if isModule(out.Name) {
		return owner(out.Name) == owner(in.Name)
	}
	return slices.Equal(nameParts(out.Name), nameParts(in.Name))
}

// Related reports whether two names look like one package: renamed, forked, or
// split into parts. Without words that say otherwise, that is no choice.
func Related(out, in Dependency) bool {
	a, b := nameParts(out.Name), nameParts(in.Name)
	if len(a) > len(b) {
		a, b = b, a
	}
	within := !slices.ContainsFunc(a, func(part string) bool { return !slices.Contains(b, part) })
	if within || a[0] == b[0] {
		return true
	}
	sameOwner := owner(out.Name) != "" && owner(out.Name) == owner(in.Name)
	return sameOwner || levenshtein.ComputeDistance(out.Name, in.Name) == 1
}

// isModule reports whether a name is the path of a Go module.
func isModule(name string) bool {
	host, _, ok := strings.Cut(name, "/")
	return ok && strings.Contains(host, ".")
}

var languageWords = words.NewSet("go js node py python rs rust ruby lib core")

// nameParts returns the parts of a package's name that say what it is.
func nameParts(name string) []string {
	name = words.Lower(tech.Short(name))
	if !strings.HasPrefix(name, "@") {
		name = name[strings.LastIndexByte(name, '/')+1:]
	}
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("@/-_.0123456789", r) })
	if plain := slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return languageWords[part] }); len(plain) > 0 {
		return plain
	}
	return parts
}

// owner returns an npm scope, a Maven group or a Go module's repository.
func owner(name string) string {
	if isModule(name) {
		parts, depth := strings.Split(name, "/"), 2
		if tech.Short(name) != name && strings.HasPrefix(name, "git") || parts[1] == "x" {
			depth = 3
		}
		return strings.Join(parts[:min(len(parts), depth)], "/")
	}
	if scope, _, ok := strings.Cut(name, "/"); ok && strings.HasPrefix(scope, "@") {
		return scope
	}
	if group, _, ok := strings.Cut(name, ":"); ok {
		return group
	}
	return ""
}

// Label is the dependency's name as a record gives it.
func (d Dependency) Label() string {
	if d.Tool {
		return d.Name
	}
	return tech.Short(d.Name)
}

// NamedIn reports whether some text calls the dependency by name.
func (d Dependency) NamedIn(text string) bool {
	lower := words.Lower(text)
	for _, spelling := range tech.Spellings(strings.Trim(d.Name, "`")) {
		if words.Mentions(lower, spelling) || words.Mentions(lower, strings.ReplaceAll(spelling, "_", "-")) {
			return true
		}
	}
	name, known := d.technology()
	return known && slices.ContainsFunc(tech.In(text), func(n tech.Name) bool { return n.ID == name.ID })
}

// clientWords say that a package only connects to the thing that it is named after.
var clientWords = words.NewSet("client sdk driver adapter connector api java dotnet php")

// IsClientOf reports whether the dependency is a product's library for one
// language, as "meilisearch-go" is of Meilisearch.
func (d Dependency) IsClientOf(product string) bool {
	own := slices.DeleteFunc(nameParts(d.Name), func(part string) bool { return clientWords[part] })
	return len(own) > 0 && strings.Join(own, "") == strings.Join(nameParts(strings.ReplaceAll(strings.Trim(product, "`"), " ", "-")), "")
}
