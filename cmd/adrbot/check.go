package main

import (
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"adrbot/app"
	"adrbot/internal/adr"
	"adrbot/internal/text/files"
)

const reconsiderHelp = "also propose what the ledger lists: items that were declined, put off or too small"

func checkCommand() *cobra.Command {
	var asJSON, reconsider bool
	var changes string
	var bounds adr.Bounds
	var fromGitHub githubOptions
	cmd := inFolder(&cobra.Command{
		Use:   "check [DIR]",
		Short: "Print the decisions that are not logged yet, and write nothing",
	}, fromGitHub.around(func(cmd *cobra.Command, p place) error {
		p.Bounds = bounds
		return p.Check(cmd.Context(), cmd.OutOrStdout(), asJSON, reconsider)
	}))
	inCheckout := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case !cmd.Flags().Changed("changes"):
			return inCheckout(cmd, args)
		case len(args) > 0:
			return errors.New("--changes reads a file, and takes no DIR")
		case bounds != adr.Bounds{}:
			return errors.New("--changes answers every line of its file, and takes no --since or --limit")
		case fromGitHub != githubOptions{}:
			return errors.New("--changes reads its pull requests from a file, and takes no --github or --remote")
		}
		return checkChanges(cmd, changes)
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&reconsider, "reconsider", false, reconsiderHelp)
	cmd.Flags().StringVar(&changes, "changes", "", "read the merged pull requests in this `FILE` of JSON lines; - is standard input")
	boundsFlags(cmd, &bounds)
	fromGitHub.addFlags(cmd)
	modelFlags(cmd)
	return cmd
}

func checkChanges(cmd *cobra.Command, name string) error {
	model, err := localModel(cmd)
	if err != nil {
		return err
	}
	in := cmd.InOrStdin()
	if name != "-" {
		stored, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		in = strings.NewReader(files.Decode(string(stored)).Text)
	}
	return app.CheckChangesWith(cmd.Context(), model, name, in, cmd.OutOrStdout(), notes(cmd.ErrOrStderr()))
}
