package openapi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"adrbot/internal/testkit/githubtest"
)

// Checker collects the exchanges that break GitHub's description.
type Checker struct {
	router routers.Router

	mu         sync.Mutex
	violations []error
}

// NewChecker reads the description, once in a process. If there is none, the
// error is [io/fs.ErrNotExist].
func NewChecker() (*Checker, error) {
	router, err := loadRouter()
	if err != nil {
		return nil, err
	}
	return &Checker{router: router}, nil
}

// Violations lists what has been found so far.
func (c *Checker) Violations() []error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.violations)
}

// Wrap is a [githubtest.Options.Middleware]. It changes no exchange.
func (c *Checker) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		r.Body = io.NopCloser(bytes.NewReader(body))
		input, err := c.checkRequest(r, body)
		c.record(r, err)
		response := httptest.NewRecorder()
		next.ServeHTTP(response, r)
		if input != nil {
			c.record(r, checkResponse(input, response))
		}
		maps.Copy(w.Header(), response.Header())
		w.WriteHeader(response.Code)
		_, _ = w.Write(response.Body.Bytes()) // fails only when the client has gone
	})
}

func (c *Checker) record(r *http.Request, err error) {
	if err == nil {
		return
	}
	// The rest of a schema error prints the whole schema and the whole value.
	cause, _, _ := strings.Cut(err.Error(), "\nSchema:")
	c.mu.Lock()
	defer c.mu.Unlock()
	c.violations = append(c.violations, fmt.Errorf("%s %s: %s", r.Method, r.URL.RequestURI(), cause))
}

// checkRequest returns no input when the description lacks the route.
func (c *Checker) checkRequest(r *http.Request, body []byte) (*openapi3filter.RequestValidationInput, error) {
	described := r.Clone(context.Background())
	described.Body = io.NopCloser(bytes.NewReader(body))
	var err error
	if described.URL, err = url.Parse(describedPath(r.URL.EscapedPath()) + "?" + r.URL.RawQuery); err != nil {
		return nil, err
	}
	route, params, err := c.router.FindRoute(described)
	if err != nil {
		return nil, err
	}
	input := &openapi3filter.RequestValidationInput{
		Request: described, PathParams: params, Route: route,
		Options: &openapi3filter.Options{SkipSettingDefaults: true, AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	return input, openapi3filter.ValidateRequest(context.Background(), input)
}

func checkResponse(input *openapi3filter.RequestValidationInput, response *httptest.ResponseRecorder) error {
	return openapi3filter.ValidateResponse(context.Background(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: response.Code, Header: response.Header(),
		Body: io.NopCloser(bytes.NewReader(response.Body.Bytes())),
		// Most operations leave out some real errors and redirects, but no success.
		Options: &openapi3filter.Options{IncludeResponseStatus: response.Code < http.StatusMultipleChoices},
	})
}

var (
	byID          = regexp.MustCompile(`^/repositories/\d+`)
	slashedParams = regexp.MustCompile(`^(/repos/[^/]+/[^/]+/)(?:(contents/|git/refs?/)(.+)|(commits/)(.+)(/check-runs))$`)
)

// describedPath rewrites a path as the description has it: by name rather than
// id, and with a file's path or a ref as one segment.
func describedPath(path string) string {
	path = byID.ReplaceAllString(strings.TrimPrefix(path, githubtest.APIPath), "/repos/owner/name")
	if m := slashedParams.FindStringSubmatch(path); m != nil {
		return m[1] + m[2] + m[4] + strings.ReplaceAll(m[3]+m[5], "/", "%2F") + m[6]
	}
	return path
}
