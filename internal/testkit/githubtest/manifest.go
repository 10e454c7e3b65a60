package githubtest

import (
	"crypto/rand"
	"encoding/json"
	"html/template"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/gorilla/mux"
)

// Manifest is a request to register the App.
type Manifest struct {
	// Organisation is empty for a person's own account.
	Organisation string `json:"-"`

	Name, URL string
	Public    bool
	Hook      struct{ URL string } `json:"hook_attributes"`
	Redirect  string               `json:"redirect_url"`
	Grants    Grants               `json:"default_permissions"`
	Events    []string             `json:"default_events"`
}

// Registered is the last manifest that was converted. The App then has exactly
// its permissions, events and webhook URL, and keeps its id and key.
func (s *Server) Registered() Manifest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.registered
}

// Subscribe replaces the events that the App asks for.
func (s *Server) Subscribe(events ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.events = events
}

var webPage = template.Must(template.New("").Parse(`<!doctype html><title>Stand-in for GitHub</title>
<h1>{{.Heading}}</h1>{{with .Next}}<a id="confirm" href="{{.}}">Create GitHub App</a>{{end}}`))

func showPage(w http.ResponseWriter, status int, heading, next string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_ = webPage.Execute(w, struct{ Heading, Next string }{heading, next}) // fails only when the client has gone
}

func (s *Server) routePages(router *mux.Router) {
	router.HandleFunc("/settings/apps/new", s.offerApp).Methods(post)
	router.HandleFunc("/organizations/{organisation}/settings/apps/new", s.offerApp).Methods(post)
	router.HandleFunc("/github-apps/"+AppSlug+"/installations/new", func(w http.ResponseWriter, _ *http.Request) {
		showPage(w, ok, "Install "+AppSlug, "")
	}).Methods(get)
}

// offerApp shows a link that confirms the manifest, and leads back with a code.
func (s *Server) offerApp(w http.ResponseWriter, r *http.Request) {
	m := Manifest{Organisation: mux.Vars(r)["organisation"]}
	if json.Unmarshal([]byte(r.PostFormValue("manifest")), &m) != nil || !m.valid() {
		showPage(w, http.StatusUnprocessableEntity, "Invalid GitHub App configuration", "")
		return
	}
	code := rand.Text()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.manifests[code] = &m
	showPage(w, ok, "Register "+m.Name, m.Redirect+"?"+url.Values{"code": {code}, "state": {r.URL.Query().Get("state")}}.Encode())
}

func (m Manifest) valid() bool {
	unasked := func(event string) bool { return strings.HasPrefix(event, "installation") }
	return m.URL != "" && m.Redirect != "" && len(m.Name) <= 34 && !slices.ContainsFunc(m.Events, unasked)
}

func convertManifest(q *request) (any, error) {
	s := q.server
	s.mu.Lock()
	m := s.manifests[q.param("code")]
	delete(s.manifests, q.param("code"))
	if m != nil {
		s.registered, s.events, s.granted = *m, m.Events, Grants{"metadata": Read}
		maps.Copy(s.granted, m.Grants)
	}
	s.mu.Unlock()
	if m == nil {
		return nil, errNotFound
	}
	s.Webhooks.SetURL(m.Hook.URL)
	_, to, _ := s.Webhooks.peek()
	return s.appJSON().with(object{"pem": string(s.PrivateKey), "webhook_secret": to.secret, "client_secret": rand.Text()}), nil
}
