package index

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
)

// These are Mermaid's limits. It draws nothing at all of a larger graph.
const (
	maxEdges      = 500
	maxCharacters = 50_000
)

// maxLabel keeps a box readable, in characters.
const maxLabel = 60

const (
	graphOpening = "flowchart LR\n"
	graphClosing = "  classDef superseded fill:#eee,stroke:#999,color:#666,stroke-dasharray:4\n"
)

// edge holds the places in the log of a superseded record and its successor.
type edge struct{ old, successor int }

// graph draws the records that are in a supersession, or nothing when none is.
func graph(records []adr.Record) string {
	edges := edgesOf(records)
	if len(edges) == 0 {
		return ""
	}
	involved, superseded := map[int]bool{}, map[int]bool{}
	for _, e := range edges {
		involved[e.old], involved[e.successor], superseded[e.old] = true, true, true
	}
	// The newest edges are the ones to keep, when not all fit.
	nodes, size, first := map[int]string{}, len(graphOpening+graphClosing), len(edges)
	for ; first > 0 && len(edges)-first < maxEdges; first-- {
		e := edges[first-1]
		old, successor := node(records, e.old, true), node(records, e.successor, superseded[e.successor])
		// Each line's end may take two characters.
		size += len(old+successor+e.arrow()) + 3
		if size >= maxCharacters {
			break
		}
		nodes[e.old], nodes[e.successor] = old, successor
	}
	var b strings.Builder
	b.WriteString("```mermaid\n" + graphOpening)
	for _, i := range slices.Sorted(maps.Keys(nodes)) {
		b.WriteString(nodes[i])
	}
	for _, e := range edges[first:] {
		b.WriteString(e.arrow())
	}
	b.WriteString(graphClosing + "```\n\n" + caption(first, len(records)-len(involved)) + "\n\n")
	return b.String()
}

func caption(leftOut, rest int) string {
	text := "Each arrow leads from a superseded record to its successor."
	if leftOut > 0 {
		text += fmt.Sprintf(" Older supersessions left out, to keep within Mermaid's limits: %d.", leftOut)
	}
	switch rest {
	case 0:
		return text
	case 1:
		return text + " 1 other record is in no supersession."
	}
	return text + fmt.Sprintf(" %d other records are in no supersession.", rest)
}

func edgesOf(records []adr.Record) []edge {
	places := map[adr.Ref]int{}
	for i := range records {
		if len(records[i].Supersedes) > 0 {
			places[records[i].Ref()] = i
		}
	}
	var edges []edge
	for i := range records {
		for _, ref := range records[i].SupersededBy {
			if successor, found := places[ref]; found {
				edges = append(edges, edge{i, successor})
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return a.successor - b.successor })
	return edges
}

func (e edge) arrow() string { return fmt.Sprintf("  r%d --> r%d\n", e.old+1, e.successor+1) }

func node(records []adr.Record, i int, superseded bool) string {
	title := []rune(prose.Plain(records[i].Title))
	if len(title) > maxLabel {
		title = append(title[:maxLabel-1], '…')
	}
	label, class := string(title), ""
	if records[i].Label != "" {
		label = records[i].Label + " · " + label
	}
	if superseded {
		class = ":::superseded"
	}
	return fmt.Sprintf("  r%d[\"%s\"]%s\n", i+1, escape(label), class)
}

// escape writes as entities all the signs to which Mermaid, its Markdown or
// HTML give a meaning inside a quoted label.
func escape(label string) string {
	var b strings.Builder
	for _, r := range label {
		switch {
		case r == '"':
			b.WriteString("#quot;")
		case unicode.IsControl(r):
		case strings.ContainsRune("#&<>`*_~\\[]{}|%$:;@", r):
			fmt.Fprintf(&b, "#%d;", r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
