package server

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The files that the setup page writes.
const (
	variablesFile = "app.env"
	keyFile       = "private-key.pem"
)

// credentials are the App's. Their AppID is 0 when there are none.
type credentials struct {
	AppID                     int64
	PrivateKey, WebhookSecret string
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
	return credentials{s.AppID, string(key), s.WebhookSecret}, nil
}

func (s settings) savedCredentials() (credentials, error) {
	dir := s.credentialsDir()
	text, err := os.ReadFile(filepath.Join(dir, variablesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return credentials{}, nil
	}
	key, keyErr := os.ReadFile(filepath.Join(dir, keyFile))
	if err := cmp.Or(err, keyErr); err != nil {
		return credentials{}, fmt.Errorf("reading the saved credentials: %w", err)
	}
	saved := map[string]string{}
	for line := range strings.Lines(string(text)) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		saved[name] = value
	}
	id, err := strconv.ParseInt(saved["ADRBOT_APP_ID"], 10, 64)
	switch secret, host := saved["ADRBOT_WEBHOOK_SECRET"], saved["ADRBOT_GITHUB_URL"]; {
	case err != nil || id <= 0 || secret == "":
		return credentials{}, fmt.Errorf("the credentials in %s are damaged: restore them, or delete the folder to set up a new App", dir)
	case host != s.host.String():
		return credentials{}, fmt.Errorf("the credentials in %s are for %s, but ADRBOT_GITHUB_URL is %s", dir, host, s.host)
	default:
		return credentials{id, string(key), secret}, nil
	}
}

func (s settings) credentialsDir() string { return filepath.Join(s.DataDir, "credentials") }

// save writes the credentials for this user alone. The variables come last and
// whole, since they are what says that there are credentials.
func (s settings) save(c credentials) error {
	dir := s.credentialsDir()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	if err := writePrivately(filepath.Join(dir, keyFile), c.PrivateKey); err != nil {
		return err
	}
	variables := fmt.Sprintf("ADRBOT_GITHUB_URL=%s\nADRBOT_APP_ID=%d\nADRBOT_WEBHOOK_SECRET=%s\n", s.host, c.AppID, c.WebhookSecret)
	return writePrivately(filepath.Join(dir, variablesFile), variables)
}

func writePrivately(path, text string) error {
	file, err := os.CreateTemp(filepath.Dir(path), "new-") // mode 0600
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}
