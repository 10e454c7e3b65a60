package llm

import (
	"net/http"

	"adrbot/internal/mining/reading"
)

// The APIs that a model may speak, as ADRBOT_MODEL_API names them.
const (
	OpenAI    = "openai"
	Anthropic = "anthropic"
)

// dialects holds every API, by its name.
//
// To add one:
//   - Implement [dialect] in a file of its own, as messages.go does.
//   - Add its name above, and a row here.
//   - If its errors have words of their own, add them to the signs in fault.go.
//   - Name it in the error of [Settings.Check], in the help of --model-api and in
//     docs/model.md.
var dialects = map[string]dialect{
	OpenAI:    chat{},
	Anthropic: messages{},
}

// dialect is one API's form of a call. The [Client] does the rest: the HTTP,
// the retries and the checks on the answer.
type dialect interface {
	// endpoint returns the path to post to, given that of the API's base.
	endpoint(base string) string
	// authorize adds the key, which may be empty, and any other header that the API needs.
	authorize(header http.Header, key string)
	// request returns the body to send as JSON.
	request(model string, q reading.Question, learned quirks) any
	// answer reads the body of a successful reply.
	answer(body []byte) (answer, error)
	// adapt returns the quirks that would avoid a complaint, or the same if none would.
	adapt(learned quirks, complaint string) quirks
}
