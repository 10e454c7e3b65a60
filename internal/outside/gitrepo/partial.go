package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
)

// noLazyFetch is the variable that stops git from fetching a missing object by itself.
const noLazyFetch = "GIT_NO_LAZY_FETCH"

// fetchOptions are those of every fetch. A tree comes with the trees below it,
// and a blob only when it is asked for by its id.
var fetchOptions = []string{"--quiet", "--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none"}

// partial is what makes a checkout a partial clone. Left to itself, git would
// run one fetch for each object that such a clone lacks.
type partial struct {
	mu   sync.Mutex // held while reading the settings, and while fetching
	read bool
	// remotes have promised to supply what the clone lacks. A whole clone has none.
	remotes []string
	// lacksTrees says that the clone's filter leaves out folders as well as files.
	lacksTrees bool
}

// fetchBlobs brings, in one fetch, those of some blobs that are not on disk.
func (r *Repo) fetchBlobs(ctx context.Context, ids []string) error {
	if r.remote != nil {
		missing, err := r.missingBlobs(ctx, ids)
		if err != nil {
			return err
		}
		if len(missing) == 0 {
			return nil
		}
		return r.fetch(ctx, []string{"--stdin", "origin"}, missing, "fetch.negotiationAlgorithm", "noop")
	}
	r.partial.mu.Lock()
	defer r.partial.mu.Unlock()
	if err := r.readPartial(ctx); err != nil {
		return err
	}
	if len(r.partial.remotes) == 0 {
		return nil
	}
	missing, err := r.missingBlobs(ctx, ids)
	if err != nil {
		return err
	}
	return r.fetchPromised(ctx, missing)
}

func (r *Repo) missingBlobs(ctx context.Context, ids []string) ([]string, error) {
	out, err := r.run(ctx, call{args: slices.Insert(slices.Clone(present), 1, "--objects"), input: ids})
	if err != nil {
		return nil, err
	}
	have := map[string]bool{}
	for _, id := range strings.Fields(out) {
		have[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return have[id] }), nil
}

// fetchTrees brings, in one fetch, the trees that a checkout lacks in the
// history of a commit. The server's clones have all of theirs.
func (r *Repo) fetchTrees(ctx context.Context, commit string) error {
	if r.remote != nil {
		return nil
	}
	r.partial.mu.Lock()
	defer r.partial.mu.Unlock()
	if err := r.readPartial(ctx); err != nil {
		return err
	}
	if !r.partial.lacksTrees {
		return nil
	}
	out, err := r.git(ctx, "rev-list", "--quiet", "--objects", "--filter=blob:none", "--missing=print", "--end-of-options", commit)
	if err != nil {
		return err
	}
	return r.fetchPromised(ctx, strings.Fields(strings.ReplaceAll(out, "?", ""))) // each line is "?ID"
}

// readPartial fills in r.partial from git's settings, the first time.
func (r *Repo) readPartial(ctx context.Context) error {
	p := &r.partial
	if p.read {
		return nil
	}
	out, err := r.git(ctx, "config", "-z", "--get-regexp", `^(extensions\.partialclone|remote\..*\.(promisor|partialclonefilter))$`)
	if err != nil && exitCode(err) != 1 { // 1 means that none is set
		return fmt.Errorf("asking whether this is a partial clone: %w", err)
	}
	for _, setting := range fields(out) {
		key, value, _ := strings.Cut(setting, "\n")
		remote := strings.TrimPrefix(key[:strings.LastIndexByte(key, '.')], "remote.")
		switch {
		case key == "extensions.partialclone":
			remote = value
		case strings.HasSuffix(key, ".partialclonefilter"):
			p.lacksTrees = p.lacksTrees || strings.Contains(value, "tree:")
		case value != "" && isFalse(value): // a key with no value is true
			continue
		}
		if !slices.Contains(p.remotes, remote) {
			p.remotes = append(p.remotes, remote)
		}
	}
	p.read = true
	return nil
}

// isFalse reports whether git takes a setting's value for false.
func isFalse(value string) bool {
	return slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(value))
}

// fetchPromised asks a checkout's remotes for objects, until one supplies them.
func (r *Repo) fetchPromised(ctx context.Context, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	if !isFalse(os.Getenv(noLazyFetch)) {
		return fmt.Errorf("this partial clone lacks part of its history, and %s forbids fetching it; unset that, or clone without --filter", noLazyFetch)
	}
	var failures error
	for _, remote := range r.partial.remotes {
		args := slices.Concat([]string{"-c", "fetch.negotiationAlgorithm=noop", "fetch", "--no-auto-gc", "--stdin"}, fetchOptions, []string{"--", remote})
		// Where the remote lacks an object too, each fetch of it would start another.
		_, err := r.run(ctx, call{args: args, input: ids, env: []string{noLazyFetch + "=1"}})
		if err == nil {
			return nil
		}
		failures = errors.Join(failures, err)
	}
	return fmt.Errorf("this partial clone lacks part of its history, which could not be fetched from %s: %w", strings.Join(r.partial.remotes, " or "), failures)
}
