package records

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	markups "adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/render/internal/adopt"
	"adrbot/render/internal/layout"
)

const (
	defaultTemplate = "adr"
	// ownTemplatesDir is where a repository keeps templates of its own.
	ownTemplatesDir = ".github/adrbot/templates"
	// mostOwnTemplates bounds what a repository can have adrbot read.
	mostOwnTemplates = 50
	// sampleSize is how many of a log's newest records show its shape.
	sampleSize = 9
)

var formattedGap = regexp.MustCompile(`_\((?:none yet|not stated)\)_`)

//go:embed templates/*.md
var builtInTemplates embed.FS

// Folder is what templates need to know about a log.
type Folder struct {
	// Dir is the log's folder, or its file.
	Dir string
	// Default is the template that the repository's settings name, if any.
	Default string
	// TemplatePath is the template that the log's own people copy, if any.
	TemplatePath string
	Records      []adr.Record
	// Markup is that of new records. Empty is Markdown.
	Markup adr.Markup
	// LineEnd is "\r\n", or else "\n".
	LineEnd    string
	SingleFile bool
	// Site is the one in which the log is published, if any.
	Site markups.Site
	// Prettier says that the repository formats its Markdown with that.
	Prettier bool
}

// Templates are those on offer for one log: the built-in ones, the
// repository's own, and the one adopted from the log itself.
type Templates struct {
	tree         files.Tree
	folder       Folder
	log          *adopt.Log
	builtIn, own map[string]templateFile // by name
	copied       templateFile            // the one at the folder's TemplatePath
}

type templateFile struct {
	path string
	files.File
}

// LoadTemplates reads, in one batch, the repository's templates and a few of
// the log's records. The tree may be nil. A broken template is an error only
// when it is picked.
func LoadTemplates(tree files.Tree, folder Folder) (*Templates, error) {
	return loadTemplates(builtInTemplates, tree, folder)
}

func loadTemplates(builtIn fs.FS, tree files.Tree, folder Folder) (*Templates, error) {
	if tree == nil {
		tree = files.Map{}
	}
	folder.Markup = cmp.Or(folder.Markup, adr.Markdown)
	t := &Templates{tree: tree, folder: folder, builtIn: map[string]templateFile{}, own: map[string]templateFile{}}
	if err := t.readBuiltIn(builtIn); err != nil {
		return nil, err
	}
	own, err := ownTemplatePaths(tree)
	if err != nil {
		return nil, err
	}
	sample := newestRecords(folder)
	wanted := slices.Clone(own)
	for _, r := range sample {
		wanted = append(wanted, r.Path)
	}
	if folder.TemplatePath != "" {
		wanted = append(wanted, folder.TemplatePath)
	}
	found, err := tree.Read(slices.Compact(wanted)...)
	if err != nil {
		return nil, fmt.Errorf("reading templates: %w", err)
	}
	for _, file := range own {
		t.own[templateName(file)] = templateFile{file, found[file]}
	}
	t.copied = templateFile{folder.TemplatePath, found[folder.TemplatePath]}
	// If adrbot's own text in the records has been reformatted, Prettier is in use even
	// without a settings file here.
	for _, r := range sample {
		t.folder.Prettier = t.folder.Prettier || formattedGap.MatchString(found[r.Path].Text)
	}
	t.log = adopt.Study(sample, found, folder.Markup, folder.SingleFile)
	return t, nil
}

func (t *Templates) readBuiltIn(builtIn fs.FS) error {
	paths, err := fs.Glob(builtIn, "templates/*.md")
	if err != nil {
		return fmt.Errorf("listing the built-in templates: %w", err)
	}
	for _, file := range paths {
		text, err := fs.ReadFile(builtIn, file)
		if err != nil {
			return fmt.Errorf("reading a built-in template: %w", err)
		}
		t.builtIn[templateName(file)] = templateFile{file, files.File{Text: string(text)}}
	}
	return nil
}

func templateName(file string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(file)), ".md")
}

func ownTemplatePaths(tree files.Tree) ([]string, error) {
	var paths []string
	for _, entry := range files.Under(tree, ownTemplatesDir) {
		markdown := strings.EqualFold(path.Ext(entry.Path), ".md")
		if markdown && !entry.Special && path.Dir(entry.Path) == ownTemplatesDir && templateName(entry.Path) != "readme" {
			paths = append(paths, entry.Path)
		}
	}
	if len(paths) > mostOwnTemplates {
		return nil, &files.Refusal{Path: ownTemplatesDir, Why: fmt.Sprintf("holds more than %d templates", mostOwnTemplates)}
	}
	return paths, nil
}

// newestRecords picks the sample, the newest first. Records in subfolders, such
// as an archive, count only where the folder itself has none.
func newestRecords(folder Folder) []adr.Record {
	var direct, all []*adr.Record
	for i := range folder.Records {
		r := &folder.Records[i]
		if r.Unreadable != "" || cmp.Or(r.Markup, adr.Markdown) != folder.Markup {
			continue
		}
		all = append(all, r)
		if path.Dir(r.Path) == folder.Dir {
			direct = append(direct, r)
		}
	}
	if len(direct) > 0 {
		all = direct
	}
	slices.SortFunc(all, func(a, b *adr.Record) int {
		return cmp.Or(cmp.Compare(b.Number, a.Number), cmp.Compare(b.Date, a.Date), cmp.Compare(b.Path, a.Path))
	})
	var sample []adr.Record
	for _, r := range all[:min(len(all), sampleSize)] {
		sample = append(sample, *r)
	}
	return sample
}

// Pick finds a template by name. With no name it takes the one in the
// repository's settings, or else the log's own template, or else the shape of
// its records, or else the default.
func (t *Templates) Pick(name string) (*Template, error) {
	l, err := t.pick(strings.ToLower(strings.TrimSpace(cmp.Or(name, t.folder.Default))))
	if err == nil {
		l, err = t.fit(l)
	}
	if err != nil {
		return nil, err
	}
	return &Template{l, t}, nil
}

func (t *Templates) pick(name string) (*layout.Layout, error) {
	if name != "" {
		return t.named(name)
	}
	if err := prose.CheckSize(t.copied.path, t.copied.Size); err != nil {
		return nil, err
	}
	if l, err := t.log.FromTemplate(t.copied.path, t.copied.Text); l != nil || err != nil {
		return l, err
	}
	if name := t.recognised(); name != "" {
		return t.named(name)
	}
	if l, err := t.log.FromRecords(); l != nil || err != nil {
		return l, err
	}
	return t.named(defaultTemplate)
}

func (t *Templates) named(name string) (*layout.Layout, error) {
	if file, ok := t.own[name]; ok {
		return t.parse(file)
	}
	if file, ok := t.builtIn[name]; ok {
		return t.parse(file)
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(t.builtIn)), maps.Keys(t.own))
	slices.Sort(names)
	return nil, fmt.Errorf("there is no template named %q; the templates are %s", name, strings.Join(slices.Compact(names), ", "))
}

// parse reads a template. One with no placeholder is written for people, and
// is adopted as a log's own would be.
func (t *Templates) parse(file templateFile) (*layout.Layout, error) {
	if err := prose.CheckSize(file.path, file.Size); err != nil {
		return nil, err
	}
	if !strings.Contains(file.Text, "{{") {
		if l, err := t.log.FromTemplate(file.path, file.Text); l != nil || err != nil {
			return l, err
		}
	}
	l, err := layout.Parse(file.path, file.Text)
	if err != nil {
		return nil, err
	}
	l.Conventions.Style = t.log.Style()
	return l, nil
}

// recognised names the template in which adrbot has been writing the log.
func (t *Templates) recognised() string {
	if !t.log.HasOwnRecords() {
		return ""
	}
	for _, templates := range []map[string]templateFile{t.own, t.builtIn} {
		layouts := map[string]*layout.Layout{}
		for name, file := range templates {
			// A broken template wrote no record.
			if l, err := t.parse(file); err == nil {
				if l, err = t.fit(l); err == nil {
					layouts[name] = l
				}
			}
		}
		if name := t.log.Recognise(layouts); name != "" {
			return name
		}
	}
	return ""
}

// fit changes what the log's kind of file does not allow.
func (t *Templates) fit(l *layout.Layout) (*layout.Layout, error) {
	switch {
	case t.folder.SingleFile:
		return l.AsEntry(t.log.Entry())
	case t.folder.Markup != adr.Markdown && !l.Conventions.Native:
		return l.WithoutMatter(), nil
	}
	return l, nil
}
