package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"adrbot/internal/action"
)

func actionCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "action",
		Short: "Handle one event of a GitHub Actions workflow, with no server",
		Long: `Handle one event of a GitHub Actions workflow, and whatever earlier runs missed.

It reads the variables that the runner sets, and GITHUB_TOKEN. With an App's token,
set ADRBOT_LOGIN to the App's login. Its state is kept in the repository, on
` + action.StateRef + `. "adrbot init --action" writes the workflow.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := action.ReadSettings(os.Getenv)
			if err == nil {
				settings.Model, err = modelSettings(cmd)
			}
			if err != nil {
				return action.Refuse(err, os.Getenv, cmd.OutOrStdout())
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			return action.Run(ctx, settings, cmd.OutOrStdout())
		},
	}
	modelFlags(cmd)
	return cmd
}
