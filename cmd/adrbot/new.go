package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"adrbot/app"
)

func newCommand() *cobra.Command {
	var r app.NewRequest
	var asJSON bool
	var superseded []string
	cmd := inFolder(&cobra.Command{
		Use:   "new [DIR]",
		Short: "Write the record of a decision that was just made, and the index",
		Example: `  adrbot new --title "Use pgx" --decision "Use pgx for PostgreSQL" --option lib/pq \
    --why "lib/pq is in maintenance mode"`,
	}, func(cmd *cobra.Command, p place) error {
		r.Supersedes = strings.Join(superseded, ",")
		questions := newPrompter(cmd.InOrStdin(), cmd.ErrOrStderr())
		if isTerminal(cmd.InOrStdin()) {
			questions.complete(&r)
		}
		if err := cmp.Or(questions.err, checkRequest(r)); err != nil {
			return questions.withAnswers(err)
		}
		result, err := p.New(cmd.Context(), r)
		switch {
		case err != nil:
			return questions.withAnswers(err)
		case asJSON:
			return printJSON(cmd, result)
		case r.DryRun:
			fmt.Fprint(cmd.OutOrStdout(), result.Text)
		default:
			fmt.Fprintf(cmd.OutOrStdout(), "%s\n%s\n", result.Summary, result.Path)
		}
		return nil
	})
	f := cmd.Flags()
	f.StringVar(&r.Title, "title", "", "the decision, as a short statement")
	f.StringVar(&r.Context, "context", "", "what was true when it was made")
	f.StringArrayVar(&r.Options, "option", nil, "an `OPTION` that was weighed, or \"OPTION: why it lost\"; repeat it for each; at least one must have lost")
	f.StringVar(&r.Decision, "decision", "", "what was decided")
	f.StringVar(&r.Why, "why", "", "the reason")
	f.StringArrayVar(&r.Consequences, "consequence", nil, "what it costs or brings, as `TEXT`; repeat it for each")
	f.StringVar(&r.Status, "status", "", "proposed (the default), accepted (the default with --supersedes), deprecated or superseded")
	f.StringArrayVar(&r.Paths, "path", nil, "a folder, file or glob that it applies to, as a `PATH` from the repository's root; repeat it for each")
	f.StringVar(&r.Framework, "framework", "", "the template's `NAME`")
	f.BoolVar(&r.Distinct, "distinct", false, "write it even if it looks like an existing record")
	f.StringArrayVar(&superseded, "supersedes", nil, "the `NUMBER` of a record that it replaces; repeat it for each")
	f.StringVar(&r.WhyNow, "why-now", "", "why the replaced decision changed now")
	f.BoolVar(&r.DryRun, "stdout", false, "print the record, and write nothing")
	f.BoolVar(&asJSON, "json", false, "print JSON")
	cmd.MarkFlagsMutuallyExclusive("distinct", "supersedes")
	return cmd
}

func checkRequest(r app.NewRequest) error {
	switch {
	case strings.TrimSpace(r.Title) == "":
		return errors.New("--title is required")
	case strings.TrimSpace(r.Decision) == "":
		return errors.New("--decision is required")
	case (r.Supersedes == "") != (strings.TrimSpace(r.WhyNow) == ""):
		return errors.New("--supersedes and --why-now go together: a supersession says why the decision changed now")
	}
	return nil
}
