package adr_test

import (
	"encoding/json"
	"testing"

	"adrbot/internal/adr"
)

func TestAQuoteMeansWhatItsSentenceMeans(t *testing.T) {
	for _, c := range []struct {
		text, part string
		allowed    bool
	}{
		{"We did not pick Redis because it is fast.", "pick Redis because it is fast", false},
		{"We did not pick Redis because it is fast.", "it is fast", false},
		{"We did not pick Redis because it is fast.", "We did not pick Redis because it is fast", true},
		{"We didn’t\npick Redis, which is fast.", "pick Redis, which is fast", false},
		{"We took Redis, not because it is fast, but for its streams.", "it is fast", false},
		{"If the load grows, we shard because one node fills up.", "one node fills up", false},
		{"We shard by tenant, unless the tenant is small.", "We shard by tenant", false},
		{"We shard by tenant only when it is large.", "We shard by tenant", false},
		{"The old cache loses entries under load.", "loses entries", false},
		{"We took Redis because it is fast.", "it is fast", true},
		{"We took Redis because it is fast.", "We took Redis", true},
		{"Use Redis, not Memcached, because it persists.", "it persists", true},
		{"Use Redis\u00a0because\u00a0it persists.", "it persists", true},
		{"- Never log tokens — they outlive the session", "they outlive the session", true},
		{"We batch writes so that the disk keeps up.", "so that the disk keeps up", true},
		{"| A | Why |\n|---|---|\n| Do not poll | It wastes the quota |\n", "It wastes the quota", true},
		{"**Why:** It was not safe. It lost data.", "It lost data", true},
		{"## Open questions\n\n- Redis is cheaper.\n\n## Why\n\nIt is fast.", "Redis is cheaper", false},
		{"## Open questions\n\n### Cache\n\nRedis is cheaper.", "Redis is cheaper", false},
		{"**Unresolved questions**\n\nRedis is cheaper.", "Redis is cheaper", false},
		{"## Open questions\n\n- Redis is cheaper.\n\n## Why\n\nIt is fast.", "It is fast", true},
	} {
		if _, err := quote(t, adr.TierS, c.text, c.part); (err == nil) != c.allowed {
			t.Errorf("quoting %q from %q: %v", c.part, c.text, err)
		}
	}
}

func TestAStoredQuoteLoadsEvenIfItWouldNotBeMadeToday(t *testing.T) {
	const stored = `{"origin":{"place":"file","tier":"S","path":"a.md"},"passage":"We did not pick Redis.","span":{"start":11,"end":21}}`
	var q adr.Quote
	if err := json.Unmarshal([]byte(stored), &q); err != nil || q.Text() != "pick Redis" {
		t.Errorf("loaded %q, %v", q.Text(), err)
	}
}
