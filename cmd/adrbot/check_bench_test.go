//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"adrbot/internal/testkit/gittest"
)

// BenchmarkCheck times `adrbot check` beside git listing the same history: on
// made-up ones, and on the checkout that ADRBOT_BENCH_REPO names.
func BenchmarkCheck(b *testing.B) {
	program := build(b)
	for _, size := range [][2]int{{1500, 100}, {15000, 100}, {15000, 1000}, {15000, 10000}} {
		b.Run(fmt.Sprintf("commits=%d/records=%d", size[0], size[1]), func(b *testing.B) {
			compareWithGit(b, program, historyOf(b, size[0], size[1]))
		})
	}
	b.Run("real", func(b *testing.B) {
		dir := os.Getenv("ADRBOT_BENCH_REPO")
		if dir == "" {
			b.Skip("ADRBOT_BENCH_REPO is not set")
		}
		compareWithGit(b, program, dir)
	})
}

// cost is the time that some runs of a program took, with its children.
type cost struct{ wall, cpu time.Duration }

func compareWithGit(b *testing.B, program, dir string) {
	var ours, gits cost
	var peak int64
	run := func(total *cost, args ...string) *os.ProcessState {
		cmd := exec.CommandContext(b.Context(), args[0], args[1:]...)
		cmd.Dir = dir
		start := time.Now()
		if err := cmd.Run(); err != nil {
			b.Fatalf("%v: %v", args, err)
		}
		total.wall += time.Since(start)
		total.cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		return cmd.ProcessState
	}
	for b.Loop() {
		run(&gits, "git", "log", "--no-renames", "--name-status")
		if usage, ok := run(&ours, program, "check").SysUsage().(*syscall.Rusage); ok {
			peak = max(peak, int64(usage.Maxrss)) //nolint:unconvert // it is narrower on 32-bit systems
		}
	}
	if runtime.GOOS != "darwin" { // the others count in kibibytes
		peak *= 1024
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(ours.wall.Milliseconds())/float64(b.N), "check-ms")
	b.ReportMetric(float64(gits.wall.Milliseconds())/float64(b.N), "git-ms")
	b.ReportMetric(float64(ours.wall)/float64(gits.wall), "times-git")
	b.ReportMetric(float64(ours.cpu)/float64(gits.cpu), "times-git-cpu")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

// historyOf makes a repository in which a tenth of the commits bump a
// dependency, a fiftieth are decisions, and the rest are ordinary work.
func historyOf(b *testing.B, commits, records int) string {
	random := rand.New(rand.NewPCG(1, 2))
	ordinary := []string{
		"Fix the retry count in the %s client", "Add a test for an empty %s list", "feat: show the %s total on the summary page",
		"Return nil instead of panicking in %s", "Remove an unused %s helper", "Use a constant for the %s limit", "docs: explain the %s flag",
	}
	deps := make([]string, 40)
	for i := range deps {
		deps[i] = fmt.Sprintf("example.com/first%d/lib v1.0.0", i)
	}
	var stream strings.Builder
	put := func(path, text string) { fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", path, len(text), text) }
	for n := range commits {
		part, dep := fmt.Sprint("part", random.IntN(60)), random.IntN(len(deps))
		message := fmt.Sprintf(ordinary[random.IntN(len(ordinary))], part) +
			"\n\nThe old code read the value twice, which was slow on large accounts. This reads it once and adds a test.\n"
		switch name, _, _ := strings.Cut(deps[dep], " "); {
		case n%50 == 49:
			deps[dep] = fmt.Sprintf("example.com/next%d/lib v1.0.0", n)
			message = fmt.Sprintf("Replace %s with example.com/next%d/lib\n\nWe switch because %[1]s is no longer maintained.\n", name, n)
		case n%10 == 0:
			deps[dep], message = fmt.Sprintf("%s v1.%d.0", name, n), fmt.Sprintf("Bump %s to 1.%d.0\n", name, n)
		}
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter dev <dev@example.com> %d +0000\ndata %d\n%s\n", 1_700_000_000+n*3600, len(message), message)
		put("go.mod", "module shop\n\nrequire (\n\t"+strings.Join(deps, "\n\t")+"\n)\n")
		for range 3 {
			put(fmt.Sprintf("src/%s/sub%d/file%d.go", part, random.IntN(5), random.IntN(10)), fmt.Sprint("package p // ", n))
		}
		for r := 1; n == 0 && r <= records; r++ {
			put(fmt.Sprintf("docs/adr/%04d-use-tool-%[1]d.md", r), fmt.Sprintf(benchRecord, r, "Accepted"))
		}
	}
	repo := gittest.New(b)
	repo.Pipe(stream.String(), "fast-import", "--quiet")
	repo.Git("repack", "-adfq")
	repo.Git("reset", "--quiet", "--hard")
	return repo.Dir
}
