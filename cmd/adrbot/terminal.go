package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"adrbot/internal/text/prose"
)

// terminalSafe is an output through which no file's name or text can steer a terminal.
type terminalSafe struct{ io.Writer }

func (w terminalSafe) Write(p []byte) (int, error) {
	if _, err := io.WriteString(w.Writer, prose.ForTerminal(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}

// notes prints lines to standard error. One that starts with a carriage return
// is progress: it replaces the last, and only a terminal sees it.
func notes(stderr io.Writer) func(string) {
	return func(line string) {
		if !strings.HasPrefix(line, "\r") {
			fmt.Fprintln(terminalSafe{stderr}, line)
		} else if isTerminal(stderr) {
			fmt.Fprint(stderr, line+"\x1b[K")
		}
	}
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
