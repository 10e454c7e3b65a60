package gitrepo

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"
)

// oldestGit is the first that takes settings from the environment, which is how
// a clone is given its token.
const oldestGit = "2.31"

// Version is git's version. It is an error if that cannot work the clones.
func Version(ctx context.Context) (string, error) {
	out, err := (&Repo{dir: ".", env: environment()}).git(ctx, "version")
	var major, minor int
	if _, scanErr := fmt.Sscanf(out, "git version %d.%d", &major, &minor); err != nil || scanErr != nil {
		return "", errors.New("git is not installed, or not on the PATH")
	}
	version := strings.TrimSpace(strings.TrimPrefix(out, "git version "))
	if semver.Compare(fmt.Sprintf("v%d.%d", major, minor), "v"+oldestGit) < 0 {
		return "", fmt.Errorf("git %s is too old: adrbot needs %s or later", version, oldestGit)
	}
	return version, nil
}
