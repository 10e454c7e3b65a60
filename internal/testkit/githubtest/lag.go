package githubtest

import (
	"net/http"
	"time"
)

// GitHub's parts hear of a change at different times. Lag is counted in
// requests and not in seconds, so that a test sees the same on any machine.

// TokenLag says how GitHub treats a token that it has just minted.
type TokenLag struct {
	// Requests is how many are turned away, by the API and by git together.
	Requests int
	// Status is what they get: 401, 403 or 404.
	Status int
}

// SetTokenLag has lag decide for each token that is minted from now on. With
// nil, tokens work at once.
func (s *Server) SetTokenLag(lag func() TokenLag) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.tokenLag = lag
}

// TurnedAway counts the requests that were refused because their token was new.
func (s *Server) TurnedAway() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.turnedAway
}

// turnAway refuses one request with a new token. The caller holds s.mu.
func (s *Server) turnAway(t *token) error {
	t.lag.Requests--
	s.turnedAway++
	switch t.lag.Status {
	case http.StatusUnauthorized:
		return errBadCredentials
	case http.StatusForbidden:
		return errNotAccessible
	default:
		return errNotFound
	}
}

// NotFound fails as a request for something that does not exist does.
func NotFound() *Failure { return &Failure{Status: http.StatusNotFound, Message: errNotFound.Error()} }

// UnresolvedNode fails as a write to an issue or pull request can, just after
// that was opened.
func UnresolvedNode() *Failure {
	return &Failure{Status: http.StatusUnprocessableEntity, Message: "Validation Failed: Could not resolve to a node with the global id of 'PR_standin'."}
}

// IssueNotFound is the other wording of [UnresolvedNode].
func IssueNotFound() *Failure {
	return &Failure{Status: http.StatusUnprocessableEntity, Message: "Validation Failed: Issue not found"}
}

// SubmittedTooQuickly fails with the 422 that is in truth a rate limit. A zero
// retryAfter leaves that header out.
func SubmittedTooQuickly(retryAfter time.Duration) *Failure {
	f := SecondaryRateLimited(http.StatusUnprocessableEntity, retryAfter)
	f.Message = "Validation Failed: was submitted too quickly"
	return f
}
