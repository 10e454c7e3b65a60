package ghlogin

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"strings"

	"adrbot/internal/outside/github"
)

const dotCom = "github.com"

// The variables that hold tokens, in gh's order of precedence.
var (
	plainVariables      = []string{"GH_TOKEN", "GITHUB_TOKEN"}
	enterpriseVariables = []string{"GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"}
)

// server is a GitHub that the person has named, and the variables whose tokens are for it.
type server struct {
	host      github.Host
	variables []string
}

// isHosted reports whether GitHub itself runs a host.
func isHosted(host string) bool { return host == dotCom || strings.HasSuffix(host, ".ghe.com") }

// nameOf is a host as remotes spell it.
func nameOf(host github.Host) string {
	u, _ := url.Parse(host.String()) // it was parsed before
	return webHost(u)
}

// namedServers reads from the environment which host each token is for. A remote
// has no say in that, since whoever made the checkout chose its remotes.
func namedServers() ([]server, error) {
	home, isNamed, err := workflowServer()
	if err != nil {
		return nil, err
	}
	enterprise := home
	if name := os.Getenv("GH_HOST"); name != "" {
		if !strings.Contains(name, "://") {
			name = "https://" + name
		}
		enterprise, err = github.ParseHost(name)
		if err != nil {
			return nil, fmt.Errorf("GH_HOST must be a host's name, such as github.example.com: %w", err)
		}
	}
	switch {
	case nameOf(enterprise) == nameOf(home):
		enterprise = home // which may have its API elsewhere
	case !isNamed && isHosted(nameOf(enterprise)):
		home = enterprise
	}
	if isHosted(nameOf(enterprise)) {
		return []server{{home, plainVariables}}, nil
	}
	return []server{{enterprise, enterpriseVariables}, {home, plainVariables}}, nil
}

// workflowServer is the GitHub that a runner's variables name, or else github.com.
func workflowServer() (host github.Host, isNamed bool, err error) {
	web, api := os.Getenv("GITHUB_SERVER_URL"), strings.TrimRight(os.Getenv("GITHUB_API_URL"), "/")
	host, err = github.ParseHost(cmp.Or(web, webRootOf(api)))
	if err != nil && web != "" {
		return github.Host{}, false, fmt.Errorf("GITHUB_SERVER_URL is wrong: %w", err)
	}
	if err == nil && api != "" {
		host, err = host.WithAPI(api)
	}
	if err != nil {
		return github.Host{}, false, fmt.Errorf("GITHUB_API_URL is wrong: %w", err)
	}
	return host, web != "" || api != "", nil
}

// webRootOf tells a GitHub from its API's address. Any other is a proxy for github.com.
func webRootOf(api string) string {
	if root, isServer := strings.CutSuffix(api, "/api/v3"); isServer {
		return root
	}
	if host, found := strings.CutPrefix(api, "https://api."); found && isHosted(host) {
		return "https://" + host
	}
	return "https://" + dotCom
}
