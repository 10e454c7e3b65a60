//go:build !unix

package worktree

import (
	"os"

	"adrbot/internal/text/files"
)

// readPlainFiles has no quicker way here, and leaves every file to readFile.
func readPlainFiles(*os.Root, []string, []*files.File) {}
