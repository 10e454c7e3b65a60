package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"adrbot/internal/project/config"
	"adrbot/internal/testkit/githubtest"
)

// writer is the login of the person at the keyboard.
const writer = "maintainer"

// environment is the stand-in for GitHub, its one repository, and adrbot.
type environment struct {
	github *githubtest.Server
	repo   *githubtest.Repo
	bot    bot
}

// bot is adrbot, as a server or as a workflow.
type bot interface {
	// webhookURL is where it hears of events.
	webhookURL() string
	WaitIdle(ctx context.Context) error
	// failures says why, for each event that it has failed on so far.
	failures(ctx context.Context) ([]string, error)
	Close() error
}

func startEnvironment(dir string, r replay, startBot func(*githubtest.Server) (bot, error)) (*environment, error) {
	github, err := githubtest.Start(githubtest.Options{Dir: dir})
	if err != nil {
		return nil, fmt.Errorf("starting the stand-in for GitHub: %w", err)
	}
	e := &environment{github: github}
	r.repo.Collaborators = map[string]githubtest.Permission{writer: githubtest.Write}
	e.repo, err = github.CreateRepo("sandbox/"+r.name, r.repo)
	if err != nil {
		github.Close()
		return nil, fmt.Errorf("copying %s: %w", r.origin, err)
	}
	e.repo.SetWorkflowPulls(true)
	e.bot, err = startBot(github)
	if err != nil {
		github.Close()
		return nil, fmt.Errorf("starting adrbot: %w", err)
	}
	github.Webhooks.SetURL(e.bot.webhookURL())
	return e, nil
}

// waitIdle returns when adrbot has done all that it will. Its own writes come
// back to it as deliveries, so that takes a round in which none was added.
func (e *environment) waitIdle(ctx context.Context) error {
	for {
		before := len(e.github.Webhooks.Deliveries())
		if err := e.github.Webhooks.Wait(ctx); err != nil {
			return fmt.Errorf("waiting for webhook deliveries: %w", err)
		}
		if err := e.bot.WaitIdle(ctx); err != nil {
			return fmt.Errorf("waiting for adrbot to finish: %w", err)
		}
		if len(e.github.Webhooks.Deliveries()) == before {
			return nil
		}
	}
}

// failures lists, so far, the deliveries that adrbot refused and the events
// on which it failed.
func (e *environment) failures(ctx context.Context) ([]error, error) {
	var failures []error
	for _, d := range e.github.Webhooks.Deliveries() {
		taken := slices.ContainsFunc(d.Statuses, func(status int) bool { return status/100 == 2 })
		if len(d.Statuses) > 0 && !taken {
			failures = append(failures, fmt.Errorf("%w: it never took the %s delivery (%s)", errFailed, d.Event, describeStatus(d.Statuses[0])))
		}
	}
	reasons, err := e.bot.failures(ctx)
	if err != nil {
		return nil, fmt.Errorf("listing the events that failed: %w", err)
	}
	for _, reason := range reasons {
		failures = append(failures, fmt.Errorf("%w: %s", errFailed, reason))
	}
	return failures, nil
}

// failure returns the first of the failures, if there is one.
func (e *environment) failure(ctx context.Context) error {
	failures, err := e.failures(ctx)
	if err != nil {
		return err
	}
	if len(failures) == 0 {
		return nil
	}
	return failures[0]
}

func describeStatus(status int) string {
	if status == 0 {
		return "no answer came"
	}
	return fmt.Sprintf("refused with %d %s", status, http.StatusText(status))
}

// whySilent explains a merge that the App handled without a comment.
func (e *environment) whySilent(ctx context.Context) string {
	text, _ := git(ctx, e.repo.GitDir(), "cat-file", "blob", "HEAD:"+config.Path) // most repositories have none
	settings, err := config.Parse(config.Path, text)
	ignores := len(settings.Ignore.Paths) > 0 || settings.Ignore.Change(writer, nil)
	switch {
	case err == nil && settings.OnCommand:
		return config.Path + " says `propose: on-command`, so it mines nothing until it is asked."
	case err == nil && ignores:
		return "it found no decision in this change, leaving out what " + config.Path + " ignores."
	}
	return "it found no decision in this change, as it should in most."
}

func (e *environment) openRecordPulls() []githubtest.Pull {
	var open []githubtest.Pull
	for _, pull := range e.repo.Pulls() {
		if pull.Open && githubtest.IsBot(pull.Author) {
			open = append(open, pull)
		}
	}
	return open
}

func (e *environment) close() error {
	defer e.github.Close()
	return e.bot.Close()
}
