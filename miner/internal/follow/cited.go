package follow

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/manifest"
)

// went starts the key of a follow-up about a cited file that is gone. Its path comes next.
const went = "went "

var (
	spannedPath = lazy.Regexp("`(?:\\./|/)?([\\w.@-]+(?:/[\\w.@\\[\\]-]+)*)(?::\\d+(?:-\\d+)?)?`")
	linkedPath  = lazy.Regexp(`\]\([^\s)]+\)`)
	blockBreak  = lazy.Regexp(`\n\s*\n|\n\s*(?:[-*+|]|\d+\.) `)
	pinned      = lazy.Regexp(`/blob/(?:[0-9a-f]{7,64}|v?\d[\w.-]*)/`)
	// A record that speaks so of a file expects it to go.
	doomed = words.NewSet(`remove removed removing removal delete deleted deleting drop dropped retire retired replace replaced replacing
		move moved moving rename renamed migrate migrated split deprecate deprecated legacy obsolete old former temporary instead`)
)

// citedFiles returns the paths that a record relies on.
func (w *Watch) citedFiles(r adr.Record) []string {
	var cited, expected []string
	for _, e := range r.Evidence {
		// Notes are cleared away once they are read, and the commit keeps them.
		if a := e.Anchor; (a.Commit != "" || pinned().MatchString(e.Markdown)) && w.where.Kind(a.Path) == layout.Handoff {
			expected = append(expected, a.Path)
		} else if a.Path != "" {
			cited = append(cited, a.Path)
		}
	}
	leadIn := ""
	for _, block := range blockBreak().Split(r.Context+"\n\n"+r.Decision+"\n\n"+r.Consequences, -1) {
		named := pathsIn(block, path.Dir(r.Path))
		if len(named) > 0 && doomed.Find(words.Outline(leadIn+" "+block)) != "" {
			expected = append(expected, named...)
		}
		cited = append(cited, named...)
		// A list goes on from the line that announces it.
		if text := strings.TrimSpace(block); strings.HasSuffix(text, ":") {
			leadIn = text
		} else if len(named) == 0 {
			leadIn = ""
		}
	}
	expected = append(expected, pathsIn(r.Title+" "+r.Alternatives, path.Dir(r.Path))...)
	slices.Sort(cited)
	return slices.DeleteFunc(slices.Compact(cited), func(file string) bool {
		// A manifest is where a choice stands, whatever the record says went from it.
		// A picture in the log's folder is the log's own, as a page there would be.
		return slices.Contains(expected, file) && !manifest.Is(file) || w.IsRecord(file) || w.where.InLog(file+".md")
	})
}

func pathsIn(markdown, from string) []string {
	var found []string
	if strings.Contains(markdown, "`") {
		for _, m := range spannedPath().FindAllStringSubmatch(markdown, -1) {
			found = append(found, m[1])
		}
	}
	if strings.Contains(markdown, "](") {
		for _, link := range linkedPath().FindAllString(markdown, -1) {
			// A link to the web may be to another repository, which has a README too.
			file := adr.ReadAnchor(link, from).Path
			if file != "" && !pinned().MatchString(link) && (!strings.Contains(link, "://") || strings.Contains(file, "/")) {
				found = append(found, file)
			}
		}
	}
	return found
}

// TouchesFiles reports whether a change removes a cited file, or adds a record.
func (w *Watch) TouchesFiles(e Event, changed []manifest.File) bool {
	for _, status := range e.Logged {
		if status == "added" {
			return true
		}
	}
	return slices.ContainsFunc(changed, func(f manifest.File) bool { return f.Status == "removed" && len(w.index().byCited[f.Path]) > 0 })
}

// Files returns a follow-up for each cited file that a change moved or removed.
func (w *Watch) Files(e Event, changed []manifest.File) adr.Findings {
	var found adr.Findings
	for file, status := range e.Logged {
		if status == "added" {
			found.Traces = append(found.Traces, e.trace(logged, file, ""))
		}
	}
	slices.SortFunc(found.Traces, func(a, b adr.Trace) int { return strings.Compare(a.Text, b.Text) })
	for _, f := range changed {
		if f.Status != "removed" || len(w.index().byCited[f.Path]) == 0 {
			continue
		}
		kind, to, verb := fileOutcome(f.Path, changed)
		fact, err := adr.Fact(e.Origin, kind, f.Path, to)
		for _, r := range w.index().byCited[f.Path] {
			// A change that also edits the record needs no follow-up to it.
			if err == nil && e.Logged[r.Path] == "" && r.isOlderThan(e) {
				title := fmt.Sprintf("%s, which %s cites, %s", code(f.Path), r.name(), verb)
				found.Candidates = append(found.Candidates, r.followUp(e.diff(), adr.Premise, went+f.Path, title, adr.Signal{Rule: "cited-file-went", Evidence: f.Path}, fact))
			}
		}
	}
	return found
}

// commonFileNames holds the names that files in unrelated folders share.
var commonFileNames = words.NewSet("index main mod lib readme __init__ init types utils config doc")

// fileOutcome says what became of a removed file. A diff shows a move as one file gone
// and another come, so it is called one only when no other pair fits as well.
func fileOutcome(file string, changed []manifest.File) (kind adr.FactKind, to, verb string) {
	best, ties, alike := 0, 0, false
	for _, f := range changed {
		if f.Status != "added" && f.Status != "renamed" {
			continue
		}
		alike = alike || path.Ext(f.Path) == path.Ext(file)
		if n := sharedTail(file, f.Path); n > best {
			best, ties, to = n, 0, f.Path
		} else if n == best {
			ties++
		}
	}
	rival := func(f manifest.File) bool {
		return f.Status == "removed" && f.Path != file && sharedTail(f.Path, to) >= best
	}
	name, _, _ := strings.Cut(words.Lower(path.Base(file)), ".")
	isClearBest := (best > 1 || best == 1 && !commonFileNames[name]) && ties == 0
	switch {
	case isClearBest && !slices.ContainsFunc(changed, rival):
		return adr.FileMoved, to, "moved"
	case alike:
		return adr.FileGone, "", "was removed or renamed"
	}
	return adr.FileRemoved, "", "was removed"
}

// sharedTail counts the last parts that two paths have in common.
func sharedTail(a, b string) int {
	n := 0
	for ; a != "." && a != "/" && path.Base(a) == path.Base(b); a, b = path.Dir(a), path.Dir(b) {
		n++
	}
	return n
}
