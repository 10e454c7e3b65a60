package githubtest_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

// mergeAsApp merges main into a branch, and adds a file in the merge commit.
func (f *fixture) mergeAsApp(branch string) string {
	ctx, tips := f.t.Context(), f.repo.Branches()
	entries := []*github.TreeEntry{{Path: new("in-the-merge"), Mode: new("100644"), Type: new("blob"), Content: new("x")}}
	tree := got(f.Git.CreateTree(ctx, owner, name, tips[branch], entries))
	return got(f.Git.CreateCommit(ctx, owner, name, &github.Commit{
		Message: new("Merge"), Tree: &github.Tree{SHA: tree.SHA}, Parents: []*github.Commit{{SHA: new(tips[branch])}, {SHA: new(tips["main"])}},
	}, nil)).GetSHA()
}

func (f *fixture) force(branch, commit string) error {
	return errOf(f.Git.UpdateRef(f.t.Context(), owner, name, &github.Reference{Ref: new("heads/" + branch), Object: &github.GitObject{SHA: &commit}}, true))
}

func TestARebaseThatWouldLoseAChangeIsRefused(t *testing.T) {
	f := setUp(t)
	n := f.openPull("topic")
	must(f.ada.Commit("main", githubtest.Change{Message: "Move on"}))
	check(f.force("topic", f.mergeAsApp("topic")))
	if _, err := f.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Rebase}); !errors.Is(err, githubtest.ErrCannotRebase) {
		t.Errorf("err = %v", err)
	}
	must(f.ada.Merge(n, githubtest.MergeSpec{Method: githubtest.Squash}))
	equal(t, must(f.repo.Files("main"))["in-the-merge"], "x")
}

func TestRulesBindTheApp(t *testing.T) {
	f := setUp(t)
	f.openPull("topic")
	main := must(f.ada.Commit("main", adding(".github/workflows/ci.yml")...))
	for message, c := range map[string]struct {
		rules  githubtest.Rules
		commit string
	}{
		"Cannot force-push":              {githubtest.Rules{BlockForcePushes: true}, main},
		"must not contain merge commits": {githubtest.Rules{LinearHistory: true}, f.mergeAsApp("topic")},
		"without `workflows` permission": {githubtest.Rules{GuardWorkflows: true}, main},
	} {
		f.repo.SetRules(c.rules)
		fails(t, f.force("topic", c.commit), message)
	}
	f.repo.SetRules(githubtest.Rules{BlockDeletions: true})
	_, err := f.Git.DeleteRef(t.Context(), owner, name, "heads/topic")
	fails(t, err, "Cannot delete")
	check(f.force("topic", main))

	workflow := []*github.TreeEntry{{Path: new(".github/workflows/new.yml"), Mode: new("100644"), Type: new("blob"), Content: new("x")}}
	refused(t, errOf(f.Git.CreateTree(t.Context(), owner, name, main, workflow)), http.StatusForbidden, "not accessible")
}

func TestFetchesLagAsLongAsTheyAreTold(t *testing.T) {
	f := setUp(t)
	before := f.repo.Branches()["main"]
	f.repo.SetRefLag(func(string) int { return 1 })
	after := must(f.ada.Commit("main", adding("a")...))
	topic := must(f.ada.Commit("topic", adding("b")...))

	secret := must(f.signIn(github.InstallationTokenOptions{}).Token(t.Context()))
	remote := strings.Replace(f.gh.URL, "://", "://x-access-token:"+secret+"@", 1) + "/acme/shop.git"
	list := func() []string { return strings.Fields(must(git(t, t.TempDir(), "ls-remote", "--heads", remote))) }
	equal(t, list(), []string{before, "refs/heads/main"})
	equal(t, list(), []string{after, "refs/heads/main", topic, "refs/heads/topic"})
}
