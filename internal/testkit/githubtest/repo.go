package githubtest

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"adrbot/internal/testkit/githubtest/internal/bare"
)

// RepoSpec describes a new repository. With neither Files nor CopyOf it is empty.
type RepoSpec struct {
	// DefaultBranch is "main" unless set.
	DefaultBranch string
	// CopyOf is the path of a local repository to copy, with the default branch
	// at the revision At (by default HEAD). The commits up to its HEAD come too,
	// on no branch, so that a later one can be a [PullSpec.From].
	CopyOf, At string
	// Files, by path, are committed to the default branch.
	Files map[string]string
	// Collaborators gives permissions by login.
	Collaborators map[string]Permission
	// Private gives strangers no permission, where they would have read.
	Private bool
	// Hidden leaves the repository out of its owner's installation, until
	// [Server.Install].
	Hidden bool
}

// Repo is a repository on the stand-in. Its unexported methods expect mu to be
// held.
type Repo struct {
	server        *Server
	id            int64
	git           bare.Repo
	defaultBranch string
	private       bool
	created       time.Time

	// These change only while the server's mu is held; the first two need this one too.
	installation *installation
	owner        string
	hidden       bool
	// workflowUse counts the requests of the repository's workflows.
	workflowUse installation

	mu                  sync.Mutex
	name                string
	archived, issuesOff bool
	workflowPulls       bool
	collaborators       map[string]Permission // by login, in lower case
	protected           []string
	rules               Rules
	refLag              func(ref string) int
	stale               map[string]*staleRef
	staleFetches        int
	branches            map[string]string
	verified            map[string]bool
	issues              []*issue // by number, from 1; pull requests too
	comments            []*Comment
	checkRuns           []*CheckRun
}

var fullNamePattern = regexp.MustCompile(`^[\w-]+/[\w.-]+$`)

// CreateRepo creates the repository OWNER/NAME, silently, and installs the App
// on its owner.
func (s *Server) CreateRepo(fullName string, spec RepoSpec) (*Repo, error) {
	owner, name, _ := strings.Cut(fullName, "/")
	r := &Repo{
		server: s, id: s.nextID(), owner: owner, name: name, created: time.Now(),
		defaultBranch: cmp.Or(spec.DefaultBranch, "main"), private: spec.Private, hidden: spec.Hidden,
		collaborators: map[string]Permission{}, branches: map[string]string{}, verified: map[string]bool{},
		stale: map[string]*staleRef{}, workflowUse: installation{limit: workflowRateLimit},
	}
	for login, level := range spec.Collaborators {
		r.SetPermission(login, level)
	}
	if err := r.seed(spec); err != nil {
		return nil, fmt.Errorf("creating %s: %w", fullName, err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.register(fullName, r); err != nil {
		return nil, err
	}
	r.installation = s.installationOn(owner)
	r.installation.announced = r.installation.announced || !r.hidden
	s.repos[strconv.FormatInt(r.id, 10)] = r
	return r, nil
}

// register gives r a name. The caller holds s.mu.
func (s *Server) register(fullName string, r *Repo) error {
	if !fullNamePattern.MatchString(fullName) {
		return fmt.Errorf("%q is not of the form OWNER/NAME", fullName)
	}
	key := strings.ToLower(fullName)
	if other := s.repos[key]; other != nil && other != r {
		return fmt.Errorf("the name %s is taken", fullName)
	}
	s.repos[key] = r
	return nil
}

func (r *Repo) seed(spec RepoSpec) (err error) {
	if r.git, err = bare.Init(filepath.Join(r.server.dir, fmt.Sprint(r.id, ".git")), r.defaultBranch); err != nil {
		return err
	}
	var head string
	if spec.CopyOf != "" {
		if head, err = r.git.Import(spec.CopyOf, cmp.Or(spec.At, "HEAD")); err != nil {
			return err
		}
	}
	if len(spec.Files) > 0 {
		if head, err = r.As(r.owner).write(head, Change{Message: "Initial commit", Files: spec.Files}); err != nil {
			return err
		}
	}
	if head == "" {
		return nil
	}
	r.branches[r.defaultBranch] = head
	return r.git.SetRef(headsPrefix+r.defaultBranch, head)
}

// ID is the repository's id, which a rename keeps.
func (r *Repo) ID() int64 { return r.id }

// InstallationID is the id of the App's installation on the repository's owner.
func (r *Repo) InstallationID() int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.installation.id
}

// DefaultBranch is the name of the default branch.
func (r *Repo) DefaultBranch() string { return r.defaultBranch }

// GitDir is the path of the bare repository, for reading only.
func (r *Repo) GitDir() string { return string(r.git) }

// FullName is the present OWNER/NAME.
func (r *Repo) FullName() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.fullName()
}

// SetPermission sets a person's permission. None makes them a stranger.
func (r *Repo) SetPermission(login string, level Permission) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.collaborators[strings.ToLower(login)] = level
}

// SetArchived makes the repository read-only for the App, or writable again.
func (r *Repo) SetArchived(archived bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.archived = archived
	r.emitRepository(map[bool]string{true: "archived", false: "unarchived"}[archived])
}

// SetIssuesEnabled turns issues on or off. Pull requests work either way.
func (r *Repo) SetIssuesEnabled(enabled bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.issuesOff = !enabled
}

// Rename changes the name within the same owner. The old name redirects.
func (r *Repo) Rename(name string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.server.mu.Lock()
	err := r.server.register(r.owner+"/"+name, r)
	r.server.mu.Unlock()
	if err != nil {
		return err
	}
	r.name = name
	r.emitRepository("renamed")
	return nil
}

func (r *Repo) fullName() string { return r.owner + "/" + r.name }

func (r *Repo) installedFor(inst *installation) bool { return r.installation == inst && !r.hidden }

func (r *Repo) isCollaborator(login string) bool {
	return r.collaborators[strings.ToLower(login)].covers(Read)
}

func getRepo(q *request) (any, error) { return q.repo.repoJSON(q.repo.owner), nil }

func getPermission(q *request) (any, error) {
	r, login, level := q.repo, q.param("login"), Read
	switch {
	case r.isCollaborator(login):
		level = r.collaborators[strings.ToLower(login)]
	case r.private:
		level = None
	}
	role := object{"role_name": level}
	return object{"permission": level, "user": r.server.userJSON(login).with(role)}.with(role), nil
}
