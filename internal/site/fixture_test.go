package site_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"strings"
	"sync"
	"testing"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/site"
	"adrbot/internal/text/files"
)

// built is a site in memory.
type built struct {
	site.Report
	mutex sync.Mutex
	files map[string]string
}

func (b *built) Write(name string, data []byte) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if _, twice := b.files[name]; twice {
		return fmt.Errorf("%s is written twice", name)
	}
	b.files[name] = string(data)
	return nil
}

func repository(t *testing.T, name string, tree files.Map) site.Repository {
	t.Helper()
	logs, err := logdir.FindAll(tree, logdir.Options{})
	if err != nil {
		t.Fatal(err)
	}
	read := func(path string) ([]byte, error) { return []byte(tree[path]), nil }
	return site.Repository{Name: name, Web: "https://github.example/acme/" + name, Tree: tree, Logs: logs, ReadImage: read}
}

func build(t *testing.T, repositories ...site.Repository) *built {
	t.Helper()
	b := &built{files: map[string]string{}}
	report, err := site.Build("Acme", repositories, b)
	if err != nil {
		t.Fatal(err)
	}
	b.Report = report
	return b
}

// want checks that a file holds each of some texts.
func (b *built) want(t *testing.T, name string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(b.files[name], text) {
			t.Errorf("%s lacks %s:\n%s", name, text, b.files[name])
		}
	}
}

func recordOf(title, status, date, decision string) string {
	return fmt.Sprintf("# %s\n\n- Status: %s\n- Date: %s\n\n## Context\n\nThe team met.\n\n## Decision\n\n%s\n", title, status, date, decision)
}

func with(tree, more files.Map) files.Map {
	tree = maps.Clone(tree)
	maps.Copy(tree, more)
	return tree
}

// hostile is a record's text that tries every way to run a script or ask another host.
const hostile = `<script>alert(1)</script>

<img src="https://elsewhere.example/a.png" onerror="alert(2)"> <iframe src="https://elsewhere.example/"></iframe>

<link rel="stylesheet" href="https://elsewhere.example/a.css">

[one](javascript:alert(3)) [two](JaVa&#115;cript:alert(4)) <javascript:alert(5)> [three](data:text/html,x) [four](file:///etc/hosts)

![A badge](https://elsewhere.example/badge.svg) ![Another](//elsewhere.example/b.png) ![A drawing](drawing.svg)
`

const hostileSVG = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="40" height="40" onload="alert(6)">
<script>alert(7)</script><style>@import "https://elsewhere.example/c.css";</style>
<image xlink:href="https://elsewhere.example/d.png"/><rect width="40" height="40" fill="teal"/></svg>`

func shop() files.Map {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 900, 30))) // a buffer takes every write
	wide := "| " + strings.Repeat("Column | ", 12) + "\n|" + strings.Repeat("---|", 12) + "\n\n```go\n" + strings.Repeat("long() ", 40) + "// so\n```\n\n" + strings.Repeat("unbroken", 20)
	return files.Map{
		"docs/adr/0001-use-pq.md":   recordOf("1. Use lib/pq", "Superseded by [0002](0002-use-sqlx.md)", "2023-02-01", "It is the usual driver."),
		"docs/adr/0002-use-sqlx.md": recordOf("2. Use sqlx", "Superseded by [0003](0003-use-pgx.md)", "2024-03-01", "It scans rows."),
		"docs/adr/0003-use-pgx.md": strings.Replace(
			recordOf("3. Use pgx", "Accepted", "2025-04-01", "It sends batches.\n\n![The flow](img/flow.png)\n\n"+wide+"\n\n## Consequences\n\nThe café's pooling of connections must go."),
			"The team met.", "Why the earlier decision changed: Baskets grew.", 1),
		"docs/adr/0004-keep-cents.md": recordOf("4. Keep prices in cents", "Accepted", "2025-05-01", "The reason: *(reason not stated)*\n\nADR-3 stores them, without pooling."),
		"docs/adr/0005-hostile.md":    recordOf(`5. A <img src=x onerror="alert(0)"> title`, "Proposed", "2025-06-01", hostile),
		"docs/adr/drawing.svg":        hostileSVG,
		"docs/adr/img/flow.png":       picture.String(),
		"store/store.go":              "package store\n",
	}
}

func organisation(t *testing.T) *built {
	t.Helper()
	archive := files.Map{}
	for n := 1; n <= 120; n++ {
		var words strings.Builder
		for i := range 40 {
			fmt.Fprintf(&words, "%c%cfill%dx%d ", 'a'+i%26, 'a'+n%26, n, i)
		}
		archive[fmt.Sprintf("docs/adr/%04d-keep.md", n)] = recordOf(fmt.Sprintf("Keep shelf%d", n), "Accepted", "2020-01-01", words.String())
	}
	return build(t,
		repository(t, "shop", shop()),
		repository(t, "archive", archive),
		repository(t, "mail", files.Map{"DECISIONS.md": "# Decisions\n\n## D-001 Queue the mail\n\nStatus: Accepted\nDate: 2024-07-01\n\n" +
			"Decision: Batches leave hourly. See [the next](#d-002-retry-twice).\n\n## D-002 Retry twice\n\nStatus: Rejected\n\nDecision: 配信を再試行する。ΟΔΟΣ\n"}),
		repository(t, "billing", files.Map{
			"docs/decisions/0001-bill-monthly.rst": ".. _monthly:\n\n1. Bill monthly\n===============\n\nStatus\n------\n\nAccepted\n\nDecision\n--------\n\nOn the first.\n",
			"docs/decisions/0002-round-down.rst": "2. Round down\n=============\n\nStatus\n------\n\nAccepted\n\nDecision\n--------\n\nAfter :ref:`monthly` and " +
				"`cents <https://github.example/acme/shop/blob/main/docs/adr/0004-keep-cents.md>`_.\n",
			"docs/decisions/0003-send-invoices.adoc": "= 3. Send invoices\n\nStatus: Accepted\n\n== Decision\n\nAfter xref:0002-round-down.rst[rounding].\n",
		}),
	)
}
