package ghlogin

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// remote is a git remote whose address could be that of a repository on a GitHub.
// It holds no user name or password, so all of it may be printed.
type remote struct {
	name string
	// host is in lower case. It has a port only if that is a web address's unusual one.
	host        string
	overSSH     bool
	owner, repo string
}

var (
	hostPattern = regexp.MustCompile(`^[a-z0-9][a-z0-9._-]*(:\d+)?$`)
	pathPattern = regexp.MustCompile(`^/*(\w[\w.-]*)/(\.*[\w-][\w.-]*)$`)
)

// parseRemote reads a URL, or ssh's short form USER@HOST:OWNER/NAME.
func parseRemote(name, address string) (_ remote, ok bool) {
	if host, path, isShort := strings.Cut(address, ":"); isShort && !strings.HasPrefix(path, "//") {
		address = "ssh://" + host + "/" + path
	}
	u, err := url.Parse(address)
	if err != nil {
		return remote{}, false
	}
	r := remote{name: name, host: u.Hostname()}
	switch u.Scheme {
	case "https", "http":
		r.host = webHost(u)
	case "ssh", "git+ssh":
		r.overSSH = true
	case "git":
	default:
		return remote{}, false
	}
	r.host = plainHost(r.host)
	path := pathPattern.FindStringSubmatch(strings.TrimSuffix(strings.TrimRight(u.Path, "/"), ".git"))
	if path == nil || !hostPattern.MatchString(r.host) {
		return remote{}, false
	}
	r.owner, r.repo = path[1], path[2]
	return r, true
}

// webHost is an address's host, with its port unless that is the scheme's own.
func webHost(u *url.URL) string {
	ownPort := map[string]string{"https": ":443", "http": ":80"}[u.Scheme]
	return strings.TrimSuffix(u.Host, ownPort)
}

// plainHost gives a host one spelling.
func plainHost(host string) string {
	host = strings.ToLower(host)
	if host == "www."+dotCom || host == "ssh."+dotCom {
		return dotCom
	}
	return host
}

// isOn reports whether the remote is on a web host. A port for ssh says nothing of the web's.
func (r remote) isOn(host string) bool {
	withoutPort, _, _ := strings.Cut(host, ":")
	return r.host == host || r.overSSH && r.host == withoutPort
}

// byPreference parses remotes, in gh's order: a fork's pull requests are upstream.
func byPreference(addresses map[string]string) []remote {
	rank := map[string]int{"upstream": -3, "github": -2, "origin": -1}
	names := slices.SortedFunc(maps.Keys(addresses), func(a, b string) int {
		return cmp.Or(cmp.Compare(rank[a], rank[b]), cmp.Compare(a, b))
	})
	var remotes []remote
	for _, name := range names {
		if r, ok := parseRemote(name, addresses[name]); ok {
			remotes = append(remotes, r)
		}
	}
	return remotes
}
