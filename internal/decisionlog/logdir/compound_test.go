package logdir

import (
	"strings"
	"testing"
)

func TestNamesWithTwoNumbers(t *testing.T) {
	for _, c := range []struct{ names, labels, next string }{
		{"2025-06-07_009-a.md 2025-05-06_010-b.md", "009 010", "2026-01-02_011-use-queues.md"},
		{"20250506-1-a.md 20250607-2-b.md 20250708-3-c.md", "1 2 3", "20260102-4-use-queues.md"},
		{"0001-2025-05-06-a.md 0002-2025-06-07-b.md", "0001 0002", "0003-2026-01-02-use-queues.md"},
		{"ADR-70-01-a.md ADR-70-09-b.md ADR-70-10-c.md", "ADR-70-01 ADR-70-09 ADR-70-10", "ADR-71-01-use-queues.md"},
		{"2025-002-a.md 2026-001-b.md 2026-002-c.md", "2025-002 2026-001 2026-002", "2026-003-use-queues.md"},
		{"ADR-2025-001-a.md ADR-2025-002-b.md", "ADR-2025-001 ADR-2025-002", "ADR-2026-001-use-queues.md"},
		{"0001-a.md 0002-b.md 0002.1-c.md", "0001 0002 0002.1", "0003-use-queues.md"},
		// These only look so.
		{"0001-a.md 0002-12-factor.md", "0001 0002", "0003-use-queues.md"},
		{"20250506-0930-a.md 20250607-1410-b.md 20250708-1100-c.md", "20250506 20250607 20250708", "20260102-use-queues.md"},
		{"20250506-01-a.md 20250607-01-b.md", "20250506 20250607", "20260102-use-queues.md"},
	} {
		log := find(t, inLog(strings.Fields(c.names)...), Options{})
		var labels []string
		for _, r := range log.Records {
			labels = append(labels, r.Label)
		}
		next := log.NewRef(log.Next(), "Use queues", "2026-01-02", 0).Path
		if got := strings.Join(labels, " "); got != c.labels || next != "adr/"+c.next || len(log.Warnings) > 0 {
			t.Errorf("%s: labels %s, next %s, warnings %v", c.names, got, next, log.Warnings)
		}
	}
}

func TestTwoPartNumbersInTitlesAndEdges(t *testing.T) {
	for _, first := range []string{"70", "2025"} {
		id := "ADR-" + first
		log := find(t, inLog(
			id+"-01-a.md=# "+id+"-01: Poll\n\nStatus: Superseded by "+id+"-03", id+"-02-b.md=# B", id+"-03-c.md=# C", id+"-02-twin.md=# D",
		), Options{})
		old := log.Records[0]
		if old.Title != "Poll" || len(old.SupersededBy) != 1 || old.SupersededBy[0].Title != "C" || len(log.Warnings) != 2 {
			t.Errorf("%+v, with warnings %v", old, log.Warnings)
		}
	}
}
