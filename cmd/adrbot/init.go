package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"adrbot/internal/conversation/chat"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/worktree"
)

const waysToStart = `Nothing was written. A decision log needs no setting up: its first record creates it.

On this checkout:
  adrbot check          lists the decisions in its documents and history
  adrbot interview      asks about them, and writes their records
  adrbot new            writes the record of one decision

On GitHub:
  adrbot init --action  writes a workflow for this repository, with no server
  adrbot serve          runs the App, for many repositories
`

func initCommand() *cobra.Command {
	var asAction, toStdout bool
	var w workflow
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "List the ways to start or, with --action, write the GitHub Actions workflow",
		Args:  withUsage(cobra.MaximumNArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, out := cmd.Context(), cmd.OutOrStdout()
			if !asAction && (toStdout || w != workflow{}) {
				return errors.New("--uses, --branch and --stdout go with --action")
			}
			if !asAction {
				fmt.Fprint(out, waysToStart)
				return nil
			}
			checkout, err := checkoutForWorkflow(ctx, append(args, ".")[0])
			if err != nil {
				return err
			}
			if err := w.complete(ctx, checkout, notes(cmd.ErrOrStderr())); err != nil {
				return err
			}
			if toStdout {
				fmt.Fprint(out, w.text())
				return nil
			}
			written, err := writeWorkflow(ctx, checkout, w.text())
			if err != nil {
				return err
			}
			printNextSteps(out, w, written)
			return nil
		},
	}
	f := cmd.Flags()
	f.BoolVar(&asAction, "action", false, "write "+workflowPath)
	f.StringVar(&w.uses, "uses", "", "the `ACTION` to run (default OWNER"+usualAction+", with the owner of origin)")
	f.StringVar(&w.branch, "branch", "", "the default branch's `NAME` (default that of origin)")
	f.BoolVar(&toStdout, "stdout", false, "print the workflow, and write nothing")
	return cmd
}

func checkoutForWorkflow(ctx context.Context, dir string) (*gitrepo.Checkout, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	checkout, err := gitrepo.OpenCheckout(ctx, dir)
	if err != nil {
		return nil, fmt.Errorf("looking for the repository that is to hold the workflow: %w", err)
	}
	return checkout, nil
}

// writeWorkflow writes the file unless it is there already. One that differs is an error.
func writeWorkflow(ctx context.Context, checkout *gitrepo.Checkout, text string) (written bool, err error) {
	folder, err := worktree.Open(checkout.Root, checkout)
	if err != nil {
		return false, fmt.Errorf("opening the work tree: %w", err)
	}
	defer func() { err = cmp.Or(err, folder.Close()) }()
	tree, err := folder.Snapshot(ctx)
	if err != nil {
		return false, fmt.Errorf("listing the work tree: %w", err)
	}
	old, exists, err := files.Text(tree, workflowPath)
	// Git fails on a path through a symbolic link, which Apply refuses in better words.
	ignored, _ := checkout.Ignored(ctx, []string{workflowPath})
	switch {
	case err != nil:
		return false, fmt.Errorf("reading %s: %w", workflowPath, err)
	case strings.ReplaceAll(old, "\r\n", "\n") == text:
		return false, nil
	case exists:
		return false, fmt.Errorf("%s exists and differs, so it was left as it is; "+
			"add --stdout to see what would be written, or delete it to start again", workflowPath)
	case ignored != "":
		return false, fmt.Errorf("%s is ignored by git, so nothing was written; change .gitignore", workflowPath)
	}
	return true, folder.Apply(tree, []files.Change{{Path: workflowPath, Text: text}})
}

func printNextSteps(out io.Writer, w workflow, written bool) {
	if written {
		fmt.Fprintf(out, "Wrote %s.\n", workflowPath)
	} else {
		fmt.Fprintf(out, "%s is up to date.\n", workflowPath)
	}
	fmt.Fprintf(out, `
Next:

1. Push a copy of adrbot's source to %s, unless one is there. adrbot has no public
   home, so the workflow runs that copy: %s.
   A private copy serves only private repositories, and only after you allow that in
   its own Settings → Actions → General → Access.

2. In this repository, turn on
   %s.
   Until then, you open the records' pull request yourself, from a link.

3. Commit the workflow, and get it onto %s.

From then on, a merged pull request that holds a decision gets a comment. To read the
history too, press "Run workflow" in the Actions tab. Each run builds adrbot; the
manual's docs/action.md has a faster way.
`, w.actionRepository(), w.uses, chat.PullsSetting, w.branch)
}
