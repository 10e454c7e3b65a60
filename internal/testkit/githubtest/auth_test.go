package githubtest_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"
	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

func (f *fixture) asApp(issuer any, issued, expires time.Duration) *github.Client {
	claims := jwt.MapClaims{"iss": issuer, "iat": time.Now().Add(issued).Unix(), "exp": time.Now().Add(expires).Unix()}
	key := must(jwt.ParseRSAPrivateKeyFromPEM(f.gh.PrivateKey))
	return f.client(&http.Transport{}).WithAuthToken(must(jwt.NewWithClaims(jwt.SigningMethodRS256, claims).SignedString(key)))
}

func TestJWT(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	for _, issuer := range []any{githubtest.AppID, githubtest.ClientID} {
		equal(t, got(f.asApp(issuer, -time.Minute, 9*time.Minute).Apps.Get(ctx, "")).GetSlug(), githubtest.AppSlug)
	}
	for message, client := range map[string]*github.Client{
		"'iss'":                f.asApp(7, -time.Minute, time.Minute),
		"'iat'":                f.asApp(githubtest.AppID, time.Minute, 2*time.Minute),
		"a time in the future": f.asApp(githubtest.AppID, -time.Hour, -time.Minute),
		"too far":              f.asApp(githubtest.AppID, -time.Minute, 11*time.Minute),
		"could not be decoded": f.Client,
	} {
		refused(t, errOf(client.Apps.Get(ctx, "")), 401, message)
	}
	refused(t, errOf(f.asApp(githubtest.AppID, 0, time.Minute).Repositories.Get(ctx, owner, name)), 401, "Bad credentials")
}

func TestMintingTokens(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	app := f.asApp(githubtest.AppID, 0, time.Minute)
	mint := func(scope github.InstallationTokenOptions) (*github.InstallationToken, *github.Response, error) {
		return app.Apps.CreateInstallationToken(ctx, f.repo.InstallationID(), &scope)
	}
	token := got(mint(github.InstallationTokenOptions{}))
	equal(t, strings.HasPrefix(token.GetToken(), "ghs_4200_") && len(token.GetToken()) > 500, true)
	equal(t, time.Until(token.GetExpiresAt().Time).Round(10*time.Minute), time.Hour)

	foreign := must(f.gh.CreateRepo("other/shop", githubtest.RepoSpec{}))
	refused(t, errOf(mint(github.InstallationTokenOptions{RepositoryIDs: []int64{foreign.ID()}})), 422, "not accessible")
	wider := &github.InstallationPermissions{Administration: github.String("read")}
	refused(t, errOf(mint(github.InstallationTokenOptions{Permissions: wider})), 422, "not granted")
	refused(t, errOf(app.Apps.CreateInstallationToken(ctx, 1, &github.InstallationTokenOptions{})), 404, "Not Found")

	check(f.getRepo())
	check(f.gh.SetSuspended(owner, true))
	refused(t, errOf(mint(github.InstallationTokenOptions{})), 403, "This installation has been suspended")
	refused(t, f.getRepo(), 403, "suspended")
	check(f.gh.SetSuspended(owner, false))
	f.gh.ExpireTokens()
	refused(t, f.getRepo(), 401, "Bad credentials")
}

func TestTokenScope(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	must(f.gh.CreateRepo("acme/sibling", githubtest.RepoSpec{}))
	must(f.gh.CreateRepo("acme/hidden", githubtest.RepoSpec{Hidden: true}))
	must(f.gh.CreateRepo("other/shop", githubtest.RepoSpec{}))
	pull, issue := f.openPull("topic"), must(f.ada.OpenIssue("Question", ""))
	got(f.Repositories.Get(ctx, owner, "sibling"))
	refused(t, errOf(f.Repositories.Get(ctx, owner, "hidden")), 404, "Not Found")
	refused(t, errOf(f.Repositories.Get(ctx, "other", name)), 404, "Not Found")

	const denied = "Resource not accessible by integration"
	f.Client = f.client(f.signIn(github.InstallationTokenOptions{
		RepositoryIDs: []int64{f.repo.ID()},
		Permissions:   &github.InstallationPermissions{PullRequests: github.String("write"), Issues: github.String("read")},
	}))
	refused(t, errOf(f.Repositories.Get(ctx, owner, "sibling")), 404, "Not Found")
	refused(t, errOf(f.Git.GetRef(ctx, owner, name, "heads/main")), 403, denied)
	got(f.Issues.Get(ctx, owner, name, issue))
	refused(t, errOf(f.comment(issue, "Hello")), 403, denied)
	got(f.comment(pull, "Hello"))
	f.gh.Grant("pull_requests", githubtest.Read)
	refused(t, errOf(f.comment(pull, "Hello")), 403, denied)
}

func TestAPIVersion(t *testing.T) {
	f := setUp(t)
	req := must(f.NewRequest(http.MethodGet, "repos/acme/shop", nil, github.WithVersion("2020-01-01")))
	refused(t, failure(f.Do(t.Context(), req, nil)), 400, "not supported")
}

func TestRateLimit(t *testing.T) {
	gh := must(githubtest.Start(githubtest.Options{Dir: t.TempDir(), RateLimit: 2}))
	defer gh.Close()
	f := setUpOn(t, gh)
	for _, remaining := range []int{1, 0} {
		_, resp, err := f.Repositories.Get(t.Context(), owner, name)
		check(err)
		equal(t, []int{resp.Rate.Limit, resp.Rate.Remaining}, []int{2, remaining})
	}
	f.Client = f.client(f.signIn(github.InstallationTokenOptions{})) // the first would not even ask
	var limited *github.RateLimitError
	equal(t, errors.As(f.getRepo(), &limited), true)
}
