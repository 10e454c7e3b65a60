package server

import (
	"context"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"adrbot/internal/outside/asker"
	"adrbot/internal/outside/llm"
)

// openModel prepares the language model, if one is named. It opens no connection.
func (s *Server) openModel(ctx context.Context) error {
	model := s.settings.Model
	// Events may still wait for a model that was named before this start.
	if err := s.store.KeepQuestionsFor(ctx, model.Model); err != nil {
		return fmt.Errorf("preparing the model's queue: %w", err)
	}
	if !model.Enabled() {
		return nil
	}
	client, err := llm.New(model)
	if err != nil {
		return err
	}
	s.asker = asker.New(asker.Config{Store: s.store, Client: client, Budget: model.Budget, Log: s.settings.Log, Observe: s.metrics.modelCalls()})
	s.metrics.registry.MustRegister(modelUsage{s.asker, model.Budget})
	stop := s.asker.Start(ctx)
	s.onClose(func(context.Context) error {
		stop()
		return nil
	})
	s.settings.Log.Info("reading with a language model", "model", model.Model, "budget", model.Budget)
	return nil
}

// modelCalls adds the metrics of this server's calls, and returns what counts one.
func (m *metrics) modelCalls() func(llm.Result) {
	add := promauto.With(m.registry)
	calls := add.NewCounter(prometheus.CounterOpts{Name: "adrbot_model_calls_total", Help: "Calls to the language model, failed or not."})
	failures := add.NewCounterVec(prometheus.CounterOpts{Name: "adrbot_model_failures_total", Help: "Calls that gave no answer, by why."}, []string{"kind"})
	tokens := add.NewCounterVec(prometheus.CounterOpts{Name: "adrbot_model_tokens_total", Help: "Tokens that the model read and wrote."}, []string{"direction"})
	return func(result llm.Result) {
		calls.Inc()
		tokens.WithLabelValues("in").Add(float64(result.TokensIn))
		tokens.WithLabelValues("out").Add(float64(result.TokensOut))
		if result.Failure != "" {
			failures.WithLabelValues(result.Kind).Inc()
		}
	}
}

var (
	modelQueued     = prometheus.NewDesc("adrbot_model_queued", "Questions that the model is yet to answer.", nil, nil)
	modelBudget     = prometheus.NewDesc("adrbot_model_budget", "Calls that one installation may make in a day.", nil, nil)
	modelBudgetUsed = prometheus.NewDesc("adrbot_model_budget_used", "Calls made today by the installation that has made the most.", nil, nil)
)

// modelUsage reads the database when asked, so every replica shows the same.
type modelUsage struct {
	asker  *asker.Asker
	budget int
}

func (modelUsage) Describe(out chan<- *prometheus.Desc) {
	out <- modelQueued
	out <- modelBudget
	out <- modelBudgetUsed
}

func (m modelUsage) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	queued, used, err := m.asker.Usage(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(modelQueued, err)
		return
	}
	for desc, value := range map[*prometheus.Desc]int{modelQueued: queued, modelBudget: m.budget, modelBudgetUsed: used} {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value))
	}
}
