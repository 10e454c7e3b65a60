package githubtest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/mux"
)

// The identity of the one App.
const (
	AppID         int64 = 4200
	ClientID            = "Iv1.standin"
	AppSlug             = "adrbot"
	BotLogin            = AppSlug + "[bot]"
	WebhookSecret       = "stand-in-webhook-secret"
)

// APIPath is where the API lives under [Server.URL].
const APIPath = "/api/v3"

// Options configure a [Server].
type Options struct {
	// Dir holds the bare repositories. It is required, and the caller removes it.
	Dir string
	// RateLimit is the number of requests that an installation, or a repository's
	// workflows, may make in an hour. The defaults are 15,000 and 1,000.
	RateLimit int
	// Middleware, if set, wraps the API but not git.
	Middleware func(http.Handler) http.Handler
}

// Server is a running stand-in.
type Server struct {
	// URL is the web root, with no final slash.
	URL string
	// PrivateKey is the App's key, as PEM.
	PrivateKey []byte
	// Webhooks sends events to the App.
	Webhooks *Webhooks

	dir       string
	rateLimit int
	publicKey *rsa.PublicKey
	started   time.Time
	http      *http.Server
	serving   sync.RWMutex // read-held by each request, so that Close can wait for them
	lastID    atomic.Int64

	mu            sync.Mutex       // may be taken while a Repo's is held, never the other way round
	repos         map[string]*Repo // by id, and by each full name it has had, in lower case
	installations map[string]*installation
	granted       Grants
	tokens        map[string]*token
	tokenLag      func() TokenLag
	turnedAway    int
	calls         []Call
	mentions      []Mention
	faults        []*Injection
	events        []string             // that the App subscribes to
	manifests     map[string]*Manifest // by code, until that is converted
	registered    Manifest
}

var appKey = sync.OnceValues(func() (*rsa.PrivateKey, error) { return rsa.GenerateKey(rand.Reader, 2048) })

// Start serves a stand-in with no repositories on a free loopback port.
func Start(opts Options) (*Server, error) {
	if opts.Dir == "" {
		return nil, errors.New("githubtest: Options.Dir is required")
	}
	dir, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, err
	}
	key, err := appKey()
	if err != nil {
		return nil, fmt.Errorf("generating the App's key: %w", err)
	}
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	s := &Server{
		URL:        "http://" + listener.Addr().String(),
		PrivateKey: pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		Webhooks:   startWebhooks(),

		dir:           dir,
		rateLimit:     opts.RateLimit,
		publicKey:     &key.PublicKey,
		started:       time.Now(),
		repos:         map[string]*Repo{},
		installations: map[string]*installation{},
		tokens:        map[string]*token{},
		manifests:     map[string]*Manifest{},
		events:        []string{"issue_comment", "pull_request", "push", "repository"},
		granted:       Grants{"metadata": Read, "contents": Write, "pull_requests": Write, "issues": Write, "checks": Write},
	}
	s.lastID.Store(1 << 32) // real ids no longer fit in 32 bits
	s.http = &http.Server{Handler: s.handler(opts.Middleware), ReadHeaderTimeout: time.Minute}
	go func() { _ = s.http.Serve(listener) }() // returns at Close
	return s, nil
}

// Close stops serving and delivering, and waits for requests in progress.
func (s *Server) Close() {
	s.Webhooks.stop()
	_ = s.http.Close() // the listener is of no further use either way
	s.serving.Lock()
	defer s.serving.Unlock()
}

func (s *Server) handler(middleware func(http.Handler) http.Handler) http.Handler {
	api := s.apiHandler()
	if middleware != nil {
		api = middleware(api)
	}
	root := mux.NewRouter().SkipClean(true)
	root.PathPrefix(APIPath + "/").Handler(api)
	root.HandleFunc("/{owner}/{repo}.git/info/refs", s.serveGit).Methods(http.MethodGet).Queries("service", OpFetch)
	root.HandleFunc("/{owner}/{repo}.git/"+OpFetch, s.serveGit).Methods(http.MethodPost)
	root.HandleFunc("/{owner}/{repo}.git/info/refs", s.servePush).Methods(http.MethodGet).Queries("service", OpPush)
	root.HandleFunc("/{owner}/{repo}.git/"+OpPush, s.servePush).Methods(http.MethodPost)
	root.Handle("/api/graphql", s.endpoint(graphQLRoute, answerGraphQL)).Methods(http.MethodPost)
	s.routePages(root)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.serving.RLock()
		defer s.serving.RUnlock()
		root.ServeHTTP(w, r)
	})
}

// nextID numbers everything from one sequence, so ids only grow and an id of
// one kind never passes for another.
func (s *Server) nextID() int64 { return s.lastID.Add(1) }
