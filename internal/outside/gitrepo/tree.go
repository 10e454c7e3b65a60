package gitrepo

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/text/files"
)

// tree is the files of one commit.
type tree struct {
	list  []files.Entry
	ids   map[string]string // of the regular files
	blobs func(ids ...string) (map[string]files.File, error)
	read  map[string]files.File // by id; a log is read several times in one job
}

// Tree implements vcs.History.
func (r *Repo) Tree(ctx context.Context, commit string) (files.Tree, error) {
	out, err := r.git(ctx, "ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit)
	if err != nil {
		return nil, err
	}
	return r.treeOf(ctx, out, 2), nil
}

// treeOf reads a list of files as git prints it: "MODE TYPE ID\tPATH" for a
// commit, and "MODE ID STAGE\tPATH" for the index. Columns count from zero.
func (r *Repo) treeOf(ctx context.Context, listing string, idColumn int) *tree {
	t := &tree{
		ids:   map[string]string{},
		read:  map[string]files.File{},
		blobs: func(ids ...string) (map[string]files.File, error) { return r.Blobs(ctx, ids...) },
	}
	for _, line := range fields(listing) {
		meta, path, _ := strings.Cut(line, "\t")
		regular := strings.HasPrefix(meta, "100")
		t.list = append(t.list, files.Entry{Path: path, Special: !regular})
		if regular {
			t.ids[path] = column(meta, idColumn)
		}
	}
	slices.SortFunc(t.list, func(a, b files.Entry) int { return strings.Compare(a.Path, b.Path) })
	return t
}

// column returns the nth of a line's words.
func column(line string, n int) string {
	for range n {
		_, line, _ = strings.Cut(line, " ")
	}
	word, _, _ := strings.Cut(line, " ")
	return word
}

func (t *tree) List() []files.Entry { return t.list }

func (t *tree) Read(paths ...string) (map[string]files.File, error) {
	var wanted []string
	for _, path := range paths {
		if _, done := t.read[t.ids[path]]; !done {
			wanted = append(wanted, t.ids[path])
		}
	}
	blobs, err := t.blobs(wanted...)
	if err != nil {
		return nil, err
	}
	found := make(map[string]files.File, len(paths))
	for _, path := range paths {
		id, exists := t.ids[path]
		if file, fresh := blobs[id]; fresh {
			t.read[id] = file
		}
		if exists {
			found[path] = t.read[id]
		}
	}
	return found, nil
}

// Blobs implements vcs.History. Empty ids are passed over.
func (r *Repo) Blobs(ctx context.Context, ids ...string) (map[string]files.File, error) {
	ids = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(ids))), func(id string) bool { return id == "" })
	blobs := make(map[string]files.File, len(ids))
	if len(ids) == 0 {
		return blobs, nil
	}
	if err := r.fetchBlobs(ctx, ids); err != nil {
		return nil, err
	}
	err := r.stream(ctx, call{args: []string{"cat-file", "--batch", "--buffer"}, input: ids}, func(out *bufio.Reader) error {
		for _, id := range ids {
			file, err := readBlob(out)
			if err != nil {
				return fmt.Errorf("reading blob %s: %w", id, err)
			}
			blobs[id] = file
		}
		return nil
	})
	return blobs, err
}

// readBlob reads "ID TYPE SIZE\nCONTENT\n".
func readBlob(out *bufio.Reader) (files.File, error) {
	header, err := out.ReadString('\n')
	if err != nil {
		return files.File{}, err
	}
	last := header[strings.LastIndexByte(header, ' ')+1 : len(header)-1]
	size, err := strconv.ParseInt(last, 10, 64)
	if err != nil {
		return files.File{}, fmt.Errorf("git says that it is %s", last)
	}
	var text strings.Builder
	into := io.Discard
	if size <= files.MaxRead {
		text.Grow(int(size))
		into = &text
	}
	if _, err := io.CopyN(into, out, size); err != nil {
		return files.File{}, err
	}
	_, err = out.Discard(1)
	file := files.Decode(text.String())
	file.Size = size
	return file, err
}
