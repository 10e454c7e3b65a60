// Package ghlogin finds the GitHub repository behind a checkout's remotes, and the
// person's token for it, by the conventions of the gh command line. It gives a token
// only for the host that the token is meant for, and opens no connection.
package ghlogin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"adrbot/internal/outside/github"
)

// Login is a repository, and a token for its host.
type Login struct {
	Host        github.Host
	Owner, Name string
	// Remote names the git remote that points at the repository.
	Remote string
	Token  string
	// From is the variable that held the token, or "" if it is that of gh's login.
	From string
}

// Find chooses the first remote that there is a token for. Addresses are by the
// remotes' names.
func Find(ctx context.Context, addresses map[string]string) (Login, error) {
	servers, err := namedServers()
	if err != nil {
		return Login{}, err
	}
	remotes := byPreference(addresses)
	if len(remotes) == 0 {
		return Login{}, errors.New("no remote has the address of a repository on GitHub; add one with `git remote add upstream https://github.com/OWNER/NAME`")
	}
	for i, r := range remotes {
		if r.overSSH && !isGitHub(r, servers) {
			r.host = sshHost(ctx, r.host)
			remotes[i] = r
		}
		login, err := loginTo(ctx, r, servers)
		if err != nil || login.Token != "" {
			return login, err
		}
	}
	likeliest := slices.IndexFunc(remotes, func(r remote) bool { return isGitHub(r, servers) })
	return Login{}, noToken(remotes[max(likeliest, 0)], servers)
}

// OnGitHub reports whether some remote is known to be on a GitHub. It runs no program.
func OnGitHub(addresses map[string]string) bool {
	servers, _ := namedServers() // a wrong variable names no server
	return slices.ContainsFunc(byPreference(addresses), func(r remote) bool { return isGitHub(r, servers) })
}

func isGitHub(r remote, servers []server) bool {
	return isHosted(r.host) || len(serversOf(r, servers)) > 0
}

func serversOf(r remote, servers []server) []server {
	return slices.DeleteFunc(slices.Clone(servers), func(s server) bool { return !r.isOn(nameOf(s.host)) })
}

// loginTo returns a login with no token if there is none for the remote's host.
func loginTo(ctx context.Context, r remote, servers []server) (Login, error) {
	// Only a variable can choose plain http. A remote's own scheme is not used.
	host, err := github.ParseHost("https://" + r.host)
	if err != nil {
		return Login{}, fmt.Errorf("the address of the remote %s is wrong: %w", r.name, err)
	}
	login := Login{Host: host, Owner: r.owner, Name: r.repo, Remote: r.name}
	for _, s := range serversOf(r, servers) {
		login.Host = s.host
		for _, variable := range s.variables {
			if token := strings.TrimSpace(os.Getenv(variable)); token != "" {
				login.Token, login.From = token, variable
				return login, login.checkToken()
			}
		}
	}
	login.Token = storedToken(ctx, login.HostName())
	return login, login.checkToken()
}

// checkToken refuses a text that cannot stand in a header.
func (l Login) checkToken() error {
	if strings.ContainsFunc(l.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return fmt.Errorf("%s holds characters that no token has; %s", l.TokenName(), l.HowToRenew())
	}
	return nil
}

// HostName is the host without its scheme.
func (l Login) HostName() string { return nameOf(l.Host) }

// TokenName says, for a message, which token it is.
func (l Login) TokenName() string {
	if l.From == "" {
		return "the token of gh's login"
	}
	return "the token in " + l.From
}

// HowToRenew says, for a message, how to replace the token.
func (l Login) HowToRenew() string {
	if l.From == "" {
		return "run " + loginCommand(l.HostName())
	}
	return fmt.Sprintf("set %s to a valid one, or unset it and run %s", l.From, loginCommand(l.HostName()))
}

func loginCommand(host string) string { return "`gh auth login --hostname " + host + "`" }

// noToken says how to give a token for a remote's host.
func noToken(r remote, servers []server) error {
	if own := serversOf(r, servers); len(own) > 0 {
		host := nameOf(own[0].host)
		variables := strings.Join(own[len(own)-1].variables, " or ")
		return fmt.Errorf("there is no token for %s; set %s to one that can read %s/%s, or run %s",
			host, variables, r.owner, r.repo, loginCommand(host))
	}
	problem := fmt.Sprintf("the remote %s is on %s, and no token is meant for that host, so none was sent", r.name, r.host)
	if isHosted(r.host) {
		return fmt.Errorf("%s; run %s, or set GITHUB_TOKEN with GITHUB_SERVER_URL=https://%s and no GITHUB_API_URL", problem, loginCommand(r.host), r.host)
	}
	return fmt.Errorf("%s; if it is your GitHub Enterprise Server, run %s, or set GH_ENTERPRISE_TOKEN with GH_HOST=%s", problem, loginCommand(r.host), r.host)
}
