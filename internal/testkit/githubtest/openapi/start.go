// Package openapi holds the stand-in, and whatever calls it, to GitHub's own
// description of its API. The description is not part of the repository: it is
// read from ../shared/github/openapi-subset.json, beside the module, and
// nothing is checked where that is absent.
//
// Two library habits break the description, and are reported like any other
// violation. go-github's AddLabelsToIssue sends a bare list, where
// {"labels": [...]} is described, and ghinstallation asks for a token with a
// body of null unless InstallationTokenOptions is set.
package openapi

import (
	"errors"
	"io/fs"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

// Start runs a stand-in for the length of a test, which fails at its end if a
// request or a response broke the description. A benchmark gets no checks,
// since they would be counted in its time and memory.
func Start(tb testing.TB) *githubtest.Server {
	tb.Helper()
	opts := githubtest.Options{Dir: tb.TempDir()}
	if _, benchmark := tb.(*testing.B); !benchmark {
		switch checker, err := NewChecker(); {
		case err == nil:
			opts.Middleware = checker.Wrap
			tb.Cleanup(func() {
				for _, violation := range checker.Violations() {
					tb.Errorf("against GitHub's API description: %v", violation)
				}
			})
		case !errors.Is(err, fs.ErrNotExist):
			tb.Fatal(err)
		}
	}
	server, err := githubtest.Start(opts)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(server.Close)
	return server
}
