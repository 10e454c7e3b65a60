package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"adrbot/app/internal/publish"
	"adrbot/app/internal/state"
	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project"
	"adrbot/internal/project/config"
	"adrbot/internal/project/snapshot"
)

// errEmpty ends an attempt in a repository that has no default branch yet.
var errEmpty = errors.New("the repository is empty")

// attempt is one try at one event, before the repository is fetched. Many events
// end at this stage. The others go on with the [workspace] that [attempt.open] returns.
type attempt struct {
	bot      *Bot
	event    forge.Event
	log      *slog.Logger
	client   *client
	state    *state.State
	comments publish.Comments
	issue    publish.LogIssue
}

// newAttempt loads the repository's state. If that is damaged, it returns both an
// attempt and the error.
func (b *Bot) newAttempt(ctx context.Context, event forge.Event) (*attempt, error) {
	log := cmp.Or(b.Log, slog.Default()).With("delivery", event.Delivery, "repository", event.Repo.ID)
	client := newClient(b.GitHub(event.Repo))
	stored, err := state.Load(ctx, b.Store, event.Repo.ID, b.Now, log)
	comments := publish.Comments{GitHub: client, Log: log}
	issue := publish.LogIssue{GitHub: client, Comments: comments, Repository: &stored.Repository}
	return &attempt{bot: b, event: event, log: log, client: client, state: stored, comments: comments, issue: issue}, err
}

// failureID names the comment that says that the event was set aside.
func (a *attempt) failureID() string { return "failure-" + adr.Digest(a.event.Delivery) }

// save stores the state, for an event that has nothing to write to GitHub.
func (a *attempt) save(ctx context.Context) error {
	_, err := a.state.Save(ctx)
	return err
}

// refreshRepo asks GitHub about the repository, and from then on uses the name and
// the default branch that it gives.
func (a *attempt) refreshRepo(ctx context.Context) (forge.Settings, error) {
	settings, err := a.client.Settings(ctx)
	if err != nil {
		return forge.Settings{}, fmt.Errorf("reading the repository's settings: %w", err)
	}
	a.event.Repo, a.client.GitHub = settings.Repo, a.bot.GitHub(settings.Repo)
	return settings, nil
}

// open fetches the repository, with any further refs, and reads its default branch.
func (a *attempt) open(ctx context.Context, refs ...string) (*workspace, error) {
	fetched, err := a.fetchDefaultBranch(ctx, refs)
	if err != nil {
		return nil, err
	}
	if a.state.CheckedAt.IsZero() { // anything older than the first fetch is left to a backfill
		a.state.MarkChecked(fetched.Main, a.bot.Now())
	}
	options := project.Options{Repo: a.client.WebURL()}
	options.Tree, err = fetched.Clone.Tree(ctx, fetched.Main)
	if err != nil {
		return nil, fmt.Errorf("reading the default branch: %w", err)
	}
	name, text, err := config.Find(options.Tree)
	if err != nil {
		return nil, fmt.Errorf("reading the settings file: %w", err)
	}
	if name != "" {
		options.Config, err = a.ownConfig(ctx, name, text)
	} else {
		options.Config, err = a.ownerConfig(ctx)
	}
	if err != nil {
		return nil, err
	}
	return a.newWorkspace(ctx, fetched.Snapshot(ctx, options))
}

func (a *attempt) fetchDefaultBranch(ctx context.Context, refs []string) (*snapshot.Fetched, error) {
	for _, branch := range a.state.Branches {
		if branch.Hosted() && branch.Name != "" {
			refs = append(refs, snapshot.BranchRef(branch.Name))
		}
	}
	if a.event.Repo.DefaultBranch != "" {
		fetched, err := a.fetch(ctx, refs)
		if err != nil {
			return nil, err
		}
		if fetched.Main != "" {
			return fetched, nil
		}
	}
	// The event named no default branch, or one that has been renamed since.
	if _, err := a.refreshRepo(ctx); err != nil {
		return nil, err
	}
	fetched, err := a.fetch(ctx, refs)
	if err != nil {
		return nil, err
	}
	if fetched.Main == "" {
		return nil, cmp.Or(fetched.Confirm(ctx, fetched.Branch), errEmpty)
	}
	return fetched, nil
}

func (a *attempt) fetch(ctx context.Context, refs []string) (*snapshot.Fetched, error) {
	clone, err := a.bot.Clone(ctx, a.event.Repo)
	if err != nil {
		return nil, fmt.Errorf("opening the clone: %w", err)
	}
	tips, _ := a.client.GitHub.(snapshot.TipReader)
	return snapshot.Fetch(ctx, clone, tips, a.event.Repo.DefaultBranch, refs...)
}

// ownConfig parses the repository's settings file. A broken one is reported on the
// issue, once.
func (a *attempt) ownConfig(ctx context.Context, name, text string) (config.Config, error) {
	settings, problem := a.parseConfig(name, text)
	if problem == nil {
		return settings, nil
	}
	if digest := adr.Digest(text); a.state.BadConfig != digest {
		if err := a.issue.Announce(ctx, "config-"+digest, chat.BadConfig(problem, a.state.GoodConfig != "")); err != nil {
			return config.Config{}, err
		}
		a.state.BadConfig = digest
		if err := a.save(ctx); err != nil {
			return config.Config{}, err
		}
	}
	return a.lastGoodConfig()
}

// ownerConfig parses the settings file in the owner's .github repository. A broken
// one is reported in that repository, not in every other.
func (a *attempt) ownerConfig(ctx context.Context) (config.Config, error) {
	text, err := a.client.OwnerConfig(ctx)
	if err != nil {
		return config.Config{}, fmt.Errorf("reading the owner's settings file: %w", err)
	}
	settings, problem := a.parseConfig(a.event.Repo.Owner+"/.github/"+config.Path, text)
	if problem != nil {
		return a.lastGoodConfig()
	}
	return settings, nil
}

// parseConfig remembers a settings file that has no problem.
func (a *attempt) parseConfig(name, text string) (config.Config, error) {
	settings, problem := config.Parse(name, text)
	if problem == nil {
		a.state.GoodConfig, a.state.BadConfig = text, ""
	}
	return settings, problem
}

func (a *attempt) lastGoodConfig() (config.Config, error) {
	settings, err := config.Parse(config.Path, a.state.GoodConfig)
	if err != nil {
		return config.Config{}, fmt.Errorf("reading the stored settings: %w", err)
	}
	return settings, nil
}
