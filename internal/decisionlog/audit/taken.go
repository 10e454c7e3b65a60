package audit

import (
	"fmt"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// TakenNumbers finds the records that a branch has added under a number which
// its base has given to another since the two forked.
func TakenNumbers(head, fork, base files.Tree, opts logdir.Options) ([]Finding, error) {
	logs, err := logdir.FindAll(head, opts)
	if err != nil {
		return nil, err
	}
	var findings []Finding
	for _, log := range logs {
		before, err := logdir.Find(fork, logdir.Options{Dir: log.Dir})
		if err != nil {
			return nil, err
		}
		theirs, err := logdir.Find(base, logdir.Options{Dir: log.Dir})
		if err != nil {
			return nil, err
		}
		findings = append(findings, takenIn(log, before, theirs)...)
	}
	return findings, nil
}

func takenIn(ours, before, theirs *logdir.Log) []Finding {
	var findings []Finding
	for i, r := range ours.Records {
		if !r.Numbered || hasRecord(before, r) {
			continue
		}
		for _, twin := range theirs.SharingNumber(r) {
			if hasRecord(ours, twin) {
				continue // it is reported as any other duplicate
			}
			free := theirs.Label(max(theirs.Next(), ours.Next()))
			message := fmt.Sprintf("the base has since given number %s to “%s”, in %s; %s is free", r.Label, prose.Plain(twin.Title), twin.Path, free)
			findings = append(findings, Finding{r.Path, ours.Line(i), Rule(logdir.DuplicateNumber), message})
			break
		}
	}
	return findings
}

// hasRecord reports whether a log has a record, though it may have been moved or retitled.
func hasRecord(log *logdir.Log, r adr.Record) bool {
	return slices.ContainsFunc(log.Lookup(r.Number), func(have adr.Record) bool {
		return have.Title == r.Title || !log.SingleFile && have.Path == r.Path
	})
}
