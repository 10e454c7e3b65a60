package githubtest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

func entry(path string, sha, content *string) *github.TreeEntry {
	return &github.TreeEntry{Path: &path, Mode: github.String("100644"), Type: github.String("blob"), SHA: sha, Content: content}
}

func (f *fixture) createTree(base string, entries ...*github.TreeEntry) (*github.Tree, *github.Response, error) {
	return f.Git.CreateTree(f.t.Context(), owner, name, base, entries)
}

// commitFile commits one file through the API, on no branch.
func (f *fixture) commitFile(path string, parents ...string) string {
	c := &github.Commit{Message: github.String("Add " + path), Tree: got(f.createTree(parents[0], entry(path, nil, &path)))}
	for _, parent := range parents {
		c.Parents = append(c.Parents, &github.Commit{SHA: &parent})
	}
	return got(f.Git.CreateCommit(f.t.Context(), owner, name, c, nil)).GetSHA()
}

func ref(branch, sha string) *github.Reference {
	return &github.Reference{Ref: github.String("refs/heads/" + branch), Object: &github.GitObject{SHA: &sha}}
}

func TestCreateTree(t *testing.T) {
	f, text := setUp(t), github.String("new\n")
	base := must(git(t, f.repo.GitDir(), "rev-parse", "main^{tree}"))
	blob := got(f.Git.CreateBlob(t.Context(), owner, name, &github.Blob{Content: github.String("AP8="), Encoding: github.String("base64")}))
	tree := got(f.createTree(base, entry("docs/new/b.md", nil, text), entry("raw", blob.SHA, nil), entry("docs/a.md", nil, nil)))
	equal(t, must(f.repo.Files(tree.GetSHA())), files{"README.md": "# Shop\n", "docs/new/b.md": "new\n", "raw": "\x00\xff"})
	equal(t, len(tree.Entries), 3)
	equal(t, must(f.repo.Files(got(f.createTree("", entry("only", nil, text))).GetSHA())), files{"only": "new\n"})

	unknown := strings.Repeat("1", 40)
	refused(t, errOf(f.createTree(base, entry("../out", nil, text))), 422, "malformed path")
	refused(t, errOf(f.createTree(base, entry("gone", nil, nil))), 422, "does not exist")
	refused(t, errOf(f.createTree(base, entry("a", blob.SHA, text))), 422, "not both")
	refused(t, errOf(f.createTree(base, entry("a", &unknown, nil))), 422, "not found")
	refused(t, errOf(f.createTree(unknown, entry("a", nil, text))), 422, "base_tree")
}

func TestCreateCommit(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	parents := []string{f.repo.Branches()["main"], must(f.ada.Commit("topic", adding("a")...))}
	c := must(f.repo.Commits(f.commitFile("b", parents...) + "^!"))[0]
	equal(t, []any{c.Parents, c.Author, c.Verified}, []any{parents, githubtest.BotLogin, true})

	credited := &github.Commit{
		Message: github.String("Mine"), Tree: got(f.createTree("", entry("c", nil, github.String("c")))),
		Author: &github.CommitAuthor{Name: github.String("Ada"), Email: github.String("ada@example.org")},
	}
	made := got(f.Git.CreateCommit(ctx, owner, name, credited, nil))
	equal(t, []any{made.GetAuthor().GetName(), made.GetVerification().GetVerified()}, []any{"Ada", false})
	credited.Tree.SHA = &parents[0]
	refused(t, errOf(f.Git.CreateCommit(ctx, owner, name, credited, nil)), 422, "does not exist")
}

func TestRefs(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	const branch = "adrbot/records"
	base := f.repo.Branches()["main"]
	first, rival := f.commitFile("a", base), f.commitFile("b", base)
	second := f.commitFile("c", first)
	create := func(branch, sha string) error { return errOf(f.Git.CreateRef(ctx, owner, name, ref(branch, sha))) }
	update := func(sha string, force bool) error {
		return errOf(f.Git.UpdateRef(ctx, owner, name, ref(branch, sha), force))
	}
	remove := func(branch string) error { return failure(f.Git.DeleteRef(ctx, owner, name, "heads/"+branch)) }

	refused(t, errOf(f.Git.GetRef(ctx, owner, name, "heads/"+branch)), 404, "Not Found")
	refused(t, update(first, false), 422, "Reference does not exist")
	refused(t, create(branch, strings.Repeat("1", 40)), 422, "Object does not exist")
	check(create(branch, first))
	refused(t, create(branch, first), 422, "Reference already exists")
	refused(t, create("adrbot", first), 422, "Reference update failed")
	check(update(second, false))
	refused(t, update(rival, false), 422, "Update is not a fast forward")
	check(update(rival, true))
	equal(t, got(f.Git.GetRef(ctx, owner, name, "heads/"+branch)).GetObject().GetSHA(), rival)

	check(f.repo.SetRuleset("adrbot/*"))
	for _, err := range []error{create("adrbot/more", first), update(first, true), remove(branch)} {
		refused(t, err, 422, "Repository rule violations found")
	}
	check(f.repo.SetRuleset())
	check(remove(branch))
	refused(t, remove(branch), 422, "Reference does not exist")
	refused(t, remove("main"), 422, "default branch")
	equal(t, f.repo.Branches(), map[string]string{"main": base})
}

// BenchmarkOpenPull is the stand-in's share of opening a record PR.
func BenchmarkOpenPull(b *testing.B) {
	f := setUp(b)
	base := f.repo.Branches()["main"]
	for i := 0; b.Loop(); i++ {
		branch := fmt.Sprint("records-", i)
		got(f.Git.CreateRef(b.Context(), owner, name, ref(branch, f.commitFile(branch, base))))
		check(f.ada.Close(got(f.createPull(branch)).GetNumber()))
	}
}
