package github

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"adrbot/internal/config"
	"adrbot/internal/forge"
	"adrbot/internal/gitrepo"
)

// ownerConfigLife is how long a change to an owner's settings can go unseen.
const ownerConfigLife = 5 * time.Minute

// Repo is the App's access to one repository, with a token that reaches no other.
type Repo struct {
	app  *App
	repo forge.Repo
}

// Repo returns the access to a repository. It makes no call.
func (a *App) Repo(repo forge.Repo) *Repo { return &Repo{a, repo} }

// Login is the App's own.
func (r *Repo) Login(ctx context.Context) (string, error) { return r.app.login(ctx) }

// WebURL is the repository's address.
func (r *Repo) WebURL() string { return r.app.config.Host.web + "/" + r.fullName() }

// Remote is where git fetches the repository from.
func (r *Repo) Remote() gitrepo.Remote {
	return gitrepo.Remote{
		URL:      r.WebURL() + ".git",
		Token:    func(ctx context.Context) (string, error) { return r.app.token(ctx, r.scope()) },
		Rejected: func() { r.app.tokens.drop(r.scope()) },
	}
}

// Settings asks by id, and so gives the present name after any rename.
func (r *Repo) Settings(ctx context.Context) (forge.Settings, error) {
	var found struct {
		Name          string
		Owner         user
		DefaultBranch string `json:"default_branch"`
		Archived      bool
		HasIssues     bool `json:"has_issues"`
	}
	path := fmt.Sprint("repositories/", r.repo.ID)
	if _, err := r.app.asInstallation(ctx, r.scope(), request{"reading the repository", http.MethodGet, path, nil}, &found); err != nil {
		return forge.Settings{}, err
	}
	repo := r.repo
	repo.Owner, repo.Name, repo.DefaultBranch = found.Owner.Login, found.Name, found.DefaultBranch
	return forge.Settings{Repo: repo, Archived: found.Archived, HasIssues: found.HasIssues}, nil
}

// Confirm is [Repo.Settings] after asking for a new token. An old one proves
// nothing, since any token can read a public repository.
func (r *Repo) Confirm(ctx context.Context) (forge.Settings, error) {
	token, life, err := r.app.mint(ctx, r.scope())
	if err == nil { // keep it, unless there is one already in use
		_, err = r.app.tokens.get(r.scope(), func() (string, time.Duration, error) { return token, life, nil })
	}
	if err != nil {
		return forge.Settings{}, err
	}
	return r.Settings(ctx)
}

// CanWrite reports whether a person has write permission.
func (r *Repo) CanWrite(ctx context.Context, login string) (bool, error) {
	var found struct{ Permission string }
	err := r.read(ctx, "reading a person's permission", "collaborators/"+url.PathEscape(login)+"/permission", &found)
	if refusedWith(err, "is not a user") {
		return false, nil
	}
	return found.Permission == "admin" || found.Permission == "write", err
}

// OwnerConfig is the settings file in the owner's .github repository, or "".
func (r *Repo) OwnerConfig(ctx context.Context) (string, error) {
	return r.app.ownerConfigs.get(r.repo.Installation, func() (string, time.Duration, error) {
		var file struct{ Content string }
		path := "repos/" + url.PathEscape(r.repo.Owner) + "/" + ownerRepo + "/contents/" + config.Path
		get := request{"reading the owner's settings", http.MethodGet, path, nil}
		_, err := r.app.asInstallation(ctx, scope{installation: r.repo.Installation}, get, &file)
		if err != nil && !IsGone(err) {
			return "", 0, err
		}
		text, err := base64.StdEncoding.DecodeString(file.Content)
		return string(text), ownerConfigLife, err
	})
}

func (r *Repo) fullName() string {
	return url.PathEscape(r.repo.Owner) + "/" + url.PathEscape(r.repo.Name)
}

func (r *Repo) scope() scope { return scope{r.repo.Installation, r.repo.ID} }

// call sends a request whose path is under the repository's.
func (r *Repo) call(ctx context.Context, req request, out any) (reply, error) {
	req.path = "repos/" + r.fullName() + "/" + req.path
	return r.app.asInstallation(ctx, r.scope(), req, out)
}

func (r *Repo) read(ctx context.Context, doing, path string, out any) error {
	_, err := r.call(ctx, request{doing, http.MethodGet, path, nil}, out)
	return err
}

func (r *Repo) write(ctx context.Context, req request, out any) error {
	if err := r.app.pace(ctx, r.repo.Installation); err != nil {
		return err
	}
	_, err := r.call(ctx, req, out)
	return err
}
