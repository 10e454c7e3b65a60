package logdir

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
)

// Options narrow the search for a log.
type Options struct {
	// Dir names the log, from the command line or the settings. Nothing else
	// is then looked for.
	Dir string
	// Near are changed files. Of several logs, the nearest to them is taken.
	Near []string
}

// Find reads the log that a change belongs in. A repository with none gives
// one at [Default] that does not exist yet.
func Find(tree files.Tree, opts Options) (*Log, error) {
	tree = listed(tree)
	found, err := locate(tree, opts)
	if err != nil {
		return nil, err
	}
	return found.read(tree, 0)
}

// FindAll reads every log, starting with the one that [Find] gives.
func FindAll(tree files.Tree, opts Options) ([]*Log, error) {
	tree = listed(tree)
	found, err := locate(tree, opts)
	if err != nil {
		return nil, err
	}
	logs := make([]*Log, len(found.places))
	for i := range logs {
		logs[i], err = found.read(tree, i)
		if err != nil {
			return nil, err
		}
	}
	return logs, nil
}

// listedTree asks a tree for its list only once.
type listedTree struct {
	files.Tree
	list []files.Entry
}

func listed(tree files.Tree) files.Tree { return listedTree{tree, tree.List()} }

func (l listedTree) List() []files.Entry { return l.list }

// Read makes no request when there are no paths.
func (l listedTree) Read(paths ...string) (map[string]files.File, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	return l.Tree.Read(paths...)
}

// place is where a log stands.
type place struct {
	dir    string
	single bool
	// shared says that the folder holds other things too. Records then come
	// from the folder itself and from these below it, and from no other.
	shared  bool
	folders []string
	// declared says that the repository's root names this log.
	declared bool
	records  int // a count by name, for ranking
	ledger   bool
}

type locations struct {
	places   []place // the best first
	unclear  bool
	warnings []Warning
}

func (f locations) read(tree files.Tree, i int) (*Log, error) {
	log, err := read(tree, f.places[i])
	if err != nil {
		return nil, err
	}
	for j, p := range f.places {
		if j != i {
			log.Others = append(log.Others, p.dir)
		}
	}
	if i == 0 {
		log.Unclear, log.Warnings = f.unclear, append(f.warnings, log.Warnings...)
	}
	return log, nil
}

func locate(tree files.Tree, opts Options) (locations, error) {
	if opts.Dir != "" {
		p, err := placeAt(tree, ".", opts.Dir)
		return locations{places: []place{p}}, err
	}
	s := survey(tree)
	texts, err := tree.Read(slices.Concat(s.declarations, s.toSample())...)
	if err != nil {
		return locations{}, fmt.Errorf("looking for the decision log: %w", err)
	}
	var found locations
	found.places, found.warnings = declared(tree, s.declarations, texts)
	for _, p := range s.places(texts) {
		if !slices.ContainsFunc(found.places, p.overlaps) {
			found.places = append(found.places, p)
		}
	}
	if len(found.places) == 0 {
		p, err := placeAt(tree, ".", Default)
		found.places = []place{p}
		return found, err
	}
	found.unclear = rank(found.places, opts.Near)
	return found, nil
}

func (p place) overlaps(q place) bool {
	holdsOther := !p.shared && within(q.dir, p.dir)
	isInOther := !q.shared && within(p.dir, q.dir)
	return p.dir == q.dir || holdsOther || isInOther
}

func within(file, dir string) bool {
	return dir == "." || len(file) > len(dir) && file[len(dir)] == '/' && strings.HasPrefix(file, dir)
}

// placeAt takes a path as a person wrote it, from a folder, in any letter case.
func placeAt(tree files.Tree, from, written string) (place, error) {
	dir := path.Join(from, strings.TrimLeft(strings.ReplaceAll(strings.TrimSpace(written), `\`, "/"), "/"))
	if !fs.ValidPath(dir) || strings.Contains("/"+strings.ToLower(dir)+"/", "/.git/") {
		return place{}, fmt.Errorf("the log %q is not a path inside the repository", written)
	}
	dir = inCaseOfTree(tree, dir)
	p := place{dir: dir, shared: dir == "."}
	entry, isFile := files.Lookup(tree, dir)
	p.single = adr.MarkupOf(dir) != "" && len(files.Under(tree, dir)) == 0
	if isFile && !p.single && !entry.Special && dir != Default {
		return place{}, fmt.Errorf("the log %q is neither a folder nor a Markdown, reStructuredText or AsciiDoc file", written)
	}
	return p, nil
}

// inCaseOfTree spells a path as the tree does, as far as the tree has it.
func inCaseOfTree(tree files.Tree, name string) string {
	if _, found := files.Lookup(tree, name); found || name == "." || len(files.Under(tree, name)) > 0 {
		return name
	}
	parent := inCaseOfTree(tree, path.Dir(name))
	name = path.Join(parent, path.Base(name))
	for _, e := range files.Under(tree, parent) {
		if n := len(name); len(e.Path) >= n && (len(e.Path) == n || e.Path[n] == '/') && strings.EqualFold(e.Path[:n], name) {
			return e.Path[:n]
		}
	}
	return name
}

// rank puts the best log first, and reports whether the next is as good.
func rank(places []place, near []string) (unclear bool) {
	votes := map[string]int{}
	anyDeclared := slices.ContainsFunc(places, func(p place) bool { return p.declared })
	for _, file := range near {
		nearest := ""
		for _, p := range places {
			if project := p.project(); p.declared == anyDeclared && within(file, project) && (nearest == "" || within(project, nearest)) {
				nearest = project
			}
		}
		votes[nearest]++
	}
	sure := func(a, b place) int {
		return cmp.Or(
			prefer(a.declared, b.declared),
			cmp.Compare(votes[b.project()], votes[a.project()]),
			prefer(a.project() == ".", b.project() == "."),
			prefer(a.records > 0 || a.ledger, b.records > 0 || b.ledger),
		)
	}
	slices.SortStableFunc(places, func(a, b place) int {
		if a.declared && b.declared {
			return sure(a, b)
		}
		return cmp.Or(sure(a, b), prefer(a.ledger, b.ledger), prefer(!a.single, !b.single), cmp.Compare(b.records, a.records))
	})
	if len(places) < 2 || sure(places[0], places[1]) != 0 {
		return false
	}
	// Within one project, the order of declaration or adrbot's ledger decides.
	a, b := places[0], places[1]
	return a.project() != b.project() || !a.declared && a.ledger == b.ledger
}

func prefer(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// project is the folder whose decisions the log holds: "web" for "web/docs/adr".
func (p place) project() string {
	parts := strings.Split(p.dir, "/")
	end := len(parts) - 1
	if i := slices.IndexFunc(parts, func(part string) bool { return docsFolders[strings.ToLower(part)] || part[0] == '.' }); i >= 0 {
		end = i
	}
	for end > 0 && docsWrappers[strings.ToLower(parts[end-1])] {
		end--
	}
	return path.Join(".", path.Join(parts[:end]...))
}
