package manifest

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/modfile"
)

func goMod(text string) (names, error) {
	// Most lines are indirect requirements, which are no one's choice and slow to parse.
	direct := make([]byte, 0, len(text))
	for line := range strings.Lines(text) {
		if isIndirect(line) {
			line = "\n"
		}
		direct = append(direct, line...)
	}
	file, err := modfile.ParseLax("go.mod", direct, nil)
	if err != nil {
		return nil, err
	}
	found, project := names{}, "/"
	if file.Module != nil {
		project = owner(file.Module.Mod.Path) + "/"
	}
	for _, r := range file.Require {
		// A module of the same project is a folder of it, not a choice.
		if !r.Indirect && !strings.HasPrefix(r.Mod.Path+"/", project) {
			found[r.Mod.Path] = false
		}
	}
	return found, nil
}

func packageJSON(text string) (names, error) {
	var file map[string]any
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	found := names{}
	for _, section := range []string{"dependencies", "devDependencies", "optionalDependencies", "require", "require-dev"} {
		for name, version := range table(file, section) {
			if version, ok := version.(string); ok {
				found.addNPM(name, version)
			}
		}
	}
	if manager, ok := file["packageManager"].(string); ok {
		found.addNPM("packageManager", manager)
	}
	return found, nil
}

func (n names) addNPM(name, version string) {
	switch {
	case name == "packageManager":
		manager, _, _ := strings.Cut(version, "@")
		n[manager] = false
	case !strings.HasPrefix(version, "workspace:") && !strings.HasPrefix(version, "file:") && !strings.HasPrefix(version, "link:"):
		n[name] = strings.HasPrefix(version, "catalog:")
	}
}

func cargo(text string) (names, error) {
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	parents := []map[string]any{file}
	for target := range table(file, "target") {
		parents = append(parents, table(file, "target", target))
	}
	found := names{}
	for _, parent := range append(parents, table(file, "workspace")) {
		for _, section := range []string{"dependencies", "dev-dependencies", "build-dependencies"} {
			for name := range table(parent, section) {
				if entry := table(parent, section, name); entry["path"] == nil {
					found[name] = entry["workspace"] != nil
				}
			}
		}
	}
	return found, nil
}

func pyproject(text string) (names, error) {
	var file map[string]any
	if err := toml.Unmarshal([]byte(text), &file); err != nil {
		return nil, err
	}
	lists := []any{table(file, "project")["dependencies"], table(file, "build-system")["requires"], table(file, "tool", "uv")["dev-dependencies"]}
	for _, groups := range []map[string]any{table(file, "project", "optional-dependencies"), table(file, "dependency-groups")} {
		for _, list := range groups {
			lists = append(lists, list)
		}
	}
	found := names{}
	for _, list := range lists {
		entries, _ := list.([]any)
		for _, entry := range entries {
			if requirement, ok := entry.(string); ok {
				found.add(requirementLine(requirement))
			}
		}
	}
	poetry := table(file, "tool", "poetry")
	tables := []map[string]any{table(poetry, "dependencies"), table(poetry, "dev-dependencies"), table(file, "packages"), table(file, "dev-packages")}
	for group := range table(poetry, "group") {
		tables = append(tables, table(poetry, "group", group, "dependencies"))
	}
	for _, entries := range tables {
		for name := range entries {
			found.add(requirementLine(name))
		}
	}
	return found, nil
}

// table follows keys through nested tables. It is nil where there is none.
func table(parent map[string]any, keys ...string) map[string]any {
	for _, key := range keys {
		parent, _ = parent[key].(map[string]any)
	}
	return parent
}

func pom(text string) (names, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// Coordinates are ASCII, whatever encoding the file declares.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	found := names{}
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found, nil
		}
		if err != nil {
			return nil, err
		}
		start, ok := token.(xml.StartElement)
		if !ok || start.Name.Local != "dependency" {
			continue
		}
		var dep struct {
			Group    string `xml:"groupId"`
			Artifact string `xml:"artifactId"`
		}
		if err := decoder.DecodeElement(&dep, &start); err != nil {
			return nil, err
		}
		found.addMaven(strings.TrimSpace(dep.Group), strings.TrimSpace(dep.Artifact))
	}
}

func (n names) addMaven(group, artifact string) {
	if artifact != "" && !strings.Contains(group, "${") {
		n.add(strings.TrimPrefix(group+":"+artifact, ":"))
	}
}

func (n names) add(name string) {
	if name != "" {
		n[name] = false
	}
}
