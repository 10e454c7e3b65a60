// Package index keeps the generated table of a log's records up to date, in a
// region between two markers, and changes no byte outside it.
package index

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/internal/logdir"
	"adrbot/internal/prose"
	"adrbot/internal/record"
)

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
	if err != nil || home.Path == "" || opts.OnlyExisting && !home.HasRegion {
		return nil, err
	}
	eol := log.LineEnd
	if strings.Contains(home.file.Text, "\n") {
		eol = prose.LineEnd(home.file.Text)
	}
	body := strings.ReplaceAll("\n"+generate(log, home.Path), "\n", eol)
	text := home.file.Text[:home.region.Start] + body + home.file.Text[home.region.End:]
	if !home.HasRegion {
		if text, err = appendRegion(home, body, eol); err != nil {
			return nil, err
		}
	}
	if text == home.file.Text {
		return nil, nil
	}
	if err := home.file.CanHold(home.Path, text); err != nil {
		return nil, err
	}
	return []files.Change{{Path: home.Path, Text: text}}, nil
}

func appendRegion(home Home, body, eol string) (string, error) {
	text := home.file.Text
	for strings.TrimPrefix(text, prose.BOM) != "" && !strings.HasSuffix(text, eol+eol) {
		text += eol
	}
	if _, found, err := findRegion(home.Path, text+begin+eol+end+eol); err != nil || !found {
		return "", &MarkerError{home.Path, strings.Count(strings.TrimRight(text, "\r\n"), "\n") + 1, "the file ends inside a code block or a comment, so the index cannot follow it"}
	}
	return text + begin + body + end + eol, nil
}

// Locate finds the file that holds the region: the log's README, or INDEX.md.
// With no region yet, it is the README if there is one in Markdown. A
// single-file log is its own overview, and has a region only if people put the
// markers in it.
func Locate(tree files.Tree, log *logdir.Log) (Home, error) {
	candidates := candidates(tree, log)
	if len(candidates) == 0 {
		return Home{}, nil
	}
	texts, err := tree.Read(candidates...)
	if err != nil {
		return Home{}, err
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
	if marked.HasRegion || log.SingleFile {
		return marked, nil
	}
	return Home{Path: candidates[0], file: texts[candidates[0]]}, nil
}

// candidates returns the README first. INDEX.md goes by the letter case that
// the folder has it in, since many file systems cannot hold both.
func candidates(tree files.Tree, log *logdir.Log) []string {
	if log.SingleFile {
		if record.MarkupOf(log.Dir) != adr.Markdown {
			return nil
		}
		return []string{log.Dir}
	}
	var readmes, indexes []string
	for _, e := range files.Under(tree, log.Dir) {
		name := strings.TrimPrefix(e.Path, log.Dir+"/")
		switch {
		case !e.Special && slices.ContainsFunc([]string{"README.md", "README.markdown"}, func(s string) bool { return strings.EqualFold(name, s) }):
			readmes = append(readmes, e.Path)
		case strings.EqualFold(name, "INDEX.md"):
			indexes = append(indexes, e.Path)
		}
	}
	if len(readmes)+len(indexes) == 0 {
		return []string{path.Join(log.Dir, "INDEX.md")}
	}
	return append(readmes, indexes...)
}

// Blank empties the region of a file, so that two versions can be compared or
// merged by what people wrote. A file with no region is returned as it is.
func Blank(path, text string) (string, error) {
	region, found, err := findRegion(path, text)
	if err != nil || !found {
		return text, err
	}
	eol := prose.LineEnd(text[:region.Start] + text[region.End:])
	return text[:region.Start] + eol + text[region.End:], nil
}
