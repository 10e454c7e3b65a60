package action

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"adrbot/internal/outside/forge"
	"adrbot/internal/text/prose"
)

// longestSummary keeps well inside the 1 MiB that a runner takes from one step.
const longestSummary = 500_000

// report is what a run tells people: the job's log, its annotations and its summary.
//
// A runner obeys printed lines that start with "::" or hold "##[", and what is
// printed can quote anyone. So all text passes through this type.
type report struct {
	out io.Writer
	// items and sections are the summary's Markdown.
	items, sections []string
}

// defuse makes text safe to print, provided that each line gets a prefix.
func defuse(text string) string {
	text = strings.ReplaceAll(text, "\r", "\n") // a runner ends a line at either
	return strings.ReplaceAll(prose.ForTerminal(text), "##[", "## [")
}

// print adds to the job's log.
func (r *report) print(text string) {
	for line := range strings.SplitSeq(strings.TrimSpace(defuse(text)), "\n") {
		fmt.Fprintln(r.out, "adrbot:", line)
	}
}

// Write takes the bot's log.
func (r *report) Write(p []byte) (int, error) {
	r.print(string(p))
	return len(p), nil
}

// note says something in the log and the summary, once.
func (r *report) note(markdown string) {
	if !slices.Contains(r.items, markdown) {
		r.items = append(r.items, markdown)
		r.print(markdown)
	}
}

// warn says something in an annotation and the summary, once.
func (r *report) warn(markdown string) {
	if item := "**Warning:** " + markdown; !slices.Contains(r.items, item) {
		r.items = append(r.items, item)
		r.annotate("warning", "", markdown)
	}
}

func (r *report) fail(err error) {
	// An indented block holds any text as it is.
	r.sections = append(r.sections, "**This run failed:**\n\n    "+strings.ReplaceAll(defuse(err.Error()), "\n", "\n    "))
	r.annotate("error", "", err.Error())
}

// showCheck gives a check run's verdict, with an annotation for each of its own.
func (r *report) showCheck(check forge.CheckRun) {
	r.sections = append(r.sections, "### "+prose.Literal(check.Title), check.Summary)
	r.print(check.Title)
	level := "warning"
	if check.Conclusion == "failure" {
		level = "error"
	}
	for _, a := range check.Annotations {
		place := fmt.Sprintf(" file=%s,line=%d,title=%s", property(a.Path), max(a.Line, 1), property(a.Title))
		r.annotate(level, place, a.Message)
	}
}

func (r *report) annotate(level, place, message string) {
	fmt.Fprintf(r.out, "::%s%s::%s\n", level, place, escape(message))
}

// escape and property write an annotation's message and its properties as the runner reads them.
func escape(text string) string {
	return strings.NewReplacer("%", "%25", "\n", "%0A").Replace(defuse(text))
}

func property(text string) string {
	return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(escape(text))
}

// finish reports how the run ended, and returns its error in a form that is safe to print.
func (r *report) finish(err error, summaryFile string) error {
	if err != nil {
		r.fail(err)
	}
	err = errors.Join(err, r.writeSummary(summaryFile))
	if err != nil {
		return errors.New(defuse(err.Error()))
	}
	return nil
}

// writeSummary adds to the job's summary, if the runner keeps one.
func (r *report) writeSummary(path string) error {
	if len(r.items)+len(r.sections) == 0 {
		r.note("Nothing to do: no new decision, and no command.")
	}
	if path == "" {
		return nil
	}
	text := "## adrbot\n\n"
	for _, item := range r.items {
		text += "- " + item + "\n"
	}
	for _, section := range r.sections {
		text += "\n" + section + "\n"
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("GITHUB_STEP_SUMMARY cannot be written: %w", err)
	}
	_, err = file.WriteString(strings.ToValidUTF8(text[:min(len(text), longestSummary)], ""))
	return errors.Join(err, file.Close())
}
