package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"adrbot/internal/project/config"
	"adrbot/internal/site"
	"adrbot/internal/site/output"
)

func siteCommand() *cobra.Command {
	var out, title, log string
	cmd := &cobra.Command{Use: "site [DIR…] --out FOLDER", Short: "Build a static site of the logs of one or many checkouts"}
	cmd.Flags().StringVar(&out, "out", "", "the folder to write the site to")
	cmd.Flags().StringVar(&title, "title", "", "the site's name; by default, the repository's")
	cmd.Flags().StringVar(&log, "dir", "", "the log's folder or file, from each repository's root")
	cmd.RunE = func(cmd *cobra.Command, dirs []string) error {
		if out == "" {
			return errors.New("name the folder for the site with --out")
		}
		if len(dirs) == 0 {
			dirs = []string{"."}
		}
		sources := siteSources{note: notes(cmd.ErrOrStderr())}
		if log != "" {
			var inside bool
			sources.log, inside = config.CleanDir(log)
			if !inside {
				return fmt.Errorf("--dir must be a path inside the repository, from its root, not %q", log)
			}
		}
		defer sources.close()
		repositories, err := sources.read(cmd.Context(), dirs)
		if err != nil {
			return err
		}
		if len(repositories) == 1 {
			title = cmp.Or(title, repositories[0].Name)
		}
		return writeSite(cmd, cmp.Or(title, "Decision log"), repositories, out)
	}
	return cmd
}

func writeSite(cmd *cobra.Command, title string, repositories []site.Repository, out string) (err error) {
	// An interrupted build must still remove the files that it wrote aside.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	folder, err := output.Open(out)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	report, err := site.Build(title, repositories, interruptible{ctx, folder})
	if err != nil {
		return err
	}
	kept, err := folder.Commit()
	if err != nil {
		return err
	}
	note := notes(cmd.ErrOrStderr())
	for _, warning := range report.Warnings {
		note("warning: " + warning)
	}
	for _, name := range kept {
		note("warning: " + name + " is no longer part of the site, but it was changed by hand, so I left it")
	}
	records, from := fmt.Sprintf("%d records", report.Records), fmt.Sprintf("%d repositories", len(repositories))
	if report.Records == 1 {
		records = "1 record"
	}
	if len(repositories) == 1 {
		from = repositories[0].Name
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Built a site of %s from %s. Open %s.\n", records, from, filepath.Join(out, "index.html"))
	return nil
}

// interruptible is an output that stops taking files when its context ends.
type interruptible struct {
	ctx context.Context
	site.Output
}

func (i interruptible) Write(name string, data []byte) error {
	if i.ctx.Err() != nil {
		return errors.New("interrupted, so nothing was written")
	}
	return i.Output.Write(name, data)
}
