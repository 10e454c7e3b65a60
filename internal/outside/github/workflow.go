package github

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
)

// TokenConfig is access with a token that someone else made, such as a workflow's.
type TokenConfig struct {
	Host  Host
	Token string
	// Login is whom GitHub shows as the author of what the token writes. Such a
	// token cannot ask for that.
	Login string
	// Tally, if set, turns on the pacing of writes.
	Tally Tally
	// BeforeWrite, if set, runs before each request that would change the
	// repository. Its error stops the request.
	BeforeWrite func(context.Context) error
}

// WithToken returns an App that has one token, and no key. Only [App.Repo],
// [App.Admit] and [App.Close] are of use on it. It does not contact GitHub.
func WithToken(config TokenConfig) *App {
	return &App{
		config:  Config{Host: config.Host, Tally: config.Tally},
		given:   &config,
		network: newNetwork(),
		quotas:  map[int64]*quota{},
	}
}

// WithAPI returns the host with its API at another address.
func (h Host) WithAPI(root string) (Host, error) {
	api, err := url.Parse(strings.TrimRight(root, "/") + "/")
	if err != nil || api.Scheme != "https" && api.Scheme != "http" || api.Hostname() == "" {
		return Host{}, errors.New("it must be a web address such as https://api.github.com")
	}
	h.api = *api
	return h, nil
}

// beforeWrite runs the hook of a given token, unless the request only reads.
func (a *App) beforeWrite(ctx context.Context, req request) error {
	onlyReads := req.method == http.MethodGet || req.path == graphQLPath
	if onlyReads || a.given == nil || a.given.BeforeWrite == nil {
		return nil
	}
	return a.given.BeforeWrite(ctx)
}

// PermissionError says that a given token lacks a permission for issues or pull
// requests. It is no *forge.Refused: adrbot passes over some of those, and would
// then never post what it had to say.
type PermissionError struct{ Doing string }

func (e *PermissionError) Error() string {
	return "GitHub refused " + e.Doing + ", for want of a permission"
}

// explainRefusal makes a [PermissionError] of the refusal that stands for one.
func (a *App) explainRefusal(req request, err error) error {
	onThread := strings.HasPrefix(req.path, "issues") || strings.HasPrefix(req.path, "pulls")
	if a.given != nil && onThread && refusedWith(err, "not accessible by integration") {
		return &PermissionError{Doing: req.doing}
	}
	return err
}

// isOwnCheck reports whether a check run of adrbot's name is adrbot's. Every workflow
// shares one App, so a job that is called "adrbot" has such a run too.
func (a *App) isOwnCheck(externalID string) bool {
	return a.given == nil || strings.HasPrefix(externalID, workflowCheckMark)
}
