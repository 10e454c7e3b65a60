package main

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"adrbot/internal/server"
)

func serveCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the GitHub App",
		Long: `Run the GitHub App.

With no credentials, it prints a link to a page that registers the App with
GitHub. Each setting is a flag and a variable; the flag wins.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return serve(cmd) },
	}
	addServerFlags(cmd)
	modelFlags(cmd)
	return cmd
}

func serve(cmd *cobra.Command) error {
	config, err := serverConfig(cmd)
	if err != nil {
		return err
	}
	if config.Model, err = modelSettings(cmd); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	running, err := server.Start(ctx, config)
	if err != nil {
		return err
	}
	config.Log.Info("listening", "url", running.URL, "github", config.GitHubURL, "data_dir", config.DataDir)
	if running.SetupURL != "" {
		fmt.Fprintf(cmd.OutOrStdout(), "adrbot has no GitHub App yet. To create one, open this link:\n\n    %s\n\n", running.SetupURL)
	}
	<-ctx.Done()
	stop() // a second signal ends the process at once
	config.Log.Info("stopping")
	return running.Close()
}

// serverSettings are shared by every command that works on the server's data.
var serverSettings = []struct{ flag, fallback, help string }{
	{"listen", "127.0.0.1:8080", "`address` to listen on"},
	{"data-dir", "adrbot-data", "`folder` for the database, clones and credentials"},
	{"database-url", "", "PostgreSQL `URL`; unset for SQLite in the data folder"},
	{"public-url", "", "`URL` at which GitHub reaches this server"},
	{"github-url", "https://github.com", "GitHub's web root `URL`"},
	{"app-id", "", "the App's `number`"},
	{"private-key-file", "", "the App's private key, a PEM `file`"},
	{"webhook-secret", "", "the App's webhook `secret`"},
	{"cache-mb", strconv.Itoa(server.DefaultCacheSize >> 20), "`megabytes` of clones to keep"},
	{"pacing", "on", "keep writes within GitHub's content limits; the `switch` is on or off"},
	{"log-level", "info", "`level`: debug, info, warn or error"},
	{"log-format", "text", "`format`: text or json"},
}

func settingVariable(flag string) string {
	return "ADRBOT_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// addServerFlags leaves the variables unread, so that help never shows a secret.
func addServerFlags(cmd *cobra.Command) {
	for _, s := range serverSettings {
		cmd.PersistentFlags().String(s.flag, s.fallback, fmt.Sprintf("%s [%s]", s.help, settingVariable(s.flag)))
	}
}

func serverConfig(cmd *cobra.Command) (server.Config, error) {
	get := func(name string) string {
		flag := cmd.Flag(name)
		if flag.Changed {
			return flag.Value.String()
		}
		return cmp.Or(os.Getenv(settingVariable(name)), flag.DefValue)
	}
	config := server.Config{
		Listen: get("listen"), DataDir: get("data-dir"), DatabaseURL: get("database-url"),
		PublicURL: get("public-url"), GitHubURL: get("github-url"),
		PrivateKeyFile: get("private-key-file"), WebhookSecret: get("webhook-secret"),
		Unpaced: get("pacing") == "off",
	}
	if !config.Unpaced && get("pacing") != "on" {
		return config, badSetting("pacing", "on or off")
	}
	var err error
	if id := get("app-id"); id != "" {
		if config.AppID, err = strconv.ParseInt(id, 10, 64); err != nil || config.AppID <= 0 {
			return config, badSetting("app-id", `the number shown as "App ID" in the App's settings`)
		}
	}
	megabytes, err := strconv.ParseInt(get("cache-mb"), 10, 32)
	if err != nil || megabytes <= 0 {
		return config, badSetting("cache-mb", "a number above 0")
	}
	config.CacheSize = megabytes << 20
	config.Log, err = serverLog(cmd.ErrOrStderr(), get("log-level"), get("log-format"))
	return config, err
}

func serverLog(out io.Writer, levelName, format string) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(levelName)) != nil {
		return nil, badSetting("log-level", "debug, info, warn or error")
	}
	switch options := (&slog.HandlerOptions{Level: level}); format {
	case "text":
		return slog.New(slog.NewTextHandler(out, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(out, options)), nil
	}
	return nil, badSetting("log-format", "text or json")
}

func badSetting(flag, want string) error {
	return fmt.Errorf("%s (--%s) must be %s", settingVariable(flag), flag, want)
}
