package llm

import (
	"context"
	"encoding/json"

	"adrbot/internal/mining/reading"
)

// probe does not spell out its schema, so only a server that passes the schema on can answer it.
var probe = reading.Question{
	Instructions: "Say which sentence gives a reason. Reply in JSON.",
	Text:         "1. We moved the queue to PostgreSQL.\n2. We did so because it saves running a second server.",
	Schema: json.RawMessage(`{"type":"object","properties":{"reason_at":{"type":"integer"}},` +
		`"required":["reason_at"],"additionalProperties":false}`),
}

// Probe makes one small call, which holds nothing of any repository, and checks
// that the reply follows its schema.
func (c *Client) Probe(ctx context.Context) Result {
	result := c.Complete(ctx, probe)
	var reply struct {
		ReasonAt *int `json:"reason_at"`
	}
	if result.Kind == "" && (json.Unmarshal([]byte(result.JSON), &reply) != nil || reply.ReasonAt == nil) {
		result.Kind = Broken
		result.Reply = reading.Reply{Failure: "the reply did not follow the JSON schema; the server must support structured output"}
	}
	return result
}
