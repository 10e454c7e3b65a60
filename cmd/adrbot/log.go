package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"adrbot/internal/conversation/chat"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// logs reads the folder's logs, and prints what is wrong with them.
func (p place) logs(cmd *cobra.Command) (*project.Project, []*logdir.Log, error) {
	repo, err := p.Project(cmd.Context())
	if err != nil {
		return nil, nil, err
	}
	logs, err := repo.Logs()
	for _, log := range logs {
		for _, w := range log.Warnings {
			p.Note("warning: " + w.String())
		}
	}
	return repo, logs, err
}

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := inFolder(&cobra.Command{Use: "list [DIR]", Short: "List the records"}, func(cmd *cobra.Command, p place) error {
		repo, logs, err := p.logs(cmd)
		if err != nil {
			return err
		}
		if p.History == nil || p.Shallow {
			p.Note("warning: without the whole git history, I could not check the numbers of deleted records")
		}
		if _, err := repo.Floor(logs[0]); err != nil {
			return err
		}
		if asJSON {
			return printJSON(cmd, logdir.List(logs))
		}
		return printLogs(cmd, logs)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return cmd
}

func printLogs(cmd *cobra.Command, logs []*logdir.Log) error {
	out := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for i, log := range logs {
		switch {
		case !log.Exists:
			fmt.Fprintf(out, "There is no decision log yet. The first record creates %s.\n", log.Dir)
		case i == 0 && !log.Dated():
			fmt.Fprintf(out, "%s (next: %s)\n", log.Dir, log.Label(log.Next()))
		default:
			fmt.Fprintln(out, log.Dir)
		}
		for _, r := range log.Records {
			status := string(r.Status)
			for _, by := range r.SupersededBy {
				status += " → " + by.Label
			}
			fmt.Fprintf(out, "  %s\t%s\t%s\t%s\n", r.Label, cmp.Or(r.Date, "-"), status, cmp.Or(prose.Plain(prose.Inline(r.Title)), r.Path))
		}
	}
	return out.Flush()
}

func indexCommand() *cobra.Command {
	var check bool
	cmd := inFolder(&cobra.Command{Use: "index [DIR]", Short: "Rebuild the index of each log"}, func(cmd *cobra.Command, p place) error {
		if !check {
			unlock, err := p.Folder.Lock(cmd.Context())
			if err != nil {
				return err
			}
			defer unlock()
		}
		repo, logs, err := p.logs(cmd)
		if err != nil {
			return err
		}
		changes, err := indexChanges(repo.Tree, logs)
		if err == nil && !check {
			err = p.Folder.Apply(repo.Tree, changes)
		}
		if err != nil {
			return err
		}
		return printIndexed(cmd, changes, check)
	})
	cmd.Flags().BoolVar(&check, "check", false, "write nothing, and exit 1 if an index is out of date")
	return cmd
}

func indexChanges(tree files.Tree, logs []*logdir.Log) ([]files.Change, error) {
	if !logs[0].Exists {
		return nil, fmt.Errorf("there is no decision log at %s; name yours with --dir, or start one with `adrbot new`", logs[0].Dir)
	}
	work := files.NewOverlay(tree)
	for _, log := range logs {
		changes, err := index.Refresh(work, log, index.Options{})
		if err == nil {
			err = work.Apply(changes...)
		}
		if err != nil {
			return nil, err
		}
	}
	return work.Changes(tree)
}

func printIndexed(cmd *cobra.Command, changes []files.Change, check bool) error {
	format := "Wrote the index in %s.\n"
	if check {
		format = "The index in %s is out of date; run `adrbot index`.\n"
	}
	for _, c := range changes {
		fmt.Fprintf(cmd.OutOrStdout(), format, c.Path)
	}
	if len(changes) == 0 {
		fmt.Fprintln(cmd.OutOrStdout(), "The index is up to date.")
	} else if check {
		return errFindings
	}
	return nil
}

func findCommand() *cobra.Command {
	cmd := inFolder(&cobra.Command{Use: "find TEXT", Short: "Search the records, and quote their reasons"}, nil)
	cmd.Args = withUsage(cobra.MinimumNArgs(1))
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		return withPlace(cmd, ".", func(cmd *cobra.Command, p place) error {
			repo, _, err := p.logs(cmd)
			if err != nil {
				return err
			}
			matches, err := repo.Find(strings.Join(words, " "))
			if err == nil {
				fmt.Fprint(cmd.OutOrStdout(), chat.Page{}.Matches(matches))
			}
			return err
		})
	}
	return cmd
}
