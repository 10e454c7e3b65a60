// Command sandbox lets anyone try the App with no GitHub account. It runs the
// real server, or the real Action, against a stand-in for GitHub, both on loopback, and replays a
// repository's newest commit there as a merged pull request.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"adrbot/internal/testkit/githubtest"
)

// errFailed says that the input was fine, and the App failed on it.
var errFailed = errors.New("adrbot failed")

func main() {
	runJobIfAsked()
	// Unlike Go, git would send even loopback requests through a proxy.
	_ = os.Setenv("no_proxy", "127.0.0.1") // fails only for a malformed name
	// A reader that leaves early, such as head, must not prevent the clean-up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	code := run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(code)
}

// run returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	cmd := rootCommand()
	cmd.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	cmd.SetIn(stdin)
	cmd.SetOut(stdout)
	cmd.SetErr(stderr)
	err := cmd.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(stderr, "sandbox:", err)
	if errors.Is(err, errFailed) {
		return 1
	}
	return 2
}

func rootCommand() *cobra.Command {
	var keep string
	var asAction bool
	cmd := &cobra.Command{
		Use:   "sandbox [REPO] [--keep DIR] [--action]",
		Short: "Try adrbot against a stand-in for GitHub",
		Long: `Try adrbot against a stand-in for GitHub, with no account and no network.

The newest commit of REPO, or of a built-in sample, is replayed on a copy as a
merged pull request: its subject is the title and its body the description.
Each line of standard input is then posted as a writer's comment, except that
"tick WORDS" ticks the newest box that holds those words, and "merge" merges the
record PR. REPO itself is never changed.

It reads with a language model if ADRBOT_MODEL_URL and ADRBOT_MODEL name one,
and takes the other ADRBOT_MODEL variables as "adrbot serve" does.`,
		Args:                  cobra.MaximumNArgs(1),
		DisableFlagsInUseLine: true,
		SilenceUsage:          true,
		SilenceErrors:         true,
		RunE: func(cmd *cobra.Command, args []string) error {
			return sandbox(cmd, append(args, "")[0], keep, asAction)
		},
	}
	cmd.Flags().StringVar(&keep, "keep", "", "leave a checkout of the default branch in `DIR`, which must be new or empty")
	cmd.Flags().BoolVar(&asAction, "action", false, "run adrbot as a GitHub Action, with a new process and a new clone for each event")
	return cmd
}

func sandbox(cmd *cobra.Command, repo, keep string, asAction bool) (err error) {
	ctx, out := cmd.Context(), newScreen(cmd.OutOrStdout())
	if err := checkKeep(keep, repo); err != nil {
		return err
	}
	model, err := modelFromVariables()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "adrbot-sandbox-")
	if err != nil {
		return fmt.Errorf("making a scratch folder: %w", err)
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()

	change := sample()
	if repo != "" {
		if change, err = newestCommit(ctx, repo, filepath.Join(scratch, "copy.git")); err != nil {
			return unlessStopped(ctx, err)
		}
	}
	kind := "the real server"
	startBot := func(github *githubtest.Server) (bot, error) {
		return startServer(ctx, github, filepath.Join(scratch, "adrbot"), model, cmd.ErrOrStderr())
	}
	if asAction {
		kind, startBot = "the real Action, in a new process for each event", startWorkflow
	}
	out.heading("adrbot sandbox")
	out.text("The GitHub here is a stand-in, running on this machine: no account, no network.\n" +
		"adrbot itself is " + kind + ". It works on a copy of " + change.origin + ".")
	out.text(modelNotice(model))
	out.text(change.caveat)
	e, err := startEnvironment(scratch, change, startBot)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	defer func() { err = errors.Join(err, e.close()) }()

	s := newSession(e, out)
	err = unlessStopped(ctx, s.run(ctx, change, cmd.InOrStdin()))
	if keep != "" {
		err = errors.Join(err, s.keep(context.WithoutCancel(ctx), keep))
	}
	return err
}

// unlessStopped drops an error that comes of Ctrl-C, which is a way to finish.
func unlessStopped(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}
