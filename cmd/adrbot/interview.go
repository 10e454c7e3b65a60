package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/spf13/cobra"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

func interviewCommand() *cobra.Command {
	var reconsider bool
	var bounds adr.Bounds
	var fromGitHub githubOptions
	cmd := inFolder(&cobra.Command{
		Use:   "interview [DIR]",
		Short: "Ask about the decisions that are not logged yet, and write their records",
		Long: `Ask about the decisions that are not logged yet, and write their records.

It prints them as numbered rows, and takes /adr commands from standard input;
"/adr help" lists those. It writes to the work tree, and commits nothing.`,
	}, fromGitHub.around(func(cmd *cobra.Command, p place) error {
		p.Bounds = bounds
		in, out := cmd.InOrStdin(), cmd.OutOrStdout()
		if isTerminal(in) {
			return p.Interview(cmd.Context(), typed(in, cmd.ErrOrStderr()), out, reconsider)
		}
		var readErr error
		read := func() (commands []command.Command) {
			commands, readErr = piped(in)
			return commands
		}
		err := p.Script(cmd.Context(), read, out, reconsider)
		return errors.Join(err, readErr)
	}))
	cmd.Flags().BoolVar(&reconsider, "reconsider", false, reconsiderHelp)
	boundsFlags(cmd, &bounds)
	fromGitHub.addFlags(cmd)
	modelFlags(cmd)
	return cmd
}

// piped reads all of the input as one comment, so a command's text can run over
// several lines.
func piped(in io.Reader) ([]command.Command, error) {
	text, err := io.ReadAll(in)
	if err != nil {
		return nil, fmt.Errorf("reading standard input: %w", err)
	}
	input := strings.TrimPrefix(files.Decode(string(text)).Text, prose.BOM)
	commands := command.Parse(input)
	if len(commands) > 0 || strings.TrimSpace(input) == "" {
		return commands, nil
	}
	// What the words could mean is still answered, before the error ends the run.
	return command.ParseGuesses(input), errors.New("standard input holds no command; each starts a line with /adr")
}

// typed answers each line as it is entered. A person at a prompt may leave out
// "/adr", and ends a line with a backslash to go on to the next.
func typed(in io.Reader, prompt io.Writer) iter.Seq[[]command.Command] {
	return func(yield func([]command.Command) bool) {
		fmt.Fprintln(prompt, "\nType a command, or quit to finish.")
		lines, text := bufio.NewScanner(in), ""
		for {
			fmt.Fprint(prompt, "> ")
			if !lines.Scan() {
				break
			}
			line, continued := strings.CutSuffix(lines.Text(), `\`)
			text += line + "\n"
			if continued {
				continue
			}
			text = strings.TrimSpace(text)
			if text == "quit" || text == "exit" {
				return
			}
			if text != "" && !yield(command.ParsePrompt(text)) {
				return
			}
			text = ""
		}
		fmt.Fprintln(prompt)
	}
}
