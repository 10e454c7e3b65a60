package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"adrbot/internal/mining/reading"
)

// chat is OpenAI's chat completions, which Azure, Gemini, Ollama, llama.cpp and vLLM also speak.
type chat struct{}

type object = map[string]any

func (chat) endpoint(base string) string {
	return strings.TrimSuffix(base, "/chat/completions") + "/chat/completions"
}

func (chat) authorize(header http.Header, key string) {
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
}

func (chat) request(model string, q reading.Question, learned quirks) any {
	instructions := q.Instructions
	format := object{"type": "json_schema", "json_schema": object{"name": "reading", "strict": true, "schema": q.Schema}}
	if learned.has(noSchemaField) {
		instructions += "\n\nReply with JSON that follows this schema:\n" + string(q.Schema)
		format = object{"type": "json_object"}
	}
	request := object{
		"model":           model,
		"messages":        []object{{"role": "system", "content": instructions}, {"role": "user", "content": q.Text}},
		"response_format": format,
	}
	field, limit := "max_tokens", replyTokens(instructions+q.Text)
	if learned.has(newLimitField) {
		field = "max_completion_tokens"
	}
	if learned.has(roomToThink) {
		limit = thinkingTokens
	}
	request[field] = limit
	if !learned.has(noTemperature) {
		request["temperature"] = 0
	}
	if learned.has(noThinking) && !learned.has(noEffortField) {
		request["reasoning_effort"] = "none"
	}
	return request
}

// replyTokens is the room that a prompt leaves in the smallest context that adrbot
// supports; vLLM refuses a request for more. The most is enough for ten findings,
// indented, and ends a model that repeats itself.
func replyTokens(prompt string) int {
	const smallestContext, bytesPerToken = 4000, 3
	const least, most = 1000, 2000
	return min(max(smallestContext-len(prompt)/bytesPerToken, least), most)
}

func (chat) adapt(learned quirks, complaint string) quirks {
	if mentions(complaint, "max_tokens", "max_completion_tokens") {
		// The models that want the new field are those that think.
		learned = learned.with(newLimitField | roomToThink)
	}
	if mentions(complaint, "temperature") {
		learned = learned.with(noTemperature)
	}
	if mentions(complaint, "response_format", "json_schema") {
		learned = learned.with(noSchemaField)
	}
	if learned.has(noThinking) && mentions(complaint, "reasoning", "think") {
		learned = learned.with(noEffortField)
	}
	return learned
}

func (chat) answer(body []byte) (answer, error) {
	var reply struct {
		Choices []struct {
			Message struct {
				Content, Refusal, Reasoning string
				ReasoningContent            string `json:"reasoning_content"`
			}
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			Prompt     int `json:"prompt_tokens"`
			Completion int `json:"completion_tokens"`
			Total      int `json:"total_tokens"`
			Details    struct {
				Reasoning int `json:"reasoning_tokens"`
			} `json:"completion_tokens_details"`
		}
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return answer{}, fmt.Errorf("decoding a chat completion: %w", err)
	}
	if len(reply.Choices) == 0 {
		return answer{}, errors.New("no choices")
	}
	message, finish, usage := reply.Choices[0].Message, reply.Choices[0].FinishReason, reply.Usage
	got := answer{
		text:    message.Content,
		refused: message.Refusal != "" || strings.HasPrefix(finish, "content_filter"),
		cutOff:  finish == "length",
		// Gemini counts thinking only in the total.
		tokensIn: usage.Prompt, tokensOut: max(usage.Completion, usage.Total-usage.Prompt),
	}
	showsThinking := message.ReasoningContent != "" || strings.Contains(message.Content, "<think>")
	countsThinking := usage.Details.Reasoning > 0 || got.tokensOut > usage.Completion
	switch {
	case !got.cutOff:
	case message.Reasoning != "":
		// This is Ollama's field, and its usual context has no room for thinking.
		got.needs = noThinking | roomToThink
	case message.Content == "" || showsThinking || countsThinking:
		got.needs = roomToThink
	}
	return got, nil
}
