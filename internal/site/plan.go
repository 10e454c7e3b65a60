package site

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/site/document"
	"adrbot/internal/text/prose"
)

// repository is a Repository with its pages, and the ways to find one.
type repository struct {
	Repository
	// Dir is its folder in the site.
	Dir      string
	pages    []*page
	families []*family

	byPath map[string]*page // by file, and by "file#anchor" for an entry of a single file
	// byName and byLabel hold nil for a key that several records share.
	byName  map[string]*page
	byLabel map[logLabel]*page
	// targets holds the names that reStructuredText records give themselves.
	targets map[string]*page

	imagesMutex sync.Mutex
	images      map[string]copiedImage
}

type logLabel struct {
	log   *logdir.Log
	label string
}

// plan gives every record its page, before any is rendered, so that links can lead anywhere.
func (b *builder) plan(repositories []Repository) error {
	dirs := names{}
	for _, r := range slices.SortedStableFunc(slices.Values(repositories), compareNames) {
		repo := &repository{
			Repository: r, Dir: dirs.take(segment(r.Name), ""), images: map[string]copiedImage{},
			byPath: map[string]*page{}, byName: map[string]*page{}, byLabel: map[logLabel]*page{}, targets: map[string]*page{},
		}
		taken := names{repo.Dir + "/index.html": true}
		for _, log := range r.Logs {
			if err := repo.addLog(log, taken); err != nil {
				return fmt.Errorf("reading %s of %s: %w", log.Dir, r.Name, err)
			}
		}
		repo.families = familiesOf(repo.pages)
		b.repos, b.pages = append(b.repos, repo), append(b.pages, repo.pages...)
	}
	return nil
}

func compareNames(a, b Repository) int {
	return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name))
}

func (r *repository) addLog(log *logdir.Log, taken names) error {
	pages := make([]*page, len(log.Records))
	home := r.homeOf(log)
	var paths []string
	for i, rec := range log.Records {
		pages[i] = &page{
			Repo: r, Home: home, Label: rec.Label, Title: cmp.Or(prose.Plain(prose.Inline(rec.Title)), rec.Label, rec.Path),
			Unreadable: rec.Unreadable, record: rec, log: log, line: log.Line(i),
		}
		if !rec.Numbered {
			pages[i].Label = "" // it would only repeat the date
		}
		paths = append(paths, rec.Path)
	}
	texts, err := r.Tree.Read(slices.Compact(paths)...)
	if err != nil {
		return err
	}
	for _, p := range pages {
		p.source = texts[p.record.Path].Text
	}
	if log.SingleFile && len(pages) > 0 {
		if err := r.cutEntries(pages); err != nil {
			return err
		}
	}
	// Of two records with one name, the one at the top of the log keeps it.
	byDepth := func(a, b *page) int { return strings.Count(a.record.Path, "/") - strings.Count(b.record.Path, "/") }
	for _, p := range slices.SortedStableFunc(slices.Values(pages), byDepth) {
		p.Name = taken.take(p.address(), ".html")
		r.register(p)
	}
	joinEdges(pages)
	r.pages = append(r.pages, pages...)
	return nil
}

// homeOf names a log by its repository, and by the folders of its path that not all logs share.
func (r *repository) homeOf(log *logdir.Log) string {
	own := slices.DeleteFunc(strings.Split(log.Dir, "/"), func(folder string) bool {
		lacksIt := func(other *logdir.Log) bool { return !strings.Contains("/"+other.Dir+"/", "/"+folder+"/") }
		return !slices.ContainsFunc(r.Logs, lacksIt)
	})
	return strings.Join(append([]string{r.Name}, own...), "/")
}

// cutEntries gives each page of a single-file log its part of the file.
func (r *repository) cutEntries(pages []*page) error {
	name, file := pages[0].record.Path, pages[0].source
	entries, err := record.Entries(name, file)
	if err != nil {
		return err
	}
	sources := map[int]string{}
	for _, e := range entries {
		sources[e.Line] = e.Span.Of(file)
	}
	lines, shared := strings.Split(file, "\n"), document.DefinitionsIn(file)
	for _, p := range pages {
		p.source, p.shared = sources[p.line], shared
		heading := prose.Plain(strings.Trim(lines[p.line-1], "#= \r"))
		r.byPath[name+"#"+document.Anchor(heading)] = p
		r.byPath[name+"#"+document.Anchor(p.record.Label)] = p
	}
	return nil
}

// address is the name of a record's page, without its extension. It depends on
// nothing that may change once the record is merged: not on its title or status,
// nor on the archive or category that it stands in, nor on other records.
func (p *page) address() string {
	dir, name := p.log.Dir, stem(p.record.Path)
	if p.log.SingleFile {
		dir, name = strings.TrimSuffix(dir, path.Ext(dir)), p.record.Label
		if !p.record.Numbered {
			name += "-" + p.record.Slug
		}
	}
	parts := []string{p.Repo.Dir}
	for part := range strings.SplitSeq(dir, "/") {
		if part != "." {
			parts = append(parts, segment(part))
		}
	}
	return path.Join(append(parts, segment(name))...)
}

// stem is a file's name without its extension, or its folder's name for a README.
func stem(file string) string {
	if record.IsFrontPage(file) {
		return path.Base(path.Dir(file))
	}
	if adr.MarkupOf(file) != "" || path.Ext(file) == ".html" {
		file = strings.TrimSuffix(file, path.Ext(file))
	}
	return path.Base(file)
}

// segment makes a name safe in an address and on every file system. It never
// starts with a dot or an underscore, since hosts leave such files out.
func segment(name string) string {
	const mostBytes = 200
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && r != '_' && r != '.'
	})
	name = strings.Trim(strings.Join(words, "-"), "._-")
	return cmp.Or(strings.ToValidUTF8(name[:min(len(name), mostBytes)], ""), "unnamed")
}

// names are those that are taken.
type names map[string]bool

// take returns a name, with a number after it if it was taken already.
func (n names) take(name, extension string) string {
	free := name + extension
	for count := 2; n[free]; count++ {
		free = fmt.Sprintf("%s~%d%s", name, count, extension)
	}
	n[free] = true
	return free
}

func (r *repository) register(p *page) {
	if !p.log.SingleFile {
		r.byPath[p.record.Path] = p
		addOnce(r.byName, stem(p.record.Path), p)
	}
	if p.record.Numbered {
		addOnce(r.byLabel, logLabel{p.log, labelKey(p.Label)}, p)
	}
	for _, label := range document.Labels(p.source, p.record.Markup) {
		r.targets[label] = p
	}
}

func addOnce[K comparable](pages map[K]*page, key K, p *page) {
	if _, shared := pages[key]; shared {
		p = nil
	}
	pages[key] = p
}

// labelKey is the same for "0007", "ADR-0007", "adr007" and "ADR 7".
func labelKey(label string) string {
	prefix := strings.TrimRightFunc(label, unicode.IsDigit)
	number := strings.TrimLeft(label[len(prefix):], "0")
	return cmp.Or(strings.ToUpper(strings.TrimRight(prefix, "-_ ")), "ADR") + " " + number
}

// joinEdges turns the supersessions of one log into links between its pages.
func joinEdges(pages []*page) {
	byRef := make(map[adr.Ref]*page, len(pages))
	for _, p := range pages {
		byRef[p.record.Ref()] = p
	}
	for _, p := range pages {
		for _, ref := range p.record.SupersededBy {
			switch successor := byRef[ref]; {
			case successor == nil:
				p.missingSuccessors = append(p.missingSuccessors, cmp.Or(ref.Label, ref.Path))
			case successor != p && !slices.Contains(p.successors, successor):
				p.successors, successor.predecessors = append(p.successors, successor), append(successor.predecessors, p)
			}
		}
	}
}

// webURL is the address of a view of one of the repository's files, or "" if it has none.
func (r *repository) webURL(view, file string) string {
	if r.Web == "" {
		return ""
	}
	return r.Web + "/" + view + "/HEAD/" + escapePath(file)
}

func escapePath(name string) string { return (&url.URL{Path: name}).EscapedPath() }
