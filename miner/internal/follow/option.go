package follow

import (
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// option is one side of a record's choice, if that can be a package or a tool.
type option struct {
	key  string    // empty when it is a phrase, not a name
	tech tech.Name // zero when it is not a known one
	// sure says that it is spelled as a name. "Polling" may be only an approach,
	// whatever packages are called that.
	sure bool
}

func options(c adr.Claim) (chosen option, rejected []option) {
	if claim.Of(c).Negative() {
		_, dropped, _ := strings.Cut(strings.TrimPrefix(c.Chosen, "to "), " ")
		if o := optionOf(dropped); o.key != "" {
			rejected = append(rejected, o)
		}
		return option{}, rejected
	}
	chosen = optionOf(c.Chosen)
	for _, text := range c.Rejected {
		// One that is part of what was chosen only lost on its own.
		if o := optionOf(text); o.key != "" && o.key != chosen.key && !slices.Contains(rejected, o) && !words.Mentions(words.Lower(c.Chosen), o.key) {
			rejected = append(rejected, o)
		}
	}
	return chosen, rejected
}

var version = regexp.MustCompile(`^v?\d[\d.x]*$`)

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
		return len(stems) == 0 || version.MatchString(word) || words.Shared(stems, job) > 0 && len(tech.In(code(word))) == 0
	})
	name := strings.Join(list, "-")
	if found := tech.In(code(name)); len(found) == 1 && (len(list) == 1 || len(known) == 1) {
		return option{found[0].ID, found[0], len(known) == 1}
	}
	if len(list) != 1 {
		if len(known) == 1 && len(list) == 2 && list[1] == "ci" {
			return option{known[0].ID, known[0], true}
		}
		return option{}
	}
	if found, ok := tech.Package(name); ok && strings.Contains(name, "/") {
		return option{found.ID, found, true}
	}
	return option{key: tech.Short(name), sure: strings.Contains(text, "`") || strings.ContainsAny(name, "/@_.")}
}

// keys returns the keys of the options that a dependency could be.
func keys(d manifest.Dependency) []string {
	if d.Tool {
		return []string{optionOf(code(strings.Trim(d.Name, "`"))).key}
	}
	list := append(tech.Spellings(d.Name), words.Lower(tech.Short(d.Name)))
	// One project's adapter for another is not that other: @scope/vite is not Vite.
	if _, last, _ := strings.Cut(list[0], "/"); strings.HasPrefix(d.Name, "@") {
		list = slices.DeleteFunc(list, func(spelling string) bool { return spelling == last })
	}
	for _, spelling := range list {
		if name, ok := tech.Package(spelling); ok && (spelling == list[0] && !strings.HasPrefix(spelling, "@") || tech.Canonical(spelling) == name.ID) {
			list = append(list, name.ID)
		}
	}
	return list
}

// in returns the first of some dependencies that is the option.
func (o option) in(deps []manifest.Dependency) (manifest.Dependency, bool) {
	if i := slices.IndexFunc(deps, o.is); i >= 0 {
		return deps[i], true
	}
	return manifest.Dependency{}, false
}

func (o option) is(d manifest.Dependency) bool { return o.key != "" && slices.Contains(keys(d), o.key) }

// installed holds the general jobs whose tools a system seldom has two of. The
// others are formats, languages and the like: a YAML parser in a manifest says
// nothing of a choice of JSON over YAML.
var installed = map[string]bool{"database": true, "message broker": true, "cache": true, "embedded store": true}

// shows reports whether a package of this name shows the option to be in use.
func (o option) shows() bool { return !o.tech.General || installed[o.tech.Family] }
