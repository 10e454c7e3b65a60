// Package site builds a static site of the decision logs of some repositories.
// It does no I/O: files are read through a [Repository], and given to an [Output].
//
//	index.html, page+2.html, …   every record, newest first
//	lineage.html                 the picture of supersessions
//	REPO/index.html              one repository's records
//	REPO/LOG/NAME.html           a record
//	REPO/images/                 the images that its records show
//	assets/                      the style sheet, the scripts and the search index
//
// Every link is relative, so the site opens from disk and under any path.
package site

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/site/document"
	"adrbot/internal/site/search"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// Repository is a checkout whose logs go into the site.
type Repository struct {
	// Name is shown to readers, and opens the address of each of its pages.
	Name string
	// Web is its address on GitHub or the like, or "". With one, links to its
	// other files lead there.
	Web  string
	Tree files.Tree
	Logs []*logdir.Log
	// ReadImage returns the stored bytes of a regular file of the Tree.
	ReadImage func(path string) ([]byte, error)
}

// Output takes the site's files, from several goroutines at once.
type Output interface {
	Write(name string, data []byte) error
}

// Report says what was built.
type Report struct {
	Records int
	// Warnings name the records and images that could not be shown.
	Warnings []string
}

// builder holds one site while it is built.
type builder struct {
	title string
	out   Output
	repos []*repository
	// pages holds every record, by repository and then in its log's order. A
	// record's place here is its number in the search index.
	pages []*page
	index search.Index
	// digest is of everything that the search shows. It goes into the addresses
	// of the index, so that a browser never mixes the parts of two builds.
	digest hash.Hash
	// texts are those of the last records, until there are enough for a file.
	texts     []string
	textFiles int
}

// Build builds the site. The same repositories always give the same bytes.
func Build(title string, repositories []Repository, out Output) (Report, error) {
	b := &builder{title: title, out: out, digest: sha256.New()}
	if err := b.plan(repositories); err != nil {
		return Report{}, err
	}
	report := Report{Records: len(b.pages)}
	for _, repo := range b.repos {
		if err := b.buildRepository(repo); err != nil {
			return Report{}, err
		}
		for _, p := range repo.pages {
			report.Warnings = append(report.Warnings, p.warnings...)
		}
	}
	// The lists come after the index, whose digest they hold.
	for _, step := range []func() error{b.writeSearch, b.writeLists, b.writeLineage, b.writeAssets} {
		if err := step(); err != nil {
			return Report{}, err
		}
	}
	return report, nil
}

// buildRepository writes the pages of a repository's records. All are rendered
// first, since a page lists the records that link to it. Only one repository's
// HTML is in memory at a time.
func (b *builder) buildRepository(repo *repository) error {
	documents := make([]document.Document, len(repo.pages))
	err := inParallel(len(repo.pages), func(i int) (err error) {
		documents[i], err = b.render(repo.pages[i])
		return err
	})
	if err != nil {
		return err
	}
	for _, p := range repo.pages {
		for _, other := range p.mentions {
			other.mentionedBy = append(other.mentionedBy, p)
		}
	}
	var group errgroup.Group
	group.Go(func() error { return b.addToSearch(repo.pages, documents) })
	group.Go(func() error {
		return inParallel(len(repo.pages), func(i int) error { return b.writeRecord(repo, i, documents[i]) })
	})
	return group.Wait()
}

// render renders a record. One that cannot be rendered gets a page that says why.
func (b *builder) render(p *page) (document.Document, error) {
	if p.Unreadable != "" {
		return document.Document{}, nil // its log has warned of it
	}
	links := &links{builder: b, from: p}
	doc, err := document.Render(p.record, p.source, p.shared, links)
	if limit, ok := errors.AsType[*prose.LimitError](err); ok {
		p.Unreadable = "it is over the limit of " + limit.Limit
		p.warn("%s", p.Unreadable)
		return document.Document{}, nil
	}
	p.Summary = doc.Summary
	return doc, cmp.Or(err, links.err)
}

func (p *page) warn(format string, values ...any) {
	warning := p.Repo.Name + ": " + p.record.Path + ": " + fmt.Sprintf(format, values...)
	if !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

// inParallel calls a function with each index below count, on every core.
func inParallel(count int, do func(i int) error) error {
	var group errgroup.Group
	workers := runtime.GOMAXPROCS(0)
	for first := range workers {
		group.Go(func() error {
			for i := first; i < count; i += workers {
				if err := do(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// rootFrom is the way from a file of the site up to its top folder.
func rootFrom(name string) string { return strings.Repeat("../", strings.Count(name, "/")) }
