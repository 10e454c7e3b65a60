package githubtest_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

func TestFailingBeforeAndAfterTheWrite(t *testing.T) {
	f := setUp(t)
	n := must(f.ada.OpenIssue("Question", ""))
	const op = "issues/create-comment"
	check(f.getRepo())
	f.gh.ResetCalls()
	must(f.gh.Inject(githubtest.Fault{Op: op, Fail: githubtest.ServerError(502)}))
	must(f.gh.Inject(githubtest.Fault{Op: op, Fail: githubtest.Disconnect(), AfterWrite: true}))
	check(f.getRepo())
	refused(t, errOf(f.comment(n, "Lost")), 502, "Bad Gateway")
	fails(t, errOf(f.comment(n, "Kept")), "EOF")
	got(f.comment(n, "Fine"))
	comments := f.repo.Comments(n)
	equal(t, []any{len(comments), comments[0].Body}, []any{2, "Kept"})

	write := func(body string, status int) githubtest.Call {
		return githubtest.Call{Op: op, Method: "POST", Path: "/repos/acme/shop/issues/1/comments", Body: `{"body":"` + body + "\"}\n", Write: true, Status: status}
	}
	equal(t, f.gh.Calls(), []githubtest.Call{
		{Op: "repos/get", Method: "GET", Path: "/repos/acme/shop", Status: 200}, write("Lost", 502), write("Kept", 0), write("Fine", 201),
	})
}

func TestInjectedLimits(t *testing.T) {
	f := setUp(t)
	try := func(fail *githubtest.Failure) error {
		f.Client = f.client(f.signIn(github.InstallationTokenOptions{})) // a client remembers a limit
		must(f.gh.Inject(githubtest.Fault{Op: "repos/get", Fail: fail}))
		return f.getRepo()
	}
	reset := time.Now().Add(time.Hour)
	var primary *github.RateLimitError
	equal(t, errors.As(try(githubtest.RateLimited(403, reset)), &primary), true)
	equal(t, primary.Rate.Reset.Unix(), reset.Unix())
	var secondary *github.ErrorResponse
	equal(t, errors.As(try(githubtest.SecondaryRateLimited(429, 3*time.Second)), &secondary), true)
	equal(t, secondary.Response.Header.Get("Retry-After"), "3")
	refused(t, try(githubtest.ExpiredToken()), 401, "Bad credentials")
}

func TestChoosingRequests(t *testing.T) {
	f := setUp(t)
	n := must(f.ada.OpenIssue("Question", ""))
	fails(t, failure(f.gh.Inject(githubtest.Fault{Op: "issues/comment"})), "no operation")
	fault := must(f.gh.Inject(githubtest.Fault{
		When:  func(c githubtest.Call) bool { return strings.Contains(c.Body, "table") },
		Times: githubtest.Always, Fail: githubtest.ServerError(500),
	}))
	for range 3 {
		got(f.comment(n, "A reply"))
		refused(t, errOf(f.comment(n, "A table")), 500, "Internal Server Error")
	}
	fault.Remove()
	got(f.comment(n, "A table"))
	equal(t, fault.Fired(), 3)
}

func TestStagingARace(t *testing.T) {
	f := setUp(t)
	n := f.openPull("topic")
	must(f.gh.Inject(githubtest.Fault{Op: "pulls/get", Before: func() { must(f.ada.Merge(n, githubtest.MergeSpec{})) }}))
	equal(t, numbers(got(f.PullRequests.List(t.Context(), owner, name, nil))), []int{n})
	equal(t, got(f.PullRequests.Get(t.Context(), owner, name, n)).GetMerged(), true)
}
