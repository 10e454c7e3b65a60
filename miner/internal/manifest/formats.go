package manifest

import (
	"path"
	"strings"
)

// names maps each dependency to whether it is inherited from a workspace.
type names map[string]bool

// format reads one kind of manifest: whole, with a real parser, or from the
// lines of a patch, which is all that some callers have.
type format struct {
	whole func(text string) (names, error)
	lines func(lines []string) names
}

// formats holds every kind of manifest, by its file's name in lower case.
//
// To add one:
//   - Add a row here. If it lists one dependency to a line, the row is [byLine]
//     of a pattern in lines.go. Otherwise write a parser in whole.go, and a
//     reader of a patch's lines in lines.go.
//   - If its files have other names too, map them to the row in [formatOf].
//   - Add a case to this package's tests, and its name to docs/sources.md.
//   - Run `make train`, since whether a change touched a manifest is a feature.
//
// A tool that is known by its file's name alone goes in tools.go instead.
var formats = map[string]format{
	"go.mod":             {goMod, goModLines},
	"package.json":       {packageJSON, packageJSONLines},
	"composer.json":      {packageJSON, packageJSONLines},
	"cargo.toml":         {cargo, cargoLines},
	"pyproject.toml":     {pyproject, pyprojectLines},
	"pipfile":            {pyproject, pyprojectLines},
	"pom.xml":            {pom, pomLines},
	"requirements.txt":   requirementsFile,
	"gemfile":            byLine(gemLine),
	"build.gradle":       byLine(gradleLine),
	"build.gradle.kts":   byLine(gradleLine),
	"libs.versions.toml": byLine(gradleLine),
	"mix.exs":            byLine(mixLine),
	".csproj":            byLine(nugetLine),
}

// formatOf returns the format of a file, if it is a manifest.
func formatOf(file string) (format, bool) {
	name := strings.ToLower(path.Base(file))
	switch ext := path.Ext(name); {
	case (ext == ".txt" || ext == ".in") && (strings.Contains(name, "requirements") || path.Base(path.Dir(file)) == "requirements"):
		name = "requirements.txt"
	case ext == ".gemspec":
		name = "gemfile"
	case ext == ".gradle":
		name = "build.gradle"
	case ext == ".csproj" || name == "directory.packages.props":
		name = ".csproj"
	}
	f, ok := formats[name]
	return f, ok
}
