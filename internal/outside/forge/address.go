package forge

import (
	"net/url"
	"strings"
)

// IsBaseURL reports whether an address is an HTTP URL to which a path can be added, as
// the App's public address must be.
func IsBaseURL(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	isHTTP := u.Scheme == "http" || u.Scheme == "https"
	return isHTTP && u.Hostname() != "" && u.User == nil && !strings.ContainsAny(address, "?#")
}
