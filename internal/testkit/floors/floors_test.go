package floors

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	lastPure = 2
	testOnly = 9
)

// floors places every package. One that is not named stands with the nearest
// named folder above it.
var floors = [][]string{
	0:        {"internal/text/prose", "internal/text/words", "internal/text/files", "internal/text/lazy"},
	1:        {"internal/adr", "internal/mining/reading", "internal/decisionlog/record", "internal/decisionlog/ledger", "internal/decisionlog/markup", "internal/conversation/mark", "internal/outside/forge", "internal/outside/vcs"},
	2:        {"miner", "render", "internal/conversation/chat", "internal/conversation/command", "internal/conversation/interview", "internal/project/config", "internal/decisionlog/logdir", "internal/decisionlog/index", "internal/decisionlog/audit", "internal/decisionlog/lookup", "internal/decisionlog/scaffold", "internal/writing/plan", "internal/mining/consult", "internal/site"},
	3:        {"app", "internal/project", "internal/mining/gather", "internal/conversation/dialog", "internal/writing/recordpr", "internal/decisionlog/guard"},
	4:        {"webhook", "internal/outside/clock", "internal/outside/github", "internal/outside/gitrepo", "internal/outside/store", "internal/writing/worktree", "internal/outside/llm", "internal/outside/mcpserver", "internal/outside/asker", "internal/outside/ghlogin", "internal/outside/pullcache", "internal/site/output"},
	5:        {"cmd/adrbot", "internal/server", "internal/action"},
	testOnly: {"cmd/sandbox", "miner/internal/train", "deploy", "internal/testkit/githubtest", "internal/testkit/gittest", "internal/testkit/repotest", "internal/outside/store/storetest", "internal/testkit/e2e", "internal/testkit/floors", "internal/testkit/style", "internal/testkit/chromium"},
}

// owners are the only packages of the product that may use each dependency.
var owners = map[string][]string{
	"github.com/google/go-github":     {"internal/outside/github"},
	"github.com/modelcontextprotocol": {"internal/outside/mcpserver"},
	"os/exec":                         {"internal/outside/gitrepo", "internal/outside/ghlogin"},
	"database/sql":                    {"internal/outside/store"},
	"github.com/riverqueue":           {"internal/outside/store"},
}

var (
	impure   = regexp.MustCompile(`^(os|os/.*|net|net/http|log|log/slog|database/sql|syscall|crypto/rand|math/rand.*)$`)
	readTime = regexp.MustCompile(`\btime\.(Now|Since|Until|Sleep)\b`)
)

func floorOf(dir string) (floor int, known bool) {
	for ; dir != "."; dir = path.Dir(dir) {
		if floor = slices.IndexFunc(floors, func(on []string) bool { return slices.Contains(on, dir) }); floor >= 0 {
			return floor, true
		}
	}
	return 0, false
}

// faults lists how one file breaks the rule.
func faults(name string, source []byte) []string {
	floor, known := floorOf(path.Dir(name))
	if !known {
		return []string{"its package is on no floor"}
	}
	file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
	if err != nil {
		return []string{err.Error()}
	}
	var found []string
	if floor <= lastPure && readTime.Match(source) {
		found = append(found, "it reads the clock")
	}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if dir, ours := strings.CutPrefix(imported, "adrbot/"); ours {
			if theirs, _ := floorOf(dir); theirs > floor {
				found = append(found, "it imports "+dir+", from a higher floor")
			}
		}
		if floor < 4 && impure.MatchString(imported) && (floor <= lastPure || imported != "log/slog") {
			found = append(found, "it imports "+imported+", which does I/O")
		}
		for prefix, allowed := range owners {
			if strings.HasPrefix(imported, prefix) && floor != testOnly && !slices.Contains(allowed, path.Dir(name)) {
				found = append(found, "it imports "+imported+", which only "+strings.Join(allowed, " and ")+" may")
			}
		}
	}
	return found
}

func TestImportsPointDown(t *testing.T) {
	module, checked := os.DirFS("../../.."), 0
	for _, top := range []string{"app", "cmd", "deploy", "internal", "miner", "render", "webhook"} {
		err := fs.WalkDir(module, top, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(module, name)
			for _, fault := range faults(name, source) {
				t.Errorf("%s: %s", name, fault)
			}
			checked++
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked == 0 {
		t.Error("no file was checked")
	}
}

func TestTheRuleCatchesEachKindOfFault(t *testing.T) {
	for name, source := range map[string]string{
		"miner/internal/x/up.go":         `import "adrbot/app"`,
		"render/io.go":                   `import "os"`,
		"internal/writing/plan/clock.go": `var t = time.Now()`,
		"webhook/git.go":                 `import "os/exec"`,
		"cmd/adrbot/fake.go":             `import "adrbot/internal/testkit/githubtest"`,
		"internal/new/new.go":            "",
	} {
		if found := faults(name, []byte("package p\n"+source)); len(found) != 1 {
			t.Errorf("%s gave %q", name, found)
		}
	}
}
