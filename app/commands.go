package app

import (
	"context"
	"fmt"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
)

// sourceReader reads each kind of [dialog.Need], from GitHub or from a checkout.
type sourceReader interface {
	Scan(ctx context.Context, request dialog.ScanRequest) (dialog.Scan, error)
	Reread(ctx context.Context, c adr.Candidate) (dialog.Scan, error)
	Description(ctx context.Context, c adr.Candidate) (interview.Description, error)
}

// runCommands runs the commands of one comment. Before each step it reads what the
// dialog needs.
func runCommands(ctx context.Context, d *dialog.Dialog, sources sourceReader, commands []command.Command, turn interview.Turn) ([]interview.Outcome, error) {
	run := d.Start(commands, turn)
	for !run.Done() {
		input, err := readInput(ctx, sources, run.Need())
		if err != nil {
			return nil, err
		}
		if err := run.Step(input); err != nil {
			return nil, err
		}
	}
	return run.Outcomes(), nil
}

func readInput(ctx context.Context, sources sourceReader, need dialog.Need) (dialog.Input, error) {
	switch {
	case need.Scan != nil:
		scan, err := sources.Scan(ctx, *need.Scan)
		return dialog.Input{Scan: scan}, err
	case need.Reread != nil:
		scan, err := sources.Reread(ctx, *need.Reread)
		if err != nil {
			return dialog.Input{}, fmt.Errorf("checking a row against its source: %w", err)
		}
		return dialog.Input{Scan: scan}, nil
	case need.Description != nil:
		description, err := sources.Description(ctx, *need.Description)
		if err != nil && !need.Optional {
			return dialog.Input{}, fmt.Errorf("reading a row's source: %w", err)
		}
		return dialog.Input{Description: description}, nil
	}
	return dialog.Input{}, nil
}
