// Package server puts the App together: routes, inbox, workers, GitHub and the
// clones. `adrbot serve`, the sandbox and the end-to-end tests all start it.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"adrbot/internal/outside/asker"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/store"
	"adrbot/webhook"
)

// gracePeriod is how long [Server.Close] lets running work go on. It fits in the 30 s
// that service managers commonly allow.
const gracePeriod = 20 * time.Second

// Server is a running App.
type Server struct {
	// URL is where it listens. Deliveries go to URL + "/webhook".
	URL string
	// SetupURL is the one-time link to the setup page, if it started with no
	// credentials.
	SetupURL string

	settings settings
	store    *store.Store
	clones   *gitrepo.Cache
	metrics  *metrics
	asker    *asker.Asker  // nil unless a model is named
	secret   atomic.Value  // a string, once there are credentials
	begun    chan struct{} // closed after the first try at recovery

	mu       sync.Mutex                    // held while the setup page activates the server
	closers  []func(context.Context) error // run last to first
	stopWork func(context.Context) error   // nil until it is activated
}

// Start starts a server, which runs until it is closed. It needs nothing from
// GitHub to start or to store deliveries.
func Start(ctx context.Context, config Config) (*Server, error) {
	checked, err := config.check()
	if err != nil {
		return nil, err
	}
	s := &Server{settings: checked, begun: make(chan struct{})}
	s.secret.Store("")
	if err := s.start(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Server) start(ctx context.Context) error {
	creds, err := s.settings.credentials()
	if err != nil {
		return err
	}
	if _, err := gitrepo.Version(ctx); err != nil {
		return err
	}
	if err := s.openData(ctx); err != nil {
		return err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", s.settings.Listen)
	if err != nil {
		return fmt.Errorf("ADRBOT_LISTEN cannot be used: %w", err)
	}
	s.URL = localURL(listener.Addr().(*net.TCPAddr))
	s.onClose(func(ctx context.Context) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.stopWork == nil {
			return nil
		}
		return s.stopWork(ctx)
	})
	s.metrics = newMetrics(s.store, s.clones)
	if err := s.openModel(ctx); err != nil {
		return errors.Join(err, listener.Close())
	}
	routes := webhook.Config{
		Secret: func() string { return s.secret.Load().(string) },
		Inbox:  s.store, Metrics: s.metrics.registry, Log: s.settings.Log,
	}
	if creds.AppID == 0 {
		routes.Setup = s.openSetup()
	} else if err := s.activate(ctx, creds); err != nil {
		return errors.Join(err, listener.Close())
	}
	s.serve(listener, webhook.New(routes))
	return nil
}

func (s *Server) openData(ctx context.Context) (err error) {
	dir := s.settings.DataDir
	lock := flock.New(filepath.Join(dir, "lock"))
	locked := false
	if err = os.MkdirAll(dir, 0o700); err == nil {
		locked, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return fmt.Errorf("ADRBOT_DATA_DIR cannot be used: %w", err)
	case !locked:
		return fmt.Errorf("another adrbot is using %s: each needs its own ADRBOT_DATA_DIR", dir)
	}
	s.onClose(func(context.Context) error { return lock.Close() })
	if s.store, err = store.Open(ctx, s.settings.DatabaseURL, dir); err != nil {
		return err
	}
	s.onClose(func(context.Context) error { return s.store.Close() })
	s.clones, err = gitrepo.OpenCache(filepath.Join(dir, "clones"), s.settings.CacheSize)
	if err != nil {
		return fmt.Errorf("opening the cache of clones: %w", err)
	}
	s.clones.Log = s.settings.Log
	return nil
}

// activate starts everything that needs credentials.
func (s *Server) activate(ctx context.Context, creds credentials) error {
	config := github.Config{Host: s.settings.host, AppID: creds.AppID, PrivateKey: []byte(creds.PrivateKey), Observe: s.metrics.request}
	if !s.settings.Unpaced {
		config.Tally = s.store
	}
	app, err := github.New(config)
	if err != nil {
		return fmt.Errorf("ADRBOT_PRIVATE_KEY_FILE is not valid: %w", err)
	}
	h := &handler{app: app, store: s.store, clones: s.clones, asker: s.asker, now: s.settings.Now, log: s.settings.Log}
	workers, err := s.store.Work(ctx, h, store.Options{Log: s.settings.Log, Observe: s.metrics.attempt, Attempts: s.settings.Attempts})
	if err != nil {
		return err
	}
	s.metrics.watch(workers)
	s.secret.Store(creds.WebhookSecret)
	u := &upkeep{app: app, store: s.store, clones: s.clones, settings: s.settings}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { u.run(ctx, sync.OnceFunc(func() { close(s.begun) })) })
	s.stopWork = func(ctx context.Context) error {
		defer app.Close()
		cancel()
		running.Wait()
		return workers.Stop(ctx)
	}
	return nil
}

func (s *Server) serve(listener net.Listener, routes http.Handler) {
	web := &http.Server{
		Handler:           routes,
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       15 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.settings.Log.Handler(), slog.LevelWarn),
	}
	go func() {
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			s.settings.Log.Error("stopped listening", "error", err)
		}
	}()
	s.onClose(func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
		defer cancel()
		_ = web.Shutdown(ctx) // a delivery cut off now is redelivered later
		return web.Close()
	})
}

// localURL reaches a listener from the same machine.
func localURL(address *net.TCPAddr) string {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(address.Port))
}

// Idle reports whether every stored event is done, paused or set aside. One
// that waits to be tried again is not.
func (s *Server) Idle(ctx context.Context) (bool, error) { return s.store.Idle(ctx) }

// WaitIdle returns once the server has had its first try at recovery and is
// [Server.Idle].
func (s *Server) WaitIdle(ctx context.Context) error {
	select {
	case <-s.begun:
		return s.store.WaitIdle(ctx)
	case <-ctx.Done():
		return fmt.Errorf("waiting for the server to begin work: %w", ctx.Err())
	}
}

// SetAside lists the events that were given up on, and why.
func (s *Server) SetAside(ctx context.Context) ([]store.Aside, error) { return s.store.SetAside(ctx) }

func (s *Server) onClose(closer func(context.Context) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closers = append(s.closers, closer)
}

// Close stops taking deliveries, lets the running events finish for a while, and leaves
// the rest in the inbox. Calling it again does nothing.
func (s *Server) Close() error {
	ctx, cancel := context.WithTimeout(context.Background(), gracePeriod)
	defer cancel()
	s.mu.Lock()
	closers := s.closers
	s.closers = nil
	s.mu.Unlock()
	var err error
	for _, closer := range slices.Backward(closers) {
		err = errors.Join(err, closer(ctx))
	}
	return err
}
