package app

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/conversation/chat"
	"adrbot/internal/mining/gather"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
)

// target is what `adrbot explain` was asked about.
type target struct {
	reading.Result
	// line is the only one that matters, if it is not 0.
	line int
	// isSent says that a model would be shown it.
	isSent bool
	// notRead says why it has no units, if it has none.
	notRead string
}

func (t target) covers(u *reading.Unit) bool {
	return t.line == 0 || u.Primary.Lines[0] <= t.line && t.line <= u.Primary.Lines[1]
}

// Prompt prints exactly what a model would be sent about a commit or a document,
// and sends nothing. The name is as for [Local.Explain].
func (l *Local) Prompt(ctx context.Context, name string, out io.Writer) error {
	p, err := l.Project(ctx)
	if err != nil {
		return err
	}
	reader, err := checkout{l, p}.reader()
	if err == nil {
		reader.Planner, err = p.Planner()
	}
	if err != nil {
		return err
	}
	t, err := l.readTarget(ctx, reader, name, true)
	if err != nil {
		return err
	}
	var questions []reading.Question
	for _, call := range reader.Planner.Calls(&t.Result) {
		if t.isSent && !p.Config.NoModel && slices.ContainsFunc(call.Units(), t.covers) {
			questions = append(questions, call.Question)
		}
	}
	switch {
	case p.Config.NoModel:
		t.notRead = "the settings say `model: off`"
	case !t.isSent && len(t.Units) > 0:
		t.notRead = "it ranks too low"
	}
	_, err = io.WriteString(out, chat.Prompts(questions, t.notRead))
	return err
}

// Explain says why a commit, or each item of a document, was or was not raised.
// The name is a commit, a file, or a file and a line as in "notes.md:12".
func (l *Local) Explain(ctx context.Context, name string, out io.Writer) error {
	p, err := l.Project(ctx)
	if err != nil {
		return err
	}
	reader, err := checkout{l, p}.reader()
	if err != nil {
		return err
	}
	t, err := l.readTarget(ctx, reader, name, reader.Model != nil)
	if err == nil && t.isSent {
		t.Result, err = reader.Consult(ctx, t.Result)
	}
	if err != nil {
		return err
	}
	result, notRead := t.Result, t.notRead
	result.Units = slices.DeleteFunc(result.Units, func(u *reading.Unit) bool { return !t.covers(u) })
	for _, warning := range slices.Concat(result.Extras.Warnings, result.Failures) {
		l.Note("warning: " + warning)
	}
	if len(result.Units) == 0 {
		_, err := fmt.Fprintln(out, "Not raised: "+notRead+".")
		return err
	}
	mining, err := p.Compare(reading.Result{Units: result.Units}.Findings(), project.Comparison{})
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, chat.Explanation(result.Units, mining.Findings))
	return err
}

func (l *Local) readTarget(ctx context.Context, reader gather.Reader, name string, forModel bool) (target, error) {
	given, line := cutLine(strings.ReplaceAll(name, `\`, "/"))
	for _, file := range []string{path.Join(l.Within, given), path.Clean(given)} {
		if _, exists := files.Lookup(reader.Tree, file); exists {
			return readFile(reader, file, line, forModel)
		}
	}
	var commits []vcs.Commit
	if l.Head != "" && !strings.HasPrefix(name, "-") {
		// Git's own complaint would speak of revisions only, and this may be a mistyped path.
		_ = l.History.Log(ctx, vcs.Query{To: name, Limit: 1}, func(c vcs.Commit) { commits = append(commits, c) })
	}
	if len(commits) == 0 {
		return target{}, fmt.Errorf("%q is neither a file here nor a commit", name)
	}
	if len(commits[0].Parents) != 1 {
		return target{notRead: "a merge commit and a first commit are never read"}, nil
	}
	result, isSent, err := reader.ExplainCommit(ctx, commits[0])
	return target{Result: result, isSent: isSent, notRead: "the settings ignore it, or it changes only the log, brings its own record, or is by a bot and swaps nothing"}, err
}

// cutLine splits "notes.md:12" into its name and its line, which is 0 if none is given.
func cutLine(target string) (name string, line int) {
	if i := strings.LastIndexByte(target, ':'); i >= 0 {
		if line, err := strconv.Atoi(target[i+1:]); err == nil && line > 0 {
			return target[:i], line
		}
	}
	return target, 0
}

func readFile(reader gather.Reader, file string, line int, forModel bool) (target, error) {
	if !reader.Miner.Role(file).IsDocument() {
		return target{notRead: file + " is not a source. To have it read, list it under `handoffs` or `primary` in the settings"}, nil
	}
	result, err := reader.ExplainFile(file, forModel)
	t := target{Result: result, line: line, isSent: true, notRead: "nothing in " + file + " can raise a decision"}
	if line != 0 {
		t.notRead = fmt.Sprintf("no item stands on line %d. Headings, code, quotes, questions and unfilled templates are none", line)
	}
	return t, err
}
