package server

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/llm"
)

// DefaultCacheSize is the default of [Config.CacheSize].
const DefaultCacheSize = 5 << 30

// Config is the server's settings. Errors name each by its variable.
type Config struct {
	// Listen is an address. The default is a free port on loopback.
	Listen string
	// DataDir holds the clones, credentials from the setup page and, without a
	// DatabaseURL, the database. It is required.
	DataDir string
	// DatabaseURL is that of a PostgreSQL database.
	DatabaseURL string
	// PublicURL is where GitHub reaches the server.
	PublicURL string
	// GitHubURL is GitHub's web root. It is required.
	GitHubURL string

	// The App's credentials. With none, those saved by the setup page are used;
	// and with none of those, the page is opened.
	AppID          int64
	PrivateKey     []byte // PEM; or else:
	PrivateKeyFile string
	WebhookSecret  string

	// Model is the language model that reads beside the built-in reader, if any.
	Model llm.Settings

	// CacheSize is how many bytes of clones to keep.
	CacheSize int64
	// Unpaced lets writes go as fast as a stand-in for GitHub takes them.
	Unpaced bool
	// Attempts is how often an event is tried. The default takes an hour.
	Attempts int
	// RecoverEvery is how often to ask GitHub for missed deliveries. The default
	// is five minutes.
	RecoverEvery time.Duration
	// Log defaults to slog's.
	Log *slog.Logger
	// Now dates what the bot writes. Timers and tokens use the real clock.
	Now func() time.Time
}

// settings are a Config that has been checked, with its defaults filled in.
type settings struct {
	Config
	host github.Host
}

func (c Config) check() (settings, error) {
	c.Listen = cmp.Or(c.Listen, "127.0.0.1:0")
	c.PublicURL = strings.TrimRight(c.PublicURL, "/")
	c.CacheSize = cmp.Or(c.CacheSize, DefaultCacheSize)
	c.RecoverEvery = cmp.Or(c.RecoverEvery, 5*time.Minute)
	c.Log = cmp.Or(c.Log, slog.Default())
	if c.Now == nil {
		c.Now = time.Now
	}
	host, err := github.ParseHost(c.GitHubURL)
	switch {
	case err != nil:
		return settings{}, fmt.Errorf("ADRBOT_GITHUB_URL is not valid: %w", err)
	case c.DataDir == "":
		return settings{}, errors.New("ADRBOT_DATA_DIR is not set")
	case c.PublicURL != "" && !forge.IsBaseURL(c.PublicURL):
		return settings{}, errors.New("ADRBOT_PUBLIC_URL is not valid: it must be a web address such as https://adrbot.example.com")
	case c.DatabaseURL != "" && !strings.HasPrefix(c.DatabaseURL, "postgres://") && !strings.HasPrefix(c.DatabaseURL, "postgresql://"):
		return settings{}, errors.New("ADRBOT_DATABASE_URL is not valid: it must start with postgres://, or be unset for SQLite")
	}
	return settings{c, host}, c.Model.Check()
}
