package config

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// Error says what is wrong with a settings file, and where.
type Error struct {
	Name string
	Line int
	Why  string
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Why) }

// Find returns the path and text of a tree's settings file. The path is empty
// when there is none.
func Find(tree files.Tree) (name, text string, err error) {
	for _, entry := range files.Under(tree, ".github") {
		if strings.EqualFold(entry.Path, Path) || strings.EqualFold(entry.Path, ".github/adrbot.yaml") {
			text, _, err := files.Text(tree, entry.Path)
			return entry.Path, text, err
		}
	}
	return "", "", nil
}

// Parse reads a settings file. Any error is an *Error.
func Parse(name, text string) (Config, error) {
	var c Config
	root, err := document(name, text)
	if err != nil {
		return c, err
	}
	if root == nil {
		return c, nil
	}
	straightened := straighten(root)
	problem := c.settings()("the file", root)
	if problem == nil {
		return c, nil
	}
	problem.Name = name
	if !slices.Contains(straightened, problem.Line) {
		problem.explain(text)
	}
	return Config{}, problem
}

// document parses a file as YAML. It returns nil for one that holds nothing.
func document(name, text string) (*yaml.Node, error) {
	if len(text) > prose.MaxBytes {
		return nil, &Error{name, 1, "over the limit of 1 MiB for a document"}
	}
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(text), &root); err != nil {
		return nil, syntaxError(name, text, err)
	}
	if len(root.Content) == 0 {
		return nil, nil
	}
	return root.Content[0], nil
}

// setting reads the value of one key.
type setting func(key string, value *yaml.Node) *Error

func (c *Config) settings() setting {
	return section(map[string]setting{
		"dir":       folder(&c.Dir),
		"framework": text(&c.Framework),
		"handoffs":  patterns(&c.Handoffs),
		"primary":   patterns(&c.Primary),
		"prds":      patterns(&c.PRDs),
		"ignore": section(map[string]setting{
			"paths":   patterns(&c.Ignore.Paths),
			"authors": list(&c.Ignore.Authors),
			"labels":  list(&c.Ignore.Labels),
		}),
		"sensitivity": choice(&c.Sensitivity, map[string]Sensitivity{"low": Low, "normal": Normal, "high": High}),
		"labels":      replacing(&c.Labels),
		"propose":     choice(&c.OnCommand, map[string]bool{"auto": false, "on-command": true}),
		"model":       choice(&c.NoModel, map[string]bool{"auto": false, "off": true}),
		"guard":       choice(&c.Guard, map[string]Guard{"off": GuardOff, "warn": GuardWarn, "fail": GuardFail}),
		"pr": section(map[string]setting{
			"title":   text(&c.PR.Title),
			"labels":  list(&c.PR.Labels),
			"trailer": text(&c.PR.Trailer),
		}),
	})
}

func problem(at *yaml.Node, format string, args ...any) *Error {
	return &Error{Line: at.Line, Why: fmt.Sprintf(format, args...)}
}

func names[T any](m map[string]T) string { return strings.Join(slices.Sorted(maps.Keys(m)), ", ") }

func section(known map[string]setting) setting {
	return func(name string, node *yaml.Node) *Error {
		if node.Tag == "!!null" {
			return nil
		}
		if node.Kind != yaml.MappingNode {
			return problem(node, "%s must hold `key: value` lines; the keys are %s", name, names(known))
		}
		seen := map[string]bool{}
		for pair := range slices.Chunk(node.Content, 2) {
			key, value := strings.ToLower(pair[0].Value), pair[1]
			if value.Alias != nil {
				value = value.Alias
			}
			switch {
			case known[key] == nil:
				return problem(pair[0], "unknown key %q; the keys here are %s", pair[0].Value, names(known))
			case seen[key]:
				return problem(pair[0], "%s is set twice", key)
			case value.Tag != "!!null":
				if err := known[key](key, value); err != nil {
					return err
				}
			}
			seen[key] = true
		}
		return nil
	}
}

func text(into *string) setting {
	return func(key string, node *yaml.Node) *Error {
		if node.Kind != yaml.ScalarNode {
			return problem(node, "%s must be one value; put it in quotes if it holds a colon or a bracket", key)
		}
		*into = strings.TrimSpace(node.Value)
		return nil
	}
}

func folder(into *string) setting {
	return func(key string, node *yaml.Node) *Error {
		if err := text(into)(key, node); err != nil || *into == "" {
			return err
		}
		dir, ok := CleanDir(*into)
		if !ok {
			return problem(node, "%s must be a path inside the repository, not %q", key, *into)
		}
		*into = dir
		return nil
	}
}

// CleanDir tidies the path of a log, as a person typed it. It reports false for
// one that leaves the repository.
func CleanDir(dir string) (string, bool) {
	dir = path.Clean(strings.ReplaceAll(dir, `\`, "/"))
	return dir, fs.ValidPath(dir)
}

// list reads a list, or a single value as a list of one.
func list(into *[]string) setting {
	return func(key string, node *yaml.Node) *Error {
		items := []*yaml.Node{node}
		if node.Kind == yaml.SequenceNode {
			items = node.Content
		}
		for _, item := range items {
			var value string
			if err := text(&value)("each entry of "+key, item); err != nil {
				return err
			}
			if value != "" {
				*into = append(*into, value)
			}
		}
		return nil
	}
}

// replacing reads a list that takes the place of a default one, even if it is empty.
func replacing(into *[]string) setting {
	return func(key string, node *yaml.Node) *Error {
		*into = []string{}
		return list(into)(key, node)
	}
}

func patterns(into *Patterns) setting {
	return func(key string, node *yaml.Node) *Error {
		if err := list((*[]string)(into))(key, node); err != nil {
			return err
		}
		for i, pattern := range *into {
			(*into)[i] = strings.ReplaceAll(pattern, `\`, "/")
			if !doublestar.ValidatePattern((*into)[i]) {
				return problem(node, "%s holds %q, which has an unclosed bracket or brace", key, pattern)
			}
		}
		return nil
	}
}

func choice[T any](into *T, known map[string]T) setting {
	return func(key string, node *yaml.Node) *Error {
		value, ok := known[strings.ToLower(strings.TrimSpace(node.Value))]
		if !ok {
			return problem(node, "%s cannot be %q; it is one of %s", key, node.Value, names(known))
		}
		*into = value
		return nil
	}
}
