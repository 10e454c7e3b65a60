package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the files that scripts compare output with")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"adrbot": main}) }

// TestScripts runs testdata/*.txtar. Beside testscript's own commands they have:
//
//	repo DIR            enter DIR, and commit its files to a new repository
//	commit              commit everything
//	clean               want the work tree as it was committed
//	exits N ARGS...     run adrbot, and want that exit status
//	answer COMMANDS...  run `adrbot interview` on these lines
func TestScripts(t *testing.T) { runScripts(t, "testdata") }

func TestEachTemplate(t *testing.T) {
	templates, err := filepath.Glob("../../render/records/templates/*.md")
	if err != nil || len(templates) == 0 {
		t.Fatalf("no templates: %v", err)
	}
	for _, file := range templates {
		name := strings.TrimSuffix(filepath.Base(file), ".md")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			runScripts(t, "testdata/templates", "TEMPLATE="+name)
		})
	}
}

// TestEachCorpusLog prints the records that it writes when run with -v.
func TestEachCorpusLog(t *testing.T) {
	trees, _ := filepath.Glob("../../../shared/corpus/logs/*/tree")
	if len(trees) == 0 {
		t.Skip("no corpus at ../shared")
	}
	for _, tree := range trees {
		t.Run(filepath.Base(filepath.Dir(tree)), func(t *testing.T) {
			t.Parallel()
			tree, err := filepath.Abs(tree)
			if err != nil {
				t.Fatal(err)
			}
			runScripts(t, "testdata/corpus", "TREE="+tree)
		})
	}
}

func runScripts(t *testing.T, dir string, variables ...string) {
	t.Helper()
	testscript.Run(t, testscript.Params{
		Dir: dir, RequireUniqueNames: true, UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, variables...)
			return isolate(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"repo": repo, "commit": commit, "clean": clean, "exits": exits, "answer": answer,
		},
	})
}

// isolate keeps the machine's git settings, and any repository above, out of a script.
func isolate(env *testscript.Env) error {
	settings := filepath.Join(env.WorkDir, ".gitconfig")
	env.Setenv("GIT_CONFIG_GLOBAL", settings)
	env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	env.Setenv("GIT_CEILING_DIRECTORIES", env.WorkDir)
	env.Setenv("GIT_AUTHOR_DATE", "2026-03-02T10:00:00Z")
	env.Setenv("GIT_COMMITTER_DATE", "2026-03-02T10:00:00Z")
	return os.WriteFile(settings, []byte("[user]\nname = ada\nemail = ada@example.com\n"), 0o644)
}

func repo(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.MkdirAll(ts.MkAbs(args[0]), 0o755))
	ts.Check(ts.Chdir(args[0]))
	ts.Check(ts.Exec("git", "init", "--quiet", "--initial-branch=main"))
	commit(ts, false, nil)
}

func commit(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--quiet", "--allow-empty", "--message=Save the work"))
}

func clean(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("git", "status", "--porcelain", "--untracked-files=all"))
	if changes := ts.ReadFile("stdout"); changes != "" {
		ts.Fatalf("the work tree has changed:\n%s", changes)
	}
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if err := ts.Exec("adrbot", args[1:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func answer(ts *testscript.TestScript, _ bool, commands []string) {
	var text string
	for _, c := range commands {
		text += "/adr " + c + "\n"
	}
	ts.Check(os.WriteFile(filepath.Join(ts.Getenv("WORK"), ".answers"), []byte(text), 0o644))
	ts.Check(ts.Exec("sh", "-c", `adrbot interview < "$WORK/.answers"`))
}
