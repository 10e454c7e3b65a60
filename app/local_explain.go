package app

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/internal/gather"
	"adrbot/internal/project"
	"adrbot/internal/reading"
	"adrbot/internal/vcs"
	"adrbot/render"
)

// Explain says why a commit, or each item of a document, was or was not raised.
// The target is a commit, a file, or a file and a line as in "notes.md:12".
func (l *Local) Explain(ctx context.Context, target string, out io.Writer) error {
	p, err := l.Project(ctx)
	if err != nil {
		return err
	}
	sheet, notRead, err := l.readTarget(ctx, p, target)
	if err != nil {
		return err
	}
	for _, warning := range slices.Concat(sheet.Extras.Warnings, sheet.Failures) {
		l.Note("warning: " + warning)
	}
	if len(sheet.Units) == 0 {
		_, err := fmt.Fprintln(out, "Not raised: "+notRead+".")
		return err
	}
	known, err := p.Known(0, project.Unmerged{})
	if err != nil {
		return err
	}
	mining, err := p.Settle(reading.Sheet{Units: sheet.Units}.Findings(), known, nil)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, render.Explanation(sheet.Units, mining.Findings))
	return err
}

// readTarget returns the units of a target, and what to say if it has none.
func (l *Local) readTarget(ctx context.Context, p *project.Project, target string) (_ reading.Sheet, notRead string, _ error) {
	reader, err := checkout{l, p}.reader()
	if err != nil {
		return reading.Sheet{}, "", err
	}
	name, line := cutLine(strings.ReplaceAll(target, `\`, "/"))
	for _, file := range []string{path.Join(l.Within, name), path.Clean(name)} {
		if _, exists := files.Lookup(p.Tree, file); exists {
			return readFile(reader, file, line)
		}
	}
	var commits []vcs.Commit
	if l.Head != "" && !strings.HasPrefix(target, "-") {
		// Git's own complaint would speak of revisions only, and this may be a mistyped path.
		_ = l.History.Log(ctx, vcs.Query{To: target, Limit: 1}, func(c vcs.Commit) { commits = append(commits, c) })
	}
	if len(commits) == 0 {
		return reading.Sheet{}, "", fmt.Errorf("%q is neither a file here nor a commit", target)
	}
	if len(commits[0].Parents) != 1 {
		return reading.Sheet{}, "a merge commit and a first commit are never read", nil
	}
	sheet, err := reader.ExplainCommit(ctx, commits[0])
	return sheet, "the settings ignore it, or it changes only the log, brings its own record, or is by a bot and swaps nothing", err
}

// cutLine parts "notes.md:12" into its name and its line, which is 0 if none is given.
func cutLine(target string) (name string, line int) {
	if i := strings.LastIndexByte(target, ':'); i >= 0 {
		if line, err := strconv.Atoi(target[i+1:]); err == nil && line > 0 {
			return target[:i], line
		}
	}
	return target, 0
}

func readFile(reader gather.Reader, file string, line int) (_ reading.Sheet, notRead string, _ error) {
	if !reader.Miner.Role(file).IsDocument() {
		return reading.Sheet{}, file + " is not a source. To have it read, list it under `handoffs` or `primary` in the settings", nil
	}
	sheet, err := reader.ExplainFile(file)
	if line == 0 {
		return sheet, "nothing in " + file + " can raise a decision", err
	}
	covers := func(c adr.Citation) bool { return c.Lines[0] <= line && line <= c.Lines[1] }
	sheet.Units = slices.DeleteFunc(sheet.Units, func(u *reading.Unit) bool { return !covers(u.Primary) })
	return sheet, fmt.Sprintf("no item stands on line %d. Headings, code, quotes, questions and unfilled templates are none", line), err
}
