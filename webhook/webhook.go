// Package webhook is the server's HTTP side: it takes GitHub's deliveries, serves the
// setup page, and answers health checks and requests for metrics.
package webhook

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/gorilla/mux"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/singleflight"

	"adrbot/internal/outside/forge"
)

// Event is what a delivery is reduced to.
type Event = forge.Event

// Inbox keeps events until they are handled.
type Inbox interface {
	// Add returns once all of the events are on disk. It drops duplicates.
	Add(ctx context.Context, events ...Event) error
	// Check reports whether events can be added now.
	Check(ctx context.Context) error
}

// Config is what the routes need.
type Config struct {
	// Secret gives the App's webhook secret. While that is empty, every
	// delivery is refused.
	Secret func() string
	Inbox  Inbox
	// Metrics is served at /metrics, with a count of deliveries added. The
	// default is a new registry.
	Metrics *prometheus.Registry
	// Setup, if set, opens the setup page.
	Setup *Setup
	// Log defaults to slog's.
	Log *slog.Logger
}

// New returns the routes: /webhook, /setup, /healthz, /readyz and /metrics.
func New(config Config) http.Handler {
	config.Metrics = cmp.Or(config.Metrics, prometheus.NewRegistry())
	config.Log = cmp.Or(config.Log, slog.Default())
	deliveries := promauto.With(config.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "adrbot_deliveries_total", Help: "Webhook deliveries, by the HTTP status of the answer.",
	}, []string{"code"})
	reads := []string{http.MethodGet, http.MethodHead}
	router := mux.NewRouter()
	router.Handle("/webhook", &receiver{Config: config, memory: newMemory(), count: deliveries}).Methods(http.MethodPost)
	routeSetup(router, config.Setup)
	router.HandleFunc("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") }).Methods(reads...)
	router.HandleFunc("/readyz", config.ready()).Methods(reads...)
	router.Handle("/metrics", promhttp.HandlerFor(config.Metrics, promhttp.HandlerOpts{
		ErrorHandling: promhttp.ContinueOnError, MaxRequestsInFlight: 4,
	})).Methods(reads...)
	return router
}

// ready does not depend on GitHub, since deliveries are stored without it, nor
// on credentials, since the setup page must be reachable before there are any.
func (c Config) ready() http.HandlerFunc {
	var checks singleflight.Group // anyone may ask, and each check is a write
	return func(w http.ResponseWriter, r *http.Request) {
		_, err, _ := checks.Do("", func() (any, error) {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), 3*time.Second)
			defer cancel()
			return nil, c.Inbox.Check(ctx)
		})
		if err != nil {
			c.Log.Warn("not ready", "error", err)
			http.Error(w, "the database is not taking writes", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ready")
	}
}
