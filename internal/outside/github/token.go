package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	gogithub "github.com/google/go-github/v62/github"

	"adrbot/internal/outside/forge"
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

func (a *App) token(ctx context.Context, s scope) (*token, error) {
	if a.given != nil {
		return &token{secret: a.given.Token}, nil
	}
	return a.tokens.get(s, func() (*token, time.Duration, error) {
		t, err := a.mint(ctx, s)
		return t, tokenLife, err
	})
}

// errOutOfReach marks the refusal of a token for a repository that the
// installation does not have.
var errOutOfReach = errors.New("the App does not have the repository")

// IsGone reports whether err proves that the App no longer has the repository.
// Only the refusal of a token does.
func IsGone(err error) bool { return errors.Is(err, errOutOfReach) }

// mint does without ghinstallation's Transport, which decodes the response's
// repositories with go-github's structs, and cannot drop a token.
func (a *App) mint(ctx context.Context, s scope) (*token, error) {
	var minted struct{ Token string }
	path := fmt.Sprintf("app/installations/%d/access_tokens", s.installation)
	doubted := func(err error) bool {
		// Most owners have no .github repository, so that refusal is believed at once.
		return isUnexplained(err) || s.repo != 0 && forge.IsInvalid(err)
	}
	err := askTwice(ctx, doubted, func() error {
		_, err := a.withJWT(ctx, a.quota(s.installation), request{"access to the repository", http.MethodPost, path, s.options()}, &minted)
		return err
	})
	switch {
	case err == nil:
		return &token{secret: minted.Token, knownAt: time.Now().Add(a.tokenLag)}, nil
	case forge.IsInvalid(err):
		return nil, fmt.Errorf("%w: %w", errOutOfReach, err)
	case forge.IsMissing(err):
		return nil, a.explainMissing(ctx, s.installation, err)
	}
	return nil, err
}

// explainMissing checks a "not found" for an installation against the list of
// them, since a proxy or a passing fault says the same.
func (a *App) explainMissing(ctx context.Context, installation int64, refusal error) error {
	all, err := a.Installations(ctx)
	if err != nil {
		return fmt.Errorf("checking that the App is still installed: %w", passing(err))
	}
	if slices.ContainsFunc(all, func(i Installation) bool { return i.ID == installation }) {
		return fmt.Errorf("the App is still installed, but %w", passing(refusal))
	}
	return fmt.Errorf("%w: %w", errOutOfReach, refusal)
}

// passing makes a plain error of a refusal, so that the work is tried again.
func passing(err error) error {
	if forge.IsRefused(err) {
		return errors.New(err.Error())
	}
	return err
}

// asInstallation sends a request with a token. GitHub did not act on one whose
// token it rejected, so that is sent once more, with a new token.
func (a *App) asInstallation(ctx context.Context, s scope, r request, out any) (reply, error) {
	answer, err := a.sendPatiently(ctx, s, r, out)
	if errors.Is(err, ErrUnauthorised) && a.given == nil {
		a.tokens.drop(s)
		return a.sendPatiently(ctx, s, r, out)
	}
	return answer, err
}
