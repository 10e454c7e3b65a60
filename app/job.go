package app

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/writing/recordpr"
)

// errEmpty ends a job in a repository that has no default branch yet.
var errEmpty = errors.New("the repository is empty")

// job is one attempt at one event. It asks GitHub and git for each thing once.
type job struct {
	*Bot
	*documents
	event   forge.Event
	gh      GitHub
	state   state
	threads map[int]*thread
	// hurried says that what is being read must not wait for a model.
	hurried bool

	// Set by open.
	clone     Clone
	refs      map[string]string
	main      string // the default branch's commit
	project   *project.Project
	hasConfig bool

	observed map[*recordpr.Lane]bool
	listed   map[int][]forge.Comment
	writers  map[string]bool
	pulls    map[int]forge.Pull
}

func (b *Bot) start(ctx context.Context, event forge.Event) (*job, error) {
	j := &job{
		Bot: b, event: event, gh: b.GitHub(event.Repo),
		documents: &documents{store: b.Store, repo: event.Repo.ID, values: map[string]any{}, stored: map[string][]byte{}},
		threads:   map[int]*thread{}, observed: map[*recordpr.Lane]bool{},
		listed: map[int][]forge.Comment{}, writers: map[string]bool{}, pulls: map[int]forge.Pull{},
	}
	_, err := j.load(ctx, stateName, &j.state)
	return j, err
}

func (j *job) today() adr.Date { return adr.DateOf(j.Now().UTC()) }

func (j *job) branch() string { return j.event.Repo.DefaultBranch }

func head(branch string) string { return "refs/heads/" + branch }

// open brings the clone up to date, with any further refs, and reads the
// default branch. Only its first call does anything.
func (j *job) open(ctx context.Context, refs ...string) error {
	if j.project != nil {
		return nil
	}
	if j.branch() != "" {
		if err := j.fetch(ctx, refs); err != nil {
			return err
		}
	}
	if j.main == "" { // the event named no default branch, or one that has been renamed since
		if _, err := j.settings(ctx); err != nil {
			return err
		}
		if err := j.fetch(ctx, refs); err != nil {
			return err
		}
	}
	if j.main == "" {
		return cmp.Or(j.site().ConfirmFetched(ctx, j.branch()), errEmpty)
	}
	if j.state.CheckedAt.IsZero() {
		j.state.Pushed, j.state.Checked, j.state.CheckedAt = j.main, j.main, j.Now().UTC()
	}
	return j.read(ctx)
}

// settings asks GitHub about the repository, and goes by the answer from then on.
func (j *job) settings(ctx context.Context) (forge.Settings, error) {
	settings, err := j.gh.Settings(ctx)
	if err == nil {
		j.event.Repo, j.gh = settings.Repo, j.GitHub(settings.Repo)
	}
	return settings, err
}

func (j *job) fetch(ctx context.Context, refs []string) (err error) {
	if j.clone, err = j.Clone(ctx, j.event.Repo); err != nil {
		return err
	}
	j.refs, err = j.clone.Fetch(ctx, j.wantedRefs(refs...)...)
	j.main = j.refs[head(j.branch())]
	return err
}

// wantedRefs adds, to some prefixes of refs, those that every job needs. The
// clone keeps only the refs that it was last asked for.
func (j *job) wantedRefs(more ...string) []string {
	refs := append([]string{head(j.branch()), head(forge.BranchPrefix)}, more...)
	for _, lane := range j.state.Lanes {
		if lane.Host != 0 && lane.Branch != "" {
			refs = append(refs, head(lane.Branch))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(refs)))
}

func (j *job) read(ctx context.Context) (err error) {
	o := project.Options{Repo: j.gh.WebURL(), Branch: j.branch()}
	o.Burned = func(dir string) ([]string, error) { return vcs.EverUnder(ctx, j.clone, j.main, dir) }
	if o.Tree, err = j.clone.Tree(ctx, j.main); err != nil {
		return err
	}
	name, text, err := config.Find(o.Tree)
	if j.hasConfig = name != ""; err == nil && !j.hasConfig {
		name = j.event.Repo.Owner + "/.github/" + config.Path
		text, err = j.gh.OwnerConfig(ctx)
	}
	if err != nil {
		return err
	}
	var problem error
	if o.Config, problem = config.Parse(name, text); problem == nil {
		j.state.GoodConfig, j.state.BadConfig = text, ""
	} else if o.Config, err = config.Parse(name, j.state.GoodConfig); err != nil {
		return err
	}
	j.project = project.New(o)
	// The owner's file is reported in the owner's repository, not in every other.
	if problem == nil || !j.hasConfig || j.state.BadConfig == adr.Digest(text) {
		return nil
	}
	if err := j.announce(ctx, "config-"+adr.Digest(text), chat.BadConfig(problem, j.state.GoodConfig != "")); err != nil {
		return err
	}
	j.state.BadConfig = adr.Digest(text)
	return j.save(ctx)
}

func (j *job) reader() (gather.Reader, error) {
	var model gather.Model
	if j.Model != nil && !j.hurried {
		model = j.Model(j.event)
	}
	r, err := newReader(j.project, j.clone, j.main, model)
	r.Unusable = func(why string) {
		j.Log.Warn("the model's answer is of no use, so the built-in reader's verdict stands", "delivery", j.event.Delivery, "repository", j.event.Repo.ID, "reason", why)
	}
	return r, err
}

// hurry keeps the model out of all reading until done is called. It is for what a
// person's answer needs, since a later answer could overtake one that waits.
func (j *job) hurry() (done func()) {
	before := j.hurried
	j.hurried = true
	return func() { j.hurried = before }
}

// finish stores what the job has decided, and then acts on it.
func (j *job) finish(ctx context.Context) error {
	if err := j.save(ctx); err != nil {
		return err
	}
	if err := j.writeLanes(ctx); err != nil {
		return err
	}
	// No reply waits for a label or a reviewer, but the event is tried again for them.
	uninvited := j.invite(ctx)
	return cmp.Or(j.publish(ctx), uninvited)
}

// finishIf only stores, and spares GitHub its calls, unless the lanes may need
// work or a thread has something to publish.
func (j *job) finishIf(ctx context.Context, lanes bool) error {
	if !lanes && len(j.state.Stale) == 0 {
		return j.save(ctx)
	}
	return j.finish(ctx)
}

func (j *job) canWrite(ctx context.Context, login string) (_ bool, err error) {
	writer, known := j.writers[login]
	if !known {
		if writer, err = j.gh.CanWrite(ctx, login); err == nil {
			j.writers[login] = writer
		}
	}
	return writer, err
}

func (j *job) pull(ctx context.Context, number int) (_ forge.Pull, err error) {
	pull, known := j.pulls[number]
	if !known {
		if pull, err = j.gh.Pull(ctx, number); err == nil {
			j.pulls[number] = pull
		}
	}
	return pull, err
}

// tolerate logs a refusal that nothing can be done about, and returns any other error.
func (j *job) tolerate(ctx context.Context, err error) error {
	if !forge.IsRefused(err) {
		return err
	}
	j.Log.WarnContext(ctx, "passed over a refusal", "delivery", j.event.Delivery, "repository", j.event.Repo.ID, "error", err)
	return nil
}
