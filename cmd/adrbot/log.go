package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/lookup"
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
	var statuses []string
	cmd := inFolder(&cobra.Command{Use: "list [DIR]", Short: "List the records"}, func(cmd *cobra.Command, p place) error {
		wanted, err := statusFilter(statuses)
		if err != nil {
			return err
		}
		repo, logs, err := p.logs(cmd)
		if err != nil {
			return err
		}
		if p.History == nil || p.Shallow {
			p.Note("warning: without the whole git history, I could not check the numbers of deleted records")
		}
		if _, err := repo.FirstFree(logs[0]); err != nil {
			return err
		}
		if asJSON {
			return p.printListing(cmd, repo, logs, wanted)
		}
		return printLogs(cmd, logs, wanted)
	})
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringSliceVar(&statuses, "status", nil, "list only the records with this status: "+strings.Join(statusNames, ", "))
	return cmd
}

// standing is the name for every status of a record that is still in force.
const standing = "standing"

var statusNames = []string{
	string(adr.Accepted), string(adr.Proposed), string(adr.Deprecated), string(adr.Superseded), string(adr.Rejected),
	string(adr.OtherStatus), string(adr.NoStatus), standing,
}

// statusFilter returns the test for records that have any of some statuses. With none, all pass.
func statusFilter(typed []string) (func(adr.Record) bool, error) {
	wanted := map[string]bool{}
	for _, status := range typed {
		name := strings.ToLower(strings.TrimSpace(status))
		if !slices.Contains(statusNames, name) {
			return nil, fmt.Errorf("there is no status %q; the statuses are %s", status, strings.Join(statusNames, ", "))
		}
		wanted[name] = true
	}
	return func(r adr.Record) bool {
		return len(wanted) == 0 || wanted[string(r.Status)] || wanted[standing] && r.Stands()
	}, nil
}

func (p place) printListing(cmd *cobra.Command, repo *project.Project, logs []*logdir.Log, wanted func(adr.Record) bool) error {
	catalog, err := repo.Catalog()
	if err == nil && p.Head != "" {
		err = catalog.ReadHistory(cmd.Context(), p.History, p.Head)
	}
	if err != nil {
		return err
	}
	listing := struct {
		logdir.Listing
		Records []lookup.Listed `json:"records"`
	}{logdir.List(logs), []lookup.Listed{}}
	for _, r := range catalog.Records {
		if wanted(*r.Record) {
			listing.Records = append(listing.Records, catalog.Describe(r))
		}
	}
	return printJSON(cmd, listing)
}

func printLogs(cmd *cobra.Command, logs []*logdir.Log, wanted func(adr.Record) bool) error {
	var table strings.Builder // a tabwriter makes several writes for each cell
	out := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for i, log := range logs {
		switch {
		case !log.Exists:
			fmt.Fprintf(out, "There is no decision log yet. The first record creates %s.\n", log.Dir)
		case i == 0 && !log.Dated():
			fmt.Fprintf(out, "%s (next: %s)\n", log.Dir, log.Label(log.Next()))
		default:
			fmt.Fprintln(out, log.Dir)
		}
		if len(log.Records) > 0 && !slices.ContainsFunc(log.Records, wanted) {
			fmt.Fprintln(out, "  No record has that status.")
		}
		for _, r := range log.Records {
			if !wanted(r) {
				continue
			}
			status := string(r.Status)
			for _, by := range r.SupersededBy {
				status += " → " + by.Label
			}
			fmt.Fprintf(out, "  %s\t%s\t%s\t%s\n", r.Label, cmp.Or(r.Date, "-"), status, cmp.Or(prose.Plain(prose.Inline(r.Title)), r.Path))
		}
	}
	if err := out.Flush(); err != nil {
		return fmt.Errorf("laying out the list: %w", err)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), table.String())
	return err
}

func indexCommand() *cobra.Command {
	var check bool
	cmd := inFolder(&cobra.Command{Use: "index [DIR]", Short: "Rebuild each log's index, the table of its records"}, func(cmd *cobra.Command, p place) error {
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
