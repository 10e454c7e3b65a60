package plan

import (
	"adrbot/internal/adr"
	"adrbot/internal/text/files"
)

// splice is enough to take one write back: what the file held afterwards, as a
// digest, and the part of it that used to read otherwise.
type splice struct {
	Path    string `json:"path"`
	After   string `json:"after"`
	Created bool   `json:"created,omitempty"`
	Start   int    `json:"start,omitempty"`
	End     int    `json:"end,omitempty"`
	Old     []byte `json:"old,omitempty"` // bytes, since the part may start inside a character
}

// write applies changes, all or none, and returns how to take them back.
func write(work *files.Overlay, changes []files.Change) ([]splice, error) {
	var splices []splice
	for _, c := range changes {
		found, err := work.Read(c.Path)
		if err != nil {
			return nil, err
		}
		old, existed := found[c.Path]
		if err := old.CanHold(c.Path, c.Text); err != nil {
			return nil, err
		}
		s := spliceOf(old.Text, c)
		s.Created = !existed
		splices = append(splices, s)
	}
	return splices, work.Apply(changes...)
}

// spliceOf finds the part of an old text that a change replaces.
func spliceOf(old string, c files.Change) splice {
	shorter := min(len(old), len(c.Text))
	start, tail := 0, 0
	for start < shorter && old[start] == c.Text[start] {
		start++
	}
	for start+tail < shorter && old[len(old)-1-tail] == c.Text[len(c.Text)-1-tail] {
		tail++
	}
	return splice{Path: c.Path, After: adr.Digest(c.Text), Start: start, End: len(c.Text) - tail, Old: []byte(old[start : len(old)-tail])}
}

// reverse returns the changes that take splices back. It reports false if any
// of their files is no longer exactly as it was left.
func reverse(tree files.Tree, splices []splice) ([]files.Change, bool, error) {
	var changes []files.Change
	for _, s := range splices {
		found, err := tree.Read(s.Path)
		if err != nil {
			return nil, false, err
		}
		file, exists := found[s.Path]
		if !exists || adr.Digest(file.Text) != s.After {
			return nil, false, nil
		}
		changes = append(changes, files.Change{Path: s.Path, Text: file.Text[:s.Start] + string(s.Old) + file.Text[s.End:], Remove: s.Created})
	}
	return changes, true, nil
}
