package logdir

import "testing"

func TestWaysToNameASuccessor(t *testing.T) {
	const successor = "adr/0007-shard-queues.md"
	for name, want := range map[string]string{
		"0007-shard-queues.md":                          successor,
		"`0007-shard-queues`":                           successor,
		"shard-queues":                                  successor,
		"[[0007-shard-queues]]":                         successor,
		"/docs/adr/shard-queues/":                       successor,
		"[the new one](/decisions/shard-queues)":        successor,
		"[the new one](../0007-shard-queues/)":          successor,
		"[it](https://example.com/adr/shard-queues/)":   successor,
		`[it]({{< relref "0007-shard-queues.md" >}})`:   successor,
		"[it]({% link adr/0007-shard-queues.md %})":     successor,
		`<a href="0007-shard-queues.html">the next</a>`: successor,
		"[ADR 3](/adr/3)":                               "adr/0003-other.md",
		"S3 buckets":                                    "",
		"event-driven imports":                          "",
	} {
		log := find(t, inLog(
			"0001-old.md=# Old\n\nStatus: Superseded by "+name, "0003-other.md=# Other", "0007-shard-queues.md=# Shard", "archive/a/0007-twin.md=# Twin",
		), Options{})
		got := ""
		for _, ref := range log.Records[0].SupersededBy {
			got += ref.Path
		}
		if got != want || len(log.Warnings) > 0 {
			t.Errorf("%s: superseded by %+v, with warnings %v", name, log.Records[0].SupersededBy, log.Warnings)
		}
	}
}
