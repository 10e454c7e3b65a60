package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"adrbot/internal/server"
)

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check a server's credentials, permissions, webhook, git and database",
		Long: `Check a server's credentials, permissions, webhook, git and database.

Run it as the server's user, with the server's settings. It exits 1 if a check fails.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return doctor(cmd) },
	}
	addServerFlags(cmd)
	return cmd
}

func doctor(cmd *cobra.Command) error {
	config, err := serverConfig(cmd)
	if err != nil {
		return err
	}
	findings, err := server.Diagnose(cmd.Context(), config)
	for _, f := range findings {
		fmt.Fprintf(cmd.OutOrStdout(), "%-5s %-14s %s\n", f.Verdict, f.Check, strings.Join(strings.Fields(f.Text), " "))
		if f.Verdict == server.Broken {
			err = errFindings
		}
	}
	return err
}
