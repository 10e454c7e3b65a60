package githubtest

import (
	"strconv"
	"strings"
)

// staleRef is what fetches are told of a ref that has just moved.
type staleRef struct {
	commit  string // "" if the ref is new
	fetches int    // that are still to be told this
}

// SetRefLag has lag say, each time that a ref moves, how many fetches still see
// it as it was. Refs have their full names, such as "refs/pull/1/head". The API
// is never behind. With nil, later moves show at once.
func (r *Repo) SetRefLag(lag func(ref string) (fetches int)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.refLag = lag
}

// StaleFetches counts the times that a fetch was told of a ref as it used to be.
func (r *Repo) StaleFetches() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.staleFetches
}

// moveRef moves a ref, and starts its lag.
func (r *Repo) moveRef(ref, before, after string) error {
	delete(r.stale, ref)
	if r.refLag != nil && before != after {
		r.stale[ref] = &staleRef{commit: before, fetches: r.refLag(ref)}
	}
	return r.git.SetRef(ref, after)
}

// staleListing rewrites git's answer to "ls-refs" as a server that lags would
// give it. The answer is packets, each led by its length in four hexadecimal
// digits and holding "COMMIT REF".
func (r *Repo) staleListing(listing string) string {
	const lengthDigits = 4
	r.mu.Lock()
	defer r.mu.Unlock()
	var out strings.Builder
	for len(listing) > lengthDigits {
		length, err := strconv.ParseInt(listing[:lengthDigits], 16, 32)
		if err != nil || length < lengthDigits || int(length) > len(listing) {
			break
		}
		packet := listing[:length]
		listing = listing[length:]
		commit, ref, _ := strings.Cut(strings.TrimSpace(packet[lengthDigits:]), " ")
		stale := r.stale[ref]
		if stale == nil || stale.fetches == 0 {
			out.WriteString(packet)
			continue
		}
		stale.fetches--
		r.staleFetches++
		if stale.commit != "" {
			out.WriteString(strings.Replace(packet, commit, stale.commit, 1))
		}
	}
	return out.String() + listing
}
