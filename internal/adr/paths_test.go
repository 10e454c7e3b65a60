package adr_test

import (
	"strings"
	"testing"

	"adrbot/internal/adr"
)

func TestFolders(t *testing.T) {
	for name, c := range map[string]struct{ changed, want string }{
		"no files":                   {"", ""},
		"only routine files":         {"go.mod go.sum CHANGELOG.md web/package-lock.json", ""},
		"one folder":                 {"go.mod internal/db/a.go internal/db/b.go", "internal/db/"},
		"a folder holds another":     {"db/a.go db/migrations/1.sql", "db/"},
		"a name is no folder":        {"db/a.go dbx/a.go", "db/ dbx/"},
		"a file at the root":         {"Dockerfile deploy/app.yaml", "Dockerfile deploy/"},
		"tests and docs follow code": {"api/a.go tests/api/a_test.go docs/api.md", "api/"},
		"tests alone":                {"tests/api/a_test.go", "tests/api/"},
		"siblings are joined":        {"src/ui/a/x.ts src/ui/b/x.ts src/ui/c/x.ts src/ui/d/x.ts src/db/x.ts", "src/db/ src/ui/"},
		"strays are left out":        {"src/a/1.ts src/a/2.ts src/a/3.ts src/b/1.ts src/b/2.ts src/c/1.ts src/d/1.ts", "src/a/ src/b/ src/c/"},
		"the top is a last resort":   {"src/a/x src/b/x src/c/x src/d/x src/e/x src/f/x", "src/"},
		"all over the repository":    {"a/x b/x c/x d/x e/x f/x", ""},
	} {
		if got := strings.Join(adr.Folders(strings.Fields(c.changed)), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestARecordClaimsNoScopeThatItMayHaveWrong(t *testing.T) {
	const nine = "db/1.go db/2.go db/3.go db/4.go db/5.go db/6.go db/7.go db/8.go db/9.go "
	// A path that starts with a minus was deleted.
	for name, c := range map[string]struct{ title, changed, want string }{
		"one folder":                {"", "go.mod db/a.go db/a_test.go README.md AUTHORS", "db/"},
		"two folders":               {"", "db/a.go db/b.go api/a.go api/b.go", "api/ db/"},
		"three folders":             {"", "a/1.go a/2.go b/1.go b/2.go c/1.go c/2.go", ""},
		"a folder in passing":       {"", nine + "ui/credits.js", "db/"},
		"the title names that one":  {"Move the types to `core`", nine + "core/types.go", ""},
		"a copied project":          {"", "lib/_vendor/a.py lib/_vendor/b.py lib/retry.py", ""},
		"tests follow code":         {"", "api/a.py tests/1.py tests/2.py tests/3.py tests/4.py tests/5.py tests/6.py", ""},
		"one of two is in passing":  {"", "db/1.go ui/credits.js", ""},
		"a file at the root":        {"", "main.go", ""},
		"benchmarks follow code":    {"", "src/a.rs src/b.rs benches/a.rs benches/b.rs", "src/"},
		"vendored copies":           {"", "vendor/x/a.go vendor/x/b.go go.mod", ""},
		"a move":                    {"", "-old/a.go -old/b.go new/a.go new/b.go", "new/"},
		"a removal":                 {"", "-fax/a.go -fax/b.go -fax/c.go scripts/build.sh", ""},
		"code follows a tool":       {"", "tox.ini .github/workflows/ci.yml src/version.py", ""},
		"a tool follows code":       {"", "pytest.ini changelog/next/fix-12 web/a.py web/b.py", "web/"},
		"a linter's rules":          {"", ".golangci.yml db/a.go db/b.go", ""},
		"CI follows a tool":         {"Install with pnpm", "package.json .github/workflows/ci.yml", ""},
		"about CI":                  {"Run CI on ARM", ".github/workflows/ci.yml .github/workflows/nightly.yml docs/ci.md", ".github/workflows/"},
		"a test follows a package":  {"Use the upstream parser", "pyproject.toml tests/test_parse.py", ""},
		"only tests":                {"Use nock", "tests/a.js tests/b.js tests/c.js", "tests/"},
		"about tests":               {"Run the tests in parallel", "tests/a.py tests/b.py tools/run.py", "tests/"},
		"tests are named, and few":  {"Seed the tests", "tests/a.py db/a.py db/b.py", ""},
		"about the documents":       {"Write the guide in Markdown", "docs/guide/a.md docs/guide/b.md docs/releases/2.md", "docs/guide/"},
		"code follows the document": {"", "src/a.rs d/1.md d/2.md d/3.md d/4.md d/5.md d/6.md", ""},
	} {
		var changed, deleted []string
		for _, file := range strings.Fields(c.changed) {
			file, isDeleted := strings.CutPrefix(file, "-")
			changed = append(changed, file)
			if isDeleted {
				deleted = append(deleted, file)
			}
		}
		if got := strings.Join(adr.ClaimedFolders(c.title, changed, deleted), " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
