package llm

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"time"

	"adrbot/internal/mining/reading"
)

// The kinds of failure, which serve as labels of metrics.
const (
	Unauthorized = "unauthorized"
	RateLimit    = "rate-limit"
	Quota        = "quota"
	Refused      = "refused"
	CutOff       = "cut-off"
	TooLarge     = "too-large"
	Timeout      = "timeout"
	Server       = "server"
	Unreachable  = "unreachable"
	BadRequest   = "bad-request"
	Broken       = "broken"
)

// outcome is what came of one HTTP request.
type outcome struct {
	Result
	// temporary says that the same request may work after the wait.
	temporary bool
	wait      time.Duration
	// needs are the quirks with which another request may work.
	needs quirks
}

// failed is the failure of one question.
func failed(kind, why string) outcome {
	return outcome{Result: Result{Kind: kind, Reply: reading.Reply{Failure: why}}}
}

// fatal is a failure that every question would meet.
func fatal(kind, why string) outcome {
	o := failed(kind, why)
	o.Stop = true
	return o
}

func temporary(kind, why string) outcome {
	o := failed(kind, why)
	o.temporary = true
	return o
}

func cancelled() outcome { return fatal(Timeout, "the model did not answer in the time allowed") }

var errDropped = errors.New("the reply ended early")

func connectionFault(ctx context.Context, err error) outcome {
	const unreachable = "the model's server could not be reached"
	var network net.Error
	var operation *net.OpError
	switch {
	case ctx.Err() != nil:
		return cancelled()
	case errors.As(err, new(*net.DNSError)):
		return fatal(Unreachable, unreachable+": the host in ADRBOT_MODEL_URL was not found")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fatal(Unreachable, unreachable+": its certificate is not trusted")
	case errors.Is(err, http.ErrSchemeMismatch):
		return fatal(Unreachable, unreachable+": it speaks http, and ADRBOT_MODEL_URL says https")
	case errors.As(err, &operation) && operation.Op == "dial":
		return fatal(Unreachable, unreachable+": nothing answers at ADRBOT_MODEL_URL")
	case errors.As(err, &network) && network.Timeout():
		return failed(Timeout, "the model did not answer in time")
	case errors.Is(err, errDropped), errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET):
		return temporary(Server, "the model's server dropped the connection")
	}
	return fatal(Unreachable, unreachable+" at ADRBOT_MODEL_URL")
}

// complaintIn returns the words of an error's body, in lower case. They are only
// ever searched. Gemini wraps its error in an array, and Ollama's may be a string.
func complaintIn(body []byte) string {
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	var wrapped struct{ Error json.RawMessage }
	if json.Unmarshal(body, &wrapped) == nil && wrapped.Error != nil {
		body = wrapped.Error
	}
	return strings.ToLower(string(body))
}

func mentions(complaint string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(complaint, word) })
}

// Signs in a complaint. The bare word "quota" is none: Gemini uses it for temporary limits too.
var (
	spentSigns = []string{
		"insufficient_quota", "credit_balance_exhausted", "credit balance", "spend_limit", "usage_limit_exceeded", "perday",
	}
	badKeySigns   = []string{"api_key_invalid", "api key not valid", "valid api key", "invalid_api_key", "api key expired"}
	filteredSigns = []string{"content_filter", "content_policy", "invalid_prompt"}
	tooLongSigns  = []string{
		"context_length", "context length", "context_size", "context size", "context window", "max_model_len", "prompt is too long",
	}
	noModelSigns = []string{"model_not_found", "deploymentnotfound", "invalid model", "unknown model"}
	fields       = []string{"response_format", "output_config", "max_completion_tokens", "max_tokens", "temperature", "anthropic-version"}
)

func statusFault(status int, complaint string) outcome {
	say := func(why string) string { return fmt.Sprintf("%s (HTTP %d)", why, status) }
	switch {
	case status < http.StatusMultipleChoices:
		return failed(Broken, say("the model's server sent no answer"))
	case status < http.StatusBadRequest:
		return fatal(Unreachable, say("the model's server redirects")+"; set ADRBOT_MODEL_URL to the final address")
	case status == http.StatusPaymentRequired, status < http.StatusInternalServerError && mentions(complaint, spentSigns...):
		return fatal(Quota, say("the model's quota or credit is spent"))
	case status == http.StatusUnauthorized, status == http.StatusForbidden, mentions(complaint, badKeySigns...):
		return fatal(Unauthorized, say("the model's server did not accept ADRBOT_MODEL_KEY"))
	case status == http.StatusTooManyRequests:
		return temporary(RateLimit, say("the model's rate limit was reached"))
	case status == http.StatusRequestEntityTooLarge, mentions(complaint, tooLongSigns...):
		return failed(TooLarge, say("the prompt did not fit the model's context")+"; it needs 4,096 tokens or more")
	case status == http.StatusServiceUnavailable, status == 529: // Anthropic's code for overload
		return temporary(Server, say("the model's server is overloaded or still starting"))
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout, status == http.StatusConflict:
		return temporary(Server, say("the model's server failed"))
	case mentions(complaint, filteredSigns...):
		return failed(Refused, say("the model's content filter refused the prompt"))
	case status == http.StatusNotFound, status == http.StatusMethodNotAllowed, mentions(complaint, noModelSigns...):
		return fatal(BadRequest, say("the model was not found")+"; check ADRBOT_MODEL, ADRBOT_MODEL_URL and ADRBOT_MODEL_API")
	}
	var named string
	if i := slices.IndexFunc(fields, func(field string) bool { return mentions(complaint, field) }); i >= 0 {
		named = "the request's " + fields[i]
	}
	o := failed(BadRequest, say("the model's server rejected "+cmp.Or(named, "the request")))
	o.Stop = named != "" // every request has the same fields
	return o
}
