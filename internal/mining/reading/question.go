package reading

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"
)

// Question is one call to a language model.
type Question struct {
	Instructions, Text string
	// Schema is the JSON schema that the reply must follow.
	Schema json.RawMessage
}

// Key identifies the question as put to one model, so that its reply can be kept.
func (q Question) Key(model string) string {
	sum := sha256.Sum256([]byte(strings.Join([]string{model, q.Instructions, q.Text, string(q.Schema)}, "\x00")))
	return hex.EncodeToString(sum[:16])
}

// Reply is what came of a question.
type Reply struct {
	// JSON is the model's answer, which nothing has checked.
	JSON string
	// Failure, if set, says why there is none, as a clause such as "the model refused".
	// It holds no key, and none of a repository's text.
	Failure string
	// Stop says that further questions would fail too, as when the budget is spent.
	Stop bool
}

// Unanswered opens the warning of a model's failure. It names no unit, so that a
// run reports each kind of failure once.
const Unanswered = "The built-in reader's verdict stands where the model gave none: "

// ErrAsking says that a model is still answering in the background. Whatever
// asked must be done again later, and will then find the replies.
var ErrAsking = errors.New("waiting for the model")
