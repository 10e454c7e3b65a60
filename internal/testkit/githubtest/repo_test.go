package githubtest_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/google/go-github/v62/github"

	"adrbot/internal/testkit/githubtest"
)

func TestCollaboratorPermission(t *testing.T) {
	f := setUp(t)
	must(f.gh.CreateRepo("acme/vault", githubtest.RepoSpec{Private: true}))
	level := func(repo, login string) string {
		return got(f.Repositories.GetPermissionLevel(t.Context(), owner, repo, login)).GetPermission()
	}
	equal(t, []string{level(name, "Ada"), level(name, "root"), level(name, "eve"), level("vault", "eve")},
		[]string{"write", "admin", "read", "none"})
	f.repo.SetPermission("ada", githubtest.None)
	equal(t, level(name, "ada"), "read")
}

func TestCreateRepoRefusesBadInput(t *testing.T) {
	f := setUp(t)
	fails(t, failure(f.gh.CreateRepo("ACME/shop", githubtest.RepoSpec{})), "taken")
	fails(t, failure(f.gh.CreateRepo("shop", githubtest.RepoSpec{})), "OWNER/NAME")
	fails(t, failure(f.gh.CreateRepo("acme/copy", githubtest.RepoSpec{CopyOf: f.repo.GitDir(), At: "nowhere"})), "nowhere")
}

func TestCopyReplaysTheNewestCommit(t *testing.T) {
	f := setUp(t)
	must(f.ada.Commit("main", adding("b.txt")...))
	newest := must(f.ada.Commit("main", adding("c.txt")...))
	shallow := t.TempDir()
	must(git(t, shallow, "clone", "--depth=2", "file://"+f.repo.GitDir(), "."))
	for i, source := range []string{f.repo.GitDir(), shallow} {
		repo := must(f.gh.CreateRepo(fmt.Sprint("acme/copy", i), githubtest.RepoSpec{CopyOf: source, At: "HEAD~1", DefaultBranch: "trunk"}))
		equal(t, len(must(repo.Files(repo.DefaultBranch()))), 3)
		n := must(repo.As("ada").OpenPull(githubtest.PullSpec{Title: "Replay", From: newest}))
		must(repo.As("ada").Merge(n, githubtest.MergeSpec{Method: githubtest.Squash}))
		equal(t, must(repo.Files("trunk")), must(f.repo.Files("main")))
	}
}

func TestPeopleCommit(t *testing.T) {
	f, date := setUp(t), time.Date(2021, 3, 4, 5, 6, 7, 0, time.UTC)
	const odd = "a \"b\"\\/é.md"
	first := must(f.ada.Commit("main", githubtest.Change{
		Message: "Tidy\n\nAt length.", Author: "bob", Date: date,
		Files: files{odd: "", "README.md": "\x00"}, Symlinks: files{"link": "README.md"}, Delete: []string{"docs/a.md"},
	}))
	equal(t, must(f.repo.Files("main")), files{odd: "", "README.md": "\x00", "link": "README.md"})
	equal(t, must(git(t, f.repo.GitDir(), "ls-tree", "main", "link"))[:6], "120000")

	second := must(f.ada.Commit("main", githubtest.Change{Amend: true, Files: files{"link": "plain"}}))
	log := must(f.repo.Commits("main"))
	equal(t, first == second, false)
	equal(t, log[1:], []githubtest.Commit{{SHA: second, Message: "Tidy\n\nAt length.", Author: "bob", Date: date, Parents: []string{log[0].SHA}}})
	fails(t, failure(f.ada.Commit("main", githubtest.Change{Delete: []string{"gone"}})), "does not exist")
	equal(t, must(git(t, f.repo.GitDir(), "for-each-ref", "--format=%(refname)")), "refs/heads/main")
}

func TestEmptyRepository(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	repo := must(f.gh.CreateRepo("acme/empty", githubtest.RepoSpec{}))
	refused(t, errOf(f.Git.GetRef(ctx, owner, "empty", "heads/main")), 409, "Git Repository is empty.")
	refused(t, errOf(f.Git.CreateBlob(ctx, owner, "empty", &github.Blob{Content: github.String("x")})), 409, "empty")
	sha := must(repo.As("ada").Commit("main", adding("a")...))
	equal(t, got(f.Git.GetRef(ctx, owner, "empty", "heads/main")).GetObject().GetSHA(), sha)
}

func TestArchived(t *testing.T) {
	f := setUp(t)
	n := f.openPull("topic")
	f.repo.SetArchived(true)
	equal(t, got(f.Repositories.Get(t.Context(), owner, name)).GetArchived(), true)
	refused(t, errOf(f.comment(n, "Hello")), 403, "Repository was archived so is read-only.")
}

func TestRenamed(t *testing.T) {
	f := setUp(t)
	n := f.openPull("topic")
	check(f.repo.Rename("store"))
	equal(t, got(f.Repositories.Get(t.Context(), owner, name)).GetFullName(), "acme/store")
	equal(t, f.repo.FullName(), "acme/store")
	got(f.comment(n, "Hello"))
	var log []string
	for _, call := range f.gh.Calls()[1:] {
		log = append(log, fmt.Sprint(call.Path, " ", call.Status))
	}
	byID := fmt.Sprint("/repositories/", f.repo.ID())
	equal(t, log, []string{"/repos/acme/shop 301", byID + " 200", "/repos/acme/shop/issues/1/comments 307", byID + "/issues/1/comments 201"})
}

func TestGetContent(t *testing.T) {
	f, text := setUp(t), strings.Repeat("guard: warn\n", 20)
	must(f.gh.CreateRepo("acme/.github", githubtest.RepoSpec{Files: files{".github/adrbot.yml": text}}))
	file, _, _, err := f.Repositories.GetContents(t.Context(), owner, ".github", ".github/adrbot.yml", nil)
	check(err)
	equal(t, must(file.GetContent()), text)
	_, _, resp, err := f.Repositories.GetContents(t.Context(), owner, ".github", "adrbot.yml", nil)
	refused(t, err, http.StatusNotFound, "Not Found")
	equal(t, resp.Rate.Remaining, 14998)
}

func TestPartialClone(t *testing.T) {
	f := setUp(t)
	n := must(f.ada.OpenPull(githubtest.PullSpec{Title: "From afar", Fork: true, Changes: adding("fork.txt")}))
	token := must(f.signIn(github.InstallationTokenOptions{}).Token(t.Context()))
	url := func(user, token string) string {
		return strings.Replace(f.gh.URL, "://", "://"+user+":"+token+"@", 1) + "/acme/shop.git"
	}
	var dir string
	for _, version := range []string{"0", "2"} {
		dir = t.TempDir()
		must(git(t, dir, "-c", "protocol.version="+version, "clone", "--bare", "--filter=blob:none", url("x-access-token", token), "."))
		equal(t, strings.Count(must(git(t, dir, "rev-list", "--objects", "--missing=print", "main")), "?"), 2)
	}
	must(git(t, dir, "fetch", "origin", fmt.Sprintf("refs/pull/%d/head:refs/pr", n)))
	equal(t, must(git(t, dir, "show", "refs/pr:fork.txt")), "fork.txt")

	outage := must(f.gh.Inject(githubtest.Fault{Op: githubtest.OpFetch, Fail: githubtest.ServerError(503)}))
	fails(t, failure(git(t, dir, "fetch", "origin")), "503")
	equal(t, outage.Fired(), 1)
	fails(t, failure(git(t, dir, "ls-remote", url("ada", token))), "Authentication failed")
	f.gh.Grant("contents", githubtest.None)
	fails(t, failure(git(t, dir, "fetch", "origin")), "403")
	f.gh.ExpireTokens()
	fails(t, failure(git(t, dir, "show", "main:README.md")), "Authentication failed")
}

func TestBatchFetchOfBlobs(t *testing.T) {
	f, many := setUp(t), files{}
	for i := range 60 { // enough for git to compress its request
		many[fmt.Sprint("file", i)] = fmt.Sprint(i)
	}
	must(f.ada.Commit("main", githubtest.Change{Files: many}))
	dir, token := t.TempDir(), must(f.signIn(github.InstallationTokenOptions{}).Token(t.Context()))
	must(git(t, dir, "clone", "--bare", "--filter=blob:none", strings.Replace(f.gh.URL, "://", "://x-access-token:"+token+"@", 1)+"/acme/shop.git", "."))
	blobs := strings.Fields(must(git(t, dir, "ls-tree", "-r", "--object-only", "main")))
	must(git(t, dir, append([]string{"-c", "fetch.negotiationAlgorithm=noop", "fetch", "--filter=blob:none", "origin"}, blobs...)...))
	equal(t, strings.Count(must(git(t, dir, "rev-list", "--objects", "--missing=print", "main")), "?"), 0)
}

func TestCheckRuns(t *testing.T) {
	f, ctx := setUp(t), t.Context()
	sha := must(f.ada.Commit("fix/it", adding("a")...))
	output := func(annotations int) *github.CheckRunOutput {
		out := &github.CheckRunOutput{Title: github.String("Log"), Summary: github.String("Edited")}
		for i := range annotations {
			out.Annotations = append(out.Annotations, &github.CheckRunAnnotation{
				Path: github.String("a"), StartLine: github.Int(i + 1), EndLine: github.Int(i + 1),
				AnnotationLevel: github.String("warning"), Message: github.String("Frozen"),
			})
		}
		return out
	}
	create := github.CreateCheckRunOptions{Name: "adrbot", HeadSHA: sha, Output: output(50)}
	got(f.Checks.CreateCheckRun(ctx, owner, name, create))
	id := got(f.Checks.CreateCheckRun(ctx, owner, name, create)).GetID()
	update := github.UpdateCheckRunOptions{Name: "adrbot", Conclusion: github.String("neutral"), Output: output(1)}
	got(f.Checks.UpdateCheckRun(ctx, owner, name, id, update))
	run := f.repo.CheckRuns()[1]
	equal(t, []any{run.Status, run.Conclusion, len(run.Annotations), run.Annotations[49].EndLine}, []any{"completed", "neutral", 51, 50})
	listed := got(f.Checks.ListCheckRunsForRef(ctx, owner, name, "heads/fix/it", nil))
	equal(t, []int64{int64(listed.GetTotal()), listed.CheckRuns[0].GetID()}, []int64{1, id})
	equal(t, got(f.Checks.ListCheckRunsForRef(ctx, owner, name, "main", nil)).GetTotal(), 0)
	f.gh.Grant("checks", githubtest.Read)
	refused(t, errOf(f.Checks.CreateCheckRun(ctx, owner, name, create)), 403, "not accessible")

	unchecked := must(githubtest.Start(githubtest.Options{Dir: t.TempDir()})) // this request breaks the description too
	defer unchecked.Close()
	f = setUpOn(t, unchecked)
	create.HeadSHA, create.Output = f.repo.Branches()["main"], output(51)
	refused(t, errOf(f.Checks.CreateCheckRun(ctx, owner, name, create)), 422, "No more than 50")
}
