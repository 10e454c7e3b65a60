package llm

import (
	"encoding/json"
	"slices"
	"strings"

	"adrbot/internal/mining/reading"
)

// answer is a successful HTTP reply, in either dialect.
type answer struct {
	text                string
	refused, cutOff     bool
	tokensIn, tokensOut int
	// needs are the quirks with which it would not have been cut off.
	needs quirks
}

// judge accepts only a whole JSON object, from a model that saw the whole question.
func (a answer) judge(q reading.Question) outcome {
	var o outcome
	switch text := unwrap(a.text); {
	case a.refused:
		o = failed(Refused, "the model refused")
	case promptWasCut(q, a.tokensIn):
		o = failed(TooLarge, "the model's server cut the prompt short; give the model a context of 4,096 tokens or more")
	case a.cutOff:
		o = failed(CutOff, "the model's reply was cut off")
		o.needs = a.needs
	case !strings.HasPrefix(text, "{") || !json.Valid([]byte(text)):
		o = failed(Broken, "the model's reply was not a JSON object")
	case !hasRequiredFields(text, q.Schema):
		o = failed(Broken, "the reply did not follow the JSON schema; the server must support structured output")
	default:
		o.JSON = text
	}
	o.TokensIn, o.TokensOut = max(a.tokensIn, 0), max(a.tokensOut, 0)
	return o
}

// hasRequiredFields reports whether an object has each field that a schema requires
// of it. A server that does not enforce the schema lets any JSON through, and a
// reply that is kept is never asked for again.
func hasRequiredFields(object string, schema json.RawMessage) bool {
	var wanted struct{ Required []string }
	var fields map[string]json.RawMessage
	if json.Unmarshal(schema, &wanted) != nil || json.Unmarshal([]byte(object), &fields) != nil {
		return false
	}
	return !slices.ContainsFunc(wanted.Required, func(name string) bool { return fields[name] == nil })
}

// unwrap drops the thinking and the code fence that a model may put around its
// answer when the server does not enforce the schema.
func unwrap(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "<think>") {
		_, text, _ = strings.Cut(text, "</think>")
		text = strings.TrimSpace(text)
	}
	if inner, fenced := strings.CutPrefix(text, "```"); fenced {
		text = strings.TrimSuffix(strings.TrimPrefix(inner, "json"), "```")
	}
	return strings.TrimSpace(text)
}

// promptWasCut reports whether the server read less than the question must be.
// Tokenizers differ, so the signs are strict: fewer tokens than there are words,
// or exactly the size of a small context for a text that seems too long for it.
// A count that fits no context is a gateway's placeholder, and shows nothing.
func promptWasCut(q reading.Question, tokens int) bool {
	const smallestContext, bytesPerToken = 256, 5
	if tokens < smallestContext {
		return false
	}
	prompt := q.Instructions + " " + q.Text
	fillsContext := tokens == 512 || tokens == 1024 || tokens == 2048
	return tokens < len(strings.Fields(prompt))*9/10 || fillsContext && len(prompt) > tokens*bytesPerToken
}
