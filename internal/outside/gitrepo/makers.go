package gitrepo

import (
	"context"
	"strings"
)

// Makers lists the names of the author and of the committer of each commit that
// to reaches and from does not.
func (r *Repo) Makers(ctx context.Context, from, to string) (authors, committers []string, err error) {
	out, err := r.git(ctx, "log", "--no-show-signature", "--no-mailmap", "--format=%an%x00%cn", "--end-of-options", to, "^"+from, "--")
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(out) {
		author, committer, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\x00")
		authors, committers = append(authors, author), append(committers, committer)
	}
	return authors, committers, nil
}
