// Package audit checks a log, and changes nothing. [Lint] finds faults in it, and
// edits to frozen text. [Verify] finds each of its quotes again in the cited source.
package audit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// Rule names a kind of finding. The faults of [logdir] are rules too.
type Rule string

// The rules.
const (
	FrozenText       Rule = "frozen-text"
	DeletedRecord    Rule = "deleted-record"
	HalfSupersession Rule = "half-supersession"
	BrokenMarkers    Rule = "broken-markers"
	QuoteNotFound    Rule = "quote-not-found"
)

// Finding is one fault, at a place that a check run can annotate.
type Finding struct {
	Path    string `json:"path"`
	Line    int    `json:"line"` // from 1
	Rule    Rule   `json:"rule"`
	Message string `json:"message"` // plain text, which may hold people's titles
}

func (f Finding) String() string {
	return fmt.Sprintf("%s:%d: %s (%s)", f.Path, f.Line, f.Message, f.Rule)
}

// Lint checks every log of a tree. With a base, which may be nil, it also finds
// edits to frozen text and deleted records, and leaves out the faults that the
// base had already.
func Lint(head, base files.Tree, opts logdir.Options) ([]Finding, error) {
	logs, findings, err := faults(head, opts)
	if err != nil {
		return sorted(findings), err
	}
	if base == nil {
		return sorted(findings), nil
	}
	baseLogs, old, err := faults(base, opts)
	if err != nil {
		return nil, err
	}
	findings = withoutOld(findings, old, baseLogs)
	edits, err := frozenEdits(version{head, logs}, version{base, baseLogs})
	return sorted(append(findings, edits...)), err
}

func sorted(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line)) })
	return findings
}

func faults(tree files.Tree, opts logdir.Options) ([]*logdir.Log, []Finding, error) {
	logs, err := logdir.FindAll(tree, opts)
	if err != nil {
		return nil, nil, err
	}
	var findings []Finding
	for _, log := range logs {
		for _, w := range log.Warnings {
			findings = append(findings, Finding{w.Path, max(w.Line, 1), Rule(w.Fault), w.Message})
		}
		markers, err := markerFaults(tree, log)
		if err != nil {
			return nil, nil, err
		}
		findings = slices.Concat(findings, markers, halfSupersessions(log), contradictions(log))
	}
	return logs, findings, nil
}

func markerFaults(tree files.Tree, log *logdir.Log) ([]Finding, error) {
	_, err := index.Locate(tree, log)
	if e, ok := errors.AsType[*index.MarkerError](err); ok {
		return []Finding{{e.Path, e.Line, BrokenMarkers, e.Why}}, nil
	}
	if e, ok := errors.AsType[*prose.LimitError](err); ok {
		return []Finding{{e.Name, max(e.Line, 1), BrokenMarkers, "the index cannot be found in a file over the limit of " + e.Limit}}, nil
	}
	if e, ok := errors.AsType[*files.Refusal](err); ok {
		return []Finding{{e.Path, 1, BrokenMarkers, "the index cannot be found in a file that " + e.Why}}, nil
	}
	return nil, err
}

// halfSupersessions finds the records that a successor claims and that still
// tell their own readers that they stand.
func halfSupersessions(log *logdir.Log) []Finding {
	var findings []Finding
	for i, r := range log.Records {
		if r.Status == adr.Accepted && len(r.SupersededBy) > 0 {
			findings = append(findings, Finding{r.Path, log.Line(i), HalfSupersession,
				fmt.Sprintf("%s supersedes %s, whose status is still accepted", nameOf(r.SupersededBy[0]), nameOf(r.Ref()))})
		}
	}
	return findings
}

func nameOf(ref adr.Ref) string { return cmp.Or(ref.Label, "“"+prose.Plain(ref.Title)+"”") }

// withoutOld drops what the change did not cause. Of the files that share a
// number, only the newcomers are at fault.
func withoutOld(findings, old []Finding, baseLogs []*logdir.Log) []Finding {
	known, merged := map[Finding]bool{}, map[string]bool{}
	for _, f := range old {
		f.Line = 0
		known[f] = true
	}
	for _, log := range baseLogs {
		for _, r := range log.Records {
			merged[r.Path] = !log.SingleFile
		}
	}
	return slices.DeleteFunc(findings, func(f Finding) bool {
		f.Line = 0
		return known[f] || f.Rule == Rule(logdir.DuplicateNumber) && merged[f.Path]
	})
}
