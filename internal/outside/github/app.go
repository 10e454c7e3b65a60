// Package github is adrbot's access to GitHub's API, as a GitHub App or
// with a token that it is given.
//
// Requests are built and sent by go-github, but responses are decoded into
// small structs of our own, since go-github's fail on repositories with
// multi-select custom properties. Failures are those of package forge. Only a
// request that GitHub turned away unread is sent again, so a write is never
// made twice.
package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
)

// Config says which App to be, and where.
type Config struct {
	Host       Host
	AppID      int64
	PrivateKey []byte // PEM
	// Tally, if set, turns on the pacing of writes.
	Tally Tally
	// Observe, if set, is told the status of each response, or 0 if none came.
	Observe func(status int)
}

// App is the GitHub App. It is safe for concurrent use.
type App struct {
	config Config
	// given is set if the App has one token in place of a key.
	given   *TokenConfig
	signer  ghinstallation.Signer
	network *http.Transport
	// tokenLag is how long a new token is waited for.
	tokenLag time.Duration

	own          quota // for calls made as the App itself
	logins       memo[struct{}, string]
	tokens       memo[scope, *token]
	ownerConfigs memo[int64, string] // by installation

	mu     sync.Mutex
	quotas map[int64]*quota // by installation
}

// New checks the key. It does not contact GitHub.
func New(config Config) (*App, error) {
	key, err := jwt.ParseRSAPrivateKeyFromPEM(config.PrivateKey)
	if err != nil {
		return nil, errors.New("the private key is not an RSA key in PEM form, as GitHub's .pem files are")
	}
	return &App{
		config:   config,
		signer:   &signer{rsa: ghinstallation.NewRSASigner(jwt.SigningMethodRS256, key), appID: config.AppID},
		network:  newNetwork(),
		tokenLag: tokenLag,
		quotas:   map[int64]*quota{},
	}, nil
}

// Close drops idle connections.
func (a *App) Close() { a.network.CloseIdleConnections() }

func (a *App) login(ctx context.Context) (string, error) {
	if a.given != nil {
		return a.given.Login, nil
	}
	return a.logins.get(struct{}{}, func() (string, time.Duration, error) {
		registration, err := a.Registration(ctx)
		// The App can always read itself, so no refusal of that is final.
		return registration.Slug + "[bot]", 24 * time.Hour, passing(err)
	})
}

func (a *App) quota(installation int64) *quota {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.quotas[installation] == nil {
		a.quotas[installation] = &quota{}
	}
	return a.quotas[installation]
}

func (a *App) transport(q *quota) *transport {
	return &transport{network: a.network, quota: q, observe: a.config.Observe}
}

func (a *App) asApp(ctx context.Context, r request, out any) (reply, error) {
	return a.withJWT(ctx, &a.own, r, out)
}

func (a *App) withJWT(ctx context.Context, q *quota, r request, out any) (reply, error) {
	signing, err := ghinstallation.NewAppsTransportWithOptions(a.transport(q), a.config.AppID, ghinstallation.WithSigner(a.signer))
	if err != nil {
		return reply{}, fmt.Errorf("%s: %w", r.doing, err)
	}
	return a.config.Host.send(ctx, signing, "", r, out)
}
