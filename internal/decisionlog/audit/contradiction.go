package audit

import (
	"adrbot/internal/decisionlog/logdir"
	"adrbot/miner"
)

// Contradiction is the rule against two standing records that choose differently on one subject.
const Contradiction Rule = "contradiction"

// contradictions reports each such pair of a log, at the newer record.
func contradictions(log *logdir.Log) []Finding {
	var findings []Finding
	for _, c := range miner.Conflicts(log.Records) {
		findings = append(findings, Finding{log.Records[c.Newer].Path, log.Line(c.Newer), Contradiction, c.Message})
	}
	return findings
}
