package githubtest

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"sync/atomic"
	"time"
)

// OpFetch and OpPush are the [Fault.Op] of each HTTP request that git makes.
const (
	OpFetch = "git-upload-pack"
	OpPush  = "git-receive-pack"
)

func isGit(op string) bool { return op == OpFetch || op == OpPush }

// Always is the [Fault.Times] of a fault that lasts until it is removed.
const Always = -1

// Fault disturbs chosen requests.
type Fault struct {
	// Op chooses one operation, as [Call.Op] names it, or OpFetch or OpPush. Empty chooses
	// every API call.
	Op string
	// When, if set, narrows the choice. It may be called concurrently.
	When func(Call) bool
	// Times is how many requests to disturb. The default is one.
	Times int
	// Before, if set, runs just before the request, with no lock held, so it can
	// act as a person to stage a race.
	Before func()
	// Fail, if set, replaces the response.
	Fail *Failure
	// AfterWrite lets the request take effect although it fails.
	AfterWrite bool
}

// Failure is an injected response. A zero Status cuts the connection.
type Failure struct {
	Status  int
	Message string
	Header  http.Header
}

// ServerError fails with a status such as 502.
func ServerError(status int) *Failure {
	return &Failure{Status: status, Message: http.StatusText(status)}
}

// Disconnect cuts the connection with no response.
func Disconnect() *Failure { return &Failure{} }

// ExpiredToken fails as a token past its hour does. The token itself lives on,
// unlike after [Server.ExpireTokens].
func ExpiredToken() *Failure {
	return &Failure{Status: http.StatusUnauthorized, Message: errBadCredentials.Error()}
}

// RateLimited fails with 403 or 429, as when the hourly limit is spent.
func RateLimited(status int, reset time.Time) *Failure {
	return &Failure{Status: status, Message: rateLimitMessage, Header: rateHeader(5000, 5000, reset)}
}

// SecondaryRateLimited fails with 403 or 429, as when requests come too fast.
// A zero retryAfter leaves that header out.
func SecondaryRateLimited(status int, retryAfter time.Duration) *Failure {
	f := &Failure{Status: status, Message: "You have exceeded a secondary rate limit. Try again later."}
	if retryAfter > 0 {
		f.Header = http.Header{"Retry-After": {strconv.Itoa(int((retryAfter + time.Second - 1) / time.Second))}}
	}
	return f
}

// Injection is a fault in force.
type Injection struct {
	fault   Fault
	fired   atomic.Int64
	removed atomic.Bool
}

// Inject puts a fault in force. Where several choose a request, the oldest that
// is not used up applies.
func (s *Server) Inject(f Fault) (*Injection, error) {
	known := slices.ContainsFunc(slices.Concat(appRoutes, repoRoutes), func(rt route) bool { return rt.op == f.Op })
	if !known && f.Op != "" && !isGit(f.Op) {
		return nil, fmt.Errorf("the stand-in has no operation %q", f.Op)
	}
	if f.Times == 0 {
		f.Times = 1
	}
	in := &Injection{fault: f}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, in)
	return in, nil
}

// Fired counts the requests disturbed so far.
func (in *Injection) Fired() int { return int(in.fired.Load()) }

// Remove ends the fault.
func (in *Injection) Remove() { in.removed.Store(true) }

// claim reports whether the fault applies to call, and if so counts it.
func (in *Injection) claim(call Call) bool {
	f := in.fault
	if chosen := f.Op == call.Op || f.Op == "" && !isGit(call.Op); !chosen || in.removed.Load() {
		return false
	}
	if f.When != nil && !f.When(call) {
		return false
	}
	for n := in.fired.Load(); n != int64(f.Times); n = in.fired.Load() {
		if in.fired.CompareAndSwap(n, n+1) {
			return true
		}
	}
	return false
}

// fire returns the fault that applies to call, if any, having run its Before.
func (s *Server) fire(call Call) Fault {
	s.mu.Lock()
	faults := slices.Clone(s.faults)
	s.mu.Unlock()
	for _, in := range faults {
		if in.claim(call) {
			if in.fault.Before != nil {
				in.fault.Before()
			}
			return in.fault
		}
	}
	return Fault{}
}
