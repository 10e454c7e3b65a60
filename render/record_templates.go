package render

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/render/internal/layout"
)

const defaultTemplate = "adr"

//go:embed templates/*.md
var builtInTemplates embed.FS

// Folder is what templates need to know about a log.
type Folder struct {
	Dir          string
	Default      string
	TemplatePath string
	Records      []adr.Record
	Markup       adr.Markup
	LineEnd      string
	SingleFile   bool
}

// Templates are those on offer for one log.
type Templates struct {
	folder Folder
	named  map[string]string
}

// LoadTemplates finds the templates on offer for a log. The tree may be nil.
func LoadTemplates(_ files.Tree, folder Folder) (*Templates, error) {
	t := &Templates{folder: folder, named: map[string]string{}}
	names, err := fs.Glob(builtInTemplates, "templates/*.md")
	for _, name := range names {
		text, _ := builtInTemplates.ReadFile(name)
		t.named[strings.TrimSuffix(path.Base(name), ".md")] = string(text)
	}
	return t, err
}

// Pick finds a template by name.
func (t *Templates) Pick(name string) (*Template, error) {
	name = cmp.Or(name, t.folder.Default, defaultTemplate)
	text, ok := t.named[name]
	if !ok {
		return nil, fmt.Errorf("there is no template %q; the templates are %s", name, strings.Join(slices.Sorted(maps.Keys(t.named)), ", "))
	}
	l, err := layout.Parse(name+".md", text)
	if err != nil {
		return nil, err
	}
	return &Template{l, &t.folder}, nil
}
