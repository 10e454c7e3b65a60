package gather

import (
	"context"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/outside/vcs"
	"adrbot/miner"
)

// drops holds the commits that gave up a part of the repository. Their words and their
// diffs must agree, since a folder that only vanishes has usually been moved.
type drops struct {
	list []*drop // newest first, and one for each part
	// touched holds each folder, with its slash, that a commit seen so far has changed.
	touched map[string]bool
}

type drop struct {
	part   miner.Part
	home   string     // the file or folder that went
	commit vcs.Commit // without its files
	// gone says that nothing names the part now. It is worked out when first needed.
	gone, checked bool
}

// note takes in a commit. They come newest first.
func (d *drops) note(c vcs.Commit) {
	if d.touched == nil {
		d.touched = map[string]bool{}
	}
	if slices.ContainsFunc(c.Files, isDeletion) {
		d.noteDeletions(c)
	}
	for _, f := range c.Files {
		for folder := folderOf(f.Path); folder != "" && !d.touched[folder]; folder = folderOf(folder) {
			d.touched[strings.Clone(folder)] = true
		}
	}
}

func isDeletion(f vcs.Delta) bool { return f.New == "" }

// folderOf returns the folder of a file or a folder, with its slash, or "" at the root.
func folderOf(file string) string {
	folder, _ := path.Split(strings.TrimSuffix(file, "/"))
	return folder
}

func (d *drops) noteDeletions(c vcs.Commit) {
	for _, part := range miner.DroppedParts(c.Subject) {
		home := part.Home(vcs.Paths(c.Files))
		staying := slices.DeleteFunc(slices.Clone(c.Files), isDeletion)
		// The part outlived this commit if one of its files stayed, or a later commit changed its folder.
		outlived := part.Home(vcs.Paths(staying)) != "" || d.touched[home]
		isKnown := slices.ContainsFunc(d.list, func(later *drop) bool { return later.part == part })
		if home == "" || outlived || isKnown {
			continue
		}
		kept := vcs.Commit{Hash: strings.Clone(c.Hash), Author: strings.Clone(c.Author), Authored: c.Authored, Subject: strings.Clone(c.Subject)}
		d.list = append(d.list, &drop{part: part, home: strings.Clone(home), commit: kept})
	}
}

// droppedWith returns the trace of a later commit that gave up the part which a
// candidate chose. It is empty if there is none.
func (r Reader) droppedWith(ctx context.Context, t *timeline, c adr.Candidate) (adr.Trace, error) {
	for _, d := range t.drops.list {
		if t.depth[d.commit.Hash] >= t.depth[c.Primary.Origin.Commit] || !d.part.IsChosenBy(c) {
			continue
		}
		ended, err := r.ends(ctx, d, c)
		if err != nil {
			return adr.Trace{}, err
		}
		if ended {
			return removedTrace(d.commit, d.home, ""), nil
		}
	}
	return adr.Trace{}, nil
}

// ends reports whether a part is gone for good, and is what a candidate that names it meant.
// An everyday word means the part only if the candidate's commit changed the part's files.
func (r Reader) ends(ctx context.Context, d *drop, c adr.Candidate) (bool, error) {
	if !d.checked {
		gone, err := r.Miner.IsGone(d.part)
		if err != nil {
			return false, err
		}
		d.gone, d.checked = gone, true
	}
	if !d.gone || !d.part.IsEverydayWord() {
		return d.gone, nil
	}
	changedPart := false
	own := vcs.Query{To: c.Primary.Origin.Commit, FirstParent: true, Limit: 1}
	err := r.History.Log(ctx, own, func(commit vcs.Commit) { changedPart = d.part.Home(vcs.Paths(commit.Files)) != "" })
	return changedPart, err
}
