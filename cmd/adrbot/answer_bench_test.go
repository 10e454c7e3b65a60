//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// BenchmarkAnswer gives the processor time of `adrbot interview` as it accepts
// every row of a long table, a page at a time.
func BenchmarkAnswer(b *testing.B) {
	program := build(b)
	for _, records := range []int{200, 560, 2000} {
		b.Run(fmt.Sprint("records=", records), func(b *testing.B) {
			repo := repoWithDecisions(b, records)
			var cpu time.Duration
			for b.Loop() {
				repo.Git("clean", "--quiet", "--force", "-d")
				cmd := exec.CommandContext(b.Context(), program, "interview", repo.Dir)
				cmd.Stdin = strings.NewReader(strings.Repeat("/adr accept\n/adr more\n", records/pageOfRows))
				if out, err := cmd.CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, out)
				}
				cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
				written, err := filepath.Glob(filepath.Join(repo.Dir, "docs/decisions/*-use-*.md"))
				if len(written) != records {
					b.Fatalf("%d records were written: %v", len(written), err)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(cpu.Milliseconds())/float64(b.N), "cpu-ms")
		})
	}
}
