package forge

import "testing"

func TestReadQueueBranch(t *testing.T) {
	for branch, want := range map[string]QueueEntry{
		"gh-readonly-queue/main/pr-12-4f2a9c1":       {Base: "main", Pull: 12},
		"gh-readonly-queue/release/1.x/pr-3-4f2a9c1": {Base: "release/1.x", Pull: 3},
		"gh-readonly-queue/main/another-form":        {Base: "main"},
		"gh-readonly-queue/pr-3-4f2a9c1":             {},
		"topic/main/pr-3-4f2a9c1":                    {},
	} {
		if got, inQueue := ReadQueueBranch(branch); got != want || inQueue != (want.Base != "") {
			t.Errorf("%s: %+v, %v", branch, got, inQueue)
		}
	}
}
