// Package miner finds the decisions in merged changes and in documents.
//
// It is pure: the caller reads git and GitHub, and hands it values. A run has
// three steps. [Miner.Role] and [Miner.Screen] say cheaply what is worth
// fetching. [Miner.Change] and [Miner.Document] mine one source each; their
// findings can be stored as JSON. [Miner.Reconcile] takes all the findings together
// and compares them with each other and with the log.
//
// Mining judges first and extracts second. [Miner.ReadChange] and
// [Miner.ReadDocument] stop halfway, at units and the built-in reader's readings,
// so that another reader can have its say before they become candidates.
//
// Whatever it says about a decision's reasons is an [adr.Quote]: the source's
// own bytes. docs/sources.md lists the sources and the rules.
package miner

import (
	"adrbot/internal/adr"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/miner/internal/claim"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reconcile"
)

// Miner mines one repository. It is safe for concurrent use.
type Miner struct {
	cfg     config.Config
	tree    files.Tree
	layout  *layout.Layout
	prompts passage.Prompts
}

// New prepares to mine a repository. From the tree, which may be nil, it reads
// the pull request templates and the files that declare folders.
func New(cfg config.Config, tree files.Tree) (*Miner, error) {
	where, prompts, err := layout.Read(cfg, tree)
	if err != nil {
		return nil, err
	}
	return &Miner{cfg: cfg, tree: tree, layout: where, prompts: prompts}, nil
}

// Role is what a path is to the miner.
type Role int

// The roles. Every one after Manifest is a document.
const (
	None      = Role(layout.None)      // its contents are not needed
	Manifest  = Role(layout.Manifest)  // lists dependencies: supply it whole, or as a patch
	Handoff   = Role(layout.Handoff)   // a handoff or a planning note
	Design    = Role(layout.Design)    // argued prose: a primary file, or a docs folder's README
	Agent     = Role(layout.Agent)     // CLAUDE.md or AGENTS.md
	Rules     = Role(layout.Rules)     // CONTRIBUTING.md, the README, .github/
	PRD       = Role(layout.PRD)       // plans, which need proof of shipping
	Changelog = Role(layout.Changelog) // such proof
)

// IsDocument reports whether files of this role are for [Miner.Document].
func (r Role) IsDocument() bool { return r > Manifest }

// Role says what a path, from the repository's root, is to the miner.
func (m *Miner) Role(path string) Role { return Role(m.layout.Kind(path)) }

// Log is what a repository has written down already.
type Log struct {
	Records []adr.Record // merged and unmerged
	Ledger  []adr.LedgerRow
	// Reconsider proposes candidates again, whatever the ledger says of them.
	Reconsider bool
}

// Reconcile makes one ranked list of the findings from any number of sources, in
// any order. A decision found twice becomes one; a plan needs proof that it
// shipped; what the log holds is dropped, and what contradicts it becomes a
// supersession. A dropped duplicate names its record in Candidate.Record.
func (m *Miner) Reconcile(found adr.Findings, log Log) (adr.Findings, error) {
	return reconcile.Run(found, reconcile.Log(log), m.tree, m.layout)
}

// Lists reports whether a row of the ledger is about the candidate.
func Lists(row adr.LedgerRow, c adr.Candidate) bool { return reconcile.Lists(row, c) }

// Same reports whether two candidates are one decision, found twice.
func Same(a, b adr.Candidate) bool { return claim.Candidate(a).Is(claim.Candidate(b)) }

// FollowsPolicy reports whether a dropped item only applies a rule made
// elsewhere, which [Miner.Reconcile] raises in its place if it is given it.
func FollowsPolicy(c adr.Candidate) bool { return reconcile.FollowsPolicy(c) }

// Obeyed is the Reading.Overruled of a rule that was raised in such an item's place.
const Obeyed = reconcile.Obeyed
