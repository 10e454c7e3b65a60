package githubtest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/gorilla/mux"
)

const apiVersion = "2022-11-28"

// Call is one request to the API.
type Call struct {
	Op     string // GitHub's operation id, such as "issues/create-comment"; empty if there is no such route
	Method string
	Path   string // after APIPath, without the query
	Body   string
	Write  bool // whether it asks to change a repository, which minting a token does not
	Status int  // zero if the connection was cut
}

// Calls lists the API requests answered since the start or [Server.ResetCalls].
// Fetches by git are not among them.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

// ResetCalls forgets the calls so far.
func (s *Server) ResetCalls() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = nil
}

// request is one API call in progress. On a repository's route, repo is locked.
type request struct {
	*http.Request
	server *Server
	route  route
	body   []byte
	token  *token
	repo   *Repo

	status int         // of the response, if the handler succeeds
	header http.Header // of the response
}

func (s *Server) apiHandler() http.Handler {
	router := mux.NewRouter().SkipClean(true)
	for _, rt := range appRoutes {
		router.Handle(APIPath+rt.path, s.endpoint(rt, (*request).asApp)).Methods(rt.method)
	}
	router.Handle(APIPath+conversionRoute.path, s.endpoint(conversionRoute, convertManifest)).Methods(conversionRoute.method)
	for _, rt := range repoRoutes {
		for _, repo := range []string{"/repos/{owner}/{repo}", "/repositories/{repoID:[0-9]+}"} {
			router.Handle(APIPath+repo+rt.path, s.endpoint(rt, (*request).asInstallation)).Methods(rt.method)
		}
	}
	router.NotFoundHandler = s.endpoint(route{}, func(*request) (any, error) { return nil, errNotFound })
	router.MethodNotAllowedHandler = router.NotFoundHandler
	return router
}

// endpoint serves a route: it applies any injected fault, and logs the call.
func (s *Server) endpoint(rt route, run func(*request) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		call := Call{
			Op: rt.op, Method: r.Method, Path: strings.TrimPrefix(r.URL.Path, APIPath), Body: string(body),
			Write: r.Method != get && !strings.HasPrefix(rt.op, "apps/") && rt.op != graphQLRoute.op,
		}
		q := &request{Request: r, server: s, route: rt, body: body, status: rt.status, header: w.Header()}
		var result any
		fault := s.fire(call)
		if fault.Fail == nil || fault.AfterWrite {
			result, err = q.versioned(run)
		}
		if fault.Fail != nil {
			maps.Copy(q.header, fault.Fail.Header)
			err = refuse(fault.Fail.Status, fault.Fail.Message)
		}
		if err != nil {
			q.status, result = errorJSON(err)
		}
		call.Status = q.status
		s.mu.Lock()
		s.calls = append(s.calls, call)
		s.mu.Unlock()
		respond(w, q.status, result)
	})
}

func respond(w http.ResponseWriter, status int, body any) {
	switch status {
	case 0:
		panic(http.ErrAbortHandler)
	case noContent:
		w.WriteHeader(status)
	default:
		w.Header().Set("Content-Type", "application/json; charset=utf-8")
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
	}
}

func (q *request) versioned(run func(*request) (any, error)) (any, error) {
	if v := cmp.Or(q.Header.Get("X-GitHub-Api-Version"), apiVersion); v != apiVersion {
		return nil, refuse(http.StatusBadRequest, fmt.Sprintf("The API version %q is not supported.", v))
	}
	q.header.Set("X-GitHub-Api-Version-Selected", apiVersion)
	return run(q)
}

func (q *request) asApp() (any, error) {
	if err := q.server.checkJWT(credential(q.Request, "bearer")); err != nil {
		return nil, err
	}
	return q.route.handle(q)
}

func (q *request) asInstallation() (_ any, err error) {
	if q.token, err = q.server.checkToken(credential(q.Request, "bearer", "token")); err != nil {
		return nil, err
	}
	if err = q.server.spend(q.token.installation, q.header); err != nil {
		return nil, err
	}
	name := q.param("owner") + "/" + q.param("repo")
	if q.repo, err = q.server.visibleRepo(q.token, cmp.Or(q.param("repoID"), name)); err != nil {
		return nil, err
	}
	q.repo.mu.Lock()
	defer q.repo.mu.Unlock()
	if q.param("repoID") == "" && !strings.EqualFold(name, q.repo.fullName()) {
		return nil, q.redirect()
	}
	if q.route.grant != byIssue {
		if err = q.needs(q.route.grant); err != nil {
			return nil, err
		}
	}
	if q.repo.archived && q.Method != get {
		return nil, errArchived
	}
	return q.route.handle(q)
}

func credential(r *http.Request, schemes ...string) string {
	scheme, secret, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !slices.Contains(schemes, strings.ToLower(scheme)) {
		return ""
	}
	return secret
}

func (q *request) needs(grant string) error {
	if q.Method == get {
		return q.server.checkGrant(q.token, grant, Read)
	}
	return q.server.checkGrant(q.token, grant, Write)
}

func (q *request) redirect() error {
	q.header.Set("Location", q.urlByID(q.URL.RawQuery))
	if q.Method == get {
		return refuse(http.StatusMovedPermanently, "Moved Permanently")
	}
	return refuse(http.StatusTemporaryRedirect, "Moved Permanently")
}

// urlByID is this request's URL under /repositories/ID, with another query.
func (q *request) urlByID(query string) string {
	parts := strings.Split(strings.TrimPrefix(q.URL.EscapedPath(), APIPath+"/"), "/")
	if parts[0] == "repos" {
		parts = append([]string{"repositories", strconv.FormatInt(q.repo.id, 10)}, parts[3:]...)
	}
	return strings.TrimSuffix(q.server.URL+APIPath+"/"+strings.Join(parts, "/")+"?"+query, "?")
}

func (q *request) param(name string) string { return mux.Vars(q.Request)[name] }

// id reads a numeric part of the path. One out of range matches nothing.
func (q *request) id(name string) int64 {
	id, _ := strconv.ParseInt(q.param(name), 10, 64)
	return id
}

func (q *request) query(name string) string { return q.URL.Query().Get(name) }

func (q *request) decode(into any) error {
	if len(q.body) > 0 && json.Unmarshal(q.body, into) != nil {
		return refuse(http.StatusBadRequest, "Problems parsing JSON")
	}
	return nil
}

// page renders the page of items that q asks for, and links to its neighbours.
func page[T any](q *request, items []T, render func(T) object) []object {
	size, number := min(q.positive("per_page", 30), 100), q.positive("page", 1)
	last := (len(items) + size - 1) / size
	var links []string
	link := func(rel string, number int) {
		query := q.URL.Query()
		query.Set("page", strconv.Itoa(number))
		links = append(links, fmt.Sprintf("<%s>; rel=%q", q.urlByID(query.Encode()), rel))
	}
	if number < last {
		link("next", number+1)
		link("last", last)
	}
	if number > 1 {
		link("prev", number-1)
		link("first", 1)
	}
	if links != nil {
		q.header.Set("Link", strings.Join(links, ", "))
	}
	if number > last {
		return []object{}
	}
	return each(items[(number-1)*size:min(number*size, len(items))], render)
}

func (q *request) positive(name string, fallback int) int {
	if n, err := strconv.Atoi(q.query(name)); err == nil && n > 0 {
		return n
	}
	return fallback
}
