package main

import (
	"github.com/spf13/cobra"

	"adrbot/internal/adr"
)

// boundsFlags adds --since and --limit, which narrow a backfill.
func boundsFlags(cmd *cobra.Command, bounds *adr.Bounds) {
	cmd.Flags().Func("since", "leave out what was decided before `DATE`: 2025-01-31, 2025-01 or 2025", bounds.SetSince)
	cmd.Flags().Func("limit", "propose only the best `N` decisions", bounds.SetLimit)
}
