package document_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/site/document"
)

var update = flag.Bool("update", false, "rewrite the expected HTML")

// echo is a document.Links that shows what it was asked.
type echo struct{}

func (echo) Link(target string) document.Link {
	if strings.HasPrefix(target, document.LabelScheme) {
		return document.Link{URL: "/to/" + target, Title: "Its title"}
	}
	return document.Link{URL: "/to/" + target}
}

func (echo) Image(target string) string {
	if strings.Contains(target, ":") {
		return ""
	}
	return "/image/" + target
}

func (echo) Mention(label string) document.Link {
	if label != "ADR-7" {
		return document.Link{}
	}
	return document.Link{URL: "/seven", Title: "Seven"}
}

func render(name, text string) (document.Document, error) {
	return document.Render(record.Parse(name, text), text, nil, echo{})
}

// Each file holds a record and its HTML.
func TestRender(t *testing.T) {
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) { checkCase(t, name) })
	}
}

func checkCase(t *testing.T, name string) {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	source := archive.Files[0]
	for _, lineEnd := range []string{"\n", "\r\n"} {
		doc, err := render(source.Name, strings.ReplaceAll(string(source.Data), "\n", lineEnd))
		if err != nil {
			t.Fatal(err)
		}
		got := &txtar.Archive{Comment: archive.Comment, Files: []txtar.File{
			source, {Name: "summary", Data: []byte(doc.Summary + "\n")}, {Name: "html", Data: []byte(doc.HTML)},
		}}
		if *update {
			archive = got
			if err := os.WriteFile(name, txtar.Format(got), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(string(txtar.Format(archive)), string(txtar.Format(got))); diff != "" {
			t.Errorf("with line ends %q (-want +got)\n%s", lineEnd, diff)
		}
	}
}

// ownTag matches every tag that the package writes.
var ownTag = regexp.MustCompile(`</?(?:section|h[2-6]|p|a|span|div|pre|code|em|strong|del|sup|br|hr|blockquote|[ou]l|li|d[ltd]|table|t[rhd]|img|input)` +
	`(?: (?:(?:class|id|title|alt|start|role|tabindex|loading|type|data-language|aria-\w+)="[^"<>]*"|(?:href|src)="[/#][^"<>]*"|disabled|checked))*>`)

func TestNoTextBecomesATagOrAnAddress(t *testing.T) {
	pieces := strings.Split(`<script>alert(1)</script>¦<img src=x onerror="alert(1)">¦<a id="x">¦</a>¦<a id="x" onclick="y">¦<!--¦-->¦<br>¦"¦'¦<¦>¦&lt;¦&#60;¦&quot;¦\¦`+
		"[¦]¦(¦)¦![¦](javascript:alert(1))¦<javascript:x>¦[^1]¦[^1]: ¦`¦``¦```¦`_¦`__¦*¦**¦_¦+¦+++¦++++¦pass:[¦link:¦image::¦image:¦xref:¦<<¦>>¦[[¦]]¦{x}¦:x: ¦"+
		".. ¦.. raw:: html¦.. image:: ¦.. _x: ¦.. note:: ¦.. list-table::¦.. csv-table::¦* - ¦:ref:¦::¦|¦|===¦| a | b |\n|---|---|¦+--+--+¦=== ===¦====¦----¦---¦[cols=\"0\"]¦[source,¦"+
		"# ¦= ¦- ¦. ¦1. ¦> ¦[!NOTE]¦Status: ¦word¦é¦ ¦  ¦\t¦\r¦\n¦\n¦\n¦\n\n¦\n\n¦\n   ¦https://x.example/", "¦")
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 5, 60).Draw(t, "pieces"), "")
			for _, name := range []string{"0001-x.md", "0001-x.rst", "0001-x.adoc"} {
				doc, _ := render(name, text) // one that is over a limit has no HTML
				if rest := ownTag.ReplaceAllString(string(doc.HTML), ""); strings.ContainsAny(rest, `<>"`) {
					t.Fatalf("as %s, %q gives\n%s", name, text, doc.HTML)
				}
			}
		}
	})
}

func TestDeepNestingIsRefusedOrShownAsWritten(t *testing.T) {
	if _, err := render("0001-x.md", strings.Repeat(">", 100)+" deep"); err == nil {
		t.Error("Markdown of 100 levels was rendered")
	}
	for name, text := range map[string]string{"0001-x.rst": strings.Repeat("- ", 5000), "0001-x.adoc": strings.Repeat("> ", 5000)} {
		doc, err := render(name, text+"deep")
		if err == nil && !strings.Contains(doc.Text, "deep") {
			t.Errorf("%s lost its text", name)
		}
	}
}

func TestAnEntryUsesTheDefinitionsOfItsFile(t *testing.T) {
	const entry = "## D-1 Use pgx\n\nSee [the benchmark][Bench].\n"
	doc, err := document.Render(record.Parse("DECISIONS.md", entry), entry, document.DefinitionsIn("## D-2 Other\n\n[bench]: bench.md\n"), echo{})
	if err != nil || !strings.Contains(string(doc.HTML), `<a href="/to/bench.md">the benchmark</a>`) {
		t.Errorf("got %s, %v", doc.HTML, err)
	}
}
