//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"adrbot/internal/testkit/gittest"
)

// BenchmarkIndex times the built program as it writes the index of a log that
// has none. The npm package adr-log does the same beside it, when it is on PATH
// or named by ADR_LOG.
func BenchmarkIndex(b *testing.B) {
	program := build(b)
	rival, noRival := exec.LookPath(cmp.Or(os.Getenv("ADR_LOG"), "adr-log"))
	for _, size := range []int{1000, 10000} {
		repo := logOf(b, size)
		index := func(b *testing.B, program string, args ...string) {
			measure(b, repo, program, args...)
			text, err := os.ReadFile(filepath.Join(repo.Dir, "docs/adr/README.md"))
			if last := fmt.Sprintf("%04d-use-tool-%[1]d.md", size); err != nil || !bytes.Contains(text, []byte(last)) {
				b.Fatalf("the index lacks %s: %v", last, err)
			}
		}
		b.Run(fmt.Sprintf("adrbot/%d", size), func(b *testing.B) { index(b, program, "index") })
		b.Run(fmt.Sprintf("adr-log/%d", size), func(b *testing.B) {
			if noRival != nil {
				b.Skip(noRival)
			}
			index(b, rival, "-d", "docs/adr", "-i", "docs/adr/README.md")
		})
	}
}

// BenchmarkNew times the built program as it adds a record to a log of 1,000.
func BenchmarkNew(b *testing.B) {
	measure(b, logOf(b, 1000), build(b),
		"new", "--title", "Use pgx", "--decision", "Use pgx for PostgreSQL", "--option", "lib/pq", "--why", "It is maintained.")
}

// build makes the program as `make build` does, without cgo.
func build(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "adrbot")
	cmd := exec.CommandContext(b.Context(), "go", "build", "-o", program, ".")
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

// measure runs a program on the committed tree, and reports its peak memory and its
// CPU time, which includes that of git.
func measure(b *testing.B, repo *gittest.Repo, program string, args ...string) {
	b.Helper()
	var peak int64
	var cpu time.Duration
	for b.Loop() {
		b.StopTimer()
		repo.Git("checkout", "--quiet", ".")
		repo.Git("clean", "--quiet", "--force")
		cmd := exec.CommandContext(b.Context(), program, args...)
		cmd.Dir = repo.Dir
		b.StartTimer()
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
			peak = max(peak, int64(usage.Maxrss)) //nolint:unconvert // it is narrower on 32-bit systems
		}
	}
	if runtime.GOOS != "darwin" { // the others count in kibibytes
		peak *= 1024
	}
	b.ReportMetric(1000*cpu.Seconds()/float64(b.N), "CPU-ms/op")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

const benchRecord = `# %04[1]d. Use tool%[1]d for service%[1]d

- **Status:** %[2]s
- **Date:** 2024-05-01

## Context

Service%[1]d had outgrown the script that first ran it. Each release took an afternoon, and two of the last five were
rolled back because a step had been forgotten. The team wanted something that a newcomer could run on their first day.

## Decision

We chose tool%[1]d over rival%[1]d.

The reason given at the time:

> It does the whole release in one step, and its settings can be reviewed like any other change.

## Alternatives considered

- rival%[1]d
  > It needs a server of its own, which nobody has the time to look after.

## Consequences

Releases take minutes. The old script must be kept until the last customer has left the previous version.

## Evidence

- **Primary:** [#%[1]d](https://github.com/acme/shop/pull/%[1]d) description
  > Use tool%[1]d instead of rival%[1]d
- **Rationale:** stated in the primary source

## Follow-up

*(none yet)*
`

// logOf commits a log in which every fiftieth record is superseded.
func logOf(b *testing.B, size int) *gittest.Repo {
	b.Helper()
	repo := gittest.New(b)
	repo.Git("config", "gc.auto", "0")
	repo.Git("config", "maintenance.auto", "false")
	for n := 1; n <= size; n++ {
		status := "Accepted"
		if n%50 == 1 {
			status = fmt.Sprintf("Superseded by [%04d](./%04[1]d-use-tool-%[1]d.md)", n+1)
		}
		repo.Write(map[string]string{fmt.Sprintf("docs/adr/%04d-use-tool-%[1]d.md", n): fmt.Sprintf(benchRecord, n, status)})
	}
	repo.Commit("Add the log", map[string]string{"docs/adr/README.md": "# Decisions\n\n<!-- adrlog -->\n\n<!-- adrlogstop -->\n"})
	return repo
}
