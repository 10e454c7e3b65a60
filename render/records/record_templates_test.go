package records

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"adrbot/internal/adr"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

const smallestTemplate = `# {{title}}

Status: {{status}}

## Decision

{{decision}}

## Alternatives

{{alternatives}}

## Evidence

{{evidence}}
`

func TestEachBuiltInTemplateHasACase(t *testing.T) {
	paths, err := fs.Glob(builtInTemplates, "templates/*")
	if err != nil || len(paths) < 8 {
		t.Fatalf("templates = %v, %v", paths, err)
	}
	for _, file := range paths {
		name := templateName(file)
		c := loadRecordCase(t, name)
		for _, want := range []string{"We chose pgx over lib/pq.", "pgx speaks COPY natively", "lib/pq is in maintenance mode", "**Primary:**"} {
			if c.Framework != name || !strings.Contains(string(c.want.Data), want) {
				t.Errorf("%s.txtar does not show %q in that template", name, want)
			}
		}
	}
}

func TestANewBuiltInTemplateIsOneFile(t *testing.T) {
	templates, err := loadTemplates(fstest.MapFS{
		"templates/bet.md": {Data: []byte("{{slug-limit 30}}\n" + smallestTemplate + "\n## Odds\n\n{{section}}\n")},
	}, nil, Folder{})
	if err != nil {
		t.Fatal(err)
	}
	template, err := templates.Pick("bet")
	if err != nil {
		t.Fatal(err)
	}
	c := loadRecordCase(t, "adr")
	c.Sections = map[string]string{"odds": "Three to one."}
	if got := mustRecord(t, template, c.draft(t), c.position()); !strings.HasSuffix(got, "## Odds\n\nThree to one.\n") || template.SlugLimit() != 30 {
		t.Errorf("slug limit %d, record:\n%s", template.SlugLimit(), got)
	}
}

func TestSlugLimits(t *testing.T) {
	for name, want := range map[string]int{"": 60, "structured": 50} {
		if got := pickTemplate(t, nil, Folder{}, name).SlugLimit(); got != want {
			t.Errorf("%q: %d, want %d", name, got, want)
		}
	}
}

func TestPrecedenceOfTemplates(t *testing.T) {
	shaped := files.Map{"log/0001-a.md": "# ADR 1: A\n\nStatus: Accepted\n\n## Decision\n\nText.\n"}
	templated := files.Map{"log/0001-a.md": shaped["log/0001-a.md"], "log/template.md": "# Choice NNNN - Title\n\n## Decision\n"}
	for _, tt := range []struct {
		name          string
		tree          files.Map
		config, asked string
		want          string
	}{
		{"nothing", files.Map{}, "", "", "# 0007. Use"},
		{"records with no shape", files.Map{"log/0001-a.md": "# A\n\nText.\n"}, "", "", "# 0007. Use"},
		{"the records' shape", shaped, "", "", "# ADR 7: Use"},
		{"an empty template", files.Map{"log/0001-a.md": shaped["log/0001-a.md"], "log/template.md": ""}, "", "", "# ADR 7: Use"},
		{"the folder's template", templated, "", "", "# Choice 0007 - Use"},
		{"the settings", templated, "rfc", "", "# RFC 0007: Use"},
		{"a name, in any case", templated, "rfc", "Nygard", "# 7. Use"},
		{"a repository's template for people", files.Map{ownTemplatesDir + "/Team.md": "# ADR-{number}: {title}\n\n## Decision\n"}, "team", "", "# ADR-0007: Use"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			folder := recordFolder(findRecordLog(t, tt.tree, "log"))
			folder.Default = tt.config
			c := loadRecordCase(t, "adr")
			if got := mustRecord(t, pickTemplate(t, tt.tree, folder, tt.asked), c.draft(t), c.position()); !strings.HasPrefix(got, tt.want) {
				t.Errorf("got:\n%s\nwant it to start %q", got, tt.want)
			}
		})
	}
}

func TestOneRecordInAnotherLayoutChangesNoHabit(t *testing.T) {
	c := loadRecordCase(t, "adr")
	tree := files.Map{"log/0001-a.md": string(c.want.Data), "log/0002-b.md": string(loadRecordCase(t, "red-team").want.Data)}
	if got := mustRecord(t, pickTemplate(t, tree, recordFolder(findRecordLog(t, tree, "log")), ""), c.draft(t), c.position()); got != string(c.want.Data) {
		t.Errorf("got:\n%s", got)
	}
}

func TestEveryTemplateFitsEveryKindOfLog(t *testing.T) {
	paths, _ := fs.Glob(builtInTemplates, "templates/*")
	for _, kind := range []string{"rst", "asciidoc", "single-file", "single-file-dated", "shape-table"} {
		c := loadRecordCase(t, kind)
		log, at, d := c.log(t), c.position(), c.draft(t)
		for _, file := range paths {
			t.Run(kind+"/"+templateName(file), func(t *testing.T) {
				text := mustRecord(t, pickTemplate(t, c.tree, recordFolder(log), templateName(file)), d, at)
				checkReadsAsDraft(t, readWritten(t, withRecord(t, c.tree, log, at, text), log.Dir, at), d)
			})
		}
	}
}

func TestUnknownTemplate(t *testing.T) {
	templates, err := LoadTemplates(files.Map{ownTemplatesDir + "/team.md": "{{", ownTemplatesDir + "/README.md": ""}, Folder{})
	if err != nil {
		t.Fatal(err)
	}
	const want = `there is no template named "mard"; the templates are adr, madr, nygard, pre-mortem, red-team, rfc, risks, structured, team`
	if _, err := templates.Pick("mard"); err == nil || err.Error() != want {
		t.Errorf("error = %v, want %s", err, want)
	}
	if _, err := templates.Pick(""); err != nil {
		t.Errorf("a broken template that was not picked: %v", err)
	}
}

func TestBrokenTemplates(t *testing.T) {
	edit := func(old, by string) string { return strings.Replace(smallestTemplate, old, by, 1) }
	c := loadRecordCase(t, "adr")
	for text, want := range map[string]string{
		"":                               ":1: the template has no {{title}}",
		edit("{{status}}", "{{stauts}}"): `:3: unknown placeholder "stauts"; the placeholders are title, `,
		edit("{{status}}", `{{include "/etc/hosts"}}`):                      ":3: unknown placeholder",
		edit("{{decision}}", "{{range .Options}}"):                          ":7: unknown placeholder",
		edit("{{decision}}", "{{decision"):                                  `:7: "{{" is not closed`,
		edit("{{decision}}", "{{decision}} and more"):                       ":7: {{decision}} holds paragraphs",
		edit("{{alternatives}}", "{{decision}}"):                            `:11: the template already has a place for "decision"`,
		edit("{{evidence}}", "```\n{{evidence}}\n```"):                      ":1: the template has no {{evidence}}",
		edit("Status:", "Mood:"):                                            ":3: a record written from this template cannot be read back: the status",
		edit("{{status}}", "rejected, not {{status}}"):                      ":3: a record written from this template cannot be read back: the status",
		edit("## Evidence", "## Notes"):                                     ":15: a record written from this template cannot be read back: the evidence",
		edit("# {{title}}", "# Memo\n\n{{title}}"):                          ":3: a record written from this template cannot be read back: the title",
		"---\nkey: x\n{{title}}: y\n---\n":                                  ":3: in front matter, a placeholder must stand in a value",
		"{{section}}\n":                                                     ":1: {{section}} takes its name from",
		"\n{{slug-limit 500}}\n":                                            ":2: slug-limit takes a number from 10 to 60",
		strings.Repeat("{{title}}", 60_000):                                 ":1: over the limit of 200 placeholders",
		strings.Repeat("x", prose.MaxBytes-200) + "\n\n" + smallestTemplate: ":9: the record would be over the limit of 1 MiB",
		strings.Repeat("x", prose.MaxBytes+1):                               ": over the limit of 1 MiB",
	} {
		templates, err := LoadTemplates(files.Map{ownTemplatesDir + "/team.md": text}, Folder{})
		if err != nil {
			t.Fatal(err)
		}
		template, err := templates.Pick("team")
		if err == nil {
			_, err = template.Record(c.draft(t), c.position())
		}
		if want = ownTemplatesDir + "/team.md" + want; err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("error = %v\nwant %s", err, want)
		}
	}
}

// countingTree notes each batch that is read.
type countingTree struct {
	files.Tree
	batches [][]string
	err     error
}

func (c *countingTree) Read(paths ...string) (map[string]files.File, error) {
	c.batches = append(c.batches, paths)
	found, err := c.Tree.Read(paths...)
	return found, errors.Join(err, c.err)
}

func thousandRecords(t testing.TB, text string) (files.Tree, Folder) {
	t.Helper()
	tree := files.Map{}
	for n := 1; n <= 1000; n++ {
		tree[fmt.Sprintf("log/%04d-choice.md", n)] = strings.Replace(text, "0007", fmt.Sprintf("%04d", n), 1)
	}
	return files.NewOverlay(tree), recordFolder(findRecordLog(t, tree, "log"))
}

func TestLoadingReadsTheNewestFewInOneBatch(t *testing.T) {
	base, folder := thousandRecords(t, "# 0007. Choice\n\nStatus: Accepted\n")
	tree := &countingTree{Tree: base}
	pickTemplate(t, tree, folder, "")
	if len(tree.batches) != 1 || len(tree.batches[0]) != sampleSize || tree.batches[0][0] != "log/1000-choice.md" {
		t.Errorf("read %v", tree.batches)
	}
	tree.err = errors.New("the network is down")
	if _, err := LoadTemplates(tree, folder); !errors.Is(err, tree.err) {
		t.Errorf("error = %v, want the tree's", err)
	}
}

func BenchmarkTemplatesOfAThousandRecords(b *testing.B) {
	own := string(loadRecordCase(b, "adr").want.Data)
	for name, text := range map[string]string{"written by adrbot": own, "written by people": strings.Replace(own, "## Evidence", "## Notes", 1)} {
		tree, folder := thousandRecords(b, text)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				pickTemplate(b, tree, folder, "")
			}
		})
	}
}

func BenchmarkRecord(b *testing.B) {
	c := loadRecordCase(b, "adr")
	template, d := pickTemplate(b, nil, Folder{Markup: adr.Markdown}, ""), c.draft(b)
	for b.Loop() {
		mustRecord(b, template, d, c.position())
	}
}
