package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/dialog"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

// sitting is one conversation on the command line, and what it has written.
type sitting struct {
	*Local
	conversation *interview.Conversation
	// start is the folder as it was; answers are about that, as they are about
	// the default branch on GitHub.
	start   *project.Project
	batches map[string]*plan.Batch
	plans   map[string]*plan.Plan
	// original holds the first version of each file written; nil if it was new.
	original map[string]*string
	changed  map[string][]string
}

func (l *Local) sit(start *project.Project, c *interview.Conversation) *sitting {
	return &sitting{
		Local: l, conversation: c, start: start, batches: map[string]*plan.Batch{},
		plans: map[string]*plan.Plan{}, original: map[string]*string{}, changed: map[string][]string{},
	}
}

// Interview prints the table, runs each group of commands as a comment's would
// be run, and writes the answers to the folder as they come. As on GitHub, a
// command that cannot be obeyed is answered, and is no error.
func (l *Local) Interview(ctx context.Context, comments iter.Seq[[]command.Command], out io.Writer, reconsider bool) error {
	return l.converse(ctx, out, reconsider, func(s *sitting) error {
		for commands := range comments {
			reply, err := s.answer(ctx, commands)
			if err != nil {
				return err
			}
			fmt.Fprint(out, "\n"+reply)
		}
		return nil
	})
}

// converse prints the table, lets talk answer it, and reports what was written.
func (l *Local) converse(ctx context.Context, out io.Writer, reconsider bool, talk func(*sitting) error) error {
	d, err := l.scan(ctx, reconsider)
	if err != nil {
		return err
	}
	page, err := d.Project.Page(d.Conversation, nil, d.Today)
	if err != nil {
		return err
	}
	fmt.Fprint(out, page.Table())
	s := l.sit(d.Project, d.Conversation)
	if err := talk(s); err != nil {
		return err
	}
	report, err := s.report()
	if err != nil {
		return err
	}
	fmt.Fprint(out, "\n"+report)
	return s.problem()
}

func (s *sitting) answer(ctx context.Context, commands []command.Command) (reply string, err error) {
	unlock, err := s.Folder.Lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	d, err := s.resume(ctx)
	if err != nil {
		return "", err
	}
	outcomes, err := d.Run(ctx, commands, s.turn())
	if err == nil {
		err = s.write(ctx, d.Project)
	}
	if err != nil {
		return "", err
	}
	page, err := d.Project.Page(d.Conversation, s.items(), d.Today)
	if err != nil {
		return "", err
	}
	return page.Reply(outcomes), nil
}

// resume reads the folder again, and sees what has become of the files written.
func (s *sitting) resume(ctx context.Context) (*dialog.Dialog, error) {
	now, err := s.Project(ctx)
	if err != nil {
		return nil, err
	}
	d := s.dialog(now, s.conversation)
	d.Description = func(ctx context.Context, c adr.Candidate) (*adr.Source, error) {
		return commitMessage(ctx, s.History, c)
	}
	for _, batch := range s.batches {
		if err := batch.Inspect(now.Tree); err != nil {
			return nil, err
		}
		s.track(batch)
		batch.Want(0, s.conversation.Entries())
		d.Unmerged.Items = append(d.Unmerged.Items, batch.Items...)
	}
	return d, nil
}

func (s *sitting) turn() interview.Turn {
	return interview.Turn{By: s.person(), Writer: true, Seen: s.conversation.Revision, Log: s.start}
}

func (l *Local) person() adr.Person { return adr.Person{Login: l.User(), Date: adr.DateOf(l.Now())} }

func (s *sitting) items() []*plan.Item {
	var items []*plan.Item
	for _, dir := range slices.Sorted(maps.Keys(s.batches)) {
		items = append(items, s.batches[dir].Items...)
	}
	return items
}

// problem says why the first entry that is not written is not.
func (s *sitting) problem() error {
	for _, it := range s.items() {
		if it.Progress.Problem != "" {
			return errors.New(it.Progress.Problem)
		}
	}
	return nil
}

func (s *sitting) track(batch *plan.Batch) {
	for _, it := range batch.Items {
		s.conversation.Track(it.Entry.ID, it.Standing())
	}
}

// write makes the folder hold what the conversation wants. The caller holds the lock.
func (s *sitting) write(ctx context.Context, now *project.Project) error {
	entries := s.conversation.Entries()
	for _, e := range entries {
		if s.batches[e.Log] == nil {
			s.batches[e.Log] = &plan.Batch{Log: e.Log}
		}
	}
	tree := now.Tree
	for _, dir := range slices.Sorted(maps.Keys(s.batches)) {
		s.batches[dir].Want(0, entries)
		if !s.batches[dir].Due() {
			continue
		}
		var err error
		if tree == nil {
			if tree, err = s.Folder.Snapshot(ctx); err != nil {
				return err
			}
		}
		if err := s.writeLog(tree, dir); err != nil {
			return err
		}
		tree = nil
	}
	return nil
}

func (s *sitting) writeLog(tree files.Tree, dir string) error {
	builder, err := s.startPlan(tree, dir)
	if err != nil {
		return err
	}
	return s.apply(tree, dir, builder)
}

func (s *sitting) startPlan(tree files.Tree, dir string) (*plan.Builder, error) {
	log, err := s.start.Log(dir)
	if err != nil {
		return nil, err
	}
	settings := plan.Settings{Framework: s.start.Config.Framework}
	if settings.Floor, err = s.start.Floor(log); err != nil {
		return nil, err
	}
	return plan.Start(s.batches[dir], plan.Target{Tip: tree}, settings)
}

// apply finishes the plan for a log, and writes it to the folder.
func (s *sitting) apply(tree files.Tree, dir string, builder *plan.Builder) error {
	p, err := builder.Finish()
	if err != nil {
		return err
	}
	changes, err := p.Files.Changes(tree)
	if err != nil {
		return err
	}
	if err := s.remember(tree, dir, changes); err != nil {
		return err
	}
	if err := s.Folder.Apply(tree, changes); err != nil {
		return err
	}
	s.track(p.Batch)
	p.Batch.Items = slices.DeleteFunc(p.Batch.Items, func(it *plan.Item) bool { return it.Progress.Stage == adr.Merged })
	s.batches[dir], s.plans[dir] = p.Batch, p
	return nil
}

// remember keeps count of the files that differ from how the sitting found them.
func (s *sitting) remember(tree files.Tree, dir string, changes []files.Change) error {
	for _, c := range changes {
		if _, known := s.original[c.Path]; !known {
			text, existed, err := files.Text(tree, c.Path)
			if err != nil {
				return err
			}
			if s.original[c.Path] = nil; existed {
				s.original[c.Path] = &text
			}
		}
		s.changed[dir] = slices.DeleteFunc(s.changed[dir], func(path string) bool { return path == c.Path })
		if was := s.original[c.Path]; (was == nil) != c.Remove || was != nil && *was != files.Decode(c.Text).Text {
			s.changed[dir] = append(s.changed[dir], c.Path)
		}
	}
	return nil
}

func (s *sitting) report() (string, error) {
	var all adr.Report
	for _, dir := range slices.Sorted(maps.Keys(s.plans)) {
		before, err := s.start.Log(dir)
		if err != nil {
			return "", err
		}
		all.Add(s.plans[dir].Report(before, s.changed[dir]))
	}
	return chat.Page{}.Report(all, "", []*interview.Conversation{s.conversation}), nil
}
