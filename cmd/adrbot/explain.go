package main

import "github.com/spf13/cobra"

func explainCommand() *cobra.Command {
	var prompt bool
	cmd := &cobra.Command{
		Use:   "explain COMMIT|FILE[:LINE]",
		Short: "Say why a commit or a document's item was or was not taken for a decision",
		Args:  withUsage(cobra.ExactArgs(1)),
		RunE: func(cmd *cobra.Command, args []string) error {
			return withPlace(cmd, ".", func(cmd *cobra.Command, p place) error {
				if prompt {
					return p.Prompt(cmd.Context(), args[0], cmd.OutOrStdout())
				}
				return p.Explain(cmd.Context(), args[0], cmd.OutOrStdout())
			})
		},
	}
	cmd.Flags().String("dir", "", "the log's folder or file, from the repository's root")
	cmd.Flags().BoolVar(&prompt, "prompt", false, "print what a language model would be sent, and send nothing")
	modelFlags(cmd)
	return cmd
}
