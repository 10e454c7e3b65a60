package main

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"adrbot/app"
	"adrbot/internal/outside/mcpserver"
)

func mcpCommand() *cobra.Command {
	cmd := inFolder(&cobra.Command{Use: "mcp [DIR]", Short: "Serve the log to coding agents, with MCP on standard input and output"}, nil)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// Claude Code names the project, and may start the server in any folder.
		dir := append(args, cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), "."))[0]
		return withPlace(cmd, dir, func(cmd *cobra.Command, p place) error {
			roots, err := p.roots(dir)
			if err != nil {
				return err
			}
			if isTerminal(os.Stdin) {
				p.Note("This is a server for a coding agent to start. Press Ctrl-D to end it.")
			}
			return mcpserver.Serve(cmd.Context(), mcpserver.Checkout{Open: p.reopen, Roots: roots}, versionName(), os.Stdin, os.Stdout)
		})
	}
	return cmd
}

// reopen returns a copy of the place at its newest commit. It has no language
// model, so an agent's call costs nothing and sends nothing anywhere.
func (p place) reopen(ctx context.Context) (*app.Local, error) {
	local := *p.Local
	local.Model = nil
	if p.checkout == nil {
		return &local, nil
	}
	head, err := p.checkout.Resolve(ctx, "HEAD")
	if err != nil {
		return nil, fmt.Errorf("finding the newest commit: %w", err)
	}
	local.Head = head
	return &local, nil
}
