package e2e

import (
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

// BenchmarkLoop times the two waits that people see, from GitHub sending its
// event until nothing is left to do, with a warm clone and a log of 20 records.
func BenchmarkLoop(b *testing.B) {
	tree := files{}
	for i := 1; i <= 20; i++ {
		tree[fmt.Sprintf("docs/decisions/%04d-use-tool%[1]d.md", i)] = handWritten(i, fmt.Sprint("Use Tool", i), "It was the best.")
	}
	w := newWorld(b, tree)
	w.land("Fix a typo", "", nil)
	timed := func(act func()) time.Duration {
		w.waitIdle()
		w.gh.Webhooks.Hold()
		act()
		start := time.Now()
		w.gh.Webhooks.Resume()
		w.waitIdle()
		return time.Since(start)
	}
	var toTable, toPull []time.Duration
	for b.Loop() {
		n := w.open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", files{
			"a.go": fmt.Sprint(len(toTable)), "b.go": fmt.Sprint(len(toTable)), "c.go": fmt.Sprint(len(toTable)),
		})
		toTable = append(toTable, timed(func() { must(w.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash})) }))
		w.table(n)
		toPull = append(toPull, timed(func() { must(w.ada.Comment(n, "/adr accept")) }))
		w.ok(w.ada.Close(w.recordPull().Number)) // so that the next round finds the decision new
	}
	for name, times := range map[string][]time.Duration{"merge-to-table": toTable, "command-to-PR": toPull} {
		slices.Sort(times)
		b.ReportMetric(float64(times[len(times)/2].Milliseconds()), name+"-ms")
		b.ReportMetric(float64(times[len(times)-1].Milliseconds()), name+"-worst-ms")
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkOrdinaryMerge counts the calls to GitHub for a merge that holds no decision.
func BenchmarkOrdinaryMerge(b *testing.B) {
	w := newWorld(b, withLibPQ())
	w.land("Fix a typo", "", nil)
	calls, writes := 0, 0
	for i := 0; b.Loop(); i++ {
		n := must(w.ada.OpenPull(githubtest.PullSpec{Title: "Fix the retry count", Changes: []githubtest.Change{
			{Files: files{"a.go": fmt.Sprint(i)}}, {Message: "Address review", Files: files{"b.go": fmt.Sprint(i)}},
		}}))
		w.waitIdle()
		w.gh.ResetCalls()
		w.merge(n)
		made := w.gh.Calls()
		calls = max(calls, len(made))
		writes = max(writes, len(slices.DeleteFunc(made, func(c githubtest.Call) bool { return !c.Write })))
	}
	b.ReportMetric(float64(calls), "API-calls")
	b.ReportMetric(float64(writes), "writes")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkIdleMemory reads the resident memory of `adrbot serve` once it has
// worked a merge and a command.
func BenchmarkIdleMemory(b *testing.B) {
	binary := filepath.Join(b.TempDir(), "adrbot")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", binary, "adrbot/cmd/adrbot").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for b.Loop() {
		w := &world{TB: b, gh: openapi.Start(b)}
		w.repo = w.addRepo("acme/shop", githubtest.RepoSpec{Files: withLibPQ()})
		w.ada = w.repo.As("ada")
		pid := w.serve(binary)
		t := &team{world: w, ctx: b.Context()}
		n := w.open("Switch from webpack to Vite", "We switch to Vite because webpack rebuilds took a minute.", nil)
		must(w.ada.Merge(n, githubtest.MergeSpec{}))
		t.await("the table", func() bool { return len(w.botComments(n)) > 0 })
		t.command(n, "/adr accept")
		pause(b.Context(), 3*time.Second)
		status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
		if err != nil {
			b.Skip("it reads memory from /proc")
		}
		_, rest, _ := strings.Cut(string(status), "VmRSS:")
		b.ReportMetric(must(strconv.ParseFloat(strings.Fields(rest)[0], 64))/1024, "idle-MB")
	}
	b.ReportMetric(0, "ns/op")
}

// serve runs the real program against the stand-in, and returns its process id.
func (w *world) serve(binary string) int {
	dir := w.TempDir()
	w.ok(os.WriteFile(filepath.Join(dir, "key.pem"), w.gh.PrivateKey, 0o600))
	free := httptest.NewServer(nil)
	free.Close()
	cmd := exec.CommandContext(w.Context(), binary, "serve")
	cmd.Env = append(os.Environ(), "ADRBOT_LISTEN="+free.Listener.Addr().String(), "ADRBOT_DATA_DIR="+dir, "ADRBOT_GITHUB_URL="+w.gh.URL,
		fmt.Sprint("ADRBOT_APP_ID=", githubtest.AppID), "ADRBOT_PRIVATE_KEY_FILE="+filepath.Join(dir, "key.pem"), "ADRBOT_WEBHOOK_SECRET="+githubtest.WebhookSecret)
	w.ok(cmd.Start())
	w.Cleanup(func() { _ = cmd.Wait() }) // the end of the context kills it
	for range 100 {
		if conn, err := new(net.Dialer).DialContext(w.Context(), "tcp", free.Listener.Addr().String()); err == nil {
			w.ok(conn.Close())
			w.gh.Webhooks.SetURL(free.URL + "/webhook")
			return cmd.Process.Pid
		}
		pause(w.Context(), 100*time.Millisecond)
	}
	w.Fatal("the server did not start")
	return 0
}
