package follow

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/miner/internal/manifest"
)

// present checks what one source showed against the rest of history and the tree.
type present struct {
	*Watch
	past history

	users map[string][]string // the files that use each option; nil until needed
}

// holds reports whether a marked candidate is newer than its record, and no
// later change has undone it.
func (p *present) holds(c adr.Candidate, r *watched) (bool, error) {
	at := signal(c, timeRule)
	if (r.Date == "" || r.Date == c.Date) && p.past.after(logged, r.Path, at) {
		return false, nil
	}
	kind, about, _ := strings.Cut(signal(c, thingRule), " ")
	switch kind + " " {
	case came:
		return !p.past.after(departed, about, at), nil
	case left:
		return p.stillGone(c, about, at)
	case spread:
		key, file, _ := strings.Cut(about, " ")
		return p.spreads(r, key, file, at)
	case went:
		return !p.exists(about), nil
	}
	return !slices.ContainsFunc(p.past[topic{kind: undone}], func(m moment) bool { return m.of.SameSource(c.Primary.Anchor()) }), nil
}

func (p *present) exists(file string) bool {
	if p.tree == nil {
		return false
	}
	_, ok := files.Lookup(p.tree, file)
	return ok
}

// stillGone reports whether an option that left some files is in no other.
func (p *present) stillGone(c adr.Candidate, key, at string) (bool, error) {
	if p.past.after(arrived, key, at) {
		return false, nil
	}
	users, err := p.usersOf(key)
	replaced := len(c.Context) > 1 // by a rival, which is drift even in one part
	return replaced || !slices.ContainsFunc(users, func(file string) bool {
		return !slices.Contains(c.Signals, adr.Signal{Rule: emptiedRule, Evidence: file})
	}), err
}

// spreads reports whether an option that came into a file is there still, and
// was somewhere else first. If not, the change only carried the record out.
func (p *present) spreads(r *watched, key, file, at string) (bool, error) {
	since := func(kind adr.TraceKind, file string) bool {
		return slices.ContainsFunc(p.past[topic{kind, key}], func(m moment) bool { return m.of.Path == file && m.time >= at })
	}
	if since(departed, file) {
		return false, nil
	}
	elsewhere := func(other string) bool { return path.Dir(other) != path.Dir(file) && !since(arrived, other) }
	if slices.ContainsFunc(r.cited, func(cited string) bool { return manifest.Is(cited) && elsewhere(cited) }) {
		return true, nil
	}
	users, err := p.usersOf(key)
	return slices.ContainsFunc(users, elsewhere), err
}

// maxManifests bounds the reading of a monorepo, from its root down.
const maxManifests = 400

func (p *present) usersOf(key string) ([]string, error) {
	if p.users != nil || p.tree == nil {
		return p.users[key], nil
	}
	p.users = map[string][]string{}
	var manifests []string
	for _, entry := range p.tree.List() {
		if tool := manifest.Tool(entry.Path); tool != "" {
			p.use(manifest.Dependency{Name: tool, File: entry.Path, Tool: true})
		} else if manifest.Is(entry.Path) && !p.where.Ignored(entry.Path) {
			manifests = append(manifests, entry.Path)
		}
	}
	slices.SortStableFunc(manifests, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	manifests = manifests[:min(len(manifests), maxManifests)]
	texts, err := p.tree.Read(manifests...)
	if err != nil {
		return nil, fmt.Errorf("looking for what the records chose: %w", err)
	}
	for _, file := range manifests {
		names, _ := manifest.List(file, texts[file].Text) // a broken manifest shows nothing
		for _, name := range names {
			p.use(manifest.Dependency{Name: name, File: file})
		}
	}
	return p.users[key], nil
}

func (p *present) use(d manifest.Dependency) {
	for _, key := range keys(d) {
		if len(p.byOption[key]) > 0 && !p.where.Ignored(d.File) {
			p.users[key] = append(p.users[key], d.File)
		}
	}
}
