package app

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"time"

	"adrbot/app/internal/sources"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
)

// Folder is a work tree that can be read and changed.
type Folder interface {
	Snapshot(ctx context.Context) (files.Tree, error)
	Apply(from files.Tree, changes []files.Change) error
	Lock(ctx context.Context) (unlock func(), err error)
}

// Local runs the App's engine on a checkout, or on a plain folder.
type Local struct {
	Folder Folder
	// History is nil outside git, and Head is empty before the first commit.
	History vcs.History
	Head    string
	Shallow bool
	// Within is the part of the folder to mine; "." for all of it.
	Within string
	// Dir names the log, in place of the settings.
	Dir string
	// Bounds narrow the scan that `check` and `interview` start with.
	Bounds adr.Bounds
	// Model, if set, is the language model that reads.
	Model gather.Model
	// Pulls, if set, are the pull requests of the checkout's remote, which a scan also reads.
	Pulls RemotePulls
	// OnMissingReasons, if set, is called after a first table in which a row has no stated reason.
	OnMissingReasons func()
	// Ignored, if set, returns the first of some paths that git ignores, or "".
	Ignored func(paths ...string) string
	// User names whoever answers.
	User func() string
	Now  func() time.Time
	// Note receives progress and warnings, a line at a time.
	Note func(string)
}

// Project reads the folder as it is now.
func (l *Local) Project(ctx context.Context) (*project.Project, error) {
	tree, err := l.Folder.Snapshot(ctx)
	if err != nil {
		return nil, fmt.Errorf("reading the folder: %w", err)
	}
	name, text, err := config.Find(tree)
	if err != nil {
		return nil, err
	}
	settings, err := config.Parse(name, text)
	if err != nil {
		return nil, err
	}
	o := project.Options{Tree: tree, Config: settings, Terminal: true}
	if l.Pulls != nil {
		o.Repo = l.Pulls.WebURL()
	}
	if l.Dir != "" {
		o.Config.Dir = l.Dir
	}
	if l.Within != "." {
		o.Near = []string{l.Within + "/."}
	}
	if l.Head != "" {
		o.PastPaths = func(dir string) ([]string, error) { return vcs.EverUnder(ctx, l.History, l.Head, dir) }
	}
	return project.New(o), nil
}

// checkout is the sources of a conversation on the command line.
type checkout struct {
	*Local
	project *project.Project
}

func (c checkout) reader() (gather.Reader, error) {
	return c.project.Reader(c.History, c.Head, c.Model)
}

func (c checkout) Scan(ctx context.Context, request dialog.ScanRequest) (dialog.Scan, error) {
	reader, err := c.reader()
	if err != nil {
		return dialog.Scan{}, err
	}
	reader.Bounds = request.Bounds
	reader.Progress = func(commits int) { c.Note(fmt.Sprintf("\rReading history: %d commits", commits)) }
	found, err := c.survey(ctx, reader)
	c.Note("\r")
	found.Warnings = append(found.Warnings, config.Warnings(c.project.Tree)...)
	switch {
	case c.History == nil:
		found.Warnings = append(found.Warnings, "This folder is not in git, so I could not check commits, dates, deleted records or proof of shipping.")
	case c.Shallow:
		found.Warnings = append(found.Warnings, "This clone is shallow, so older decisions, dates and deleted records may be missing. `git fetch --unshallow` brings them.")
	}
	return dialog.Scan{Found: found}, err
}

func (c checkout) Reread(ctx context.Context, candidate adr.Candidate) (dialog.Scan, error) {
	reader, err := c.reader()
	if err != nil {
		return dialog.Scan{}, err
	}
	return sources.RereadFile(ctx, reader, candidate)
}

func (c checkout) Description(ctx context.Context, candidate adr.Candidate) (interview.Description, error) {
	if c.Pulls != nil && sources.IsFromPull(candidate) {
		return c.pullDescription(ctx, candidate)
	}
	return sources.CommitMessage(ctx, c.History, candidate)
}

func (l *Local) dialog(p *project.Project, c *interview.Conversation) *dialog.Dialog {
	return &dialog.Dialog{Conversation: c, Project: p, Near: p.Near, Today: adr.DateOf(l.Now())}
}

// scan starts a conversation with everything that the folder holds.
func (l *Local) scan(ctx context.Context, reconsider bool) (*dialog.Dialog, error) {
	p, err := l.Project(ctx)
	if err != nil {
		return nil, err
	}
	verb := command.Scan
	if reconsider {
		verb = command.Reconsider
	}
	found, err := checkout{l, p}.Scan(ctx, dialog.ScanRequest{Verb: verb, Bounds: l.Bounds})
	if err != nil {
		return nil, err
	}
	conversation, err := l.numbered(ctx, p, found, verb)
	if err != nil {
		return nil, err
	}
	d := l.dialog(p, conversation)
	if _, err := d.Scanned(found, verb); err != nil {
		return nil, err
	}
	for _, r := range d.Rows {
		if l.History == nil && slices.ContainsFunc(r.Found.Corroborating, func(c adr.Citation) bool { return c.Origin.Tier == adr.TierA }) {
			r.Found.Caution = "it comes from a plan, and outside git I cannot be sure that it shipped"
		}
	}
	for _, warning := range d.Warnings {
		l.Note("warning: " + warning)
	}
	return d, nil
}

// Check prints the table of candidates, or its JSON form, and changes nothing.
func (l *Local) Check(ctx context.Context, out io.Writer, asJSON, reconsider bool) error {
	d, err := l.scan(ctx, reconsider)
	if err != nil {
		return err
	}
	defer l.noteMissingReasons(d.Conversation)
	if asJSON {
		return writeJSON(out, checkResult(d.Conversation))
	}
	page, err := d.Project.Page(d.Conversation, nil, d.Today)
	if err == nil {
		_, err = io.WriteString(out, page.Listing())
	}
	return err
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
