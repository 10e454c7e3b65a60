package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	gogithub "github.com/google/go-github/v62/github"

	"adrbot/internal/outside/forge"
)

// requestTimeout is generous: GitHub itself gives up on a request after 10 s.
const requestTimeout = 20 * time.Second

// request is one call to the API.
type request struct {
	doing  string // completes "GitHub refused …"
	method string
	path   string // under the API's root, with any query
	body   any
}

// reply says where a list goes on.
type reply struct {
	more   bool
	cursor string
}

// send makes a request and decodes the response into out, unless that is nil.
func (h Host) send(ctx context.Context, via http.RoundTripper, token string, r request, out any) (reply, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	// A client remembers rate limits and then fails calls in its own way, so
	// none is used twice.
	client := gogithub.NewClient(&http.Client{Transport: via, CheckRedirect: checkRedirect})
	client.BaseURL, client.UserAgent = &h.api, "adrbot"
	req, err := client.NewRequest(r.method, h.resolve(r.path), r.body)
	if err != nil {
		return reply{}, fmt.Errorf("%s: %w", r.doing, err)
	}
	if token != "" {
		req.Header.Set("Authorization", "Bearer "+token)
	}
	resp, err := client.Do(ctx, req, out)
	if _, accepted := errors.AsType[*gogithub.AcceptedError](err); accepted && out == nil {
		return reply{}, nil
	}
	if err != nil {
		return reply{}, r.explain(err)
	}
	return reply{more: resp.NextPage != 0, cursor: resp.Cursor}, nil
}

// explain says what was being done, and leaves out the address, which can hold
// a one-time code.
func (r request) explain(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	if refused, ok := errors.AsType[*forge.Refused](err); ok {
		refused.Doing = r.doing
		return refused
	}
	return fmt.Errorf("%s: %w", r.doing, err)
}

// checkRedirect follows a renamed repository, and nothing that would hand the
// token to another origin or turn a write into a read.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	first := earlier[0]
	switch {
	case next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host:
		return fmt.Errorf("not following a redirect to another origin, %s://%s", next.URL.Scheme, next.URL.Host)
	case next.Method != first.Method:
		return fmt.Errorf("not following a redirect that turns %s into %s", first.Method, next.Method)
	case len(earlier) > 3:
		return errors.New("too many redirects")
	}
	return nil
}
