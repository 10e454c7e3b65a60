package site

import (
	"fmt"
	"slices"
	"strings"
)

// family is a set of records that supersessions join. Each stands after those that it replaced.
type family struct{ members []*page }

// familiesOf groups the records that are part of a supersession.
func familiesOf(pages []*page) []*family {
	var families []*family
	for _, p := range pages {
		if p.family != nil || len(p.successors)+len(p.predecessors) == 0 {
			continue
		}
		p.family = &family{}
		for queue := []*page{p}; len(queue) > 0; queue = queue[1:] {
			for _, other := range slices.Concat(queue[0].predecessors, queue[0].successors) {
				if other.family == nil {
					other.family, queue = p.family, append(queue, other)
				}
			}
		}
		families = append(families, p.family)
	}
	// A record is marked before its predecessors are placed, so a cycle ends too.
	placed := map[*page]bool{}
	var place func(p *page)
	place = func(p *page) {
		if placed[p] || p.family == nil {
			return
		}
		placed[p] = true
		for _, earlier := range p.predecessors {
			place(earlier)
		}
		p.family.members = append(p.family.members, p)
	}
	for _, p := range pages {
		place(p)
	}
	return families
}

// ID names the family on the lineage page.
func (f *family) ID() string { return strings.TrimSuffix(f.members[0].Name, ".html") }

// around returns the members that stand nearest to one, up to a count.
func (f *family) around(p *page, count int) []*page {
	first := max(0, min(slices.Index(f.members, p)-count/2, len(f.members)-count))
	return f.members[first:min(first+count, len(f.members))]
}

// latest follows a record's supersessions to the records that nothing replaces.
func (p *page) latest() []*page {
	var ends []*page
	seen := map[*page]bool{p: true}
	for queue := slices.Clone(p.successors); len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[next] {
			continue
		}
		seen[next] = true
		queue = append(queue, next.successors...)
		if len(next.successors) == 0 && next.record.Stands() {
			ends = append(ends, next)
		}
	}
	return ends
}

// graph is the picture of some records: a row for each, and beside the rows a
// dot for each and a line for each supersession, as git draws its branches.
type graph struct {
	Width, Height int
	Lines         []string // SVG paths
	Rows          []graphRow
	// Root is the way to the site's top folder.
	Root string
}

type graphRow struct {
	*page
	X, Y     int
	Current  bool
	Replaces string
}

// The size of a lane and of a row, in the picture's own units. It is stretched to fit the rows.
const (
	laneWidth = 20
	rowHeight = 60
)

// draw lays out some members of a family, and marks one as the current page.
func draw(members []*page, current *page, root string) graph {
	row := make(map[*page]int, len(members))
	for i, p := range members {
		row[p] = i
	}
	g := graph{Height: len(members) * rowHeight, Root: root}
	// A record holds its lane down to the row of its last successor.
	var heldUntil []int
	for i, p := range members {
		lane := slices.IndexFunc(heldUntil, func(until int) bool { return until == i })
		if lane < 0 {
			lane = slices.IndexFunc(heldUntil, func(until int) bool { return until < i })
		}
		if lane < 0 {
			lane, heldUntil = len(heldUntil), append(heldUntil, 0)
		}
		heldUntil[lane] = i
		for _, successor := range p.successors {
			heldUntil[lane] = max(heldUntil[lane], row[successor])
		}
		to := graphRow{page: p, X: lane*laneWidth + laneWidth/2, Y: i*rowHeight + rowHeight/2, Current: p == current}
		var replaced []string
		for _, earlier := range p.predecessors {
			if earlier.Label != "" {
				replaced = append(replaced, earlier.Label)
			}
			if at, drawn := row[earlier]; drawn && at < i {
				g.Lines = append(g.Lines, line(g.Rows[at], to))
			}
		}
		to.Replaces = strings.Join(replaced, ", ")
		g.Rows = append(g.Rows, to)
	}
	g.Width = len(heldUntil) * laneWidth
	return g
}

// line runs down a record's lane, and bends into its successor's in the last row.
func line(from, to graphRow) string {
	bend := to.Y - rowHeight*2/3
	return fmt.Sprintf("M%d %dV%dC%[1]d %[4]d %[5]d %[4]d %[5]d %[6]d", from.X, from.Y, bend, to.Y-rowHeight/4, to.X, to.Y)
}
