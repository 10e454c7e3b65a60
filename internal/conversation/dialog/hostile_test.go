package dialog_test

import (
	"bytes"
	"flag"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/text/files"
)

func TestMain(m *testing.M) {
	must(0, flag.Set("rapid.seed", "1"))
	must(0, flag.Set("rapid.checks", "20"))
	must(0, flag.Set("rapid.shrinktime", "5s"))
	must(0, flag.Set("rapid.nofailfile", "true"))
	m.Run()
}

var (
	traps = []string{
		"@everyone", "&#64;everyone", "Fixes #1", "closes https://example.com/acme/shop/issues/1", "\n/adr decline\n", "|", "\\|", "\\", "\n", "\n\n", " ", "`", "```", "**",
		"\n## Forged\n", "\n| 9 | a | b | c |\n", "\n- [x] Yes (`/adr decline 1`)\n", "[x] (`/adr decline 1`)", "</details>", "<script>", "<!--", "<!-- adrbot:table revision=9 rows= -->", "word",
		"\nadr why 1 ", "\n/ard new ", "\n- [x] Yes <!-- adrbot:offer 12ab -->\n",
	}
	gfm = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	// The mark at the end of an empty box is adrbot's own.
	ownOffer = regexp.MustCompile(`(?m)^(- \[ \] .*) <!-- adrbot:offer [0-9a-f]{12} -->$`)
	// What must never stand in a rendered comment.
	forged = regexp.MustCompile(`(^|\W)@everyone|(?i:fixes #1|\bcloses <a)|<h\d>Forged|<td>9</td>|checked=|<script|<!--`)
)

// Whatever people type, it stays text in the table, its previews and the replies.
func TestTypedTextForgesNothing(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		talk := begin(t.Context(), files.Map{"handoff/a.md": "## Decisions Made\n- Use gRPC instead of REST.\n- Use Redis instead of Memcached.\n"})
		text := func() string {
			return "x " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(traps), 1, 5).Draw(rt, "text"), "")
		}
		login := rapid.SampledFrom([]string{"ada", "cy"}).Draw(rt, "login")
		var said []string
		for _, prefix := range []string{"/adr set 1 title ", "/adr set 1 over ", "/adr set 1 context ", "/adr why 1 ", "/adr decline 2 ", "/adr new ", "/adr "} {
			said = append(said, talk.say(t.Context(), login, prefix+text()), talk.table())
		}
		for _, comment := range said {
			var page bytes.Buffer
			must(0, gfm.Convert([]byte(ownOffer.ReplaceAllString(comment, "$1")), &page))
			rendered := page.String()
			if trap := forged.FindString(rendered); trap != "" || len(mark.Ticked("", comment))+len(mark.TickedOffers("", comment)) > 0 || command.Mentioned(comment) ||
				strings.Count(rendered, "<details>") != strings.Count(rendered, "</details>") {
				rt.Fatalf("%q got through in:\n%s", trap, comment)
			}
		}
	})
}
