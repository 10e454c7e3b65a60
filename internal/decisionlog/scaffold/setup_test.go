package scaffold_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/scaffold"
	"adrbot/internal/text/files"
	"adrbot/render/records"
)

func TestSetupAddsOnlyWhatIsMissing(t *testing.T) {
	for name, tt := range map[string]struct {
		tree files.Map
		log  scaffold.Log
		want string
	}{
		"no log":                   {want: "log/README.md log/_TEMPLATE.md"},
		"a published site":         {log: scaffold.Log{Published: true}, want: "log/README.md log/TEMPLATE.md"},
		"another markup":           {log: scaffold.Log{Markup: adr.AsciiDoc}, want: "log/README.md log/_TEMPLATE.adoc"},
		"a README in another case": {tree: files.Map{"log/Readme.md": "ours"}, want: "log/_TEMPLATE.md"},
		"a site's front page":      {tree: files.Map{"log/index.md": "ours"}, want: "log/_TEMPLATE.md"},
		"the generated index":      {tree: files.Map{"log/INDEX.md": "", "log/old/README.md": ""}, want: "log/README.md log/_TEMPLATE.md"},
		"a template":               {tree: files.Map{"log/_template.md": "ours"}, want: "log/README.md"},
		"a template by any name":   {log: scaffold.Log{TemplatePath: "log/0000-vorlage.md"}, want: "log/README.md"},
		"both":                     {tree: files.Map{"log/README.md": "", "log/TEMPLATE.md": ""}},
		"a single file":            {log: scaffold.Log{SingleFile: true}},
	} {
		t.Run(name, func(t *testing.T) {
			tt.log.Dir = "log"
			var paths []string
			for _, change := range scaffold.Setup(tt.tree, tt.log, "blank") {
				paths = append(paths, change.Path)
			}
			if got := strings.Join(paths, " "); got != tt.want || scaffold.SetupApplies(tt.tree, tt.log) != (tt.want != "") {
				t.Errorf("added %q (applies: %t), want %q", got, scaffold.SetupApplies(tt.tree, tt.log), tt.want)
			}
		})
	}
}

func TestReadmeLinksToTheTemplateInTheLogsLineEnds(t *testing.T) {
	text := scaffold.Setup(files.Map{}, scaffold.Log{Dir: "log", TemplatePath: "log/our form.md", LineEnd: "\r\n"}, "")[0].Text
	if !strings.HasSuffix(text, "[the template](./our%20form.md).\r\n") || strings.Count(text, "\n") != strings.Count(text, "\r\n") {
		t.Errorf("README:\n%q", text)
	}
}

func applied(tree files.Map, changes []files.Change) files.Map {
	tree = maps.Clone(tree)
	for _, change := range changes {
		tree[change.Path] = change.Text
	}
	return tree
}

func findLog(t *testing.T, tree files.Tree) *logdir.Log {
	t.Helper()
	log, err := logdir.Find(tree, logdir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func defaultTemplate(t *testing.T, tree files.Tree) *records.Template {
	t.Helper()
	log := findLog(t, tree)
	templates, err := records.LoadTemplates(tree, records.Folder{Dir: log.Dir, TemplatePath: log.TemplatePath, Records: log.Records})
	if err != nil {
		t.Fatal(err)
	}
	template, err := templates.Pick("")
	if err != nil {
		t.Fatal(err)
	}
	return template
}

func TestSetupKeepsTheDefaultLayout(t *testing.T) {
	before := defaultTemplate(t, files.Map{})
	blank, err := before.Blank()
	if err != nil {
		t.Fatal(err)
	}
	for _, published := range []bool{false, true} {
		tree := applied(files.Map{}, scaffold.Setup(files.Map{}, scaffold.Log{Dir: logdir.Default, Published: published}, blank))
		log := findLog(t, tree)
		if len(log.Records) > 0 || log.TemplatePath == "" || len(log.Warnings) > 0 {
			t.Fatalf("the new log reads as %+v", log)
		}
		by := adr.Person{Login: "maya", Date: "2026-03-05"}
		at := records.Position{Ref: log.NewRef(2, "Use tabs", by.Date, 0), Numbered: true}
		for _, superseded := range []*adr.Ref{nil, {Path: logdir.Default + "/0001-spaces.md", Number: 1, Label: "0001"}} {
			d := adr.Draft{By: by, Status: adr.Accepted, Candidate: adr.Candidate{
				Title: "Use tabs", Claim: adr.Claim{Rejected: []string{"spaces"}}, Primary: adr.Citation{Origin: by.Origin()}, Record: superseded,
			}}
			want, wantErr := before.Record(d, at)
			got, err := defaultTemplate(t, tree).Record(d, at)
			if diff := cmp.Diff(want, got); diff != "" || err != nil || wantErr != nil {
				t.Errorf("errors %v and %v; record (-before +after):\n%s", wantErr, err, diff)
			}
		}
	}
}
