package store

import (
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/store/storetest"
)

type starts chan time.Time

func (s starts) Handle(context.Context, forge.Event) error      { s <- time.Now(); return nil }
func (starts) GiveUp(context.Context, forge.Event, error) error { return nil }

// BenchmarkStart reports the wait from storing an event to its handler's start.
func BenchmarkStart(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkStart(b, "") })
	b.Run("postgres", func(b *testing.B) { benchmarkStart(b, storetest.Postgres(b)) })
}

func benchmarkStart(b *testing.B, url string) {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	s, err := Open(b.Context(), url, b.TempDir())
	must(err)
	defer func() { must(s.Close()) }()
	started := make(starts)
	workers, err := s.Work(b.Context(), started, Options{Log: slog.New(slog.DiscardHandler)})
	must(err)
	defer func() { must(workers.Stop(b.Context())) }()
	var total, worst time.Duration
	for i := int64(0); b.Loop(); i++ {
		must(s.Add(b.Context(), command(i, fmt.Sprint(i))))
		stored := time.Now()
		wait := (<-started).Sub(stored)
		total, worst = total+wait, max(worst, wait)
	}
	b.ReportMetric(total.Seconds()*1000/float64(b.N), "mean-ms")
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
}
