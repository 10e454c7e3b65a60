package e2e

import (
	"flag"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"adrbot/internal/outside/store/storetest"
	"adrbot/internal/server"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

var pin = flag.String("pin", "", "write this version's data to a new `folder` of testdata/formats; on PostgreSQL if it ends in -postgres")

// Beside its credentials, a pinned data folder holds one of these databases.
const sqliteFile, postgresDump = "adrbot.db", "postgres.sql"

const pinnedSettings = "dir: docs/decisions\nframework: adr\nprimary: [DESIGN.md]\nignore:\n  labels: [no-adr]\npropose: auto\nguard: fail\npr:\n  labels: [decisions]\n"

// pinnedWorld is a repository with one issue, and no server yet.
func pinnedWorld(t *testing.T, tree files) *world {
	w := &world{TB: t, gh: openapi.Start(t)}
	w.repo = w.addRepo("acme/shop", githubtest.RepoSpec{Files: tree})
	w.ada = w.repo.As("ada")
	must(w.ada.OpenIssue("Our decisions", ""))
	return w
}

// startOn runs a server on a data folder, with the credentials that it holds.
// The key and the address are the stand-in's, and so are never pinned. With no
// databaseURL, the database is the folder's.
func (w *world) startOn(dir, databaseURL string) {
	variables := filepath.Join(dir, "credentials/app.env")
	w.ok(os.WriteFile(variables, []byte(strings.ReplaceAll(string(must(os.ReadFile(variables))), "$URL", w.gh.URL)), 0o600))
	w.ok(os.WriteFile(filepath.Join(dir, "credentials/private-key.pem"), w.gh.PrivateKey, 0o600))
	w.app = must(server.Start(w.Context(), server.Config{
		DataDir: dir, DatabaseURL: databaseURL, GitHubURL: w.gh.URL, Unpaced: true, Log: slog.New(slog.DiscardHandler),
	}))
	w.Cleanup(func() { w.ok(w.app.Close()) })
	w.gh.Webhooks.SetURL(w.app.URL + "/webhook")
	w.waitIdle()
}

// TestPinFormats leaves a conversation with a merged answer, answers in an open
// pull request, one that only the database holds, and a command in the inbox.
func TestPinFormats(t *testing.T) {
	if *pin == "" {
		t.Skip("run it with -pin=NAME when a stored format changes")
	}
	out, data := filepath.Join("testdata/formats", *pin), t.TempDir()
	tree := withLibPQ()
	tree[".github/adrbot.yml"] = pinnedSettings
	tree["handoff/march.md"] = handoff + "- Use pgx instead of lib/pq for the database driver because it has a pool.\n"
	w := pinnedWorld(t, tree)
	credentials := files{"credentials/app.env": "ADRBOT_GITHUB_URL=$URL\nADRBOT_APP_ID=4200\nADRBOT_WEBHOOK_SECRET=" + githubtest.WebhookSecret + "\n"}
	writeFolder(t, data, credentials)
	databaseURL := ""
	if strings.HasSuffix(*pin, "-postgres") {
		databaseURL = storetest.Postgres(t)
	}
	w.startOn(data, databaseURL)

	w.say(1, "/adr scan")
	w.say(1, "/adr supersede %d 3 It stopped getting fixes.", w.row(1, "pgx"))
	w.mergeRecords()
	w.say(1, "/adr accept\n/adr decline %d We knew no other.", w.row(1, "Terraform"))
	w.ok(w.repo.SetRuleset("adrbot/*"))
	w.wantIn(w.say(1, "/adr why %d We needed streaming.", w.row(1, "gRPC")), "The answer is kept")
	must(w.gh.Inject(githubtest.Fault{Times: githubtest.Always, Fail: githubtest.Disconnect()}))
	must(w.ada.Comment(1, "/adr help"))
	w.ok(w.gh.Webhooks.Wait(t.Context()))
	w.ok(w.app.Close())

	w.ok(os.Mkdir(out, 0o755)) // a pinned format is never rewritten
	if databaseURL == "" {
		credentials[sqliteFile] = string(must(os.ReadFile(filepath.Join(data, sqliteFile))))
	} else {
		credentials[postgresDump] = storetest.Dump(t, databaseURL)
	}
	writeFolder(t, filepath.Join(out, "data"), credentials)
	writeFolder(t, filepath.Join(out, "main"), must(w.repo.Files("main")))
	writeFolder(t, filepath.Join(out, "branch"), must(w.repo.Files(branch)))
}

func TestEveryPinnedFormatOpens(t *testing.T) {
	pinned := must(filepath.Glob("testdata/formats/*/data"))
	if len(pinned) == 0 {
		t.Fatal("no format is pinned")
	}
	for _, data := range pinned {
		dir := filepath.Dir(data)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			stored, databaseURL := readFolder(data), ""
			if dump, onPostgres := stored[postgresDump]; onPostgres {
				databaseURL = storetest.Restore(t, dump)
			}
			merged := readFolder(filepath.Join(dir, "main"))
			w := pinnedWorld(t, merged)
			must(w.ada.OpenIssue("In place of the first record pull request", ""))
			must(w.repo.As(githubtest.BotLogin).OpenPull(githubtest.PullSpec{
				Title: "docs(adr): log decisions", Head: branch, Changes: []githubtest.Change{{Files: readFolder(filepath.Join(dir, "branch"))}},
			}))
			// Comment ids must go on from those that the database has seen.
			for range 100 {
				must(w.ada.Comment(2, "Earlier talk"))
			}
			copied := t.TempDir()
			writeFolder(t, copied, stored)
			w.startOn(copied, databaseURL)
			if filepath.Base(dir) != "1" { // the first format was pinned with an empty inbox
				answersHelp := func(c githubtest.Comment) bool { return strings.Contains(c.Body, "| Command | Effect |") }
				if !slices.ContainsFunc(w.botComments(1), answersHelp) {
					t.Errorf("the command in the inbox got no reply: %+v", w.botComments(1))
				}
			}

			w.wantIn(w.say(1, "/adr check"), "The linter found nothing.")
			w.wantIn(w.record(branch, 6), "gRPC", "We needed streaming.", "supplied by ada")
			w.say(1, "/adr undo %d,%d", w.row(1, "PostgreSQL"), w.row(1, "Terraform"))
			w.wantRecords(branch, 2, 3, 4, 6)
			w.wantIn(w.table(1).Body, "Recorded as [0004]", "Previously declined (not re-proposed): 0")
			w.wantIn(w.text(branch, index), "```mermaid", "Superseded")
			if w.text(branch, ledger) != merged[ledger] || w.text(branch, libPQ) != merged[libPQ] {
				t.Errorf("the ledger or the superseded record changed:\n%s", must(w.repo.Diff(3)))
			}
		})
	}
}

func readFolder(dir string) files {
	tree := files{}
	folder := os.DirFS(dir)
	must(0, fs.WalkDir(folder, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			tree[name] = string(must(fs.ReadFile(folder, name)))
		}
		return err
	}))
	return tree
}

func writeFolder(t *testing.T, dir string, tree files) {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range tree {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, folder); err != nil {
		t.Fatal(err)
	}
}
