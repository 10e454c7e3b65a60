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
	"adrbot/internal/writing/plan"
)

// localSession is one conversation on the command line, and what it has written.
type localSession struct {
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
	// piped says that the commands were all given beforehand.
	piped bool
}

func (l *Local) newSession(start *project.Project, c *interview.Conversation) *localSession {
	return &localSession{
		Local: l, conversation: c, start: start, batches: map[string]*plan.Batch{},
		plans: map[string]*plan.Plan{}, original: map[string]*string{}, changed: map[string][]string{},
	}
}

// Interview prints the table, runs each group of commands as a comment's would
// be run, and writes the answers to the folder as they come. As on GitHub, a
// command that cannot be obeyed is answered, and is no error.
func (l *Local) Interview(ctx context.Context, comments iter.Seq[[]command.Command], out io.Writer, reconsider bool) error {
	return l.runInterview(ctx, out, reconsider, func(s *localSession) error {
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

// runInterview prints the table, calls answerAll, and reports what was written.
func (l *Local) runInterview(ctx context.Context, out io.Writer, reconsider bool, answerAll func(*localSession) error) error {
	d, err := l.scan(ctx, reconsider)
	if err != nil {
		return err
	}
	page, err := d.Project.Page(d.Conversation, nil, d.Today)
	if err != nil {
		return err
	}
	fmt.Fprint(out, page.Table())
	asked, _ := d.Questions()
	for _, r := range asked {
		r.Asked = true
	}
	l.noteMissingReasons(d.Conversation)
	if err := l.noteIgnored(d); err != nil {
		return err
	}
	s := l.newSession(d.Project, d.Conversation)
	if err := answerAll(s); err != nil {
		return err
	}
	report, err := s.report()
	if err != nil {
		return err
	}
	fmt.Fprint(out, "\n"+report)
	return s.problem()
}

// noteIgnored warns, before anyone answers, if git would ignore the first open row's record.
func (l *Local) noteIgnored(d *dialog.Dialog) error {
	rows := slices.Concat(d.Open(), d.Possibles())
	if l.Ignored == nil || len(rows) == 0 {
		return nil
	}
	log, err := d.Project.Log(rows[0].Log)
	if err != nil {
		return err
	}
	if path := l.Ignored(log.NewRef(log.Next(), rows[0].Found.Title, d.Today, 0).Path); path != "" {
		l.Note("git ignores " + path + ", so no record can be written; change .gitignore before you answer")
	}
	return nil
}

// answer runs the commands of one comment, writes what they call for, and returns the reply.
func (s *localSession) answer(ctx context.Context, commands []command.Command) (reply string, err error) {
	unlock, err := s.Folder.Lock(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	d, err := s.resume(ctx)
	if err != nil {
		return "", err
	}
	outcomes, err := runCommands(ctx, d, checkout{s.Local, d.Project}, commands, s.turn())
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
	page.Piped = s.piped
	return page.Reply(outcomes), nil
}

// resume reads the folder again, and sees what has become of the files written.
func (s *localSession) resume(ctx context.Context) (*dialog.Dialog, error) {
	now, err := s.Project(ctx)
	if err != nil {
		return nil, err
	}
	d := s.dialog(now, s.conversation)
	for _, batch := range s.batches {
		if err := batch.Inspect(now.Tree); err != nil {
			return nil, fmt.Errorf("reading back what was written to %s: %w", batch.Log, err)
		}
		s.track(batch)
		batch.Want(0, s.conversation.Entries())
		d.Unmerged.Items = append(d.Unmerged.Items, batch.Items...)
	}
	return d, nil
}

func (s *localSession) turn() interview.Turn {
	return interview.Turn{By: s.person(), Writer: true, Seen: s.conversation.Revision, SawListing: s.piped, Log: s.start}
}

func (l *Local) person() adr.Person { return adr.Person{Login: l.User(), Date: adr.DateOf(l.Now())} }

func (s *localSession) items() []*plan.Item {
	var items []*plan.Item
	for _, dir := range slices.Sorted(maps.Keys(s.batches)) {
		items = append(items, s.batches[dir].Items...)
	}
	return items
}

// problem returns what kept an entry from being written, if anything did.
func (s *localSession) problem() error {
	for _, it := range s.items() {
		if it.Progress.Problem != "" {
			return errors.New(it.Progress.Problem)
		}
	}
	return nil
}

// track tells the conversation where each of a batch's entries stands.
func (s *localSession) track(batch *plan.Batch) {
	for _, it := range batch.Items {
		s.conversation.Track(it.Entry.ID, it.Standing())
	}
}

// report lists what the session has written.
func (s *localSession) report() (string, error) {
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
