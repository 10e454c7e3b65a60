package server

import (
	"bufio"
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/outside/store/storetest"
	"adrbot/internal/testkit/githubtest"
)

const connections, installed = 32, 1000

// BenchmarkAcknowledge sends b.N signed deliveries of a real size, each of
// which is stored, for 1,000 repositories. The workers run meanwhile, and find
// GitHub unreachable. The sender shares the process, and so its time and memory.
// Run it with -benchtime 10000x.
func BenchmarkAcknowledge(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkAcknowledge(b, "") })
	b.Run("postgres", func(b *testing.B) { benchmarkAcknowledge(b, storetest.Postgres(b)) })
}

func benchmarkAcknowledge(b *testing.B, database string) {
	w := newWorld(b)
	w.config.DatabaseURL, w.config.Log = database, slog.New(slog.DiscardHandler)
	w.gh.Close()
	w.start().waitIdle()
	bare := w.bareCommitRate()
	deliveries := make([]signed, installed)
	for i := range deliveries {
		deliveries[i] = commandFor(i + 1)
	}
	b.ResetTimer()
	waits := make([]time.Duration, b.N)
	var sent atomic.Int64
	var senders errgroup.Group
	for range connections {
		senders.Go(func() error {
			return w.overConnection(func(send func(signed) (int, error)) error {
				for i := int(sent.Add(1)) - 1; i < b.N; i = int(sent.Add(1)) - 1 {
					started := time.Now()
					if status, err := send(deliveries[i%installed]); status != http.StatusAccepted {
						return fmt.Errorf("status %d: %w", status, err)
					}
					waits[i] = time.Since(started)
				}
				return nil
			})
		})
	}
	w.must(senders.Wait())
	b.StopTimer()
	if stored := got(w.server.store.Counts(b.Context()))(w).Pending; stored != b.N {
		b.Fatalf("%d of %d are in the inbox", stored, b.N)
	}
	slices.Sort(waits)
	rate := float64(b.N) / b.Elapsed().Seconds()
	b.ReportMetric(rate, "acks/s")
	b.ReportMetric(bare, "bare-commits/s")
	b.ReportMetric(rate/bare, "of-bare")
	b.ReportMetric(waits[b.N*99/100].Seconds()*1000, "p99-ms")
	reportPeakMemory(b)
}

// bareCommitRate is that of one writer, committing one small row at a time.
func (w *world) bareCommitRate() float64 {
	const commits = 1000
	started := time.Now()
	for i := range int64(commits) {
		w.must(w.server.store.AddWrite(w.Context(), i, started))
	}
	return commits / time.Since(started).Seconds()
}

// BenchmarkFlood sends b.N good deliveries while 64 connections send 25 MB
// bodies with wrong signatures. Run it with -benchtime 2000x.
func BenchmarkFlood(b *testing.B) {
	w := newWorld(b)
	w.config.Log = slog.New(slog.DiscardHandler)
	w.gh.Close()
	w.start()
	junk := signed{make([]byte, 32), slices.Repeat([][]byte{make([]byte, 1<<20)}, 25)}
	var done atomic.Bool
	var refused atomic.Int64
	var flood errgroup.Group
	for range 64 {
		flood.Go(func() error {
			for !done.Load() { // the server may hang up on any of them
				_ = w.overConnection(func(send func(signed) (int, error)) error { _, err := send(junk); return err })
				refused.Add(1)
			}
			return nil
		})
	}
	var worst time.Duration
	good := commandFor(1)
	err := w.overConnection(func(send func(signed) (int, error)) error {
		for b.Loop() {
			started := time.Now()
			if status, err := send(good); status != http.StatusAccepted {
				return fmt.Errorf("status %d: %w", status, err)
			}
			worst = max(worst, time.Since(started))
		}
		return nil
	})
	done.Store(true)
	w.must(errors.Join(err, flood.Wait()))
	b.ReportMetric(float64(refused.Load()), "large-bodies")
	b.ReportMetric(worst.Seconds()*1000, "worst-ms")
	reportPeakMemory(b)
}

// reportPeakMemory does so where there is a /proc.
func reportPeakMemory(b *testing.B) {
	status, _ := os.ReadFile("/proc/self/status")
	var kilobytes float64
	if _, peak, found := strings.Cut(string(status), "VmHWM:"); found {
		if _, err := fmt.Sscan(peak, &kilobytes); err == nil {
			b.ReportMetric(kilobytes/1024, "peak-MB")
		}
	}
}

// signed is an issue_comment delivery, in parts so that they can be shared.
type signed struct {
	signature []byte
	body      [][]byte
}

// unread stands for the fields of a payload that adrbot skips, about 12 KB.
var unread = []byte(strings.Repeat(`"some_url": "https://github.test/api/v3/repos/acme/shop/something{/id}", `, 160))

func commandFor(repo int) signed {
	body := [][]byte{[]byte("{"), unread, fmt.Appendf(nil, `"action": "created", "installation": {"id": 1}, "sender": {"login": "ada"},
		"repository": {"id": %d, "full_name": "acme/r%[1]d", "default_branch": "main"}, "issue": {"number": 1},
		"comment": {"id": 1, "user": {"login": "ada"}, "body": "/adr help"}}`, repo)}
	mac := hmac.New(sha256.New, []byte(githubtest.WebhookSecret))
	mac.Write(bytes.Join(body, nil))
	return signed{mac.Sum(nil), body}
}

// overConnection writes requests by hand, to leave the processors to the server.
func (w *world) overConnection(use func(send func(signed) (status int, err error)) error) error {
	conn, err := new(net.Dialer).DialContext(w.Context(), "tcp", w.config.Listen)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	replies := bufio.NewReader(conn)
	return use(func(d signed) (int, error) {
		length := 0
		for _, part := range d.body {
			length += len(part)
		}
		request := append(net.Buffers{fmt.Appendf(nil, "POST /webhook HTTP/1.1\r\nHost: adrbot\r\nContent-Length: %d\r\n"+
			"X-GitHub-Event: issue_comment\r\nX-GitHub-Delivery: %s\r\nX-Hub-Signature-256: sha256=%x\r\n\r\n", length, rand.Text(), d.signature)}, d.body...)
		if _, err := request.WriteTo(conn); err != nil {
			return 0, err
		}
		resp, err := http.ReadResponse(replies, nil)
		if err != nil {
			return 0, err
		}
		defer resp.Body.Close()
		_, err = io.Copy(io.Discard, resp.Body)
		return resp.StatusCode, err
	})
}
