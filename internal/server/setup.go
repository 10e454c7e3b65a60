package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"

	"adrbot/internal/outside/github"
	"adrbot/webhook"
)

// registrar finishes the manifest flow. The page calls it one at a time.
type registrar struct {
	server *Server
	// made keeps the new App's credentials if saving them fails, since GitHub gives them only once.
	made github.NewApp
}

func (s *Server) openSetup() *webhook.Setup {
	dir, err := filepath.Abs(s.settings.credentialsDir())
	if err != nil {
		dir = s.settings.credentialsDir()
	}
	setup := &webhook.Setup{
		Token: rand.Text(), GitHubURL: s.settings.host.String(), PublicURL: s.settings.PublicURL,
		CredentialsDir: dir, Register: (&registrar{server: s}).register,
	}
	s.SetupURL = cmp.Or(s.settings.PublicURL, s.URL) + "/setup?token=" + setup.Token
	return setup
}

func (r *registrar) register(ctx context.Context, code string) (installURL string, err error) {
	s := r.server
	if r.made.ID == 0 {
		if r.made, err = s.settings.host.Convert(ctx, code); err != nil {
			return "", err
		}
	}
	if r.made.WebhookSecret == "" {
		if r.made.WebhookSecret, err = r.giveSecret(ctx); err != nil {
			return "", err
		}
	}
	creds := credentials{r.made.ID, r.made.PrivateKey, r.made.WebhookSecret}
	if err := s.settings.save(creds); err != nil {
		return "", fmt.Errorf("saving the credentials: %w", err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closers == nil {
		return "", errors.New("the server is stopping; it will use the new App when it starts again")
	}
	if err := s.activate(ctx, creds); err != nil {
		return "", err
	}
	installURL = s.settings.host.InstallURL(r.made.Registration)
	s.settings.Log.Info("the App is registered", "app_id", creds.AppID, "install_at", installURL)
	return installURL, nil
}

// giveSecret sets a webhook secret where GitHub made none.
func (r *registrar) giveSecret(ctx context.Context) (string, error) {
	app, err := github.New(github.Config{Host: r.server.settings.host, AppID: r.made.ID, PrivateKey: []byte(r.made.PrivateKey)})
	if err != nil {
		return "", err
	}
	defer app.Close()
	secret := rand.Text()
	if err := app.SetWebhookSecret(ctx, secret); err != nil {
		return "", err
	}
	return secret, nil
}
