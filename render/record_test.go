package render

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var updateRecords = flag.Bool("update-records", false, "rewrite the records in testdata/records")

func eachRecordCase(t *testing.T, test func(t *testing.T, name string, c *recordCase)) {
	t.Helper()
	paths, err := filepath.Glob("testdata/records/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range paths {
		name := strings.TrimSuffix(filepath.Base(file), ".txtar")
		t.Run(name, func(t *testing.T) { test(t, name, loadRecordCase(t, name)) })
	}
}

func TestRecords(t *testing.T) {
	eachRecordCase(t, func(t *testing.T, name string, c *recordCase) {
		got := mustRecord(t, c.template(t), c.draft(t), c.position())
		if *updateRecords {
			c.want.Data = []byte(got)
			if err := os.WriteFile("testdata/records/"+name+".txtar", txtar.Format(c.archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(string(c.want.Data), got); diff != "" {
			t.Errorf("record (-want +got):\n%s", diff)
		}
	})
}
