package gitrepo

import (
	"context"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Remote is where a cached clone fetches from.
type Remote struct {
	URL string
	// Token returns a live installation token.
	Token func(context.Context) (string, error)
	// Rejected is called when the host refuses a token, so that the next is fresh.
	Rejected func()
}

// OpenClone opens the bare partial clone in dir, creating it empty if need be.
// It holds commits and trees; file contents are fetched when they are read.
// Only one goroutine or process may use a clone at a time.
func OpenClone(ctx context.Context, dir string, remote Remote) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	// GIT_DIR keeps git from taking a damaged clone for a folder of some
	// repository above it. Git must not fetch missing objects by itself: where
	// the remote lacks them too, each such fetch starts another, without end.
	r := &Repo{dir: dir, remote: &remote, env: append(environment(), "GIT_DIR="+dir, noLazyFetch+"=1")}
	if _, err := os.Stat(filepath.Join(dir, "HEAD")); err == nil {
		return r, nil
	}
	return r, r.create(ctx)
}

func (r *Repo) create(ctx context.Context) error {
	if err := os.RemoveAll(r.dir); err != nil {
		return err
	}
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return err
	}
	_, err := r.git(ctx, "init", "--quiet", "--bare", "--template=")
	return err
}

// Fetch makes the clone's refs those of the remote that start with one of the
// prefixes, and returns the commit of each by its full name. A clone that git
// finds damaged is only a cache, so it is made again.
func (r *Repo) Fetch(ctx context.Context, prefixes ...string) (map[string]string, error) {
	err := r.fetchRefs(ctx, prefixes)
	if exitCode(err) > 0 && r.damaged(ctx) {
		if err = r.create(ctx); err == nil {
			err = r.fetchRefs(ctx, prefixes)
		}
	}
	if err != nil {
		return nil, err
	}
	return r.refs(ctx)
}

func (r *Repo) fetchRefs(ctx context.Context, prefixes []string) error {
	if err := r.dropOtherRefs(ctx, prefixes); err != nil {
		return err
	}
	args := []string{"--prune", "origin"}
	for _, prefix := range prefixes {
		args = append(args, "+"+prefix+"*:"+prefix+"*") // a pattern may match nothing; a name may not
	}
	return r.fetch(ctx, args, nil)
}

// dropOtherRefs deletes what earlier fetches asked for. There would be a ref for
// every pull request, and an old "topic" would keep out a new "topic/two".
func (r *Repo) dropOtherRefs(ctx context.Context, prefixes []string) error {
	refs, err := r.refs(ctx)
	var deletions []string
	for name := range refs {
		if !slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
			deletions = append(deletions, "delete "+name)
		}
	}
	if err == nil && len(deletions) > 0 {
		_, err = r.run(ctx, call{args: []string{"update-ref", "--stdin"}, input: deletions})
	}
	return err
}

func (r *Repo) refs(ctx context.Context) (map[string]string, error) {
	out, err := r.git(ctx, "for-each-ref", "--format=%(refname) %(objectname)")
	refs := map[string]string{}
	for line := range strings.Lines(out) {
		name, commit, _ := strings.Cut(strings.TrimSpace(line), " ")
		refs[name] = commit
	}
	return refs, err
}

// damaged reports whether a killed git left a lock, or objects are broken.
func (r *Repo) damaged(ctx context.Context) bool {
	locked := false
	err := filepath.WalkDir(r.dir, func(name string, _ fs.DirEntry, err error) error {
		locked = locked || strings.HasSuffix(name, ".lock")
		return err
	})
	if locked || err != nil {
		return true
	}
	_, err = r.git(ctx, "fsck", "--connectivity-only", "--no-dangling")
	return exitCode(err) > 0
}

// Has reports whether the clone holds a commit, without fetching it.
func (r *Repo) Has(ctx context.Context, commit string) (bool, error) {
	out, err := r.run(ctx, call{args: present, input: []string{commit}})
	return strings.HasPrefix(out, commit) && commit != "", err
}

// present prints those of the objects on standard input that are on disk. Most
// other ways of asking make git fetch each missing one by itself.
var present = []string{"rev-list", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin"}

func (r *Repo) fetch(ctx context.Context, args, input []string, settings ...string) error {
	return r.online(ctx, call{args: slices.Concat([]string{"fetch"}, fetchOptions, args), input: input}, settings...)
}

// online runs a git command that reaches the remote, with settings given as names
// and values. The address and the token go through the environment, so that
// neither reaches the clone's config, the process list or an error message.
func (r *Repo) online(ctx context.Context, c call, settings ...string) error {
	token, err := r.remote.Token(ctx)
	if err != nil {
		return err
	}
	settings = append(settings,
		"remote.origin.url", r.remote.URL,
		"http."+r.remote.URL+".extraHeader", "", // drops any header that the machine's own settings add
		"http."+r.remote.URL+".extraHeader", "Authorization: Basic "+base64.StdEncoding.EncodeToString([]byte("x-access-token:"+token)),
		"http.followRedirects", "false", // git would send the token on
		"http.lowSpeedLimit", "1000", "http.lowSpeedTime", "60",
		"credential.helper", "", "core.askPass", "", "gc.auto", "0", "maintenance.auto", "false")
	c.env = []string{"GIT_CONFIG_COUNT=" + strconv.Itoa(len(settings)/2)}
	for i := 0; i < len(settings); i += 2 {
		c.env = append(c.env, fmt.Sprintf("GIT_CONFIG_KEY_%d=%s", i/2, settings[i]), fmt.Sprintf("GIT_CONFIG_VALUE_%d=%s", i/2, settings[i+1]))
	}
	_, err = r.run(ctx, c)
	if err != nil && (strings.Contains(err.Error(), "could not read Username") || strings.Contains(err.Error(), "Authentication failed")) {
		r.remote.Rejected()
	}
	return err
}
