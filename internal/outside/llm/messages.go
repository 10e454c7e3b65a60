package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"adrbot/internal/mining/reading"
)

// messages is Anthropic's Messages API.
type messages struct{}

// anthropicVersion has no temperature.
const anthropicVersion = "2026-10-21"

// endpoint takes the base with or without /v1, since Anthropic documents it both ways.
func (messages) endpoint(base string) string {
	return strings.TrimSuffix(strings.TrimSuffix(base, "/messages"), "/v1") + "/v1/messages"
}

func (messages) authorize(header http.Header, key string) {
	header.Set("Anthropic-Version", anthropicVersion)
	if key != "" {
		header.Set("X-Api-Key", key)
	}
}

func (messages) request(model string, q reading.Question, _ quirks) any {
	return object{
		"model":         model,
		"max_tokens":    thinkingTokens, // many models think unasked
		"system":        q.Instructions,
		"messages":      []object{{"role": "user", "content": q.Text}},
		"output_config": object{"format": object{"type": "json_schema", "schema": q.Schema}},
	}
}

func (messages) adapt(learned quirks, _ string) quirks { return learned }

func (messages) answer(body []byte) (answer, error) {
	var reply struct {
		Content    []struct{ Type, Text string }
		StopReason string `json:"stop_reason"`
		Usage      struct {
			Input      int `json:"input_tokens"`
			CacheRead  int `json:"cache_read_input_tokens"`
			CacheWrite int `json:"cache_creation_input_tokens"`
			Output     int `json:"output_tokens"`
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return answer{}, fmt.Errorf("decoding a message: %w", err)
	}
	if reply.StopReason == "" {
		return answer{}, errors.New("no stop reason")
	}
	got := answer{
		refused: reply.StopReason == "refusal", cutOff: reply.StopReason != "end_turn",
		tokensIn: reply.Usage.Input + reply.Usage.CacheRead + reply.Usage.CacheWrite, tokensOut: reply.Usage.Output,
	}
	for _, block := range reply.Content {
		if block.Type == "text" {
			got.text += block.Text
		}
	}
	return got, nil
}
