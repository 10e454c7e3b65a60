//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// BenchmarkModelCalls counts what a scan of the checkout that ADRBOT_BENCH_REPO
// names would cost, with its documents, and then what a second one would.
func BenchmarkModelCalls(b *testing.B) {
	dir := os.Getenv("ADRBOT_BENCH_REPO")
	if dir == "" {
		b.Skip("ADRBOT_BENCH_REPO is not set")
	}
	program := build(b)
	run := func(args ...string) string {
		cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
		cmd.Dir = dir
		out, err := cmd.Output()
		if err != nil {
			b.Fatalf("%v: %v", args, err)
		}
		return string(out)
	}
	changes := strings.Count(run("git", "rev-list", "--no-merges", "HEAD"), "\n")
	for b.Loop() {
		calls := useModel(b, `{"findings": []}`)
		run(program, "check", "--model-budget=1000000")
		b.ReportMetric(float64(calls.Swap(0))/float64(changes), "calls/change")
		run(program, "check", "--model-budget=1000000")
		b.ReportMetric(float64(calls.Load()), "second-run-calls")
	}
}
