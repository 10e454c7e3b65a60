// Package tech tells the name of a technology from the name of a function, and
// knows which technologies do the same job.
package tech

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
)

//go:embed families.txt
var familiesFile string

// Name is a technology.
type Name struct {
	ID     string // the same for every spelling
	Family string // the job that it does
	// General says that one system may need the job done in several places, each
	// in its own way; Combinable, that rivals are often used side by side.
	General, Combinable bool

	common bool // this spelling is also an English word
}

var known = sync.OnceValue(func() map[string]Name { return readFamilies(familiesFile) })

func readFamilies(file string) map[string]Name {
	names := map[string]Name{}
	for line := range strings.Lines(file) {
		family, members, ok := strings.Cut(line, ": ")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		family, general := strings.CutSuffix(family, " *")
		family, combinable := strings.CutSuffix(family, " +")
		for member := range strings.FieldsSeq(members) {
			spellings := strings.Split(member, "=")
			for _, spelling := range spellings {
				word, common := strings.CutSuffix(spelling, "?")
				names[word] = Name{ID: strings.TrimSuffix(spellings[0], "?"), Family: family, General: general, Combinable: combinable, common: common}
			}
		}
	}
	return names
}

// twoWords joins the names that prose spells with a space.
var twoWords = strings.NewReplacer("GitHub Actions", "github-actions", "Github Actions", "github-actions", "github actions", "github-actions",
	"GitLab CI", "gitlab-ci", "Azure Pipelines", "azure-pipelines", "React Native", "react-native", "React Query", "react-query",
	"CSS modules", "css-modules", "CSS Modules", "css-modules", "Testing Library", "testing-library", "Circle CI", "circleci")

// In returns the technologies that a phrase names, in order.
func In(phrase string) []Name {
	var found []Name
	for _, token := range words.Tokens(twoWords.Replace(phrase)) {
		word := strings.TrimSuffix(words.Lower(token), "'s")
		name, ok := known()[word]
		if !ok {
			name, ok = known()[strings.TrimRight(strings.TrimSuffix(word, "-based"), "0123456789.")]
		}
		marked := words.Capitalised(token) || strings.Contains(phrase, "`"+token+"`")
		if ok && (!name.common || marked) && !slices.ContainsFunc(found, func(n Name) bool { return n.ID == name.ID }) {
			found = append(found, name)
		}
	}
	return found
}

// Known reports whether a lower-case word names a technology, and nothing else.
func Known(word string) bool {
	name, ok := known()[word]
	return ok && !name.common
}

// Canonical returns the one spelling of a lower-case word that may be a name.
func Canonical(word string) string {
	if name, ok := known()[word]; ok && !name.common {
		return name.ID
	}
	return word
}

// Package looks up a dependency, as a manifest spells it.
func Package(dependency string) (Name, bool) {
	for _, spelling := range Spellings(dependency) {
		if name, ok := known()[spelling]; ok {
			return name, true
		}
	}
	return Name{}, false
}

var majorVersion = lazy.Regexp(`[/.]v\d+$`)

// vague holds the last parts of package names that name nothing by themselves.
var vague = words.NewSet(`core cli api sdk client server common utils util types lib go js node react test testing config plugin parser
	runtime tools errors log sync text net sys time http json yaml ui app base web`)

// Spellings returns the lower-case names by which prose may call a dependency,
// the fullest first.
func Spellings(dependency string) []string {
	full := majorVersion().ReplaceAllString(words.Lower(dependency), "")
	list := []string{full}
	parts := strings.FieldsFunc(full, func(r rune) bool { return r == '/' || r == ':' })
	if len(parts) > 2 {
		list = append(list, strings.Join(parts[len(parts)-2:], "/"))
	}
	if len(parts) > 1 && !strings.HasPrefix(full, "@types/") {
		if last := parts[len(parts)-1]; !vague[last] {
			list = append(list, last)
		} else if scope, ok := strings.CutPrefix(parts[0], "@"); ok {
			list = append(list, scope)
		}
	}
	return list
}

// Short is the name that a record gives a dependency: lib/pq for
// github.com/lib/pq, and the artifact for a Maven coordinate.
func Short(dependency string) string {
	if !strings.ContainsAny(dependency, "/.:") {
		return dependency
	}
	name := majorVersion().ReplaceAllString(dependency, "")
	for _, forge := range []string{"github.com/", "gitlab.com/", "codeberg.org/"} {
		name = strings.TrimPrefix(name, forge)
	}
	return name[strings.LastIndexByte(name, ':')+1:]
}

// Rivals returns the job for which two phrases name different technologies, or "".
func Rivals(a, b string) string {
	left, right := In(a), In(b)
	for _, x := range left {
		for _, y := range right {
			if x.Family == y.Family && !holds(right, x) && !holds(left, y) {
				return x.Family
			}
		}
	}
	return ""
}

// RivalsIn returns the words of a text that name a rival of the technology that
// was chosen.
func RivalsIn(text, chosen string) []string {
	won := In(chosen)
	if len(won) == 0 {
		return nil
	}
	tokens := words.Tokens(text)
	// Where rivals often live together, only one that the text opens on has lost.
	if won[0].General || won[0].Combinable {
		tokens = tokens[:min(len(tokens), 1)]
	}
	var rivals []string
	for _, token := range tokens {
		token = strings.TrimSuffix(token, "'s")
		if found := In(token); len(found) > 0 && found[0].Family == won[0].Family && !found[0].common && !holds(won, found[0]) {
			rivals = append(rivals, token)
		}
	}
	return rivals
}

func holds(names []Name, name Name) bool {
	return slices.ContainsFunc(names, func(n Name) bool { return n.ID == name.ID })
}

// Proper reports whether a short option is spelled as a product's name, in a
// statement whose other words are not all capitalised.
func Proper(option, statement string) bool {
	tokens := words.Tokens(option)
	if len(tokens) == 0 || len(tokens) > 2 || Symbol(option) != "" {
		return false
	}
	if isPackageName := len(tokens) == 1 && strings.ContainsAny(tokens[0], "-@"); isPackageName {
		return true
	}
	if !words.Capitalised(tokens[0]) || strings.Contains(option, "`") {
		return false
	}
	return slices.ContainsFunc(words.Tokens(statement), func(word string) bool { return !words.Capitalised(word) })
}

var symbol = lazy.Regexp(`^[a-z]+[A-Z]|^[A-Z][a-z0-9]+[A-Z][a-z]|^[A-Z]{2,}[a-z]{3,}|[A-Za-z0-9]_[A-Za-z]|^[A-Za-z]\w*\.[A-Z]`)

// brands holds the names that are spelled as code is, and have no rivals listed.
var brands = words.NewSet("OAuth OAuth2 GitHub GitLab iOS macOS iPadOS FreeBSD WebAssembly WebKit DevTools RubyGems NuGet PyPI OpenID IPv4 IPv6 iCloud")

// Symbol returns the first name from a program's own code in a phrase: a
// function, a type, a constant or a flag.
func Symbol(phrase string) string {
	for field := range strings.FieldsSeq(phrase) {
		token := strings.Trim(field, "`'\",.;:")
		called := strings.ContainsAny(token[min(1, len(token)):], "(<") || strings.Contains(token, "::") || strings.HasPrefix(token, "--")
		if (called || symbol().MatchString(token)) && len(In(token)) == 0 && !brands[token] {
			return token
		}
	}
	return ""
}
