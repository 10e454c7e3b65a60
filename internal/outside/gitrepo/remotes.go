package gitrepo

import (
	"context"
	"strings"
)

// Remotes returns the address that each remote is fetched from, by the remote's name.
// An address can hold a password.
func (c *Checkout) Remotes(ctx context.Context) (map[string]string, error) {
	out, err := c.git(ctx, "remote", "--verbose")
	if err != nil {
		return nil, err
	}
	remotes := map[string]string{}
	for line := range strings.Lines(out) { // "NAME\tADDRESS (fetch)", and then any filter
		name, rest, _ := strings.Cut(line, "\t")
		if address, _, fetches := strings.Cut(rest, " (fetch)"); fetches {
			remotes[name] = address
		}
	}
	return remotes, nil
}
