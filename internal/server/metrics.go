package server

import (
	"context"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/outside/store"
)

// metrics have no label that names a repository or a person.
type metrics struct {
	registry           *prometheus.Registry
	attempts, requests *prometheus.CounterVec
	durations          *prometheus.HistogramVec
}

func newMetrics(db *store.Store, clones *gitrepo.Cache) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(inboxMetrics{db}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "adrbot_clone_cache_bytes", Help: "Size of the cached clones."},
		func() float64 { return float64(clones.Size()) })
	add.NewCounterFunc(prometheus.CounterOpts{Name: "adrbot_clone_refetches_total", Help: "Clones fetched again within an hour of their eviction."},
		func() float64 { return float64(clones.Refetches()) })
	return &metrics{
		registry: registry,
		attempts: add.NewCounterVec(prometheus.CounterOpts{
			Name: "adrbot_event_attempts_total", Help: "Attempts at events, by how they ended.",
		}, []string{"kind", "outcome"}),
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "adrbot_github_requests_total", Help: "Requests to GitHub's API, by HTTP status; 0 is no answer.",
		}, []string{"code"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "adrbot_event_duration_seconds", Help: "Time taken by an attempt at an event.",
			Buckets: prometheus.ExponentialBuckets(0.05, 3, 8),
		}, []string{"kind"}),
	}
}

// watch adds the metrics of the workers, which start only once there are credentials.
func (m *metrics) watch(workers *store.Workers) {
	promauto.With(m.registry).NewGaugeFunc(
		prometheus.GaugeOpts{Name: "adrbot_slow_repositories", Help: "Repositories whose work is slow, and goes on without a worker."},
		func() float64 { return float64(workers.Slow()) })
}

func (m *metrics) attempt(kind forge.EventKind, outcome store.Outcome, took time.Duration) {
	m.attempts.WithLabelValues(string(kind), string(outcome)).Inc()
	m.durations.WithLabelValues(string(kind)).Observe(took.Seconds())
}

func (m *metrics) request(status int) { m.requests.WithLabelValues(strconv.Itoa(status)).Inc() }

var (
	inboxPending = prometheus.NewDesc("adrbot_inbox_pending", "Stored events that are yet to be done.", nil, nil)
	inboxPaused  = prometheus.NewDesc("adrbot_inbox_paused", "Pending events whose installation is suspended.", nil, nil)
	inboxAside   = prometheus.NewDesc("adrbot_inbox_set_aside", "Events that were given up on.", nil, nil)
	inboxOldest  = prometheus.NewDesc("adrbot_inbox_oldest_seconds", "Age of the oldest pending event, background work apart.", nil, nil)
)

// inboxMetrics reads the database when asked, so every replica shows the same.
type inboxMetrics struct{ store *store.Store }

func (inboxMetrics) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{inboxPending, inboxPaused, inboxAside, inboxOldest} {
		out <- desc
	}
}

func (m inboxMetrics) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	counts, err := m.store.Counts(ctx)
	if err != nil { // a missing metric misleads less than a zero
		out <- prometheus.NewInvalidMetric(inboxPending, err)
		return
	}
	var age time.Duration
	if !counts.Oldest.IsZero() {
		age = time.Since(counts.Oldest)
	}
	for desc, value := range map[*prometheus.Desc]float64{
		inboxPending: float64(counts.Pending), inboxPaused: float64(counts.Paused),
		inboxAside: float64(counts.Aside), inboxOldest: age.Seconds(),
	} {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, value)
	}
}
