package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"adrbot/internal/conversation/chat"
	"adrbot/internal/decisionlog/lookup"
)

// lookupCommand makes a command that puts its arguments to the log of the
// current folder.
func lookupCommand(cmd *cobra.Command, args cobra.PositionalArgs, run func(cmd *cobra.Command, p place, args []string, asJSON bool) error) *cobra.Command {
	cmd = inFolder(cmd, nil)
	cmd.Args = withUsage(args)
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return withPlace(cmd, ".", func(cmd *cobra.Command, p place) error { return run(cmd, p, args, *asJSON) })
	}
	return cmd
}

func findCommand() *cobra.Command {
	return lookupCommand(&cobra.Command{Use: "find TEXT", Short: "Search the records, and quote the passage that answers"}, cobra.MinimumNArgs(1), find)
}

func find(cmd *cobra.Command, p place, words []string, asJSON bool) error {
	question := strings.Join(words, " ")
	if strings.TrimSpace(question) == "" {
		return errors.New("there are no words to find")
	}
	catalog, err := p.catalog(cmd, false)
	if err != nil {
		return err
	}
	found := catalog.Find(question)
	if asJSON {
		return printJSON(cmd, catalog.DescribeSearch(found))
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), chat.Page{}.Matches(found))
	return err
}

func forCommand() *cobra.Command {
	return lookupCommand(&cobra.Command{Use: "for PATH...", Short: "List the records that still hold and apply to some files or folders"}, cobra.MinimumNArgs(1), governing)
}

// maxGoverning is how many records `for` prints as text.
const maxGoverning = 20

func governing(cmd *cobra.Command, p place, typed []string, asJSON bool) error {
	catalog, err := p.catalog(cmd, true)
	if err != nil {
		return err
	}
	roots, err := p.roots(".")
	if err != nil {
		return err
	}
	paths, err := catalog.Locate(typed, p.Within, roots)
	if err != nil {
		return err
	}
	found := catalog.For(paths)
	if asJSON {
		return printJSON(cmd, catalog.DescribeGoverning(paths, found))
	}
	for _, path := range catalog.Unknown(paths) {
		p.Note("warning: the repository has no file or folder " + path)
	}
	text := "No standing record governs " + strings.Join(paths, " or ") + ".\n"
	if len(found) > 0 {
		text = chat.Page{}.Governing(found[:min(len(found), maxGoverning)])
	}
	if more := len(found) - maxGoverning; more > 0 {
		text += fmt.Sprintf("\nThere are %d more, which --json lists.\n", more)
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}

func showCommand() *cobra.Command {
	return lookupCommand(&cobra.Command{Use: "show NUMBER", Short: "Print what one record decided, why, and what came after"}, cobra.ExactArgs(1), show)
}

func show(cmd *cobra.Command, p place, names []string, asJSON bool) error {
	catalog, err := p.catalog(cmd, true)
	if err != nil {
		return err
	}
	roots, err := p.roots(".")
	if err != nil {
		return err
	}
	records := catalog.NamedFrom(names[0], p.Within, roots)
	if len(records) == 0 {
		return fmt.Errorf("there is no record %q; `adrbot list` gives their numbers, and `adrbot find TEXT` searches them", names[0])
	}
	if len(records) > 1 {
		p.Note(fmt.Sprintf("%d records go by %s. A path in place of the number shows only one.", len(records), names[0]))
	}
	if asJSON {
		return printJSON(cmd, catalog.DescribeFully(records))
	}
	texts := make([]string, len(records))
	for i, r := range records {
		texts[i] = chat.Page{}.Summary(r.Summary(), catalog.Scopes(r))
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(texts, "\n"))
	return err
}

// catalog reads the records, and says so if there are none to look in.
func (p place) catalog(cmd *cobra.Command, withHistory bool) (*lookup.Catalog, error) {
	catalog, err := p.Catalog(cmd.Context(), withHistory)
	if err == nil && len(catalog.Records) == 0 {
		p.Note("warning: I found no decision records here; name your log with --dir")
	}
	return catalog, err
}

// roots returns the top of the checkout that holds a folder: as the person knows
// it, and as git does. They differ where it is reached through a symbolic link.
func (p place) roots(dir string) ([]string, error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, fmt.Errorf("finding %s: %w", dir, err)
	}
	if p.checkout == nil {
		return []string{root}, nil
	}
	if p.Within != "." {
		root = strings.TrimSuffix(root, filepath.FromSlash("/"+p.Within))
	}
	return []string{p.checkout.Root, root}, nil
}
