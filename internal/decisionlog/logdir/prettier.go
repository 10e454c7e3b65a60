package logdir

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/files"
)

var (
	prettierFiles = strings.Fields(".prettierrc .prettierignore .prettierrc.json .prettierrc.json5 .prettierrc.yml .prettierrc.yaml .prettierrc.toml " +
		".prettierrc.js .prettierrc.cjs .prettierrc.mjs .prettierrc.ts prettier.config.js prettier.config.cjs prettier.config.mjs prettier.config.ts")
	// toolLists name Prettier when it runs with no settings of its own.
	toolLists = strings.Fields("package.json .pre-commit-config.yaml")
)

// UsesPrettier reports whether Prettier is set up in the log's folder or above it.
func (l *Log) UsesPrettier(tree files.Tree) (bool, error) {
	var lists []string
	for dir := l.Folder(); ; dir = path.Dir(dir) {
		if slices.ContainsFunc(prettierFiles, func(name string) bool { return has(tree, path.Join(dir, name)) }) {
			return true, nil
		}
		for _, name := range toolLists {
			lists = append(lists, path.Join(dir, name))
		}
		if dir == "." {
			break
		}
	}
	found, err := tree.Read(lists...)
	if err != nil {
		return false, fmt.Errorf("looking for Prettier's settings: %w", err)
	}
	return slices.ContainsFunc(lists, func(name string) bool { return strings.Contains(found[name].Text, "prettier") }), nil
}
