package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by a release build.
var version string

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print adrbot's version",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			name := version
			if info, ok := debug.ReadBuildInfo(); ok && name == "" {
				name = info.Main.Version
			}
			fmt.Fprintf(cmd.OutOrStdout(), "adrbot %s (%s, %s/%s)\n", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
		},
	}
}
