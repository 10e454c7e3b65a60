package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"adrbot/internal/outside/llm"
	"adrbot/internal/server"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check a server's credentials, permissions, webhook, git and database",
		Long: `Check a server's credentials, permissions, webhook, git and database.

Run it as the server's user, with the server's settings. It exits 1 if a check fails.
If a language model is named, it makes one call to it.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return doctor(cmd) },
	}
	addServerFlags(cmd)
	modelFlags(cmd)
	return cmd
}

func doctor(cmd *cobra.Command) error {
	config, err := serverConfig(cmd)
	if err != nil {
		return err
	}
	model, err := modelSettings(cmd)
	if err != nil {
		return err
	}
	findings, err := server.Diagnose(cmd.Context(), config)
	if err == nil && model.Enabled() {
		findings = append(findings, checkModel(cmd.Context(), model)...)
	}
	for _, f := range findings {
		fmt.Fprintf(cmd.OutOrStdout(), "%-5s %-14s %s\n", f.Verdict, f.Check, strings.Join(strings.Fields(f.Text), " "))
		if f.Verdict == server.Broken {
			err = errFindings
		}
	}
	return err
}

// checkModel makes one call, which no budget counts and no cache answers.
func checkModel(ctx context.Context, settings llm.Settings) []server.Finding {
	var findings []server.Finding
	add := func(verdict server.Verdict, text string) []server.Finding {
		findings = append(findings, server.Finding{Check: "model", Verdict: verdict, Text: text})
		return findings
	}
	if settings.Budget == 0 {
		add(server.Note, "ADRBOT_MODEL_BUDGET is 0, so the model reads nothing new")
	}
	if settings.Key != "" && !settings.OnThisMachine() && strings.HasPrefix(strings.ToLower(settings.URL), "http:") {
		add(server.Note, "ADRBOT_MODEL_URL is not https, so the key crosses the network unencrypted")
	}
	client, err := llm.New(settings)
	if err != nil {
		return add(server.Broken, err.Error())
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	start := time.Now()
	result := client.Probe(ctx)
	if result.Failure != "" {
		return add(server.Broken, result.Failure)
	}
	return add(server.OK, fmt.Sprintf("%s answered in %.1f s, with %d tokens in and %d out",
		client.Name(), time.Since(start).Seconds(), result.TokensIn, result.TokensOut))
}
