// Package repotest gives a test one repository on the stand-in for GitHub, with the
// App's real client and a real clone. There is no server, so no event is delivered:
// the test calls the code that it is about.
package repotest

import (
	"maps"
	"strings"
	"testing"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/testkit/githubtest"
)

// Repo is the repository acme/shop. Only Ada and Bo can write to it.
type Repo struct {
	*githubtest.Repo
	Server  *githubtest.Server
	Ada, Bo githubtest.Person

	// ForApp, GitHub and Clone are the App's view of it.
	ForApp forge.Repo
	GitHub *github.Repo
	Clone  *gitrepo.Repo
}

// New starts a repository whose branch main has a README and some further files.
func New(tb testing.TB, files map[string]string) *Repo {
	tb.Helper()
	server := Must(githubtest.Start(githubtest.Options{Dir: tb.TempDir()}))
	tb.Cleanup(server.Close)
	all := map[string]string{"README.md": "# Shop\n"}
	maps.Copy(all, files)
	writers := map[string]githubtest.Permission{"ada": githubtest.Admin, "bo": githubtest.Write}
	repo := Must(server.CreateRepo("acme/shop", githubtest.RepoSpec{Files: all, Collaborators: writers}))

	app := Must(github.New(github.Config{Host: Must(github.ParseHost(server.URL)), AppID: githubtest.AppID, PrivateKey: server.PrivateKey}))
	tb.Cleanup(app.Close)
	r := &Repo{Repo: repo, Server: server, Ada: repo.As("ada"), Bo: repo.As("bo")}
	r.ForApp = forge.Repo{ID: repo.ID(), Installation: repo.InstallationID(), Owner: "acme", Name: "shop", DefaultBranch: repo.DefaultBranch()}
	r.GitHub = app.Repo(r.ForApp)
	r.Clone = Must(gitrepo.OpenClone(tb.Context(), tb.TempDir(), r.GitHub.Remote()))
	return r
}

// Must returns the value of a step that only sets the scene, and panics if it failed.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Push commits files to a branch as Ada, and returns the commit.
func (r *Repo) Push(branch string, files map[string]string) string {
	return Must(r.Ada.Commit(branch, githubtest.Change{Message: "Edit by hand", Files: files}))
}

// Open opens a pull request by Ada. With no files, it changes some code.
func (r *Repo) Open(title, body string, files map[string]string) int {
	if files == nil {
		files = map[string]string{"src/a.go": "// " + title, "src/b.go": "// " + title, "src/c.go": "// " + title}
	}
	return Must(r.Ada.OpenPull(githubtest.PullSpec{Title: title, Body: body, Changes: []githubtest.Change{{Files: files}}}))
}

// Squash merges a pull request, and returns its commit.
func (r *Repo) Squash(number int) string {
	return Must(r.Ada.Merge(number, githubtest.MergeSpec{Method: githubtest.Squash}))
}

// FilesUnder returns the files at a revision whose paths start with a prefix.
func (r *Repo) FilesUnder(revision, prefix string) map[string]string {
	files := Must(r.Files(revision))
	maps.DeleteFunc(files, func(path, _ string) bool { return !strings.HasPrefix(path, prefix) })
	return files
}

// BotComments returns the App's comments on a pull request or an issue.
func (r *Repo) BotComments(number int) []githubtest.Comment {
	var own []githubtest.Comment
	for _, comment := range r.Comments(number) {
		if comment.Author == githubtest.BotLogin {
			own = append(own, comment)
		}
	}
	return own
}

// OpenBotPulls returns the App's open pull requests.
func (r *Repo) OpenBotPulls() []githubtest.Pull {
	var own []githubtest.Pull
	for _, pull := range r.Pulls() {
		if pull.Author == githubtest.BotLogin && pull.Open {
			own = append(own, pull)
		}
	}
	return own
}
