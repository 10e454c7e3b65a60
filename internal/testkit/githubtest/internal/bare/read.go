package bare

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Commit is a commit, with the paths that it changed against its first parent.
type Commit struct {
	SHA, Tree, Message       string
	Parents                  []string
	Author, Committer        Signature
	Added, Modified, Removed []string
}

// Log lists the commits that the arguments of git log select, oldest first.
func (r Repo) Log(selection ...string) ([]Commit, error) {
	const format, fields = "%H%x00%T%x00%P%x00%an%x00%ae%x00%aI%x00%cn%x00%ce%x00%cI%x00%B", 10
	args := []string{"log", "-z", "--reverse", "--topo-order", "--name-status", "--no-renames",
		"--diff-merges=first-parent", "--format=" + format}
	out, err := r.run(append(append(args, selection...), "--")...)
	if err != nil {
		return nil, err
	}
	var commits []Commit
	for t := strings.Split(out, "\x00"); len(t) > 1; {
		switch first := strings.TrimSpace(t[0]); {
		case first == "":
			t = t[1:]
		case IsObjectID(first):
			commits = append(commits, Commit{
				SHA: first, Tree: t[1], Parents: strings.Fields(t[2]),
				Author: signature(t[3:6]), Committer: signature(t[6:9]), Message: strings.TrimRight(t[9], "\n"),
			})
			t = t[fields:]
		default:
			commits[len(commits)-1].touch(first, t[1])
			t = t[2:]
		}
	}
	return commits, nil
}

// Show reads one commit.
func (r Repo) Show(sha string) (Commit, error) {
	commits, err := r.Log("-1", sha)
	if err != nil {
		return Commit{}, err
	}
	if len(commits) == 0 {
		return Commit{}, fmt.Errorf("%s is not a commit", sha)
	}
	return commits[0], nil
}

func signature(fields []string) Signature {
	date, _ := time.Parse(time.RFC3339, fields[2]) // a broken date in imported history reads as zero
	return Signature{Name: fields[0], Email: fields[1], Date: date}
}

func (c *Commit) touch(status, path string) {
	switch status {
	case "A":
		c.Added = append(c.Added, path)
	case "D":
		c.Removed = append(c.Removed, path)
	default:
		c.Modified = append(c.Modified, path)
	}
}

// Entry is one line of a tree.
type Entry struct{ Mode, Type, SHA, Path string }

// List returns the entries that the arguments of git ls-tree select.
func (r Repo) List(selection ...string) ([]Entry, error) {
	out, err := r.run(append([]string{"ls-tree", "-z"}, selection...)...)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for line := range strings.SplitSeq(out, "\x00") {
		if meta, path, ok := strings.Cut(line, "\t"); ok {
			f := strings.Fields(meta)
			entries = append(entries, Entry{Mode: f[0], Type: f[1], SHA: f[2], Path: path})
		}
	}
	return entries, nil
}

// Contents reads the blobs among entries, by path.
func (r Repo) Contents(entries []Entry) (map[string]string, error) {
	var ids strings.Builder
	var paths []string
	for _, e := range entries {
		if e.Type == "blob" {
			ids.WriteString(e.SHA + "\n")
			paths = append(paths, e.Path)
		}
	}
	out, err := r.feed(ids.String(), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	contents := make(map[string]string, len(paths))
	for _, path := range paths {
		header, rest, _ := strings.Cut(out, "\n")
		size, err := strconv.Atoi(header)
		if err != nil {
			return nil, fmt.Errorf("reading %s: %s", path, header)
		}
		contents[path], out = rest[:size], rest[size+1:]
	}
	return contents, nil
}

// FileDiff is the change to one file.
type FileDiff struct {
	Status               byte   // git's letter: A, D, M, R or T
	Path, OldPath, SHA   string // OldPath is set for a rename
	Text                 string // the whole diff, headers included
	Hunks                string // empty for a binary file or a bare rename
	Additions, Deletions int
}

// Diff compares head with the commit at which it left base.
func (r Repo) Diff(base, head string) ([]FileDiff, error) {
	out, err := r.run("diff", "-z", "--raw", "--patch", "--find-renames", "--no-abbrev", base+"..."+head)
	if err != nil || out == "" {
		return nil, err
	}
	raw, patch, _ := strings.Cut(out, "\x00\x00")
	var files []FileDiff
	for t := strings.Split(raw, "\x00"); len(t) > 1; t = t[2:] {
		meta := strings.Fields(t[0])
		f := FileDiff{Status: meta[4][0], SHA: meta[3]}
		switch f.Status {
		case 'R':
			f.OldPath, t = t[1], t[1:]
		case 'D':
			f.SHA = meta[2]
		}
		f.Path = t[1]
		files = append(files, f)
	}
	for i, text := range splitPatch(patch) {
		files[i].setText(text)
	}
	return files, nil
}

// splitPatch cuts a patch into files. A change of type is printed as two
// sections under the same header, which stay together.
func splitPatch(patch string) []string {
	var texts []string
	var header string
	start, end := 0, 0
	for line := range strings.Lines(patch) {
		if strings.HasPrefix(line, "diff --git ") && line != header {
			if header != "" {
				texts, start = append(texts, patch[start:end]), end
			}
			header = line
		}
		end += len(line)
	}
	return append(texts, patch[start:])
}

func (f *FileDiff) setText(text string) {
	f.Text = text
	var hunks strings.Builder
	inHunk := false
	for line := range strings.Lines(text) {
		// A hunk runs from its "@@" line to the next "diff" line.
		inHunk = line[0] == '@' || inHunk && line[0] != 'd'
		if !inHunk {
			continue
		}
		hunks.WriteString(line)
		switch line[0] {
		case '+':
			f.Additions++
		case '-':
			f.Deletions++
		}
	}
	f.Hunks = strings.TrimSuffix(hunks.String(), "\n")
}
