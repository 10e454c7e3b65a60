//go:build unix

package e2e

import (
	"fmt"
	"syscall"
	"testing"
	"time"
)

// BenchmarkAnswerBesideUnmerged gives the processor time of one answer while the
// record pull request holds many records. It counts the server and the stand-in,
// but not the git processes that either starts.
func BenchmarkAnswerBesideUnmerged(b *testing.B) {
	for _, unmerged := range []int{40, 400} {
		b.Run(fmt.Sprint("records=", unmerged), func(b *testing.B) {
			const page = 20
			w := newWorld(b, manyHandoffs(unmerged+page))
			n := must(w.ada.OpenIssue("Our decisions", ""))
			w.say(n, "/adr scan")
			for range unmerged / page {
				w.say(n, "/adr accept\n/adr more")
			}
			row := unmerged + 1
			var cpu time.Duration
			for b.Loop() {
				before := w.processorTime()
				w.wantIn(w.say(n, "/adr accept %d", row), fmt.Sprintf("%04d", row))
				cpu += w.processorTime() - before
				w.say(n, "/adr undo %d", row)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms")
		})
	}
}

func (w *world) processorTime() time.Duration {
	var usage syscall.Rusage
	w.ok(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
