package github

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Host is one GitHub: github.com, an Enterprise Server, or a data residency
// subdomain of ghe.com. Every address that adrbot uses is derived from it.
type Host struct {
	web string
	api url.URL
}

// ParseHost reads a web root such as https://github.com.
func ParseHost(webRoot string) (Host, error) {
	u, err := url.Parse(strings.TrimRight(webRoot, "/"))
	switch {
	case err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "":
		return Host{}, errors.New("it must be a web address such as https://github.com")
	case u.User != nil:
		return Host{}, errors.New("it must not hold a user name or password")
	}
	name := strings.ToLower(u.Host)
	hosted := func(name string) bool { return name == "github.com" || strings.HasSuffix(name, ".ghe.com") }
	root := name
	for _, prefix := range []string{"api.", "www."} {
		if rest, found := strings.CutPrefix(name, prefix); found && hosted(rest) {
			root = rest
		}
	}
	switch {
	case root != name || u.Path != "" || u.RawQuery != "" || u.Fragment != "":
		return Host{}, fmt.Errorf("it must be the web root alone: %s://%s", u.Scheme, root)
	case hosted(name) && u.Scheme != "https":
		return Host{}, fmt.Errorf("it must be https://%s", name)
	case hosted(name):
		return Host{"https://" + name, url.URL{Scheme: "https", Host: "api." + name, Path: "/"}}, nil
	}
	return Host{u.Scheme + "://" + name, url.URL{Scheme: u.Scheme, Host: name, Path: "/api/v3/"}}, nil
}

// String is the web root, with no final slash.
func (h Host) String() string { return h.web }

func (h Host) isServer() bool { return h.api.Path != "/" }
