package records

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"go.yaml.in/yaml/v3"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// recordCase is a file of testdata/records. It holds draft.yaml, the texts that
// the draft quotes under sources/, the repository under tree/, and the record
// under want/ at the path that it is written to.
type recordCase struct {
	Framework, Status, Title, Chosen string
	Rejected                         []string
	// Each quote is "SOURCE: words". The source "answer" is a person's.
	Context, Detail, Costs []string
	Reasons                []struct{ Quote, Against string }
	Primary                string
	Corroborating          []string
	Sections               map[string]string
	Supersedes             int
	WhyNow                 string `yaml:"why-now"`
	Approximate            bool
	// Label names a new entry of a single-file log.
	Label string

	archive *txtar.Archive
	sources map[string]string
	tree    files.Map
	want    *txtar.File
}

const (
	recordRepo   = "https://github.com/acme/shop"
	recordCommit = "4f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39"
)

var (
	recordPerson  = adr.Person{Login: "maya", Date: "2026-03-05", Number: 41, Comment: 900}
	recordOrigins = map[string]adr.Origin{
		"pull":            {Place: adr.InPull, Tier: adr.TierS, Number: 41, Author: "omar", Date: "2026-03-02"},
		"comment":         {Place: adr.InComment, Tier: adr.TierS, Number: 41, Comment: 700, Author: "lena", Date: "2026-03-01"},
		"issue":           {Place: adr.InIssue, Tier: adr.TierA, Number: 37, Date: "2026-02-11"},
		"commit":          {Place: adr.InCommit, Tier: adr.TierB, Commit: recordCommit, Date: "2026-03-02"},
		"handoff/week.md": {Place: adr.InFile, Tier: adr.TierS, Path: "handoff/week.md", Commit: recordCommit, Date: "2026-03-02"},
		"CONTRIBUTING.md": {Place: adr.InFile, Tier: adr.TierD, Path: "CONTRIBUTING.md", Commit: recordCommit, Date: "2026-03-02"},
		"answer":          recordPerson.Origin(),
	}
)

func loadRecordCase(t testing.TB, name string) *recordCase {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/records/" + name + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	c := &recordCase{archive: archive, sources: map[string]string{}, tree: files.Map{}}
	for i, file := range archive.Files {
		switch kind, name, _ := strings.Cut(file.Name, "/"); kind {
		case "sources":
			c.sources[name], c.tree[name] = string(file.Data), string(file.Data)
		case "tree":
			c.tree[name] = string(file.Data)
		case "want":
			c.want = &archive.Files[i]
		default:
			decoder := yaml.NewDecoder(strings.NewReader(string(file.Data)))
			decoder.KnownFields(true)
			if err := decoder.Decode(c); err != nil {
				t.Fatal(err)
			}
		}
	}
	return c
}

func (c *recordCase) position() Position {
	file := strings.TrimPrefix(c.want.Name, "want/")
	name := record.ReadName(file)
	if c.Label != "" {
		name = record.ReadName(c.Label + ".md")
	}
	return Position{Ref: adr.Ref{Path: file, Number: name.Number, Label: name.Label()}, Numbered: name.Numbered(), Repo: recordRepo}
}

func (c *recordCase) log(t testing.TB) *logdir.Log {
	t.Helper()
	dir := c.position().Ref.Path
	if c.Label == "" {
		dir = path.Dir(dir)
	}
	return findRecordLog(t, c.tree, dir)
}

func findRecordLog(t testing.TB, tree files.Tree, dir string) *logdir.Log {
	t.Helper()
	log, err := logdir.Find(tree, logdir.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func recordFolder(log *logdir.Log) Folder {
	return Folder{
		Dir: log.Dir, TemplatePath: log.TemplatePath, Records: log.Records,
		Markup: log.Markup, LineEnd: log.LineEnd, SingleFile: log.SingleFile,
	}
}

// withRecord returns a copy of a tree in which a record has been written.
func withRecord(t testing.TB, tree files.Map, log *logdir.Log, at Position, text string) files.Map {
	t.Helper()
	if log.SingleFile {
		var err error
		if text, err = record.AppendEntry(at.Ref.Path, tree[at.Ref.Path], text); err != nil {
			t.Fatal(err)
		}
	}
	tree = maps.Clone(tree)
	tree[at.Ref.Path] = text
	return tree
}

func readWritten(t testing.TB, tree files.Map, dir string, at Position) adr.Record {
	t.Helper()
	for _, r := range slices.Backward(findRecordLog(t, tree, dir).Records) {
		if r.Path == at.Ref.Path && r.Number == at.Ref.Number {
			return r
		}
	}
	t.Fatalf("the log does not list %+v:\n%s", at.Ref, tree[at.Ref.Path])
	return adr.Record{}
}

func nextPosition(log *logdir.Log, d adr.Draft) Position {
	return Position{Ref: log.NewRef(log.Next(), d.Candidate.Title, d.Candidate.Date, 0), Numbered: !log.Dated(), Repo: recordRepo}
}

// find locates "SOURCE: words" in its source.
func (c *recordCase) find(t testing.TB, quote string) (*adr.Source, prose.Span) {
	t.Helper()
	name, words, _ := strings.Cut(quote, ": ")
	text := cmp.Or(c.sources[name], words)
	source, err := adr.NewSource(recordOrigins[name], text)
	start := strings.Index(strings.ReplaceAll(text, "\n", " "), strings.ReplaceAll(words, "\n", " "))
	if err != nil || start < 0 {
		t.Fatalf("%s does not hold %q (%v)", name, words, err)
	}
	return source, prose.Span{Start: start, End: start + len(words)}
}

func (c *recordCase) quotes(t testing.TB, texts ...string) []adr.Quote {
	t.Helper()
	var quotes []adr.Quote
	for _, text := range texts {
		source, span := c.find(t, text)
		q, err := source.Quote(span)
		switch name, words, _ := strings.Cut(text, ": "); name {
		case "answer":
			q, err = adr.Answer(recordPerson, words)
		case "required":
			q, err = adr.Fact(recordOrigins["pull"], adr.RequiredBefore, "go.mod", words)
		}
		if err != nil {
			t.Fatal(err)
		}
		quotes = append(quotes, q)
	}
	return quotes
}

func (c *recordCase) cite(t testing.TB, text string) adr.Citation {
	t.Helper()
	source, span := c.find(t, text)
	heading := ""
	for b := range source.Doc().All() {
		if b.Kind == prose.Heading && b.Span.End < span.Start {
			heading = b.Span.Of(source.Doc().Text)
		}
	}
	return source.Cite(heading, span, span)
}

func (c *recordCase) draft(t testing.TB) adr.Draft {
	t.Helper()
	d := adr.Draft{Status: adr.Status(cmp.Or(c.Status, "accepted")), By: recordPerson, Sections: map[string]adr.Quote{}, Candidate: adr.Candidate{
		Kind: adr.Decision, Title: c.Title, Claim: adr.Claim{Chosen: c.Chosen, Rejected: c.Rejected},
		Context: c.quotes(t, c.Context...), Detail: c.quotes(t, c.Detail...), Costs: c.quotes(t, c.Costs...),
		Primary: c.cite(t, c.Primary), Approximate: c.Approximate,
	}}
	d.Candidate.Date = d.Candidate.Primary.Origin.Date
	for _, r := range c.Reasons {
		d.Candidate.Reasons = append(d.Candidate.Reasons, adr.Reason{Quote: c.quotes(t, r.Quote)[0], Against: r.Against})
	}
	for _, text := range c.Corroborating {
		d.Candidate.Corroborating = append(d.Candidate.Corroborating, c.cite(t, text))
	}
	for name, text := range c.Sections {
		d.Sections[name] = c.quotes(t, "answer: "+text)[0]
	}
	for _, r := range c.log(t).Records {
		if ref := r.Ref(); c.Supersedes > 0 && r.Number == c.Supersedes {
			d.Candidate.Kind, d.Candidate.Record, d.WhyNow = adr.Supersession, &ref, c.quotes(t, "answer: "+c.WhyNow)[0]
		}
	}
	return d
}

func (c *recordCase) template(t testing.TB) *Template {
	t.Helper()
	return pickTemplate(t, c.tree, recordFolder(c.log(t)), c.Framework)
}

func pickTemplate(t testing.TB, tree files.Tree, folder Folder, name string) *Template {
	t.Helper()
	templates, err := LoadTemplates(tree, folder)
	if err != nil {
		t.Fatal(err)
	}
	template, err := templates.Pick(name)
	if err != nil {
		t.Fatal(err)
	}
	return template
}

func mustRecord(t testing.TB, template *Template, d adr.Draft, at Position) string {
	t.Helper()
	text, err := template.Record(d, at)
	if err != nil {
		t.Fatal(err)
	}
	return text
}
