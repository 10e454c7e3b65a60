package forge

import (
	"path"
	"strconv"
	"strings"
)

// QueueEntry is a pull request's place in a merge queue.
type QueueEntry struct {
	Base string // the branch that the queue merges into
	Pull int    // 0 if the name does not say
}

// ReadQueueBranch reads the name of a branch that a merge queue made, which is
// "gh-readonly-queue/BASE/pr-NUMBER-COMMIT". It reports false for any other.
func ReadQueueBranch(branch string) (QueueEntry, bool) {
	rest, inQueue := strings.CutPrefix(branch, "gh-readonly-queue/")
	base, name := path.Split(rest)
	if !inQueue || base == "" {
		return QueueEntry{}, false
	}
	digits, _, _ := strings.Cut(strings.TrimPrefix(name, "pr-"), "-")
	number, err := strconv.Atoi(digits)
	if err != nil {
		number = 0
	}
	return QueueEntry{Base: strings.TrimSuffix(base, "/"), Pull: number}, true
}
