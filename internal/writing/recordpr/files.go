package recordpr

import (
	"cmp"
	"slices"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
)

// listFiles lists all that the branch is to change, as GitHub takes it. What is
// already on the branch goes by its blob, so binary files and modes survive.
func (u *update) listFiles() ([]forge.NewFile, error) {
	changes, err := u.Files.Changes(u.baseTree)
	if err != nil {
		return nil, err
	}
	paths := make([]string, len(changes))
	for i, c := range changes {
		paths[i] = c.Path
	}
	onTip, err := u.tipTree.Read(paths...)
	if err != nil {
		return nil, err
	}
	onBranch := byPath(u.onBranch)
	var list []forge.NewFile
	for _, c := range changes {
		d := onBranch[c.Path]
		file := forge.NewFile{Path: c.Path, Text: c.Text, Remove: c.Remove}
		if !c.Remove && d.Regular() {
			file.Mode = d.Mode
			if d.New != "" && onTip[c.Path].Text == c.Text {
				file.Text, file.Blob = "", d.New
			}
		}
		list = append(list, file)
	}
	for _, path := range u.Carried {
		if d, changed := onBranch[path]; changed {
			list = append(list, forge.NewFile{Path: path, Mode: d.Mode, Blob: d.New, Remove: d.New == ""})
		}
	}
	slices.SortFunc(list, func(a, b forge.NewFile) int { return cmp.Compare(a.Path, b.Path) })
	return list, nil
}

// filesOverTip lists only the files that differ from the branch's tip. A
// person's files are then not written again, which matters because GitHub
// refuses to let an App write a workflow file.
func (u *update) filesOverTip() []forge.NewFile {
	onBranch := byPath(u.onBranch)
	var list []forge.NewFile
	for _, file := range u.wanted {
		d, changed := onBranch[file.Path]
		delete(onBranch, file.Path)
		removedAlready := changed && file.Remove && d.New == ""
		writtenAlready := changed && file.Blob != "" && file.Blob == d.New
		if !removedAlready && !writtenAlready {
			list = append(list, file)
		}
	}
	// The branch changed these, and is to change them no longer.
	for _, d := range u.onBranch {
		if _, unwanted := onBranch[d.Path]; unwanted {
			list = append(list, forge.NewFile{Path: d.Path, Mode: d.Mode, Blob: d.Old, Remove: d.Old == ""})
		}
	}
	return list
}

func byPath(deltas []vcs.Delta) map[string]vcs.Delta {
	found := make(map[string]vcs.Delta, len(deltas))
	for _, d := range deltas {
		found[d.Path] = d
	}
	return found
}
