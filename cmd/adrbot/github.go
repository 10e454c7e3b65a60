package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/ghlogin"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/pullcache"
)

// githubOptions say whether a scan also reads the pull requests of the checkout's remote.
type githubOptions struct {
	enabled bool
	remote  string
}

func (o *githubOptions) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.enabled, "github", false, "also read the remote's merged pull requests, with GH_TOKEN, GITHUB_TOKEN or gh's login")
	cmd.Flags().StringVar(&o.remote, "remote", "", "with --github, the `NAME` of the remote to read (default upstream, or else origin)")
}

// around gives a command the pull requests, or without --github, a hint about them.
func (o *githubOptions) around(run func(*cobra.Command, place) error) func(*cobra.Command, place) error {
	return func(cmd *cobra.Command, p place) error {
		ctx := cmd.Context()
		if !o.enabled {
			if o.remote != "" {
				return errors.New("--remote says which remote --github reads; add --github")
			}
			p.OnMissingReasons = func() { hintAtGitHub(ctx, p) }
			return run(cmd, p)
		}
		login, err := o.findLogin(ctx, p)
		if err != nil {
			return fmt.Errorf("--github: %w", err)
		}
		access := github.WithToken(github.TokenConfig{Host: login.Host, Token: login.Token})
		defer access.Close()
		p.Pulls, err = openPulls(ctx, access, login, p.Note)
		if err == nil {
			err = run(cmd, p)
		}
		return withRemedy(err, login)
	}
}

func hintAtGitHub(ctx context.Context, p place) {
	if p.checkout == nil {
		return
	}
	if remotes, err := p.checkout.Remotes(ctx); err == nil && ghlogin.OnGitHub(remotes) {
		p.Note("hint: missing reasons are often in pull requests' descriptions. Add --github to read those too.")
	}
}

func (o *githubOptions) findLogin(ctx context.Context, p place) (ghlogin.Login, error) {
	if p.checkout == nil || p.Head == "" {
		return ghlogin.Login{}, errors.New("this folder has no git history; run this in a clone of the repository")
	}
	remotes, err := p.checkout.Remotes(ctx)
	if err != nil {
		return ghlogin.Login{}, fmt.Errorf("listing the remotes: %w", err)
	}
	if o.remote != "" {
		if remotes[o.remote] == "" {
			return ghlogin.Login{}, errors.New("--remote names none of this checkout's remotes; `git remote` lists them")
		}
		remotes = map[string]string{o.remote: remotes[o.remote]}
	}
	return ghlogin.Find(ctx, remotes)
}

// openPulls looks the repository up, so nothing is shown from the cache to a token
// that could not read it.
func openPulls(ctx context.Context, access *github.App, login ghlogin.Login, note func(string)) (*pullcache.Cache, error) {
	cache := &pullcache.Cache{Note: note}
	var repo forge.Repo
	var parent string
	err := cache.Ask(ctx, func() (err error) {
		repo, parent, err = access.Find(ctx, login.Owner, login.Name)
		return err
	})
	if err != nil {
		return nil, err
	}
	if parent != "" {
		note(fmt.Sprintf("%s/%s is a fork. To read the pull requests of %s instead: `git remote add upstream %s/%[3]s`.", repo.Owner, repo.Name, parent, login.Host))
	}
	cache.GitHub = access.Repo(repo)
	if dir, err := os.UserCacheDir(); err == nil {
		cache.Dir = filepath.Join(dir, "adrbot", "github", url.QueryEscape(login.HostName()), fmt.Sprint(repo.ID))
	}
	return cache, nil
}

// withRemedy adds what to do about a failure of GitHub's. Any other error stays as it is.
func withRemedy(err error, login ghlogin.Login) error {
	repo := login.Owner + "/" + login.Name
	limit, isLimit := errors.AsType[*forge.Throttled](err)
	switch {
	case isLimit:
		return fmt.Errorf("%s has reached GitHub's rate limit; run this again after %s, or without --github", login.TokenName(), pullcache.ClockTime(limit.Until))
	case errors.Is(err, github.ErrUnauthorised):
		return fmt.Errorf("%s rejected %s; %s", login.HostName(), login.TokenName(), login.HowToRenew())
	case forge.IsMissing(err):
		return fmt.Errorf("%s has no repository %s, or %s may not see it; check `git remote get-url %s`, and give the token access to the repository",
			login.HostName(), repo, login.TokenName(), login.Remote)
	case pullcache.IsRefusal(err):
		return fmt.Errorf("%w\nlet %s read the pull requests of %s, and authorise it for any single sign-on", err, login.TokenName(), repo)
	case errors.Is(err, pullcache.ErrNoAnswer):
		return fmt.Errorf("%w\ncheck that %s can be reached (HTTPS_PROXY names a proxy) and run this again, or leave out --github; what was read is kept", err, login.HostName())
	}
	return err
}
