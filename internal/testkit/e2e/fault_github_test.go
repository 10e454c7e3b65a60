package e2e

import (
	"net/http"
	"slices"
	"sync"
	"time"

	"adrbot/internal/testkit/githubtest"
)

// injectFaults makes GitHub fail at random in every way that passes by itself.
func injectFaults(gh *githubtest.Server, d *dice) []*githubtest.Injection {
	gh.SetTokenLag(d.tokenLag)
	var all []*githubtest.Injection
	for _, f := range slices.Concat(outages(d), falseRefusals(d), newIssueFaults(d)) {
		f.Times = githubtest.Always
		all = append(all, must(gh.Inject(f)))
	}
	return all
}

// outages strike one request in a hundred, and more of the writes that went through.
func outages(d *dice) []githubtest.Fault {
	sometimes := func(githubtest.Call) bool { return d.percent(1) }
	someWrites := func(c githubtest.Call) bool { return c.Write && d.percent(3) }
	return []githubtest.Fault{
		{When: sometimes, Fail: githubtest.ServerError(http.StatusBadGateway)},
		{When: someWrites, Fail: githubtest.ServerError(http.StatusGatewayTimeout), AfterWrite: true},
		{When: someWrites, Fail: githubtest.Disconnect(), AfterWrite: true},
		{When: sometimes, Fail: githubtest.SecondaryRateLimited(http.StatusForbidden, time.Second)},
		{When: sometimes, Fail: githubtest.SecondaryRateLimited(http.StatusTooManyRequests, time.Second)},
		{When: sometimes, Fail: githubtest.ExpiredToken()},
		{When: sometimes, Fail: githubtest.ServerError(http.StatusServiceUnavailable), Op: githubtest.OpFetch},
	}
}

// falseRefusals strike each address once at most, since a refusal that repeats
// is rightly believed.
func falseRefusals(d *dice) []githubtest.Fault {
	var struck sync.Map
	once := func(c githubtest.Call) bool {
		if !d.percent(1) {
			return false
		}
		_, before := struck.LoadOrStore(c.Path, true)
		return !before
	}
	return []githubtest.Fault{
		{When: once, Fail: githubtest.NotFound()},
		{When: once, Fail: &githubtest.Failure{Status: http.StatusForbidden, Message: "Resource not accessible by integration"}},
	}
}

// newIssueFaults are those that follow the opening of an issue or pull request.
func newIssueFaults(d *dice) []githubtest.Fault {
	sometimes := func(githubtest.Call) bool { return d.percent(3) }
	var faults []githubtest.Fault
	for _, op := range []string{"issues/create-comment", "issues/add-labels", "pulls/request-reviewers"} {
		for _, failure := range []*githubtest.Failure{githubtest.UnresolvedNode(), githubtest.IssueNotFound(), githubtest.SubmittedTooQuickly(time.Second)} {
			faults = append(faults, githubtest.Fault{Op: op, When: sometimes, Fail: failure})
		}
	}
	return faults
}

// tokenLag has two new tokens in three turned away at first.
func (d *dice) tokenLag() githubtest.TokenLag {
	statuses := []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusNotFound}
	return githubtest.TokenLag{Requests: d.below(3), Status: statuses[d.below(len(statuses))]}
}

// refLag has fetches miss one move of a ref in five.
func (d *dice) refLag(string) int {
	if d.percent(20) {
		return 1 + d.below(4)
	}
	return 0
}
