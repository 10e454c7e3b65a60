// Command adrbot keeps a repository's decision log: as a GitHub App with
// `adrbot serve`, or on a checkout with the other commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
)

// errFindings says that a command ran, and has printed what it found wrong.
var errFindings = errors.New("findings")

func main() {
	err := rootCommand().ExecuteContext(context.Background())
	switch {
	case errors.Is(err, errFindings):
		os.Exit(1)
	case err != nil:
		for line := range strings.Lines(strings.TrimSpace(err.Error()) + "\n") {
			fmt.Fprint(terminalSafe{os.Stderr}, "adrbot: "+line)
		}
		os.Exit(2)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "adrbot",
		Short: "Keep a repository's decision log, without ever inventing a reason",
		Long: `Keep a repository's decision log, without ever inventing a reason.

The log is a folder of records, or ADRs. Each is one page that says what was chosen,
over what, and why. To start, run "adrbot check" in a checkout, or "adrbot init".`,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	addVersionFlag(root)
	root.SetOut(terminalSafe{os.Stdout})
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		checkCommand(), explainCommand(), interviewCommand(), newCommand(),
		listCommand(), indexCommand(), findCommand(), forCommand(), showCommand(), mcpCommand(),
		lintCommand(), verifyCommand(), siteCommand(),
		initCommand(), actionCommand(), serveCommand(), doctorCommand(), inboxCommand(), versionCommand(),
	)
	return root
}
