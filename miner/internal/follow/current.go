package follow

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/miner/internal/manifest"
)

// historyCheck checks what one source showed against the rest of history and the tree.
type historyCheck struct {
	*Watch
	past history

	users map[string][]string // the files that use each option; nil until needed
}

// stillHolds reports whether a follow-up is newer than its record, and no
// later change has undone it.
func (h *historyCheck) stillHolds(c adr.Candidate, r *watchedRecord) (bool, error) {
	at := c.Sighting.At
	if (r.Date == "" || r.Date == c.Date) && h.past.after(logged, r.Path, at) {
		return false, nil
	}
	kind, about, _ := strings.Cut(c.Sighting.Thing, " ")
	// A person who logged a past change confirmed that it held on the day of logging. Of
	// older changes, only the removal of what it chose still gets a follow-up.
	if h.predatesBackfill(c, r) {
		switch {
		case c.Kind == adr.Supersession, kind+" " == came, kind+" " == went:
			return false, nil
		case kind+" " == left:
			users, err := h.usersOf(about)
			return len(users) == 0, err
		}
	}
	switch kind + " " {
	case came:
		return h.stillThere(c, about, at)
	case left:
		return h.stillGone(c, about, at)
	case spread:
		key, file, _ := strings.Cut(about, " ")
		return h.spreads(r, key, file, at)
	case went:
		return !h.exists(about), nil
	}
	return !slices.ContainsFunc(h.past[topic{kind: undone}], func(m moment) bool { return m.of.SameSource(c.Primary.Anchor()) }), nil
}

// predatesBackfill reports whether a record was written from a commit or a pull
// request, and only after the change that a candidate comes from.
func (h *historyCheck) predatesBackfill(c adr.Candidate, r *watchedRecord) bool {
	if len(r.Evidence) == 0 {
		return false
	}
	source := r.Evidence[0].Anchor
	isFromChange := source.Path == "" && (source.Commit != "" || source.Number != 0)
	return isFromChange && slices.ContainsFunc(h.past[topic{adr.LoggedLater, r.Path}], func(m moment) bool { return m.of.SameSource(c.Primary.Anchor()) })
}

func (h *historyCheck) exists(file string) bool {
	if h.tree == nil {
		return false
	}
	_, ok := files.Lookup(h.tree, file)
	return ok
}

// stillThere reports whether an option that came into a file has stayed: in that
// file, or, if it has left any other since, anywhere.
func (h *historyCheck) stillThere(c adr.Candidate, key, at string) (bool, error) {
	file := c.Sighting.AddedTo
	settings, moved := manifest.Tool(file) != "" && len(c.Context) == 1, h.past.after(departed, key, at)
	if !settings && !moved {
		return true, nil
	}
	users, err := h.usersOf(key)
	// More settings for a tool that had some already bring nothing back.
	if settings && slices.ContainsFunc(users, func(other string) bool {
		return other != file && manifest.Tool(other) != "" && path.Dir(other) != path.Dir(file) && !h.past.since(arrived, key, other, at)
	}) {
		return false, err
	}
	return !moved || len(users) > 0 && !h.past.since(departed, key, file, at), err
}

// stillGone reports whether an option that left some files gave way to a rival
// there, or else left the repository with them.
func (h *historyCheck) stillGone(c adr.Candidate, key, at string) (bool, error) {
	if back, replaced := h.past.after(arrived, key, at), len(c.Context) > 1; back || replaced {
		return !back, nil
	}
	users, err := h.usersOf(key)
	return !h.past.after(departed, key, at) && !slices.ContainsFunc(users, func(file string) bool {
		return !slices.Contains(c.Sighting.TakenFrom, file)
	}), err
}

// spreads reports whether an option that came into a file is there still, and
// was somewhere else first. If not, the change only carried the record out.
func (h *historyCheck) spreads(r *watchedRecord, key, file, at string) (bool, error) {
	if h.past.since(departed, key, file, at) {
		return false, nil
	}
	elsewhere := func(other string) bool {
		return path.Dir(other) != path.Dir(file) && !h.past.since(arrived, key, other, at)
	}
	// In a person's words, a bare `package.json` is any of them.
	particular := func(cited string) bool {
		return strings.Contains(cited, "/") || strings.Contains(r.Context, code(cited)+" required ")
	}
	if slices.ContainsFunc(r.cited, func(cited string) bool { return manifest.Is(cited) && particular(cited) && elsewhere(cited) }) {
		return true, nil
	}
	users, err := h.usersOf(key)
	return path.Dir(file) != "." && slices.ContainsFunc(users, elsewhere), err // the root is the whole, not a part
}

// maxManifests bounds the reading of a monorepo, from its root down.
const maxManifests = 400

func (h *historyCheck) usersOf(key string) ([]string, error) {
	if h.users != nil || h.tree == nil {
		return h.users[key], nil
	}
	h.users = map[string][]string{}
	var manifests []string
	for _, entry := range h.tree.List() {
		if tool := manifest.Tool(entry.Path); tool != "" {
			h.use(manifest.Dependency{Name: tool, File: entry.Path, Tool: true})
		} else if manifest.Is(entry.Path) && !h.where.Ignored(entry.Path) {
			manifests = append(manifests, entry.Path)
		}
	}
	slices.SortStableFunc(manifests, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	manifests = manifests[:min(len(manifests), maxManifests)]
	texts, err := h.tree.Read(manifests...)
	if err != nil {
		return nil, fmt.Errorf("looking for what the records chose: %w", err)
	}
	for _, file := range manifests {
		names, _ := manifest.List(file, texts[file].Text) // a broken manifest shows nothing
		for _, name := range names {
			h.use(manifest.Dependency{Name: name, File: file})
		}
	}
	return h.users[key], nil
}

func (h *historyCheck) use(d manifest.Dependency) {
	for _, key := range keys(d) {
		if len(h.index().byOption[key]) > 0 && !h.where.Ignored(d.File) && !IsTrial(d.File) {
			h.users[key] = append(h.users[key], d.File)
		}
	}
}
