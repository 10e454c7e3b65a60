package reconcile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/manifest"
)

// prover looks for proof that a plan shipped.
type prover struct {
	set    *decisionSet
	traces traces
	tree   files.Tree
	where  *layout.Layout

	inUse  []manifest.Dependency
	listed bool
}

// prove adds a plan to the set if a merged change, a changelog or the tree shows
// that it shipped. The proof is then the Primary.
func (p *prover) prove(plan adr.Candidate) (bool, error) {
	d := newDecision(plan)
	if shipped := p.set.find(d); shipped != nil {
		// A plan is older than its decision, and does not date it.
		plan.Date = ""
		shipped.addRepeat(plan)
		shipped.possible = false
		return true, nil
	}
	proof, ok := p.inChangelog(d)
	if !ok {
		var err error
		proof, ok, err = p.inTree(d)
		if err != nil {
			return false, err
		}
		if !ok {
			return false, nil
		}
	}
	d.Primary, d.Corroborating = proof, append(d.Corroborating, plan.Primary)
	if proof.Origin.Date != "" {
		d.Date = proof.Origin.Date
	}
	d.Approximate = d.Date != ""
	d.addSignal("proof-of-shipping", proof.Origin.Name())
	d.entry = claim.Candidate(d.Candidate)
	p.set.add(d)
	return true, nil
}

var notDone = words.NewSet("revert reverted remove removed drop dropped planned plan upcoming will")

func (p *prover) inChangelog(d *decision) (adr.Citation, bool) {
	for _, entry := range p.traces.near(d, adr.Shipped) {
		said := claim.Of(choice.Read(entry.Text).Claim())
		mentions := d.entry.Names(entry.Text) && notDone.Find(entry.Text) == "" && !said.Overturns(d.entry.Key) && !d.entry.Negative()
		if p.traces.isAbout(entry, d) || mentions && (d.entry.Specific() || d.entry.Shares(entry.Text) > 1) {
			return entry.At, true
		}
	}
	return adr.Citation{}, false
}

var codeSpan = regexp.MustCompile("`([\\w.-]+(?:/[\\w.-]+)*)/?`")

// inTree looks for what was chosen: as a path, a dependency or a tool.
func (p *prover) inTree(d *decision) (adr.Citation, bool, error) {
	if p.tree == nil || d.entry.Negative() {
		return adr.Citation{}, false, nil
	}
	cite := func(path string) adr.Citation {
		return adr.Citation{Origin: adr.Origin{Place: adr.InFile, Tier: adr.TierB, Path: path, Commit: d.Primary.Origin.Commit}}
	}
	for _, m := range codeSpan.FindAllStringSubmatch(d.Claim.Chosen, -1) {
		if _, isFile := files.Lookup(p.tree, m[1]); isFile || m[1] != "." && len(files.Under(p.tree, m[1])) > 0 {
			return cite(m[1]), true, nil
		}
	}
	if err := p.listDependencies(); err != nil {
		return adr.Citation{}, false, err
	}
	uses := func(option string) int {
		return slices.IndexFunc(p.inUse, func(dep manifest.Dependency) bool {
			return words.Count(option) <= 3 && (dep.NamedIn(option) || dep.IsClientOf(option))
		})
	}
	if i := uses(d.Claim.Chosen); i >= 0 {
		proof := cite(p.inUse[i].File)
		if !p.inUse[i].Tool {
			proof.Excerpt = p.inUse[i].Name
		}
		return proof, true, nil
	}
	return adr.Citation{}, false, nil
}

// A repository's main manifests stand near its root.
const maxDepth, maxManifests = 3, 60

func (p *prover) listDependencies() error {
	if p.listed {
		return nil
	}
	p.listed = true
	var manifests []string
	for _, entry := range p.tree.List() {
		if strings.Count(entry.Path, "/") > maxDepth || p.where.Ignored(entry.Path) {
			continue
		}
		if tool := manifest.Tool(entry.Path); tool != "" {
			p.inUse = append(p.inUse, manifest.Dependency{Name: tool, File: entry.Path, Tool: true})
		} else if manifest.Is(entry.Path) {
			manifests = append(manifests, entry.Path)
		}
	}
	slices.SortStableFunc(manifests, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	manifests = manifests[:min(len(manifests), maxManifests)]
	found, err := p.tree.Read(manifests...)
	if err != nil {
		return fmt.Errorf("looking for proof of shipping: %w", err)
	}
	for _, path := range manifests {
		names, _ := manifest.List(path, found[path].Text) // a broken manifest proves nothing
		for _, name := range names {
			p.inUse = append(p.inUse, manifest.Dependency{Name: name, File: path})
		}
	}
	return nil
}
