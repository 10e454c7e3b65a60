package logdir

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/ledger"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

func read(tree files.Tree, p place) (*Log, error) {
	l := &Log{Dir: p.dir, SingleFile: p.single, Markup: adr.Markdown, LineEnd: "\n", taken: map[string]bool{}}
	l.Site = siteOf(tree, l.Folder())
	l.Published = l.Site.Generator != markup.NoSite
	read := l.readFolder
	if p.single {
		read = l.readSingleFile
	}
	texts, err := read(tree, p)
	if err != nil {
		return nil, err
	}
	l.warnOfLinkedPlace(tree)
	l.warnOfRecords()
	l.resolveEdges(tree, texts)
	l.readLedger(texts)
	return l, nil
}

func (l *Log) readSingleFile(tree files.Tree, _ place) (map[string]files.File, error) {
	l.LedgerPath, l.Markup = inCaseOfTree(tree, ledgerBeside(l.Dir)), adr.MarkupOf(l.Dir)
	texts, err := tree.Read(l.Dir, l.LedgerPath)
	if err != nil {
		return nil, fmt.Errorf("reading the log %s: %w", l.Dir, err)
	}
	file, exists := texts[l.Dir]
	l.Exists, l.LineEnd = exists, prose.LineEnd(file.Text)
	entries, err := record.Entries(l.Dir, file.Text)
	err = cmp.Or(prose.CheckSize(l.Dir, file.Size), err)
	if err != nil {
		l.Warnings = append(l.Warnings, Warning{l.Dir, 0, Unreadable, strings.TrimLeft(strings.TrimPrefix(err.Error(), l.Dir), ": ")})
	}
	slices.SortStableFunc(entries, func(a, b record.Entry) int { return compareRecords(&a.Record, &b.Record) })
	var names []record.Name
	for _, e := range entries {
		l.Records, l.lines, names = append(l.Records, e.Record), append(l.lines, e.Line), append(names, e.Name)
	}
	l.scheme = schemeOf(names, names)
	l.scheme.countListed(file.Text)
	return texts, nil
}

// contents sorts a folder's files by their names.
type contents struct {
	records   []string
	doubtful  []string // records only if their content says so
	linked    []string // symbolic links named like records
	templates []string
	fronts    []string // its README and index pages
}

func (l *Log) sortFiles(tree files.Tree, p place) contents {
	var c contents
	for _, e := range files.Under(tree, p.dir) {
		dir := path.Dir(e.Path)
		if !p.shared || dir == p.dir {
			l.Exists, l.taken[strings.ToLower(e.Path)] = true, true
		}
		if adr.MarkupOf(e.Path) == "" {
			continue
		}
		name := record.ReadName(e.Path)
		if strings.HasPrefix(name.Tail, "/") && dir != p.dir {
			dir = path.Dir(dir)
		}
		isNamedAfterLog := name.Label() == "" && namesLog(name.Slug) && !namesTemplate(e.Path)
		switch own := dir == p.dir; {
		case !own && !p.takesFrom(dir):
		case namesLedger(e.Path):
			if own && strings.EqualFold(path.Base(e.Path), ledgerName) {
				l.LedgerPath = e.Path
			}
		case path.Dir(e.Path) == p.dir && (record.IsFrontPage(e.Path) || isNamedAfterLog):
			c.fronts = append(c.fronts, e.Path)
		default:
			c.add(e, name, p.shared, own)
		}
	}
	return c
}

func (c *contents) add(e files.Entry, name record.Name, shared, own bool) {
	switch {
	case namesTemplate(e.Path):
		namedLikeRecord := name.Label() != "" || strings.Contains(strings.ToLower(name.Slug), "adr") || len(wordsOf(name.Slug)) == 1
		if own && !e.Special && (!shared || namedLikeRecord) {
			c.templates = append(c.templates, e.Path)
		}
		if name.Number > 0 && strings.Trim(name.Digits, "9") != "" {
			c.doubtful = append(c.doubtful, e.Path)
		}
	case name.Label() != "" && e.Special:
		c.linked = append(c.linked, e.Path)
	case name.Label() != "":
		c.records = append(c.records, e.Path)
	case !shared && !e.Special && !record.IsFrontPage(e.Path):
		c.doubtful = append(c.doubtful, e.Path)
	}
}

// takesFrom reports whether a folder below the log's may hold records.
func (p place) takesFrom(dir string) bool {
	if p.shared {
		return slices.Contains(p.folders, dir) || path.Dir(dir) == p.dir && archiveFolders[strings.ToLower(path.Base(dir))]
	}
	for ; dir != p.dir && dir != "."; dir = path.Dir(dir) {
		// What stands in a record's own folder is an attachment.
		if asideFolders[strings.ToLower(path.Base(dir))] || record.ReadName(dir+"/README.md").Label() != "" {
			return false
		}
	}
	return true
}

func (l *Log) readFolder(tree files.Tree, p place) (map[string]files.File, error) {
	l.LedgerPath = path.Join(p.dir, ledgerName)
	c := l.sortFiles(tree, p)
	texts, err := tree.Read(slices.Concat(c.records, c.doubtful, c.fronts, []string{l.LedgerPath})...)
	if err != nil {
		return nil, fmt.Errorf("reading the records of %s: %w", l.Dir, err)
	}
	for _, file := range c.doubtful {
		// A numbered template is a record once somebody has filled it in.
		if text := texts[file].Text; record.Resembles(file, text) && (!namesTemplate(file) || record.Parse(file, text).Date != "") {
			c.records = append(c.records, file)
			c.templates = slices.DeleteFunc(c.templates, func(t string) bool { return t == file })
		}
	}
	l.Records = parseAll(slices.Concat(c.records, c.linked), texts)
	l.naming = namingOf(l.Records)
	l.naming.rename(l.Records)
	l.learnConventions(c, texts)
	if p.shared {
		l.owned = map[string]bool{l.TemplatePath: l.TemplatePath != ""}
		for _, r := range l.Records {
			l.owned[r.Path] = true
		}
	}
	return texts, nil
}

// parseAll reads records on every core, and sorts them.
func parseAll(paths []string, texts map[string]files.File) []adr.Record {
	records := make([]adr.Record, len(paths))
	var wg sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		wg.Go(func() {
			for i := first; i < len(paths); i += workers {
				records[i] = parse(paths[i], texts)
			}
		})
	}
	wg.Wait()
	slices.SortFunc(records, func(a, b adr.Record) int { return cmp.Or(compareRecords(&a, &b), strings.Compare(a.Path, b.Path)) })
	return records
}

func parse(path string, texts map[string]files.File) adr.Record {
	switch file, found := texts[path]; {
	case !found:
		return record.Unread(path, "it is not a regular file")
	case file.Size > prose.MaxBytes:
		return record.Unread(path, record.TooLarge)
	default:
		return record.Parse(path, file.Text)
	}
}

func compareRecords(a, b *adr.Record) int {
	if a.Numbered || b.Numbered {
		return cmp.Or(prefer(a.Numbered, b.Numbered), cmp.Compare(a.Number, b.Number))
	}
	return cmp.Compare(a.Date, b.Date)
}

// learnConventions learns the folder's habits from its records, or else from its template.
func (l *Log) learnConventions(c contents, texts map[string]files.File) {
	if len(c.templates) > 0 {
		l.TemplatePath = slices.MinFunc(c.templates, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	}
	all, own := make([]record.Name, 0, len(l.Records)), make([]record.Name, 0, len(l.Records))
	crlf := 0
	for _, r := range l.Records {
		name := l.naming.read(r.Path)
		all = append(all, name)
		if l.sequenceFolder(r.Path, name) == l.Dir {
			own = append(own, name)
		}
		if first, _, _ := strings.Cut(texts[r.Path].Text, "\n"); strings.HasSuffix(first, "\r") {
			crlf++
		}
	}
	if !slices.ContainsFunc(own, func(n record.Name) bool { return n.Label() != "" }) {
		own = acrossCategories(all)
	}
	if name := record.ReadName(l.TemplatePath); len(own) == 0 && name.Numbered() {
		own = []record.Name{name}
	}
	l.scheme = schemeOf(own, all)
	if len(own) == 0 && l.TemplatePath != "" {
		l.scheme.model.Tail = path.Ext(l.TemplatePath)
	}
	l.Markup = adr.MarkupOf(l.scheme.model.Tail)
	if 2*crlf > len(l.Records) {
		l.LineEnd = "\r\n"
	}
	l.ReserveFiles(c.templates)
	for _, front := range c.fronts {
		l.scheme.countListed(texts[front].Text)
	}
}

// sequenceFolder is the folder in whose sequence a record is numbered.
func (l *Log) sequenceFolder(file string, name record.Name) string {
	dir := path.Dir(file)
	if strings.HasPrefix(name.Tail, "/") {
		dir = path.Dir(dir)
	}
	if dir != l.Dir && archiveFolders[strings.ToLower(path.Base(dir))] {
		return path.Dir(dir)
	}
	return dir
}

func (l *Log) readLedger(texts map[string]files.File) {
	file, found := texts[l.LedgerPath]
	if !found {
		return
	}
	rows, err := ledger.Parse(l.LedgerPath, file.Text)
	l.Ledger = rows
	err = cmp.Or(prose.CheckSize(l.LedgerPath, file.Size), err)
	if broken, ok := errors.AsType[*ledger.BrokenError](err); ok {
		l.Warnings = append(l.Warnings, Warning{l.LedgerPath, broken.Line, BrokenLedger, broken.Why})
	} else if limit, ok := errors.AsType[*prose.LimitError](err); ok {
		l.Warnings = append(l.Warnings, Warning{l.LedgerPath, limit.Line, BrokenLedger, "over the limit of " + limit.Limit})
	}
}
