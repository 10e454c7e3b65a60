package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/project"
	"adrbot/internal/text/prose"
	"adrbot/internal/writing/plan"
	"adrbot/miner"
	"adrbot/miner/direct"
)

// NewRequest asks for one record of a decision that was just made.
type NewRequest struct {
	miner.Telling
	Framework string
	// Paths are the folders, files or globs that the decision governs.
	Paths []string
	// Distinct overrules a likeness to an existing record. Supersedes names the
	// records that this one replaces, with commas between them, and WhyNow says why.
	Distinct           bool
	Supersedes, WhyNow string
	// DryRun makes the record's text and writes nothing.
	DryRun bool
}

// NewResult is the record that was written.
type NewResult struct {
	Number   *int   `json:"adr_number"` // null in a log whose records are named by date
	Filename string `json:"adr_filename"`
	Summary  string `json:"summary"`
	Path     string `json:"path"`
	Text     string `json:"text,omitempty"` // only on a dry run
}

// New writes one record, and the index.
func (l *Local) New(ctx context.Context, request NewRequest) (NewResult, error) {
	if request.Supersedes != "" && request.Status == "" {
		request.Status = string(adr.Accepted) // a proposed record would not supersede anything yet
	}
	if !request.DryRun {
		unlock, err := l.Folder.Lock(ctx)
		if err != nil {
			return NewResult{}, err
		}
		defer unlock()
	}
	p, err := l.Project(ctx)
	if err != nil {
		return NewResult{}, err
	}
	s := l.newSession(p, &interview.Conversation{})
	row, err := s.enter(request)
	if err != nil {
		return NewResult{}, asPlainError(err)
	}
	l.noteSeveral(request.Telling)
	draft := s.conversation.Draft(row, l.person())
	log, err := p.Log(row.Log)
	if err != nil {
		return NewResult{}, err
	}
	if request.DryRun {
		return l.preview(p, log, draft)
	}
	if err := s.write(ctx, p); err != nil {
		return NewResult{}, err
	}
	if err := s.problem(); err != nil {
		return NewResult{}, err
	}
	if !log.Exists {
		l.Note(fmt.Sprintf("There was no decision log here, so I started one in %s.", log.Dir))
	}
	for _, note := range append(s.plans[row.Log].Warnings, row.Progress.Remark) {
		if note != "" {
			l.Note("warning: " + note)
		}
	}
	return newResult(log, row.Progress.File, draft), nil
}

// enter answers a one-row conversation, so that a record made on the command
// line passes the same checks as one made in a comment.
func (s *localSession) enter(request NewRequest) (*interview.Row, error) {
	d, turn := s.dialog(s.start, s.conversation), interview.Turn{By: s.person(), Writer: true, Log: s.start}
	if _, err := request.Candidate(turn.By); err != nil { // the dialog would answer with advice for a comment
		return nil, fmt.Errorf("not written: %w", err)
	}
	row, err := d.Enter(request.Telling, turn.By)
	if err != nil {
		return nil, err
	}
	if row.Log == "" {
		return nil, fmt.Errorf("there are several logs: %s; name one with --dir", interview.Codes(d.Logs))
	}
	if _, err := s.start.Sections(row.Log, request.Framework); err != nil {
		return nil, err
	}
	if len(request.Paths) > 0 {
		row.Found.Paths, err = interview.CleanPaths(request.Paths)
		if err != nil {
			return nil, fmt.Errorf("not written: --path: %s", prose.Plain(err.Error()))
		}
	}
	answer := command.Command{Verb: command.Accept, Rows: []int{row.Number}, Framework: request.Framework}
	switch {
	case request.Supersedes != "":
		answer.Verb, answer.Record, answer.Text = command.Supersede, request.Supersedes, request.WhyNow
	case len(row.Found.Claim.Rejected) == 0:
		return nil, errors.New("every record names an alternative that lost; add one with --option")
	case row.Aside.Class == adr.Duplicate && !request.Distinct:
		return nil, fmt.Errorf("not written: %s; add --distinct if this is a different decision", row.Aside.Note)
	case row.Found.Kind == adr.Supersession && !request.Distinct:
		old := row.Found.Record
		return nil, fmt.Errorf("not written: this would replace record %s, %q; add --supersedes %s --why-now TEXT, or --distinct if it is a separate decision",
			old.Label, prose.Plain(old.Title), old.Label)
	case row.Found.Why() == adr.NotStated:
		answer.Verb = command.DontRemember
	}
	row.Distinct, row.Aside = true, interview.Aside{}
	out, err := d.Apply(answer, turn) // nothing has changed since the row was compared with the log
	if err == nil && out.Problem != "" {
		err = interview.Refuse("%s", out.Problem)
	}
	return row, err
}

// noteSeveral remarks on a decision, or a title, that holds more than one choice.
func (l *Local) noteSeveral(input direct.Input) {
	for _, text := range []string{input.Decision, input.Title} {
		_, err := direct.Parse(text)
		if several, ok := errors.AsType[*direct.SeveralError](err); ok {
			l.Note(fmt.Sprintf("warning: this looks like %d decisions, and a record holds one. With a record for each, one can be superseded without the rest:\n  %s",
				len(several.Parts), strings.Join(several.Parts, "\n  ")))
			return
		}
	}
}

// asPlainError rewords a refusal, which is in Markdown, for a terminal.
func asPlainError(err error) error {
	if out, other := interview.Refused("", err); other == nil {
		return errors.New(prose.Plain(out.Problem))
	}
	return err
}

func (l *Local) preview(p *project.Project, log *logdir.Log, draft adr.Draft) (NewResult, error) {
	if !log.Exists {
		l.Note("There is no decision log here, so I could not check for duplicates, supersession or the next number.")
	} else if l.History == nil {
		l.Note("This folder is not in git, so I could not check the numbers of deleted records.")
	}
	templates, err := p.Templates(log)
	if err != nil {
		return NewResult{}, err
	}
	number, err := p.FirstFree(log)
	if err != nil {
		return NewResult{}, err
	}
	ref, text, err := plan.Render(templates, log, draft, number, "")
	result := newResult(log, ref, draft)
	result.Text = text
	return result, err
}

func newResult(log *logdir.Log, ref adr.Ref, draft adr.Draft) NewResult {
	result := NewResult{Filename: path.Base(ref.Path), Path: ref.Path}
	name := string(cmp.Or(draft.Candidate.Date, draft.By.Date))
	if !log.Dated() {
		result.Number, name = &ref.Number, ref.Label
		if !strings.ContainsFunc(ref.Label, unicode.IsLetter) {
			name = "ADR-" + ref.Label
		}
	}
	result.Summary = fmt.Sprintf("%s: %s — %s", name, draft.Candidate.Title, draft.Status)
	return result
}
