package site_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"adrbot/internal/testkit/chromium"
)

const (
	titles = `[...document.querySelectorAll(".row h3")].map((h) => h.textContent).join("; ")`
	tally  = `document.querySelector("[role=status]").textContent`
	title  = `document.querySelector("h1")?.textContent`
)

// reader is someone with the site in a browser.
type reader struct {
	*chromium.Page
	*testing.T
	base string
}

func (r reader) visit(name string) {
	r.Helper()
	r.Open(r.base + name)
	if strings.Contains(name, "index.html") {
		r.Expect(`!!document.querySelector("main.ready")`, true)
	}
}

func (r reader) search(query string) {
	r.Eval(`document.querySelector("[name=q]").select()`)
	r.Type(query)
}

func (r reader) choose(name, value string) {
	r.Eval(`{ const select = document.querySelector("[name=%s]"); select.value = %q; select.dispatchEvent(new Event("change")) }`, name, value)
}

func (r reader) click(selector string) { r.Eval("document.querySelector(%q).click()", selector) }

// The site is read from disk, and from a server under a path, as on GitHub Pages.
func TestInChromium(t *testing.T) {
	page, dir, site := chromium.Start(t), t.TempDir(), organisation(t)
	for name, text := range site.files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	routes := http.NewServeMux()
	routes.HandleFunc("/acme/log/{name...}", func(w http.ResponseWriter, r *http.Request) {
		text, exists := site.files[r.PathValue("name")]
		if !exists {
			http.NotFound(w, r)
			return
		}
		http.ServeContent(w, r, r.URL.Path, time.Time{}, strings.NewReader(text))
	})
	routes.HandleFunc("/favicon.ico", func(http.ResponseWriter, *http.Request) {}) // the browser asks by itself
	server := httptest.NewServer(routes)
	defer server.Close()

	disk, pages := "file://"+dir+"/", server.URL+"/acme/log/"
	for _, tt := range []struct {
		name, base string
		steps      func(reader)
	}{
		{"search", disk, searching},
		{"filters", disk, filtering},
		{"superseded", disk, readingASupersededRecord},
		{"phone", disk, onAPhone},
		{"no scripts", disk, withoutScripts},
		{"themes", disk, switchingThemes},
		{"keyboard, under a path", pages, usingTheKeyboard},
		{"hostile record, under a path", pages, readingAHostileRecord},
	} {
		t.Run(tt.name, func(t *testing.T) {
			page.Requests, page.Errors = nil, nil
			tt.steps(reader{page.For(t), t, tt.base})
			for _, request := range page.Requests {
				isOwn := strings.HasPrefix(request, disk) || strings.HasPrefix(request, server.URL+"/") || strings.HasPrefix(request, "data:")
				if !isOwn {
					t.Errorf("the page asked for %s", request)
				}
			}
			if len(page.Requests) == 0 || len(page.Errors) > 0 {
				t.Errorf("it made %d requests, with errors %v", len(page.Requests), page.Errors)
			}
		})
	}
}

func searching(r reader) {
	r.visit("index.html")
	r.Expect(`adrbotSearch.load("catalog").then((catalog) => catalog.shards > 1)`, true)
	for _, tt := range []struct{ query, want string }{
		{"pooling", "Keep prices in cents; Use pgx"},
		{"why did we pool the CONNECTION", "Use pgx"},
		{"cafe", "Use pgx"},
		{"batch hour", "Queue the mail"},
		{"sqlx", "Use sqlx"},
		{"再試行", "Retry twice"},
		{"οδος", "Retry twice"},
		{"shelf120", "Keep shelf120"},
		{"D-002", "Retry twice"},
		{"monthly", "Bill monthly; Round down"}, // a title counts for more
	} {
		r.search(tt.query)
		r.Expect(titles, tt.want)
	}
	r.search("why kafka for batches")
	r.Expect(tally, "No record has “kafka”.")
	r.Expect(titles, "")

	// The row shows the passage that matched, and the address keeps the search.
	r.search("connections")
	r.Expect(`document.querySelector(".summary").innerHTML`, "The café's pooling of <mark>connections</mark> must go.")
	r.Photograph("search")
	r.click(".row a")
	r.Expect(title, "Use pgx")
	r.Eval("history.back()")
	r.Expect(titles, "Use pgx")
	r.visit("index.html?q=hourly")
	r.Expect(titles, "Queue the mail")
}

func filtering(r reader) {
	r.visit("index.html")
	r.Expect(tally, "130 records")
	r.choose("year", "2024")
	r.Expect(titles, "Queue the mail; Use sqlx")
	r.choose("status", "superseded")
	r.Expect(titles, "Use sqlx")
	r.click(`.repos [data-repo=mail]`)
	r.Expect(tally, "No record passes these filters.")
	r.Expect("location.search", "?repo=mail&status=superseded&year=2024")
	r.click(".clear")
	r.click("[name=gap]")
	r.Expect(titles, "Keep prices in cents")

	r.visit("billing/index.html?order=number")
	r.Expect(titles, "Bill monthly; Round down; Send invoices")
	r.visit("index.html?repo=shop&q=batches")
	r.Expect(titles, "Use pgx")

	// The list grows as one scrolls.
	r.visit("archive/index.html")
	r.Expect(`(scrollTo(0, 1e6), document.querySelectorAll(".row").length)`, 120)
}

func readingASupersededRecord(r reader) {
	r.visit("shop/docs/adr/0001-use-pq.html")
	r.Expect(`document.querySelector("main").innerText.startsWith("Superseded.")`, true)
	r.Expect(`[...document.querySelectorAll(".notice a")].map((a) => a.textContent).join("; ")`, "0002 Use sqlx; 0003 Use pgx")
	r.Photograph("superseded")
	r.click(".notice a")
	r.Expect(title, "Use sqlx")
	r.Expect(`document.querySelector(".notice").innerText.includes("Baskets grew.")`, true)
	r.click(".notice a")
	r.Expect(title, "Use pgx")
	r.Expect(`document.querySelector(".notice")`, nil)
	r.Expect(`document.querySelector(".prose img").naturalWidth`, 900)

	// Each dot of the picture is level with the middle of its row.
	r.visit("lineage.html")
	r.Expect(`{
		const middle = (e) => e.getBoundingClientRect().top + e.getBoundingClientRect().height / 2;
		const rows = document.querySelectorAll(".graph li");
		[...document.querySelectorAll(".dot")].map((dot, i) => Math.abs(middle(dot) - middle(rows[i])) < 2).join()
	}`, "true,true,true")
}

func usingTheKeyboard(r reader) {
	const focused = "document.activeElement.textContent"
	r.visit("index.html")
	r.Press("Tab")
	r.Expect(focused, "Skip to the content")
	r.Type("/pooling")
	r.Expect(titles, "Keep prices in cents; Use pgx")
	r.Press("ArrowDown")
	r.Press("ArrowDown")
	r.Expect(focused, "Use pgx")
	r.Press("Enter")
	r.Expect(`document.readyState + `+title, "completeUse pgx")
	r.Press("[")
	r.Expect(`document.readyState + `+title, "completeUse sqlx")
	r.Type("/hourly")
	r.Press("Enter")
	r.Expect(titles, "Queue the mail")
	r.Press("Enter")
	r.Expect(title, "Queue the mail")
}

func onAPhone(r reader) {
	r.Call("Emulation.setDeviceMetricsOverride", chromium.Args{"width": 320, "height": 700, "deviceScaleFactor": 2, "mobile": true})
	defer r.Call("Emulation.clearDeviceMetricsOverride", chromium.Args{})
	for _, name := range []string{"shop/docs/adr/0003-use-pgx.html", "shop/docs/adr/0001-use-pq.html", "shop/docs/adr/0005-hostile.html", "lineage.html", "index.html"} {
		r.visit(name)
		r.Expect("document.documentElement.scrollWidth", 320)
		r.Photograph(filepath.Base(name))
	}
	r.Expect(`document.querySelector("[name=repo]").checkVisibility()`, true)
	r.choose("repo", "mail")
	r.Expect(titles, "Queue the mail; Retry twice")
}

func withoutScripts(r reader) {
	r.Call("Emulation.setScriptExecutionDisabled", chromium.Args{"value": true})
	defer r.Call("Emulation.setScriptExecutionDisabled", chromium.Args{"value": false})
	const rows = `document.readyState == "complete" && document.querySelectorAll(".row").length`
	r.Open(r.base + "index.html")
	r.Expect(rows, 100)
	r.Expect(`[...document.querySelectorAll("input, select, button")].some((control) => control.checkVisibility())`, false)
	r.Photograph("list")
	r.click("[rel=next]")
	r.Expect(rows, 30)
	r.click(`.repos [data-repo=shop]`)
	r.Expect(rows, 5)
	r.click(".row:last-child a")
	r.Expect(title, "Use lib/pq")
	r.Expect(`document.querySelector("main").innerText.includes("It is the usual driver.")`, true)
}

func switchingThemes(r reader) {
	const isDark = `getComputedStyle(document.documentElement).backgroundColor.match(/\d+/)[0] < 128`
	prefer := func(scheme string) {
		r.Call("Emulation.setEmulatedMedia", chromium.Args{"features": []chromium.Args{{"name": "prefers-color-scheme", "value": scheme}}})
	}
	r.visit("lineage.html")
	prefer("dark")
	r.Expect(isDark, true)
	prefer("light")
	r.Expect(isDark, false)
	r.click(".theme")
	r.visit("index.html")
	r.Expect(isDark, true)
	r.click(".theme")
	r.Expect(isDark, false)
}

func readingAHostileRecord(r reader) {
	// The page's own policy is a second guard, and must not be what passes this test.
	r.Call("Page.setBypassCSP", chromium.Args{"enabled": true})
	defer r.Call("Page.setBypassCSP", chromium.Args{"enabled": false})
	r.visit("index.html?q=alert")
	r.Expect(titles, `A <img src=x onerror="alert(0)"> title`)
	r.visit("shop/docs/adr/0005-hostile.html")
	r.Expect(`document.querySelector(".prose").innerText.includes("<script>alert(1)</script>")`, true)
	r.Expect(`document.querySelectorAll("main :is(script, iframe, link, [onerror])").length`, 0)
	r.Expect(`[...document.querySelectorAll(".prose p a")].map((a) => a.querySelector("img")?.alt ?? a.href).join(" ")`,
		"https://elsewhere.example/badge.svg https://elsewhere.example/b.png A drawing")
	r.click(".prose a:has(img)")
	r.Expect(`document.readyState == "complete" && [...document.documentElement.children].map((e) => e.tagName).join()`, "image,rect")
}
