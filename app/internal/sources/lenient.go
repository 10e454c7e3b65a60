package sources

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/mining/gather"
	"adrbot/internal/outside/forge"
)

// unreadPrefix starts the warning about a read that GitHub refused.
const unreadPrefix = "Not read: "

// lenient reads pull requests for mining. When GitHub refuses one read, the
// result is empty and a warning says so, and the rest is still mined.
type lenient struct {
	gather.Pulls
	warnings []string
}

// warn turns a refusal into a warning, and returns any other error.
func (l *lenient) warn(subject string, err error) error {
	if !forge.IsRefused(err) {
		return err
	}
	l.warnings = appendNew(l.warnings, fmt.Sprintf("%s%s. %s", unreadPrefix, subject, err))
	return nil
}

// appendNew appends the warnings that a list does not have yet.
func appendNew(list []string, warnings ...string) []string {
	for _, warning := range warnings {
		if !slices.Contains(list, warning) {
			list = append(list, warning)
		}
	}
	return list
}

// RefusedReads picks out the warnings about what GitHub would not let adrbot read.
func RefusedReads(warnings []string) []string {
	return slices.DeleteFunc(slices.Clone(warnings), func(w string) bool { return !strings.HasPrefix(w, unreadPrefix) })
}

func partOf(number int) string { return fmt.Sprintf("part of #%d", number) }

func (l *lenient) OldestPulls(ctx context.Context, page int) ([]forge.Pull, bool, error) {
	pulls, more, err := l.Pulls.OldestPulls(ctx, page)
	return pulls, more, l.warn("the merged pull requests", err)
}

func (l *lenient) RecentPulls(ctx context.Context, page int) ([]forge.Pull, bool, error) {
	pulls, more, err := l.Pulls.RecentPulls(ctx, page)
	return pulls, more, l.warn("the merged pull requests", err)
}

func (l *lenient) PullCommits(ctx context.Context, number int) ([]forge.PullCommit, error) {
	commits, err := l.Pulls.PullCommits(ctx, number)
	return commits, l.warn(partOf(number), err)
}

func (l *lenient) Comments(ctx context.Context, number int) ([]forge.Comment, error) {
	comments, err := l.Pulls.Comments(ctx, number)
	return comments, l.warn(partOf(number), err)
}

func (l *lenient) Reviews(ctx context.Context, number int) ([]forge.Review, error) {
	reviews, err := l.Pulls.Reviews(ctx, number)
	return reviews, l.warn(partOf(number), err)
}

func (l *lenient) ReviewComments(ctx context.Context, number int) ([]forge.Comment, error) {
	comments, err := l.Pulls.ReviewComments(ctx, number)
	return comments, l.warn(partOf(number), err)
}

// Issue reports an issue that may not be read as missing, which mining passes
// over. One that is missing anyway deserves no warning.
func (l *lenient) Issue(ctx context.Context, number int) (forge.Issue, error) {
	issue, err := l.Pulls.Issue(ctx, number)
	if !forge.IsRefused(err) || forge.IsMissing(err) {
		return issue, err
	}
	_ = l.warn(fmt.Sprintf("issue #%d", number), err) // a refusal gives no error
	return forge.Issue{}, forge.Missing("reading an issue")
}

func (l *lenient) CanWrite(ctx context.Context, login string) (bool, error) {
	writer, err := l.Pulls.CanWrite(ctx, login)
	return writer, l.warn("the comments by "+login, err)
}
