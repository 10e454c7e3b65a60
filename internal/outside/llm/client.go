// Package llm puts questions to a language model over HTTP, as chat completions
// or as Anthropic's Messages. Nothing that a server says reaches a failure's
// text, because servers echo keys and prompts in their errors.
//
// To add an API, see dialect.go.
package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/clock"
)

const (
	// callTimeout is long enough for a small model on a processor.
	callTimeout = 5 * time.Minute
	maxBody     = 1 << 20
	// thinkingTokens is the limit for a model whose thinking counts towards it.
	thinkingTokens = 8000
)

// Result is a reply, with what metrics need.
type Result struct {
	reading.Reply
	// Kind is empty on success, and otherwise one of the kinds of failure.
	Kind                string
	TokensIn, TokensOut int
}

// Client calls one model. It is safe for concurrent use.
type Client struct {
	model, key, url string
	dialect         dialect
	http            *http.Client
	sleep           func(context.Context, time.Duration) error

	mu      sync.Mutex
	learned quirks
	// failuresInARow counts the calls that the server did not manage to answer.
	failuresInARow int
}

// New returns a client for settings that name a model. It opens no connection.
func New(s Settings) (*Client, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	base, err := s.base()
	if err != nil {
		return nil, err
	}
	c := &Client{model: s.Model, key: strings.TrimSpace(s.Key), dialect: dialects[cmp.Or(s.API, OpenAI)], sleep: clock.Sleep, http: &http.Client{
		Timeout:       callTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	base.Path = c.dialect.endpoint(strings.TrimRight(base.Path, "/"))
	c.url = base.String()
	return c, nil
}

// Name returns the model's name.
func (c *Client) Name() string { return c.model }

// Complete asks one question. It tries again after a temporary fault, and in
// another form when the server objects to a field. The tokens are those of all tries.
func (c *Client) Complete(ctx context.Context, q reading.Question) Result {
	c.mu.Lock()
	learned := c.learned
	c.mu.Unlock()

	var last outcome
	var in, out int
	for retries := 0; ; {
		last = c.try(ctx, q, learned)
		in, out = in+last.TokensIn, out+last.TokensOut
		// Quirks are only ever added, so adapting comes to an end.
		if next := learned.with(last.needs); next != learned {
			learned = next
			continue
		}
		if !last.temporary || retries == maxRetries {
			break
		}
		if c.sleep(ctx, max(last.wait, firstWait<<retries)) != nil {
			last = cancelled()
			break
		}
		retries++
	}
	last.TokensIn, last.TokensOut = in, out
	if ctx.Err() == nil {
		last.Stop = c.remember(last.Kind, learned) || last.Stop
	}
	return last.Result
}

// remember keeps the quirks of a call that worked, and reports whether so many
// calls in a row have failed that the next would too.
func (c *Client) remember(kind string, learned quirks) (hopeless bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch kind {
	case Timeout:
		c.failuresInARow++
		return c.failuresInARow >= 2
	case Server, RateLimit:
		c.failuresInARow++
		return c.failuresInARow >= 3
	case "":
		c.learned = c.learned.with(learned)
	}
	c.failuresInARow = 0
	return false
}

func (c *Client) try(ctx context.Context, q reading.Question, learned quirks) outcome {
	payload, err := json.Marshal(c.dialect.request(c.model, q, learned))
	if err != nil {
		return failed(BadRequest, "the question's schema is not JSON")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url, bytes.NewReader(payload))
	if err != nil {
		return fatal(BadRequest, "ADRBOT_MODEL_URL is not a usable address")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "adrbot")
	c.dialect.authorize(request.Header, c.key)
	response, err := c.http.Do(request)
	if err != nil {
		return connectionFault(ctx, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody+1))
	switch {
	case response.StatusCode != http.StatusOK:
		complaint := complaintIn(body)
		fault := withAdvice(statusFault(response.StatusCode, complaint), response.Header, time.Now())
		if fault.Kind == BadRequest {
			fault.needs = c.dialect.adapt(learned, complaint)
		}
		return fault
	case err != nil:
		return connectionFault(ctx, errors.Join(errDropped, err))
	case len(body) > maxBody:
		return failed(TooLarge, "the model's reply was over a megabyte")
	}
	got, err := c.dialect.answer(body)
	if err != nil {
		return failed(Broken, "the reply was not in the API's form; check ADRBOT_MODEL_URL and ADRBOT_MODEL_API")
	}
	return got.judge(q)
}
