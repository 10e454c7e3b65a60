package site_test

import (
	"errors"
	"fmt"
	"html"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/site"
	"adrbot/internal/text/files"
)

var address = regexp.MustCompile(`<\w+[^<>]*? (href|src|action)="([^"]*)"`)

func TestEveryAddressIsAFileOfTheSiteOrALinkToTheWeb(t *testing.T) {
	b, checked := organisation(t), 0
	for name, text := range b.files {
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		for _, m := range address.FindAllStringSubmatch(text, -1) {
			checked++
			target, err := url.Parse(html.UnescapeString(m[2]))
			if err != nil {
				t.Fatal(err)
			}
			file := name
			if target.Path != "" {
				file = path.Join(path.Dir(name), target.Path)
			}
			page, exists := b.files[file]
			isWebLink := target.Scheme == "https" && strings.HasPrefix(m[0], "<a ")
			isOwnFile := exists && target.Scheme == "" && !path.IsAbs(target.Path) && (target.Fragment == "" || strings.Contains(page, `id="`+target.Fragment+`"`))
			if !isWebLink && !isOwnFile {
				t.Errorf("%s has %s", name, m[0])
			}
		}
	}
	if checked == 0 {
		t.Error("found no address to check")
	}
}

func TestTheSameLogsGiveTheSameBytes(t *testing.T) {
	if diff := cmp.Diff(organisation(t).files, organisation(t).files); diff != "" {
		t.Error(diff)
	}
}

func TestLinksBetweenRecords(t *testing.T) {
	b := organisation(t)
	b.want(t, "mail/decisions/d-001.html", `<a href="../../mail/decisions/d-002.html" title="Retry twice">the next</a>`, "DECISIONS.md?plain=1#L3")
	b.want(t, "billing/docs/decisions/0002-round-down.html", `0001-bill-monthly.html" title="Bill monthly">Bill monthly</a>`, `href="../../../shop/docs/adr/0004-keep-cents.html"`)
	b.want(t, "billing/docs/decisions/0003-send-invoices.html", `0002-round-down.html" title="Round down">rounding</a>`)
	b.want(t, "shop/docs/adr/0004-keep-cents.html", `0003-use-pgx.html" title="Use pgx">ADR-3</a>`, `<span class="gap">reason not stated</span>`)
	b.want(t, "shop/docs/adr/0003-use-pgx.html", "Mentioned in", "Keep prices in cents")
}

func TestWhereALinkLeads(t *testing.T) {
	const pgx, web = "../../../shop/docs/adr/0003-use-pgx.html", "https://github.example/acme/shop"
	for target, want := range map[string]string{
		"./0003-use-pgx.md#decision":             pgx + "#decision",
		"/docs/adr/0003-use-pgx.md":              pgx,
		"../old/0003-use-pgx.md":                 pgx,
		"0003-use-pgx.html":                      pgx,
		"#context":                               "#context",
		"README.md":                              "../../../index.html",
		"../../store/store.go#L1":                web + "/blob/HEAD/store/store.go#L1",
		"../../store":                            web + "/blob/HEAD/store",
		web + "/blob/1a2b3c/docs/adr/0003-x.md":  web + "/blob/1a2b3c/docs/adr/0003-x.md",
		"https://example.com/100%":               "https://example.com/100%25",
		"mailto:team@example.com":                "mailto:team@example.com",
		"gone.md":                                "",
		"../../../outside.md":                    "",
		"javascript:alert(1)":                    "",
		"<\tjava\tscript:alert(1)>":              "",
		"vbscript:x":                             "",
		"https:/no-host":                         "",
		"data:text/html;base64,PHNjcmlwdD48Lz4=": "",
	} {
		b := build(t, repository(t, "shop", with(shop(), files.Map{"docs/adr/0009-x.md": recordOf("X", "Accepted", "2026-01-01", "[these words]("+target+")")})))
		m := regexp.MustCompile(`<(?:a href="([^"]*)"|span class="unlinked")[^<>]*>these words<`).FindStringSubmatch(b.files["shop/docs/adr/0009-x.html"])
		if m == nil || m[1] != want {
			t.Errorf("%s gives %q, want %q", target, m, want)
		}
	}
}

func TestAPageKeepsItsAddress(t *testing.T) {
	later := with(shop(), files.Map{
		"docs/adr/archive/0001-use-pq.md": recordOf("1. Another title", "Deprecated", "2023-02-01", "The first of all."),
		"docs/adr/0001-a-twin.md":         recordOf("1. A twin", "Accepted", "2023-02-01", "Same number."),
		"web/docs/adr/0001-use-pq.md":     recordOf("1. Use lib/pq", "Accepted", "2023-02-01", "Another log."),
	})
	delete(later, "docs/adr/0001-use-pq.md")
	const page = "shop/docs/adr/0001-use-pq.html"
	build(t, repository(t, "shop", shop())).want(t, page, "the usual driver")
	b := build(t, repository(t, "shop", later), repository(t, "other", shop()))
	b.want(t, page, "The first of all")
	b.want(t, "shop/web/docs/adr/0001-use-pq.html", "Another log", ">shop/web</a>")
}

func TestNamesThatClashGetAPageEach(t *testing.T) {
	text := recordOf("X", "Accepted", "2026-01-01", "So.")
	tree := files.Map{"docs/adr/0001-a b.md": text, "docs/adr/0001-A-b.md": text, "docs/adr/0002-what?#%.md": text}
	b := build(t, repository(t, ".Shop", tree), repository(t, "shop", tree))
	for _, name := range []string{"shop/docs/adr/0001-a-b.html", "shop/docs/adr/0001-a-b~2.html", "shop~2/docs/adr/0002-what.html"} {
		b.want(t, name, "So.")
	}
}

func TestARecordThatCannotBeShownIsNamedAndStopsNoOther(t *testing.T) {
	b := build(t, repository(t, "shop", with(shop(), files.Map{
		"docs/adr/0006-binary.md": "\x00\x01\x02",
		"docs/adr/0007-deep.md":   recordOf("Deep", "Accepted", "2026-01-01", strings.Repeat(">", 99)),
	})))
	b.want(t, "shop/docs/adr/0006-binary.html", "could not be read")
	b.want(t, "shop/docs/adr/0007-deep.html", "could not be read", "32 levels")
	b.want(t, "index.html", "Unreadable", "Use pgx")
	if want := []string{"shop: docs/adr/0007-deep.md: it is over the limit of 32 levels of nesting"}; !slices.Equal(b.Warnings, want) {
		t.Errorf("warnings are %q", b.Warnings)
	}
}

// locked is a tree in which one file may not be read.
type locked struct{ files.Map }

func (l locked) Read(paths ...string) (map[string]files.File, error) {
	if slices.Contains(paths, "b") {
		return nil, errors.New("b: permission denied")
	}
	return l.Map.Read(paths...)
}

func TestATolerantTreeReadsWhatItCan(t *testing.T) {
	var warnings []error
	tree := site.Tolerant(locked{files.Map{"a": "1", "b": "2"}}, func(err error) { warnings = append(warnings, err) })
	for range 2 {
		if found, err := tree.Read("a", "b"); err != nil || len(found) != 1 || found["a"].Text != "1" || len(warnings) != 1 {
			t.Errorf("got %v, %v, with warnings %v", found, err, warnings)
		}
	}
}

func TestOnlyImagesOfTheRepositoryAreCopied(t *testing.T) {
	b := build(t, repository(t, "shop", with(shop(), files.Map{
		"docs/adr/secret.png": "password=1",
		"docs/adr/0009-x.md":  recordOf("X", "Accepted", "2026-01-01", "![a](secret.png) ![b](../../../flow.png) ![c](/docs/adr/img/flow.png) ![d](img/flow.png?raw=true)"),
	})))
	var images []string
	for name := range b.files {
		if strings.HasPrefix(name, "shop/images/") {
			images = append(images, path.Ext(name))
		}
	}
	slices.Sort(images)
	if !slices.Equal(images, []string{".png", ".svg"}) || strings.Count(b.files["shop/docs/adr/0009-x.html"], "<img ") != 2 {
		t.Errorf("copied %v for\n%s", images, b.files["shop/docs/adr/0009-x.html"])
	}
	want := []string{
		"shop: docs/adr/0009-x.md: the image docs/adr/secret.png is not shown: it is not a PNG, JPEG, GIF, WebP, AVIF or SVG image",
		"shop: docs/adr/0009-x.md: the image ../flow.png is not shown: it is not a file of the repository",
	}
	if diff := cmp.Diff(want, b.Warnings); diff != "" {
		t.Error(diff)
	}
}

func TestLineage(t *testing.T) {
	for name, tt := range map[string]struct {
		successors   map[int]string
		lines, lanes int
	}{
		"a chain":  {map[int]string{1: "0002", 2: "0003", 3: ""}, 2, 1},
		"a merge":  {map[int]string{1: "0003", 2: "0003", 3: ""}, 2, 2},
		"a split":  {map[int]string{1: "0002 and 0003", 2: "", 3: ""}, 2, 2},
		"backward": {map[int]string{1: "", 2: "0001"}, 1, 1},
		"a cycle":  {map[int]string{1: "0002", 2: "0001"}, 1, 1},
	} {
		t.Run(name, func(t *testing.T) {
			b := build(t, repository(t, "shop", supersessions(tt.successors)))
			b.want(t, "lineage.html", fmt.Sprintf(`<svg width="%d"`, 20*tt.lanes))
			page := b.files["lineage.html"]
			if lines, dots := strings.Count(page, `class="edge"`), strings.Count(page, `class="dot`); lines != tt.lines || dots != len(tt.successors) {
				t.Errorf("has %d lines and %d dots:\n%s", lines, dots, page)
			}
		})
	}
}

func TestALongLineageIsCutShortOnARecordsPage(t *testing.T) {
	successors := map[int]string{30: ""}
	for n := 1; n < 30; n++ {
		successors[n] = fmt.Sprintf("%04d", n+1)
	}
	b := build(t, repository(t, "shop", supersessions(successors)))
	const page = "shop/docs/adr/0015-x.html"
	b.want(t, page, "The whole lineage", `<span>Latest</span> <a href="../../../shop/docs/adr/0030-x.html"`)
	if dots := strings.Count(b.files[page], `class="dot`); dots != 9 {
		t.Errorf("it shows %d records", dots)
	}
}

func TestASuccessorThatIsMissingIsNamed(t *testing.T) {
	build(t, repository(t, "shop", supersessions(map[int]string{1: "0009", 2: ""}))).want(t, "shop/docs/adr/0001-x.html", "0009, which is not in this log")
}

func supersessions(successors map[int]string) files.Map {
	tree := files.Map{}
	for n, by := range successors {
		status := "Accepted"
		if by != "" {
			status = "Superseded by " + by
		}
		tree[fmt.Sprintf("docs/adr/%04d-x.md", n)] = recordOf("X", status, "2026-01-01", "So.")
	}
	return tree
}
