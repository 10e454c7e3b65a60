package site

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
)

// rowsInPage is the length of a list for a reader without scripts. With them,
// the list grows as the reader scrolls.
const rowsInPage = 100

// listView is one page of a list of records.
type listView struct {
	frame
	// Repo is the repository that the list is of, or nil for all.
	Repo  *repository
	Repos []*repository
	Count int
	Years []yearRows
	// Newer and Older name the pages beside this one.
	Newer, Older string
	// Index and Skipped tell the script which build this is, and how many rows earlier pages have.
	Index   string
	Skipped int
}

type yearRows struct {
	Year string
	Rows []*page
}

// Count is how many records a repository has.
func (r *repository) Count() int { return len(r.pages) }

// listOf names the list of a repository's records.
func (b *builder) listOf(repo *repository) string {
	if len(b.repos) == 1 {
		return "index.html"
	}
	return repo.Dir + "/index.html"
}

// newestFirst sorts by date. Records without one come last, and ties go by their logs' order.
func newestFirst(pages []*page) []*page {
	sorted := slices.Clone(pages)
	slices.Reverse(sorted)
	slices.SortStableFunc(sorted, func(a, b *page) int { return strings.Compare(b.Date(), a.Date()) })
	return sorted
}

func (b *builder) writeLists() error {
	for _, repo := range b.repos {
		if err := b.writeList(repo, repo.Dir+"/", repo.pages); err != nil {
			return err
		}
	}
	return b.writeList(nil, "", b.pages)
}

func (b *builder) writeList(repo *repository, dir string, pages []*page) error {
	name := func(number int) string {
		if number == 1 {
			return dir + "index.html"
		}
		// No record's page can have this name, since none has a plus sign.
		return fmt.Sprintf("%spage+%d.html", dir, number)
	}
	title := ""
	if repo != nil {
		title = repo.Name
	}
	pages = newestFirst(pages)
	for first, number := 0, 1; first < len(pages) || number == 1; first, number = first+rowsInPage, number+1 {
		view := listView{
			frame: b.frame("list", name(number), title), Repo: repo, Repos: b.repos, Count: len(pages),
			Years: byYear(pages[first:min(first+rowsInPage, len(pages))]),
			Index: fmt.Sprintf("%x", b.digest.Sum(nil)[:4]), Skipped: first,
		}
		if number > 1 {
			view.Newer = name(number - 1)
		}
		if first+rowsInPage < len(pages) {
			view.Older = name(number + 1)
		}
		if err := b.writePage(view.frame, view); err != nil {
			return err
		}
	}
	return nil
}

func byYear(pages []*page) []yearRows {
	var years []yearRows
	for _, p := range pages {
		if len(years) == 0 || years[len(years)-1].Year != p.Year() {
			years = append(years, yearRows{Year: p.Year()})
		}
		last := &years[len(years)-1]
		last.Rows = append(last.Rows, p)
	}
	return years
}

// statusOrder is the order of the status filter.
var statusOrder = []adr.Status{adr.Accepted, adr.Proposed, adr.Superseded, adr.Deprecated, adr.Rejected, adr.OtherStatus, adr.NoStatus, unreadable}

// ReplacedBy names the record's successors for its row, or is "".
func (p *page) ReplacedBy() string {
	var labels []string
	for _, successor := range p.successors {
		if successor.Label != "" {
			labels = append(labels, successor.Label)
		}
	}
	return strings.Join(labels, ", ")
}
