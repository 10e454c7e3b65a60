package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// credentialsFile, in the data folder, is written by the setup page.
const credentialsFile = "credentials.json"

// credentials are the App's. Their AppID is 0 when there are none.
type credentials struct {
	GitHubURL     string `json:"github_url"`
	AppID         int64  `json:"app_id"`
	PrivateKey    string `json:"private_key"`
	WebhookSecret string `json:"webhook_secret"`
}

// credentials are those in the settings, or else those that were saved.
func (s settings) credentials() (credentials, error) {
	var missing []string
	if s.AppID == 0 {
		missing = append(missing, "ADRBOT_APP_ID")
	}
	if len(s.PrivateKey) == 0 && s.PrivateKeyFile == "" {
		missing = append(missing, "ADRBOT_PRIVATE_KEY_FILE")
	}
	if s.WebhookSecret == "" {
		missing = append(missing, "ADRBOT_WEBHOOK_SECRET")
	}
	switch {
	case len(missing) == 3:
		return s.savedCredentials()
	case len(missing) > 0:
		return credentials{}, fmt.Errorf("the App's credentials are incomplete: set %s too, or set none of them and use the setup page", strings.Join(missing, " and "))
	}
	key := s.PrivateKey
	if len(key) == 0 {
		var err error
		if key, err = os.ReadFile(s.PrivateKeyFile); err != nil {
			// Not the path: people paste the key itself in its place.
			return credentials{}, fmt.Errorf("the file that ADRBOT_PRIVATE_KEY_FILE names cannot be read: %w", errors.Unwrap(err))
		}
	}
	return credentials{s.host.String(), s.AppID, string(key), s.WebhookSecret}, nil
}

func (s settings) savedCredentials() (credentials, error) {
	path := filepath.Join(s.DataDir, credentialsFile)
	var saved credentials
	text, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return saved, nil
	case err != nil:
		return saved, err
	case json.Unmarshal(text, &saved) != nil || saved.AppID <= 0 || saved.WebhookSecret == "":
		return credentials{}, fmt.Errorf("%s is damaged: restore it, or delete it to set up a new App", path)
	case saved.GitHubURL != s.host.String():
		return credentials{}, fmt.Errorf("%s is for %s, but ADRBOT_GITHUB_URL is %s", path, saved.GitHubURL, s.host)
	}
	return saved, nil
}
