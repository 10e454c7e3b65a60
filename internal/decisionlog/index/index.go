// Package index keeps the generated table of a log's records up to date, in a
// region between two markers, and changes no byte outside it.
package index

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// ownPage holds the index of a folder that has no front page.
const ownPage = "INDEX.md"

// Options say when an index is written.
type Options struct {
	// OnlyExisting refreshes a region that is there, and adds none.
	OnlyExisting bool
}

// Home is the file that holds a log's index, or would.
type Home struct {
	Path      string // "" when the log has no place for an index
	HasRegion bool

	file   files.File
	region prose.Span
}

// Refresh returns the change that brings a log's index up to date, or none
// when it is. Markers that do not pair up, or that stand in two files, give a
// *MarkerError.
func Refresh(tree files.Tree, log *logdir.Log, opts Options) ([]files.Change, error) {
	home, err := Locate(tree, log)
	if err != nil {
		return nil, err
	}
	if home.Path == "" || opts.OnlyExisting && !home.HasRegion {
		return nil, nil
	}
	eol := log.LineEnd
	if strings.Contains(home.file.Text, "\n") {
		eol = prose.LineEnd(home.file.Text)
	}
	body := strings.ReplaceAll(generate(log, home.Path), "\n", eol)
	old := home.file.Text
	if home.HasRegion && sameButForFormatting(home.region.Of(old), body) {
		return nil, nil
	}
	var text string
	if home.HasRegion {
		text = old[:home.region.Start] + body + old[home.region.End:]
	} else {
		text, err = appendRegion(log.Site, home, body, eol)
		if err != nil {
			return nil, err
		}
	}
	if err := home.file.CanHold(home.Path, text); err != nil {
		return nil, err
	}
	return []files.Change{{Path: home.Path, Text: text}}, nil
}

// sameButForFormatting reports whether two regions differ at most as a formatter would
// make them. It goes row by row, since most rows of a large log are identical.
func sameButForFormatting(a, b string) bool {
	rowsOfA, restOfA := splitRows(a)
	rowsOfB, restOfB := splitRows(b)
	return slices.EqualFunc(rowsOfA, rowsOfB, record.SameWords) && record.SameWords(restOfA, restOfB)
}

func splitRows(region string) (rows []string, rest string) {
	var others strings.Builder
	for line := range strings.Lines(region) {
		if strings.HasPrefix(line, "|") {
			rows = append(rows, line)
		} else {
			others.WriteString(line)
		}
	}
	return rows, others.String()
}

func appendRegion(site markup.Site, home Home, body, eol string) (string, error) {
	text := home.file.Text
	if text == "" && (site.Generator == markup.Hugo || site.Generator == markup.Starlight) {
		text = strings.ReplaceAll(site.Page("# Decisions\n"), "\n", eol)
	}
	for strings.TrimPrefix(text, prose.BOM) != "" && !strings.HasSuffix(text, eol+eol) {
		text += eol
	}
	opening, closing := markersFor(site, home.Path)
	_, found, err := findRegion(home.Path, text+opening+eol+eol+closing+eol)
	if err != nil || !found {
		lastLine := strings.Count(strings.TrimRight(text, "\r\n"), "\n") + 1
		return "", &MarkerError{home.Path, lastLine, "the file ends inside a code block or a comment, so the index cannot follow it"}
	}
	return text + opening + body + closing + eol, nil
}

// Locate finds the file that holds the region: the log's README, its index
// page, or a new one. With no region yet, it is the first of those there is. A
// single-file log is its own overview, and has a region only if people put the
// markers in it.
func Locate(tree files.Tree, log *logdir.Log) (Home, error) {
	candidates := candidates(tree, log)
	if len(candidates) == 0 {
		return Home{}, nil
	}
	texts, err := tree.Read(candidates...)
	if err != nil {
		return Home{}, fmt.Errorf("looking for the index of %s: %w", log.Dir, err)
	}
	var marked Home
	for _, file := range candidates {
		if texts[file].Size > files.MaxRead {
			return Home{}, &files.Refusal{Path: file, Why: "is over the limit of 16 MiB"}
		}
		text := texts[file].Text
		region, found, err := findRegion(file, text)
		switch {
		case err != nil:
			return Home{}, err
		case found && marked.HasRegion:
			return Home{}, &MarkerError{file, lineAt(text, region.Start), fmt.Sprintf("the index markers are in %s too; remove one pair", marked.Path)}
		case found:
			marked = Home{file, true, texts[file], region}
		}
	}
	if log.Site.Generator == markup.Hugo && path.Base(marked.Path) == ownPage {
		why := "Hugo builds no other page of a folder that has this one; delete it, and the index goes into " + markup.SectionPage
		return Home{}, &MarkerError{marked.Path, 1, why}
	}
	if marked.HasRegion || log.SingleFile {
		return marked, nil
	}
	return Home{Path: candidates[0], file: texts[candidates[0]]}, nil
}

// candidates returns the README first. INDEX.md goes by the letter case that
// the folder has it in, since many file systems cannot hold both.
func candidates(tree files.Tree, log *logdir.Log) []string {
	if log.SingleFile {
		if adr.MarkupOf(log.Dir) != adr.Markdown {
			return nil
		}
		return []string{log.Dir}
	}
	var readmes, sections, indexes []string
	for _, e := range files.Under(tree, log.Dir) {
		switch strings.ToLower(strings.TrimPrefix(e.Path, log.Dir+"/")) {
		case "readme.md", "readme.markdown", "readme.mdx":
			if !e.Special {
				readmes = append(readmes, e.Path)
			}
		case markup.SectionPage:
			sections = append(sections, e.Path)
		case "index.md", "index.mdx":
			indexes = append(indexes, e.Path)
		}
	}
	found := slices.Concat(readmes, sections, indexes)
	switch {
	case len(found) > 0:
		return found
	case log.Site.Generator == markup.Hugo:
		return []string{path.Join(log.Dir, markup.SectionPage)}
	}
	return []string{path.Join(log.Dir, ownPage)}
}

// Blank empties the region of a file, so that two versions can be compared or
// merged by what people wrote. A file with no region is returned as it is.
func Blank(path, text string) (string, error) {
	region, found, err := findRegion(path, text)
	if err != nil {
		return text, err
	}
	if !found {
		return text, nil
	}
	eol := prose.LineEnd(text[:region.Start] + text[region.End:])
	return text[:region.Start] + eol + text[region.End:], nil
}
