package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"adrbot/app"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/worktree"
)

// place is the folder that a command works in.
type place struct {
	*app.Local
	// checkout is nil outside git.
	checkout *gitrepo.Checkout
}

// inFolder makes a command that takes [DIR] and --dir.
func inFolder(cmd *cobra.Command, run func(*cobra.Command, place) error) *cobra.Command {
	cmd.Args = withUsage(cobra.MaximumNArgs(1))
	cmd.Flags().String("dir", "", "the log's folder or file, from the repository's root")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withPlace(cmd, append(args, ".")[0], run)
	}
	return cmd
}

// withUsage answers a wrong number of arguments with the command's form.
func withUsage(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if check(cmd, args) != nil {
			return fmt.Errorf("got %d arguments, and the form is `%s`", len(args), cmd.UseLine())
		}
		return nil
	}
}

func withPlace(cmd *cobra.Command, dir string, run func(*cobra.Command, place) error) error {
	delayCollection()
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("%s is not a folder", dir)
	}
	model, err := localModel(cmd)
	if err != nil {
		return err
	}
	p := place{Local: &app.Local{
		Model: model, Within: ".", Now: time.Now, Note: notes(cmd.ErrOrStderr()),
		User: sync.OnceValue(func() string { return gitrepo.UserName(cmd.Context(), dir) }),
	}}
	if log := cmd.Flag("dir").Value.String(); log != "" {
		cleaned, inside := config.CleanDir(log)
		if !inside {
			return fmt.Errorf("--dir must be a path inside the repository, from its root, not %q", log)
		}
		p.Dir = cleaned
	}
	var folder *worktree.Folder
	checkout, err := gitrepo.OpenCheckout(cmd.Context(), dir)
	if errors.Is(err, gitrepo.ErrNoRepository) {
		folder, err = worktree.Open(dir, nil)
	} else if err == nil {
		p.checkout, p.History, p.Head, p.Shallow, p.Within = checkout, checkout, checkout.Head, checkout.Shallow, checkout.Prefix
		folder, err = worktree.Open(checkout.Root, checkout)
	}
	if err != nil {
		return err
	}
	p.Folder = folder
	if p.checkout != nil {
		p.Ignored = func(paths ...string) string {
			// Git fails on a path through a symbolic link, which the folder refuses in better words.
			path, _ := checkout.Ignored(cmd.Context(), paths)
			return path
		}
		p.Folder = refusingIgnored{folder, p.Ignored}
	}
	err = run(cmd, p)
	if closeErr := folder.Close(); err == nil {
		return closeErr
	}
	return err
}

// refusingIgnored is a folder that refuses to write a file that git ignores, which would
// never be committed, or read again.
type refusingIgnored struct {
	app.Folder
	ignored func(paths ...string) string
}

func (f refusingIgnored) Apply(from files.Tree, changes []files.Change) error {
	var paths []string
	for _, c := range changes {
		if _, listed := files.Lookup(from, c.Path); !listed { // git lists no file that it ignores
			paths = append(paths, c.Path)
		}
	}
	if len(paths) > 0 {
		if path := f.ignored(paths...); path != "" {
			return &files.Refusal{Path: path, Why: "is ignored by git, so nothing was written; change .gitignore, or name another log with --dir"}
		}
	}
	return f.Folder.Apply(from, changes)
}

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
