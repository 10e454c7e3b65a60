package record

import (
	"fmt"
	"strings"
	"testing"

	"adrbot/internal/adr"
)

// standing sums a record up as its status, its successors and what it supersedes.
func standing(r adr.Record) string {
	text := string(r.Status)
	for _, ref := range r.SupersededBy {
		text += fmt.Sprintf(" by %d", ref.Number)
	}
	for _, ref := range r.Supersedes {
		text += fmt.Sprintf(" over %d", ref.Number)
	}
	return text
}

var histories = map[string]string{
	"Proposed → Accepted":                                                            "accepted",
	"Draft -> Approved -> Retired":                                                   "deprecated",
	"Proposed, then accepted":                                                        "accepted",
	"Proposed 2021-03-04, accepted 2021-04-05":                                       "accepted",
	"Proposed (2021-03-04); Accepted (2021-04-05)":                                   "accepted",
	"2021-03-04 Proposed, 2021-04-05 Rejected":                                       "rejected",
	"Proposed May 4, 2021, accepted June 5, 2021":                                    "accepted",
	"Proposed 2021-03-04, accepted 2021-04-05, deprecated 2022-01-02":                "deprecated",
	"Accepted 2021-04-05 (proposed 2021-03-04)":                                      "accepted",
	"Accepted 2021-04-05; review on 2030-01-02":                                      "accepted",
	"Accepted (rejected: Kafka)":                                                     "accepted",
	"Accepted, now deprecated":                                                       "deprecated",
	"Deprecated (previously accepted 2021-04-05)":                                    "deprecated",
	"Accepted on 2021-04-05 by the board, superseded by ADR-7":                       "superseded by 7",
	"Proposed\n\nAccepted":                                                           "accepted",
	"Proposed on 2021-03-04\nAccepted on 2021-04-05":                                 "accepted",
	"- 2021-04-05: Accepted\n- 2021-03-04: Proposed":                                 "accepted",
	"- 2021-03-04 Deprecated\n- 2022-04-05 Accepted":                                 "accepted",
	"| Date | Status |\n|--|--|\n| 2021-03-04 | Draft |\n| 2021-04-05 | Accepted |":  "accepted",
	"| Status | On |\n|--|--|\n| Rejected | 2021-04-05 |\n| Proposed | 2021-03-04 |": "rejected",
	"Work in progress":                                                               "proposed",
	"Not yet accepted":                                                               "proposed",
	"No longer valid":                                                                "deprecated",
	"Accepted, then reverted":                                                        "other",
	"In force":                                                                       "accepted",
}

func TestHistoriesAndOtherWords(t *testing.T) {
	for status, want := range histories {
		text := "# T\n\n## Status\n\n" + status + argument
		if got := standing(Parse(oldPath, text)); got != want {
			t.Errorf("%q: %s, want %s", status, got, want)
		}
		for _, next := range []adr.Status{adr.Superseded, adr.Deprecated} {
			edited, err := open(t, oldPath, text).SetStatus(next, nine)
			if err != nil || edited.record.Status != next {
				t.Errorf("%q set to %s: %v\n%s", status, next, err, edited.Text())
			}
		}
	}
	for _, text := range []string{
		"# T\n\n- Status:\n  - Proposed 2021-03-04\n  - Accepted 2021-04-05\n- Owner: Ida" + argument,
		"# T" + argument + "\n## Status history\n\n- 2021-03-04 Proposed\n- 2021-04-05 Accepted\n",
	} {
		if r := Parse(oldPath, text); r.Status != adr.Accepted || r.Date != "2021-04-05" {
			t.Errorf("%q: %s on %s", text, r.Status, r.Date)
		}
	}
}

var sentences = map[string]string{
	"Accepted. The retry limit in here is superseded by [7](0007-a.md).":          "accepted",
	"Accepted, though one table was replaced by ADR-7 last spring.":               "accepted",
	"Accepted, and expected to be superseded by ADR-7.":                           "accepted",
	"Accepted. Amended by [7](0007-a.md), which supersedes [2](0002-b.md).":       "accepted",
	"Accepted, and later superseded by [7. Shard by tenant](0007-a.md).":          "superseded by 7",
	"Accepted. This decision supersedes ADR-1 (polling) and ADR-2 (cron).":        "accepted over 1 over 2",
	"Accepted. It supersedes ADR-1 and ADR-2 (in part).":                          "accepted over 1",
	"Accepted. It partially supersedes ADR-1.":                                    "accepted",
	"Superseded in part by ADR-7.":                                                "other",
	"Superseded by ADR-7 for batch jobs only.":                                    "other",
	"Superseded by [Use partial indexes](0007-partly-indexed.md).":                "superseded by 7",
	"Superseded by [Cron replaced by 3 workers](0007-cron-replaced-by-3.md).":     "superseded by 7",
	"Superseded by [Queue supersedes 0002](0007-queue-supersedes-0002.md).":       "superseded by 7",
	"Superseded by [7](0007-a.md), which was later superseded by [8](0008-b.md).": "superseded by 7",
	"Superseded by ADR-7 and ADR-8.":                                              "superseded by 7 by 8",
	"Accepted. See [Kafka replaces 2 brokers](0007-kafka-replaces-2-brokers.md).": "accepted",
	"Accepted. Replaces 3 earlier drafts.":                                        "accepted",
}

func TestWhereASentenceWrapsChangesNothing(t *testing.T) {
	for sentence, want := range sentences {
		for at := range len(sentence) {
			wrapped := sentence
			if sentence[at] == ' ' {
				wrapped = sentence[:at] + "\n" + sentence[at+1:]
			} else if at > 0 {
				continue
			}
			for _, header := range []string{"## Status\n\n" + wrapped, "- Status: " + strings.ReplaceAll(wrapped, "\n", "\r\n  ")} {
				if got := standing(Parse(oldPath, "# T\n\n"+header+argument)); got != want {
					t.Errorf("%q: %s, want %s", header, got, want)
				}
			}
		}
	}
}

func TestLinesThatAreNoStatus(t *testing.T) {
	for _, header := range []string{
		"## Status\n\nAccepted\n\nReplaced the nightly job with a queue.",
		"## Status\n\nAccepted\n\nDeprecated endpoints stay for a year.",
		"## Status\n\nAccepted\n\nSuperseded in part by ADR-7.",
		"Status: Accepted\n\nThe importer is new, and here is what it\nreplaces: 0002 was a script.",
	} {
		if got := standing(Parse(oldPath, "# T\n\n"+header+argument)); got != "accepted" {
			t.Errorf("%q: %s", header, got)
		}
	}
}

func TestListsOfRecords(t *testing.T) {
	for _, header := range []string{
		"---\nstatus: accepted\nsupersedes:\n  - ADR-1\n  - \"0002\"\n---\n# T",
		"---\nstatus: accepted\nsupersedes: [1, 2]\n---\n# T",
		"+++\nstatus = \"accepted\"\nsupersedes = [\"0001-a\", \"0002-b\"]\n+++\n# T",
		"# T\n\n- Status: Accepted\n- Supersedes:\n  - [1](0001-a.md): polling\n  - [2](0002-b.md): cron\n- Related: ADR-3",
		"# T\n\nStatus: Accepted\nSupersedes: ADR-1\nSupersedes: ADR-2",
		"# T\n\nStatus: Accepted\nSupersedes: ADRs 1 and 2",
		"# T\n\nStatus: Accepted\n\n## Supersedes\n\n- ADR-1 — polling\n- ADR-2 — cron",
	} {
		if got := standing(Parse(oldPath, header+argument)); got != "accepted over 1 over 2" {
			t.Errorf("%q: %s", header, got)
		}
	}
}
