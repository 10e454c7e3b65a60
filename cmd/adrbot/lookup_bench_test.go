//go:build unix

package main

import "testing"

// BenchmarkLookup times the built program as it answers from a log of 1,000
// records, beside `adrbot list`. None declares its paths, which is the slow case.
func BenchmarkLookup(b *testing.B) {
	program, repo := build(b), logOf(b, 1000)
	repo.Commit("Use tool500 (#500)", map[string]string{"release/run.go": "package release\n"})
	const question = "why did service500 stop using a script for its releases?"
	b.Run("list", func(b *testing.B) { measure(b, repo, program, "list") })
	b.Run("for", func(b *testing.B) { measure(b, repo, program, "for", "release/run.go") })
	b.Run("find", func(b *testing.B) { measure(b, repo, program, "find", question) })
	for _, call := range [][2]string{
		{"decisions_for", `{"paths": ["release/run.go"]}`}, {"search_decisions", `{"query": "` + question + `"}`}, {"get_decision", `{"number": 500}`},
	} {
		b.Run(call[0], func(b *testing.B) {
			a := connect(b, program, repo, nil)
			for b.Loop() {
				wantParts(b, a.call(call[0], call[1]), "0500-use-tool-500.md")
			}
		})
	}
}
