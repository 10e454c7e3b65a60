package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	gogithub "github.com/google/go-github/v62/github"
)

// tokenLife is how long a token is used. GitHub gives it an hour; the rest lets
// a slow fetch finish.
const tokenLife = 50 * time.Minute

// ownerRepo is the repository that holds an owner's shared settings.
const ownerRepo = ".github"

// signer makes the App's JWT. It allows more for a wrong clock than
// ghinstallation's claims do, and spares a signature on every call.
type signer struct {
	rsa    ghinstallation.Signer
	appID  int64
	signed memo[struct{}, string]
}

func (s *signer) Sign(jwt.Claims) (string, error) {
	return s.signed.get(struct{}{}, func() (string, time.Duration, error) {
		now := time.Now()
		signed, err := s.rsa.Sign(jwt.MapClaims{
			"iss": fmt.Sprint(s.appID), "iat": now.Add(-time.Minute).Unix(), "exp": now.Add(9 * time.Minute).Unix(),
		})
		return signed, 5 * time.Minute, err
	})
}

// scope is what one token may reach: a repository, or with no id, the contents
// of the owner's .github repository, for reading.
type scope struct{ installation, repo int64 }

func (s scope) options() *gogithub.InstallationTokenOptions {
	if s.repo != 0 {
		return &gogithub.InstallationTokenOptions{RepositoryIDs: []int64{s.repo}}
	}
	return &gogithub.InstallationTokenOptions{
		Repositories: []string{ownerRepo},
		Permissions:  &gogithub.InstallationPermissions{Contents: new("read")},
	}
}

func (a *App) token(ctx context.Context, s scope) (string, error) {
	return a.tokens.get(s, func() (string, time.Duration, error) { return a.mint(ctx, s) })
}

// mint does without ghinstallation's Transport, which decodes the response's
// repositories with go-github's structs, and cannot drop a token.
func (a *App) mint(ctx context.Context, s scope) (string, time.Duration, error) {
	var minted struct{ Token string }
	path := fmt.Sprintf("app/installations/%d/access_tokens", s.installation)
	_, err := a.withJWT(ctx, a.quota(s.installation), request{"access to the repository", http.MethodPost, path, s.options()}, &minted)
	return minted.Token, tokenLife, err
}

// asInstallation sends a request with a token. GitHub did not act on one whose
// token it rejected, so that is sent once more, with a new token.
func (a *App) asInstallation(ctx context.Context, s scope, r request, out any) (reply, error) {
	attempt := func() (reply, error) {
		token, err := a.token(ctx, s)
		if err != nil {
			return reply{}, err
		}
		return a.config.Host.send(ctx, a.transport(a.quota(s.installation)), token, r, out)
	}
	answer, err := attempt()
	if errors.Is(err, ErrUnauthorised) {
		a.tokens.drop(s)
		return attempt()
	}
	return answer, err
}
