package records

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adrbot/internal/text/files"
)

// Run with -v to read the records.
func TestRecordInEachCorpusLog(t *testing.T) {
	roots, _ := filepath.Glob("../../../shared/corpus/logs/*/tree")
	if len(roots) == 0 {
		t.Skip("no corpus at ../shared")
	}
	d := loadRecordCase(t, "adr").draft(t)
	for _, root := range roots {
		t.Run(filepath.Base(filepath.Dir(root)), func(t *testing.T) {
			tree := readRecordTree(t, root)
			log := findRecordLog(t, tree, "")
			at := nextPosition(log, d)
			text := mustRecord(t, pickTemplate(t, tree, recordFolder(log), ""), d, at)
			t.Logf("%s\n%s", at.Ref.Path, text)
			checkReadsAsDraft(t, readWritten(t, withRecord(t, tree, log, at, text), log.Dir, at), d)
			for line := range strings.Lines(tree[log.TemplatePath]) {
				if line = strings.TrimSpace(line); len(line) > 40 && strings.ContainsAny(line, "aeiou") && strings.Contains(text, line) {
					t.Errorf("the template's prompt is in the record: %q", line)
				}
			}
		})
	}
}

func readRecordTree(t *testing.T, root string) files.Map {
	t.Helper()
	tree := files.Map{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(root, name))
		tree[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return tree
}
