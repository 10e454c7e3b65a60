package main

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"adrbot/internal/outside/llm"
	"adrbot/internal/testkit/chromium"
	"adrbot/internal/testkit/githubtest"
)

var screenshot = flag.Bool("screenshot", false, "take the README's screenshot again")

const readmeAnswer = "/adr why 2 Rounding once cost us a refund."

// TestTheReadmeShowsWhatTheSandboxDoes holds the README's conversation.
func TestTheReadmeShowsWhatTheSandboxDoes(t *testing.T) {
	t.Parallel()
	e, err := startEnvironment(t.TempDir(), sample(), func(github *githubtest.Server) (bot, error) {
		return startServer(t.Context(), github, t.TempDir(), llm.Settings{}, io.Discard)
	})
	check(t, err)
	t.Cleanup(func() { check(t, e.close()) })
	s := newSession(e, newScreen(io.Discard))
	check(t, s.begin(t.Context(), sample()))
	table := e.repo.Comments(s.pull)[0]
	check(t, s.answer(t.Context(), readmeAnswer))
	if *screenshot {
		photograph(t, append([]githubtest.Comment{table}, e.repo.Comments(s.pull)[1:]...))
	}

	files, err := e.repo.Files("adrbot/records")
	check(t, err)
	readme, err := os.ReadFile("../../README.md")
	check(t, err)
	_, shown, _ := strings.Cut(string(readme), "```markdown\n")
	shown, _, _ = strings.Cut(shown, "```")
	for path, text := range files {
		if !strings.HasPrefix(path, "docs/decisions/0001-") {
			continue
		}
		if written := withoutLinksOrDates(text); written != withoutLinksOrDates(shown) {
			t.Errorf("the README's record should be:\n%s", written)
		}
		return
	}
	t.Error("no record was written")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var dateOrHash = regexp.MustCompile(`\d{4}-\d\d-\d\d|git:[0-9a-f]+`)

func withoutLinksOrDates(record string) string {
	return dateOrHash.ReplaceAllString(localLink.ReplaceAllString(record, "$1"), "…")
}

const commentStyle = `<!doctype html><meta charset="utf-8"><style>
body { font: 14px/1.45 system-ui, sans-serif; color: #1f2328; background: #fff; margin: 0; padding: 1px 12px }
article { border: 1px solid #d1d9e0; border-radius: 6px; margin: 12px 0 }
header { background: #f6f8fa; border-bottom: 1px solid #d1d9e0; border-radius: 6px 6px 0 0; padding: 7px 16px; color: #59636e }
header b { color: #1f2328 }
section { padding: 2px 16px }
section > *, table { margin: 10px 0 }
table { border-collapse: collapse }
td, th { border: 1px solid #d1d9e0; padding: 5px 12px }
code { background: #eff1f3; border-radius: 5px; padding: 2px 5px; font-size: 85% }
ul:has(input) { list-style: none; padding: 0 }
a { color: #0969da }
</style>`

// photograph draws comments as a browser shows their Markdown.
func photograph(t *testing.T, comments []githubtest.Comment) {
	t.Helper()
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe(), html.WithHardWraps()))
	document := bytes.NewBufferString(commentStyle)
	for _, c := range comments {
		fmt.Fprintf(document, "<article><header><b>%s</b> commented</header><section>", c.Author)
		check(t, markdown.Convert([]byte(c.Body), document))
		document.WriteString("</section></article>")
	}
	page := chromium.Start(t)
	resize := func(height any) {
		page.Call("Emulation.setDeviceMetricsOverride", chromium.Args{"width": 820, "height": height, "deviceScaleFactor": 1.5, "mobile": false})
	}
	resize(2000)
	page.Open("data:text/html," + url.PathEscape(strings.ReplaceAll(document.String(), ` disabled=""`, "")))
	resize(page.Eval("document.body.offsetHeight"))
	check(t, os.WriteFile("../../docs/conversation.png", page.Call("Page.captureScreenshot", chromium.Args{}).Data, 0o600))
}
