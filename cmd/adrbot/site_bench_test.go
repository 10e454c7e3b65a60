//go:build unix

package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"adrbot/internal/testkit/chromium"
	"adrbot/internal/testkit/gittest"
)

// BenchmarkSite times the built program as it builds a site of 1,000 records in
// an empty folder. The npm package log4brains does the same beside it, when it
// is on PATH or named by LOG4BRAINS. That takes minutes, so pass -benchtime 1x.
func BenchmarkSite(b *testing.B) {
	program, repo := build(b), logOf(b, 1000)
	changes := map[string]string{".log4brains.yml": "project:\n  name: shop\n  tz: UTC\n  adrFolder: docs/adr\n"}
	// log4brains fails unless the link to a successor has the successor's file name for its words.
	for n := 1; n <= 1000; n += 50 {
		status := fmt.Sprintf("Superseded by [%04d-use-tool-%[1]d](./%04[1]d-use-tool-%[1]d.md)", n+1)
		changes[fmt.Sprintf("docs/adr/%04d-use-tool-%[1]d.md", n)] = fmt.Sprintf(benchRecord, n, status)
	}
	repo.Commit("Set up log4brains", changes)
	b.Run("adrbot", func(b *testing.B) {
		measureSite(b, repo.Dir, b.TempDir(), "1000-use-tool-1000", program, "site")
	})
	b.Run("log4brains", func(b *testing.B) {
		rival, err := exec.LookPath(cmp.Or(os.Getenv("LOG4BRAINS"), "log4brains"))
		if err != nil {
			b.Skip(err)
		}
		b.Setenv("NEXT_TELEMETRY_DISABLED", "1")
		measureSite(b, repo.Dir, b.TempDir(), "1000-use-tool-1000", rival, "build")
	})
}

// measureSite runs a program that takes --out, each time with a new folder under
// a given one. It wants a page for some record, and returns the last folder.
func measureSite(b *testing.B, dir, under, record, program string, args ...string) (out string) {
	b.Helper()
	var cpu time.Duration
	var peak int64
	for b.Loop() {
		out = filepath.Join(under, strconv.FormatInt(time.Now().UnixNano(), 10))
		cmd := exec.CommandContext(b.Context(), program, slices.Concat(args, []string{"--out", out})...)
		cmd.Dir = dir
		said, err := cmd.CombinedOutput()
		b.StopTimer()
		if err != nil || !hasPageOf(out, record) { // log4brains exits with 0 when it fails
			b.Fatalf("the site has no page of %s: %v\n%s", record, err, said)
		}
		b.StartTimer()
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
		if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
			peak = max(peak, int64(usage.Maxrss)) //nolint:unconvert // it is narrower on 32-bit systems
		}
	}
	if runtime.GOOS != "darwin" { // the others count in kibibytes
		peak *= 1024
	}
	b.ReportMetric(cpu.Seconds()/float64(b.N), "CPU-s/op")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
	return out
}

func hasPageOf(site, record string) bool {
	found := false
	err := filepath.WalkDir(site, func(name string, _ fs.DirEntry, err error) error {
		found = found || strings.Contains(name, record) && strings.HasSuffix(name, ".html")
		return err
	})
	return err == nil && found
}

// BenchmarkOrganisation builds a site of 10,000 records in 50 repositories, and
// then times its search in Chromium, from each key to the frame that shows its rows.
func BenchmarkOrganisation(b *testing.B) {
	program, words := build(b), vocabulary()
	args := []string{"site"}
	for seed := range uint64(50) {
		args = append(args, longLog(b, seed, words).Dir)
	}
	var site string
	under := b.TempDir()
	b.Run("build", func(b *testing.B) {
		site = measureSite(b, ".", under, "0200-use-tool-200", program, args...)
	})
	b.Run("search", func(b *testing.B) {
		if site == "" {
			b.Skip("it searches the site that the benchmark before it builds")
		}
		queries := []string{words[0] + " " + words[1], words[40] + " " + words[300], words[9000], "tool137 release", "why rival7 server"}
		measureSearch(b, site, queries)
	})
}

// typeKey sets the query, and gives the milliseconds until its rows are drawn.
const typeKey = `(async () => {
	const field = document.querySelector("[name=q]"), main = document.querySelector("main"), start = performance.now();
	field.value = %q;
	field.dispatchEvent(new Event("input"));
	while (main.hasAttribute("aria-busy")) await new Promise((go) => setTimeout(go));
	await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
	return performance.now() - start;
})()`

func measureSearch(b *testing.B, site string, queries []string) {
	page := chromium.Start(b)
	var keys []float64
	var loading, cpu time.Duration
	for b.Loop() {
		start := time.Now()
		page.Open("file://" + site + "/index.html") // nothing of the index is loaded yet
		page.Expect("!!document.querySelector('main.ready')", true)
		loading = time.Since(start)
		cpu -= page.CPUTime()
		for _, query := range queries {
			for typed := range len(query) {
				took, ok := page.Eval(typeKey, query[:typed+1]).(float64)
				if !ok {
					b.Fatalf("typing %q failed: %v", query, page.Errors)
				}
				keys = append(keys, took)
			}
			page.Expect("document.querySelector('.row mark') != null", true)
		}
		cpu += page.CPUTime()
	}
	slices.Sort(keys)
	b.ReportMetric(float64(loading.Milliseconds()), "load-ms")
	b.ReportMetric(float64(cpu.Milliseconds())/float64(len(keys)), "CPU-ms/key")
	b.ReportMetric(keys[len(keys)/2], "median-key-ms")
	b.ReportMetric(keys[len(keys)*95/100], "p95-key-ms")
	b.ReportMetric(keys[len(keys)-1], "slowest-key-ms")
}

// vocabulary makes up 60,000 words.
func vocabulary() []string {
	random := rand.New(rand.NewPCG(1, 1))
	words := make([]string, 60_000)
	for i := range words {
		for range 2 + random.IntN(3) {
			words[i] += string("bcdfghlmnprsttssv"[random.IntN(17)]) + string("aeeiou"[random.IntN(6)])
		}
	}
	return words
}

// longLog commits 200 records of about 9 kB, which is the size that people
// write. Their words are as unevenly used as a language's.
func longLog(b *testing.B, seed uint64, words []string) *gittest.Repo {
	b.Helper()
	pick := rand.NewZipf(rand.New(rand.NewPCG(seed, 2)), 1.1, 2, uint64(len(words)-1))
	records := map[string]string{}
	for n := 1; n <= 200; n++ {
		status := "Accepted"
		if n%50 == 1 {
			status = fmt.Sprintf("Superseded by [%04d](./%04[1]d-use-tool-%[1]d.md)", n+1)
		}
		var more strings.Builder
		for i := 1; i <= 1200; i++ {
			more.WriteString(words[pick.Uint64()] + " ")
			if i%60 == 0 {
				more.WriteString("\n\n")
			}
		}
		text := strings.Replace(fmt.Sprintf(benchRecord, n, status), "## Decision", more.String()+"## Decision", 1)
		records[fmt.Sprintf("docs/adr/%04d-use-tool-%[1]d.md", n)] = strings.Replace(text, "2024-05-01", fmt.Sprintf("%d-05-%02d", 2016+n/20, 1+n%20), 1)
	}
	repo := gittest.New(b)
	repo.Git("config", "gc.auto", "0")
	repo.Git("config", "maintenance.auto", "false")
	repo.Commit("Add the log", records)
	return repo
}
