package lookup_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"adrbot/internal/decisionlog/lookup"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

// inventedWord returns a word of a quote that its record does not have, in that order.
func inventedWord(quote, text string) string {
	text, quote = strings.ToLower(text), strings.NewReplacer("*", " ", "`", " ").Replace(quote)
	for _, word := range strings.FieldsFunc(strings.ToLower(prose.Plain(quote)), func(r rune) bool { return !unicode.IsLetter(r) }) {
		_, rest, found := strings.Cut(text, word)
		if !found {
			return word
		}
		text = rest
	}
	return ""
}

// checkQuotes asks everything of a catalog, and wants each quote in its record.
func checkQuotes(t interface{ Errorf(string, ...any) }, c *lookup.Catalog, question string) {
	want := func(r *lookup.Record, quote string) {
		if word := inventedWord(quote, r.Text); word != "" {
			t.Errorf("%s has no %q, as in %q", r.Path, word, quote)
		}
	}
	for _, r := range c.Records {
		for _, reason := range c.Describe(r).Reasons {
			want(r, reason.Text)
		}
	}
	for _, hit := range c.Find(question).Hits {
		want(hit.Record, hit.Passage)
	}
	c.ForReview(question, []string{"a/b.go"})
	c.Revivals(question, question)
}

func TestAnyRecordIsQuotedAndNeverReworded(t *testing.T) {
	pieces := strings.Split("# T\n¦\n## Decision\n¦\n## Options\n¦\n## Why\n¦\n### ¦\n== Decision\n¦\nDecision\n--------\n¦\n- ¦\n  * ¦\n> ¦\n| ¦\n\n¦\r\n¦---\n¦**¦`¦ | ¦: ¦. ¦(¦"+
		"Option 1¦ Chosen option: ¦ because ¦ Rejected¦ Use ¦ Redis ¦ over ¦ é ¦ 検索 ¦\nApplies to¦\npaths: [¦ a/b.go ¦../¦ The reason:¦{¦"+strings.Repeat(" long", 100), "¦")
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40), func(drawn []string) string { return strings.Join(drawn, "") })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		name := "docs/adr/0001-a" + rapid.SampledFrom([]string{".md", ".rst", ".adoc"}).Draw(t, "markup")
		checkQuotes(t, catalogOf(t, files.Map{name: text.Draw(t, "record"), "a/b.go": ""}), text.Draw(t, "question"))
	})
}

func TestRealRecordsAreQuotedAndNeverReworded(t *testing.T) {
	logs, _ := filepath.Glob("../../../../shared/corpus/logs/*/tree")
	if len(logs) == 0 {
		t.Skip("no corpus at ../shared")
	}
	for _, dir := range logs {
		tree := files.Map{}
		err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(filepath.Join(dir, name))
			tree[name] = string(text)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		c := catalogOf(t, tree)
		checkQuotes(t, c, "why is the default configuration stored in a file?")
	}
}
