package main

import (
	"context"
	"io"
	"log/slog"

	"adrbot/internal/outside/llm"
	"adrbot/internal/server"
	"adrbot/internal/testkit/githubtest"
)

// serverBot is adrbot as a GitHub App.
type serverBot struct{ *server.Server }

func startServer(ctx context.Context, github *githubtest.Server, dataDir string, model llm.Settings, log io.Writer) (bot, error) {
	started, err := server.Start(ctx, server.Config{
		DataDir: dataDir, GitHubURL: github.URL,
		AppID: githubtest.AppID, PrivateKey: github.PrivateKey, WebhookSecret: githubtest.WebhookSecret,
		Model:    model,
		Unpaced:  true,
		Attempts: 1, // nothing here fails by chance, and a person is waiting
		Log:      slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelWarn})),
	})
	return serverBot{started}, err
}

func (s serverBot) webhookURL() string { return s.URL + "/webhook" }

func (s serverBot) failures(ctx context.Context) ([]string, error) {
	aside, err := s.SetAside(ctx)
	var reasons []string
	for _, event := range aside {
		reasons = append(reasons, "it gave up on an event: "+event.Failure)
	}
	return reasons, err
}
