// Package guard checks a proposed change against the log: the linter's rules,
// and whether the change brings back what a standing record rejected. It also
// names the records that govern the change.
package guard

import (
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// Reversal is the rule against bringing back a rejected option unannounced.
const Reversal audit.Rule = "rejected-option"

// Check looks at the project as the change would leave it. Base is the tree
// before the change, or nil, and found is what the miner sees in the change.
func Check(head *project.Project, base files.Tree, found adr.Findings) ([]audit.Finding, error) {
	findings, err := audit.Lint(head.Tree, base, logdir.Options{Dir: head.Config.Dir})
	if err != nil {
		return nil, err
	}
	reversals, err := Reversals(head, found)
	return append(findings, reversals...), err
}

// Reversals is the part of Check that a change can fail without touching a document.
func Reversals(head *project.Project, found adr.Findings) (findings []audit.Finding, _ error) {
	if len(found.Candidates)+len(found.Traces) == 0 {
		return nil, nil
	}
	mining, err := head.Compare(found, project.Comparison{Reconsider: true})
	if err != nil {
		return nil, err
	}
	for _, c := range mining.Candidates {
		if c.Kind != adr.Supersession || c.Caution != "" {
			continue
		}
		finding := audit.Finding{Path: place(c), Line: max(c.Primary.Lines[0], 1), Rule: Reversal, Message: fmt.Sprintf(
			"%q goes against %s. %s", prose.Plain(c.Title), recordName(*c.Record), advice)}
		if !slices.Contains(findings, finding) {
			findings = append(findings, finding)
		}
	}
	return findings, nil
}

// place picks the file to annotate: the document or the manifest that shows
// the change, or else the record.
func place(c adr.Candidate) string {
	if c.Primary.Origin.Place == adr.InFile {
		return c.Primary.Origin.Path
	}
	for _, q := range c.Context {
		if file := q.FactFile(); file != "" {
			return file
		}
	}
	return c.Record.Path
}
