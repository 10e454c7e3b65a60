package github

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/project/config"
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
	return gitrepo.Remote{URL: r.WebURL() + ".git", Token: r.gitToken, Rejected: r.gitRejected}
}

func (r *Repo) gitToken(ctx context.Context) (string, error) {
	t, err := r.app.token(ctx, r.scope())
	if err != nil {
		return "", err
	}
	return t.secret, nil
}

// gitRejected drops the token, unless it may only be too new. The next would be newer.
func (r *Repo) gitRejected() {
	t, found := r.app.tokens.peek(r.scope())
	if found && !t.isUnproven() {
		r.app.tokens.drop(r.scope())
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
	if _, err := r.send(ctx, request{"reading the repository", http.MethodGet, path, nil}, &found); err != nil {
		return forge.Settings{}, err
	}
	repo := r.repo
	repo.Owner, repo.Name, repo.DefaultBranch = found.Owner.Login, found.Name, found.DefaultBranch
	return forge.Settings{Repo: repo, Archived: found.Archived, HasIssues: found.HasIssues}, nil
}

// Confirm is [Repo.Settings] after asking for a new token. An old one proves
// nothing, since any token can read a public repository. [IsGone] tells from
// its error whether the App has lost the repository.
func (r *Repo) Confirm(ctx context.Context) (forge.Settings, error) {
	minted, err := r.app.mint(ctx, r.scope())
	if err != nil {
		return forge.Settings{}, err
	}
	// The new token is kept, unless there is one already in use.
	_, err = r.app.tokens.get(r.scope(), func() (*token, time.Duration, error) { return minted, tokenLife, nil })
	if err != nil {
		return forge.Settings{}, err
	}
	settings, err := r.Settings(ctx)
	if isUnexplained(err) { // the App has the repository, so the fault is the old token's or GitHub's
		r.app.tokens.drop(r.scope())
		return forge.Settings{}, passing(err)
	}
	return settings, err
}

// CanWrite reports whether a person has write permission.
func (r *Repo) CanWrite(ctx context.Context, login string) (bool, error) {
	var found struct{ Permission string }
	err := r.read(ctx, "reading a person's permission", "collaborators/"+url.PathEscape(login)+"/permission", &found)
	if refusedWith(err, "is not a user") {
		return false, nil
	}
	if forge.IsMissing(err) { // it is the person who is missing, if the repository is not
		_, err = r.Settings(ctx)
		return false, err
	}
	return found.Permission == "admin" || found.Permission == "write", err
}

// OwnerConfig is the settings file in the owner's .github repository, or "".
func (r *Repo) OwnerConfig(ctx context.Context) (string, error) {
	return r.app.ownerConfigs.get(r.repo.Installation, func() (string, time.Duration, error) {
		text, err := r.readOwnerConfig(ctx)
		if IsGone(err) || forge.IsMissing(err) {
			return "", ownerConfigLife, nil
		}
		return text, ownerConfigLife, err
	})
}

func (r *Repo) readOwnerConfig(ctx context.Context) (string, error) {
	const doing = "reading the owner's settings"
	owners := scope{installation: r.repo.Installation}
	path := "repos/" + url.PathEscape(r.repo.Owner) + "/" + ownerRepo
	t, err := r.app.token(ctx, owners)
	if err != nil {
		return "", err
	}
	// The file is usually missing, and a token that is too new gets the same
	// answer. So such a token is first tried on the repository, which exists.
	if t.isUnproven() {
		if _, err := r.app.asInstallation(ctx, owners, request{doing, http.MethodGet, path, nil}, nil); err != nil {
			return "", err
		}
	}
	var file struct{ Content string }
	if _, err := r.app.asInstallation(ctx, owners, request{doing, http.MethodGet, path + "/contents/" + config.Path, nil}, &file); err != nil {
		return "", err
	}
	text, err := base64.StdEncoding.DecodeString(file.Content)
	if err != nil {
		return "", fmt.Errorf("%s: %w", doing, err)
	}
	return string(text), nil
}

func (r *Repo) fullName() string {
	return url.PathEscape(r.repo.Owner) + "/" + url.PathEscape(r.repo.Name)
}

func (r *Repo) scope() scope { return scope{r.repo.Installation, r.repo.ID} }

// call sends a request whose path is under the repository's.
func (r *Repo) call(ctx context.Context, req request, out any) (reply, error) {
	full := req
	full.path = "repos/" + r.fullName() + "/" + req.path
	answer, err := r.send(ctx, full, out)
	return answer, r.app.explainRefusal(req, err)
}

// send makes a request with the repository's token. Callers take a 404 for a
// deletion and a 403 for a lasting refusal, so one of either is not enough.
func (r *Repo) send(ctx context.Context, req request, out any) (answer reply, err error) {
	err = askTwice(ctx, isUnexplained, func() (err error) {
		if err := r.app.beforeWrite(ctx, req); err != nil {
			return err
		}
		answer, err = r.app.asInstallation(ctx, r.scope(), req, out)
		return err
	})
	return answer, err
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
