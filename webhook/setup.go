package webhook

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	_ "embed"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/gorilla/mux"

	"adrbot/internal/outside/forge"
)

// Setup is the page that registers the App through GitHub's manifest flow. It
// closes once that is done.
type Setup struct {
	// Token opens the page, at /setup?token=TOKEN. An empty one opens nothing.
	Token string
	// GitHubURL is GitHub's web root.
	GitHubURL string
	// PublicURL is where GitHub reaches the server. If empty, the page asks.
	PublicURL string
	// CredentialsDir is where the page says that Register keeps the credentials.
	CredentialsDir string
	// Register exchanges GitHub's code for credentials, and puts them to use.
	// Its error is shown on the page, and it may then be called again.
	Register func(ctx context.Context, code string) (installURL string, err error)
}

//go:embed setup.html
var setupHTML string

var setupPages = sync.OnceValue(func() *template.Template { return template.Must(template.New("").Parse(setupHTML)) })

// setupView is all that the pages show.
type setupView struct {
	*Setup
	choices
	Problem          string
	Permissions      []forge.Permission
	Action, Manifest string
	InstallURL       string
}

type setupFlow struct {
	setup *Setup
	// state is told only to someone with the token, and comes back from GitHub.
	state string

	mu   sync.Mutex // held for the whole of a request that has the token or the state
	open bool
}

func routeSetup(router *mux.Router, setup *Setup) {
	f := &setupFlow{setup: cmp.Or(setup, &Setup{}), state: rand.Text(), open: setup != nil}
	router.HandleFunc("/setup", f.guard("token", f.setup.Token, f.ask)).Methods(http.MethodGet)
	router.HandleFunc("/setup", f.guard("token", f.setup.Token, f.confirm)).Methods(http.MethodPost)
	router.HandleFunc("/setup/done", f.guard("state", f.state, f.finish)).Methods(http.MethodGet)
}

// step gives the page to show, and its status.
type step func(r *http.Request, view *setupView) (page string, status int)

// guard runs a step only while setup is open, and with the secret in the query.
func (f *setupFlow) guard(name, secret string, run step) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		page, status, view := "closed", http.StatusForbidden, &setupView{Setup: f.setup, Permissions: forge.Permissions}
		if secret != "" && subtle.ConstantTimeCompare([]byte(r.URL.Query().Get(name)), []byte(secret)) == 1 {
			f.mu.Lock()
			defer f.mu.Unlock()
			if f.open {
				r.Body = http.MaxBytesReader(w, r.Body, smallBody)
				page, status = run(r, view)
			}
		}
		header := w.Header()
		header.Set("Content-Type", "text/html; charset=utf-8")
		header.Set("Cache-Control", "no-store")
		header.Set("Referrer-Policy", "strict-origin") // the address holds the secret
		header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'")
		w.WriteHeader(status)
		_ = setupPages().ExecuteTemplate(w, page, view) // fails only when the browser has gone
	}
}

func (f *setupFlow) ask(r *http.Request, view *setupView) (string, int) {
	view.Address = f.setup.PublicURL
	if here := f.browserRoot(r); view.Address == "" && !isLocal(here) {
		view.Address = here
	}
	return "ask", http.StatusOK
}

func (f *setupFlow) confirm(r *http.Request, view *setupView) (string, int) {
	view.choices = readChoices(r)
	view.Problem = view.problem()
	if view.Problem != "" {
		return "ask", http.StatusBadRequest
	}
	if view.Name == "" {
		view.Name = view.defaultName()
	}
	view.Action = f.setup.GitHubURL + view.formPath() + "?state=" + f.state
	view.Manifest = view.manifest(f.browserRoot(r) + "/setup/done")
	return "confirm", http.StatusOK
}

func (f *setupFlow) finish(r *http.Request, view *setupView) (string, int) {
	code := r.URL.Query().Get("code")
	if !plainWord().MatchString(code) {
		view.Problem = "GitHub sent no code."
		return "failed", http.StatusBadRequest
	}
	var err error
	// GitHub gives the credentials once, so a browser that leaves must not stop it.
	if view.InstallURL, err = f.setup.Register(context.WithoutCancel(r.Context()), code); err != nil {
		view.Problem = err.Error()
		return "failed", http.StatusBadGateway
	}
	f.open = false
	return "done", http.StatusOK
}

// browserRoot is the server's address as the browser has it, which through a
// forwarded port is not the public one.
func (f *setupFlow) browserRoot(r *http.Request) string {
	root := "http://" + r.Host
	if origin := r.Header.Get("Origin"); strings.HasPrefix(origin, "http") {
		root = origin
	} else if r.Header.Get("X-Forwarded-Proto") == "https" {
		root = "https://" + r.Host
	}
	if public, err := url.Parse(f.setup.PublicURL); err == nil && strings.HasSuffix(root, "://"+public.Host) {
		return f.setup.PublicURL
	}
	return root
}
