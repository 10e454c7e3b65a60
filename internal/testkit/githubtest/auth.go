package githubtest

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

// Permission is a level of access, for a person or for the App.
type Permission string

// The levels of access, from least to most.
const (
	None  Permission = "none"
	Read  Permission = "read"
	Write Permission = "write"
	Admin Permission = "admin"
)

func (p Permission) covers(needed Permission) bool {
	order := []Permission{Read, Write, Admin}
	return slices.Index(order, p) >= slices.Index(order, needed)
}

// Grants are the App's permissions, by GitHub's names such as "pull_requests".
type Grants map[string]Permission

// installation is the App on one owner's repositories. Server.mu guards the
// fields after id.
type installation struct {
	id        int64
	announced bool // whether the App has had any of the owner's repositories
	suspended bool
	limit     int // of requests in an hour; 0 for an App's
	used      int
	reset     time.Time
}

type token struct {
	installation *installation
	grants       Grants
	repos        []int64 // empty for all
	expires      time.Time
	lag          TokenLag
	// workflowOf is set if the token is a workflow's, and not the App's.
	workflowOf *Repo
}

// Grant changes one of the App's permissions, for tokens already minted too.
// The App starts with metadata read, and contents, pull_requests, issues and
// checks write.
func (s *Server) Grant(name string, level Permission) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.granted[name] = level
	if level == None {
		delete(s.granted, name)
	}
}

// ExpireTokens ends the life of every token minted so far.
func (s *Server) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.tokens)
}

// SetSuspended suspends or restores the installation on owner. While it is
// suspended it has no access and gets no events but that one.
func (s *Server) SetSuspended(owner string, suspended bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	inst := s.installations[strings.ToLower(owner)]
	if inst == nil {
		return fmt.Errorf("the App is not installed on %q", owner)
	}
	inst.suspended = suspended
	s.send("installation", inst, owner, object{"action": map[bool]string{true: "suspend", false: "unsuspend"}[suspended]})
	return nil
}

func (s *Server) checkJWT(signed string) error {
	claims := jwt.MapClaims{}
	parser := jwt.NewParser(jwt.WithValidMethods([]string{"RS256"}), jwt.WithoutClaimsValidation(), jwt.WithJSONNumber())
	if _, err := parser.ParseWithClaims(signed, claims, func(*jwt.Token) (any, error) { return s.publicKey, nil }); err != nil {
		return refuse(http.StatusUnauthorized, "A JSON web token could not be decoded")
	}
	now, issuer := time.Now().Unix(), fmt.Sprint(claims["iss"])
	switch {
	case issuer != ClientID && issuer != strconv.FormatInt(AppID, 10):
		return refuse(http.StatusUnauthorized, "'Issuer' claim ('iss') does not name this App")
	case !claims.VerifyIssuedAt(now, true):
		return refuse(http.StatusUnauthorized, "'Issued at' claim ('iat') must be a time in the past")
	case !claims.VerifyExpiresAt(now, true):
		return refuse(http.StatusUnauthorized, "'Expiration time' claim ('exp') must be a time in the future")
	case claims.VerifyExpiresAt(now+10*60+1, true):
		return refuse(http.StatusUnauthorized, "'Expiration time' claim ('exp') is too far in the future")
	}
	return nil
}

func (s *Server) checkToken(secret string) (*token, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.tokens[secret]
	switch {
	case t == nil || time.Now().After(t.expires):
		return nil, errBadCredentials
	case t.installation.suspended:
		return nil, errSuspended
	case t.lag.Requests > 0:
		return nil, s.turnAway(t)
	}
	return t, nil
}

func (s *Server) checkGrant(t *token, name string, level Permission) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	stillGranted := t.workflowOf != nil || s.granted[name].covers(level)
	if !t.grants[name].covers(level) || !stillGranted {
		return errNotAccessible
	}
	return nil
}

// visibleRepo finds a repository by id or full name, if t may see it.
func (s *Server) visibleRepo(t *token, key string) (*Repo, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.repos[strings.ToLower(key)]
	if r != nil && r == t.workflowOf {
		return r, nil
	}
	if r == nil || !r.installedFor(t.installation) || len(t.repos) > 0 && !slices.Contains(t.repos, r.id) {
		return nil, errNotFound
	}
	return r, nil
}

// appRateLimit is how many requests an installation may make in an hour.
const appRateLimit = 15000

// spend counts a request against the hourly limit and reports it in header.
func (s *Server) spend(inst *installation, header http.Header) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if now := time.Now(); now.After(inst.reset) {
		inst.used, inst.reset = 0, now.Add(time.Hour)
	}
	inst.used++
	limit := cmp.Or(s.rateLimit, inst.limit, appRateLimit)
	maps.Copy(header, rateHeader(limit, min(inst.used, limit), inst.reset))
	if inst.used > limit {
		return refuse(http.StatusForbidden, rateLimitMessage)
	}
	return nil
}

func rateHeader(limit, used int, reset time.Time) http.Header {
	return http.Header{
		"X-Ratelimit-Limit":     {strconv.Itoa(limit)},
		"X-Ratelimit-Used":      {strconv.Itoa(used)},
		"X-Ratelimit-Remaining": {strconv.Itoa(limit - used)},
		"X-Ratelimit-Reset":     {strconv.FormatInt(reset.Unix(), 10)},
		"X-Ratelimit-Resource":  {"core"},
	}
}

func getApp(q *request) (any, error) { return q.server.appJSON(), nil }

func createToken(q *request) (any, error) {
	var in struct {
		Permissions   Grants
		Repositories  []string
		RepositoryIDs []int64 `json:"repository_ids"`
	}
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	s := q.server
	s.mu.Lock()
	defer s.mu.Unlock()
	t := &token{grants: maps.Clone(s.granted), repos: in.RepositoryIDs, expires: time.Now().Add(time.Hour)}
	for owner, inst := range s.installations {
		if inst.id == q.id("id") {
			t.installation = inst
			t.repos = append(t.repos, each(in.Repositories, func(name string) int64 { return s.repoID(owner + "/" + name) })...)
		}
	}
	if len(in.Permissions) > 0 {
		t.grants = Grants{"metadata": Read}
		maps.Copy(t.grants, in.Permissions)
	}
	if err := s.checkScope(t); err != nil {
		return nil, err
	}
	secret := fmt.Sprintf("ghs_%d_%s.%s.%s", AppID, rand.Text(), strings.Repeat(rand.Text(), 15), strings.Repeat(rand.Text(), 4))
	if s.tokenLag != nil {
		t.lag = s.tokenLag()
	}
	s.tokens[secret] = t
	selection := "all"
	if len(t.repos) > 0 {
		selection = "selected"
	}
	return object{"token": secret, "expires_at": stamp(t.expires), "permissions": t.grants, "repository_selection": selection}, nil
}

// repoID is zero for an unknown name. The caller holds s.mu.
func (s *Server) repoID(fullName string) int64 {
	if r := s.repos[strings.ToLower(fullName)]; r != nil {
		return r.id
	}
	return 0
}

// checkScope says whether t may be minted. The caller holds s.mu.
func (s *Server) checkScope(t *token) error {
	switch {
	case t.installation == nil:
		return errNotFound
	case t.installation.suspended:
		return errSuspended
	case len(t.repos) > 500:
		return unprocessable("Too many repositories: at most 500 can be listed.")
	}
	for name, level := range t.grants {
		if !s.granted[name].covers(level) {
			return unprocessable("The permissions requested are not granted to this installation.")
		}
	}
	for _, id := range t.repos {
		if r := s.repos[strconv.FormatInt(id, 10)]; r == nil || !r.installedFor(t.installation) {
			return unprocessable("There is at least one repository that does not exist or is not accessible to the parent installation.")
		}
	}
	return nil
}
