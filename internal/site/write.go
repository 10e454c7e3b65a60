package site

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/site/document"
)

//go:embed templates assets
var embedded embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(embedded, "templates/*.html"))
})

// assets returns the files that every site has, by name.
var assets = sync.OnceValue(func() map[string][]byte {
	found := map[string][]byte{}
	names, _ := fs.Glob(embedded, "assets/*") // the pattern is valid, and the files are in the program
	for _, name := range names {
		found[name], _ = embedded.ReadFile(name)
	}
	return found
})

// assetsVersion goes into the assets' addresses, so that browsers load them again when they change.
var assetsVersion = sync.OnceValue(func() string {
	digest := sha256.Sum256(fmt.Append(nil, assets()))
	return fmt.Sprintf("%x", digest[:4])
})

func (b *builder) writeAssets() error {
	for name, data := range assets() {
		if err := b.out.Write(name, data); err != nil {
			return err
		}
	}
	// Without this file, Pages would run Jekyll over a site that is published from a branch.
	return b.out.Write(".nojekyll", nil)
}

// frame is what every page's template needs.
type frame struct {
	Site, Title, Description string
	// Kind is the template's name.
	Kind    string
	Root    string
	Version string
	// Several says that the site has more than one repository.
	Several bool
	name    string
}

func (b *builder) frame(kind, name, title string) frame {
	return frame{Site: b.title, Title: title, Kind: kind, Root: rootFrom(name), Version: assetsVersion(), Several: len(b.repos) > 1, name: name}
}

func (b *builder) writePage(f frame, view any) error {
	var html bytes.Buffer
	if err := templates().ExecuteTemplate(&html, f.Kind+".html", view); err != nil {
		return fmt.Errorf("laying out %s: %w", f.name, err)
	}
	return b.out.Write(f.name, html.Bytes())
}

// recordView is a record's page.
type recordView struct {
	frame
	Record   *page
	Document document.Document
	List     string
	// Retired says that the record is no longer in force, or never was.
	Retired            bool
	Successors, Latest []*page
	MissingSuccessors  []string
	Lineage            *graph
	// WholeLineage is the family's id, if the page shows only a part of it.
	WholeLineage    string
	MentionedBy     []*page
	Previous, Next  *page
	Source, History string
}

// mostRelatives is how many records of its family a page shows.
const mostRelatives = 9

func (b *builder) writeRecord(repo *repository, i int, doc document.Document) error {
	p := repo.pages[i]
	view := recordView{
		frame: b.frame("record", p.Name, p.Title), Record: p, Document: doc, List: b.listOf(repo),
		Retired:    !p.record.Stands() || p.Unreadable != "",
		Successors: p.successors, MissingSuccessors: p.missingSuccessors,
		Source: repo.webURL("blob", p.record.Path), History: repo.webURL("commits", p.record.Path),
	}
	view.Description = p.Summary
	if p.log.SingleFile && view.Source != "" {
		view.Source += fmt.Sprintf("?plain=1#L%d", p.line)
	}
	if p.record.Status == adr.Superseded {
		view.Latest = slices.DeleteFunc(p.latest(), func(end *page) bool { return slices.Contains(p.successors, end) })
	}
	if p.family != nil {
		view.Lineage = new(draw(p.family.around(p, mostRelatives), p, view.Root))
		if len(p.family.members) > mostRelatives {
			view.WholeLineage = p.family.ID()
		}
	}
	view.MentionedBy = slices.DeleteFunc(p.mentionedBy, func(other *page) bool {
		return slices.Contains(p.successors, other) || slices.Contains(p.predecessors, other)
	})
	if i > 0 && repo.pages[i-1].log == p.log {
		view.Previous = repo.pages[i-1]
	}
	if i+1 < len(repo.pages) && repo.pages[i+1].log == p.log {
		view.Next = repo.pages[i+1]
	}
	return b.writePage(view.frame, view)
}

// lineageView is the page of all supersessions.
type lineageView struct {
	frame
	Groups []lineageGroup
}

type lineageGroup struct {
	Repo     *repository
	Families []drawnFamily
}

type drawnFamily struct {
	ID    string
	Graph graph
}

func (b *builder) writeLineage() error {
	view := lineageView{frame: b.frame("lineage", "lineage.html", "Lineage")}
	for _, repo := range b.repos {
		group := lineageGroup{Repo: repo}
		for _, f := range slices.Backward(repo.families) {
			group.Families = append(group.Families, drawnFamily{f.ID(), draw(f.members, nil, "")})
		}
		if len(group.Families) > 0 {
			view.Groups = append(view.Groups, group)
		}
	}
	return b.writePage(view.frame, view)
}
