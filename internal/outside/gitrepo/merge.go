package gitrepo

import (
	"context"
	"os"
	"path/filepath"
)

// MergeText merges two edits of one text, line by line. It reports false when
// they conflict or the text is binary.
func (r *Repo) MergeText(ctx context.Context, base, ours, theirs string) (string, bool, error) {
	dir, err := os.MkdirTemp("", "adrbot-merge-")
	if err != nil {
		return "", false, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	args := []string{"merge-file", "--stdout", "--quiet"}
	for _, side := range [][2]string{{"ours", ours}, {"base", base}, {"theirs", theirs}} {
		name := filepath.Join(dir, side[0])
		if err := os.WriteFile(name, []byte(side[1]), 0o600); err != nil {
			return "", false, err
		}
		args = append(args, name)
	}
	merged, err := r.git(ctx, args...)
	if code := exitCode(err); code > 0 && code != broken {
		return "", false, nil
	}
	return merged, err == nil, err
}
