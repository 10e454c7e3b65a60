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
	for changed, want := range map[string]string{
		"go.mod db/a.go db/a_test.go README.md":              "db/",
		"pytest.ini changelog/next/fix-12 web/a.py":          "web/",
		"vendor/x/a.go vendor/x/b.go go.mod":                 "",
		"src/a.rs d/1.md d/2.md d/3.md d/4.md d/5.md d/6.md": "",
		".github/workflows/ci.yml Vagrantfile src/a.py":      "src/",
		".github/workflows/ci.yml docs/ci.md":                ".github/workflows/",
		"tsconfig.json":                                      "tsconfig.json",
		".golangci.yml api/a.go db/a.go":                     "",
		"a/x/1 a/x/2 b/x/1 b/x/2 c/x/1 c/x/2 d/x/1 e/x/1":    "",
	} {
		if got := strings.Join(adr.ClaimedFolders(strings.Fields(changed)), " "); got != want {
			t.Errorf("%s: got %q, want %q", changed, got, want)
		}
	}
}
