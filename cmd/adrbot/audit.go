package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/text/files"
)

func lintCommand() *cobra.Command {
	var base string
	cmd := inFolder(&cobra.Command{
		Use:   "lint [DIR]",
		Short: "Check the log for duplicate numbers, broken links and edits to merged records",
	}, func(cmd *cobra.Command, p place) error {
		findings, err := p.lint(cmd.Context(), base)
		if err != nil {
			return err
		}
		if base == "" {
			p.Note("Without --base, I did not check for edits to frozen text, or for changes that bring back a rejected option.")
		}
		if len(findings) > 0 {
			return printFindings(cmd, findings)
		}
		return p.printNoFaults(cmd)
	})
	cmd.Flags().StringVar(&base, "base", "", "also check what has changed since this `REF`, such as origin/main")
	return cmd
}

// lint compares the checkout with the commit at which it left a revision, so
// that what others have merged there since does not look like its own change.
// Of their work, only the numbers that they took matter.
func (p place) lint(ctx context.Context, revision string) ([]audit.Finding, error) {
	if revision == "" {
		return p.Lint(ctx, "")
	}
	if p.Head == "" {
		return nil, errors.New("--base needs a git repository with a commit")
	}
	base, err := p.checkout.Resolve(ctx, revision)
	if err != nil || base == "" {
		return nil, errors.Join(err, fmt.Errorf("--base %s names no commit here; in a shallow clone, fetch it first", revision))
	}
	fork, err := p.checkout.MergeBase(ctx, base, p.Head)
	if err != nil {
		return nil, err
	}
	if fork == "" || fork == base {
		return p.Lint(ctx, base)
	}
	findings, err := p.Lint(ctx, fork)
	if err != nil {
		return nil, err
	}
	taken, err := p.TakenNumbers(ctx, fork, base)
	return append(findings, taken...), err
}

// printNoFaults says that the log has no faults or, if no log was found, that there was
// nothing to check.
func (p place) printNoFaults(cmd *cobra.Command) error {
	repo, err := p.Project(cmd.Context())
	if err != nil {
		return err
	}
	logs, err := repo.Logs()
	if err != nil {
		return err
	}
	verdict := "The log is sound."
	if !logs[0].Exists {
		verdict = nothingToCheck(logs[0])
	}
	fmt.Fprintln(cmd.OutOrStdout(), verdict)
	return nil
}

func nothingToCheck(log *logdir.Log) string {
	return "There is no decision log at " + log.Dir + ", so there was nothing to check."
}

func printFindings(cmd *cobra.Command, findings []audit.Finding) error {
	for _, f := range findings {
		fmt.Fprintln(cmd.OutOrStdout(), f)
	}
	if len(findings) > 0 {
		return errFindings
	}
	return nil
}

func verifyCommand() *cobra.Command {
	return inFolder(&cobra.Command{
		Use:   "verify [DIR]",
		Short: "Check each record's quotes against the file or commit that it cites",
	}, func(cmd *cobra.Command, p place) error {
		repo, logs, err := p.logs(cmd)
		if err != nil {
			return err
		}
		if !logs[0].Exists {
			fmt.Fprintln(cmd.OutOrStdout(), nothingToCheck(logs[0]))
			return nil
		}
		var history audit.History
		if p.checkout != nil {
			history = &cited{cmd.Context(), p.checkout, map[string]files.Tree{}}
		} else {
			p.Note("This folder is not in git, so I checked quotes against the files as they are now.")
		}
		var findings []audit.Finding
		for _, log := range logs {
			v, err := audit.Verify(repo.Tree, log, history)
			if err != nil {
				return err
			}
			findings = append(findings, v.Findings...)
			fmt.Fprintf(cmd.OutOrStdout(), "%s: %d of %d records cite evidence.\n", log.Dir, v.Records, len(log.Records))
			fmt.Fprintf(cmd.OutOrStdout(), "Quotes: %d found, %d not found, %d that only GitHub could confirm, %d in commits that are not here.\n",
				v.Found, len(v.Findings), v.OnGitHub, v.Unchecked)
		}
		return printFindings(cmd, findings)
	})
}

// cited reads the texts that records cite. It implements audit.History.
type cited struct {
	ctx      context.Context
	checkout *gitrepo.Checkout
	trees    map[string]files.Tree
}

func (c *cited) resolve(short string) (string, error) {
	commit, err := c.checkout.Resolve(c.ctx, short)
	switch {
	case err != nil || commit != "":
		return commit, err
	case c.checkout.Shallow:
		return "", audit.ErrNoHistory
	}
	return "", audit.ErrNoCommit
}

func (c *cited) File(short, path string) (string, error) {
	if c.trees[short] == nil {
		commit, err := c.resolve(short)
		if err == nil {
			c.trees[short], err = c.checkout.Tree(c.ctx, commit)
		}
		if err != nil {
			return "", err
		}
	}
	text, _, err := files.Text(c.trees[short], path)
	return text, err
}

func (c *cited) Message(short string) (message string, err error) {
	commit, err := c.resolve(short)
	if err == nil {
		err = c.checkout.Log(c.ctx, vcs.Query{To: commit, Limit: 1}, func(found vcs.Commit) { message = found.Subject + "\n\n" + found.Body })
	}
	return message, err
}
