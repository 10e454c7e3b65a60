package audit

import (
	"maps"
	"strings"
	"testing"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/text/files"
)

const unformatted = `---
owner: 'Ida'
tags: [a,b]
---
1. Use queues
=============

Status: Accepted

Decision
--------
* We *never* poll when lag > 5 s, as [the guide](../docs/lag.md#rules) says,
  and so does <https://example.com>.
* See [0002](0002-mail.md) and [docs/lag.md](../docs/lag.md).

1) now here
1) max_lag & more

|Queue|Lag|
|-|:-|
|mail|-5|

~~~js
send('a', x => x)
~~~

## Follow-up

* __2026-01-02__ — It *held*.
`

const formatted = `---
owner: "Ida"
tags:
  - a
  - b
---

# 1. Use queues

Status: Accepted

## Decision

- We _never_ poll when lag > 5 s, as [the
  guide](../docs/lag.md#rules) says, and so does https://example.com.
- See [0002](./0002-mail.md) and [docs/lag.md](../docs/lag.md).

1. now here
2. max\_lag &amp; more

<!-- prettier-ignore -->
| Queue | Lag |
| ----- | :-- |
| mail  | -5  |

` + "```js\nsend(\"a\", (x) => x);\n```" + `

## Follow-up

- **2026-01-02** — It _held_.
`

func TestRepairs(t *testing.T) {
	const (
		first, gone, guide = "adr/0001-queues.md", "\x00", "# Lag\n\nKeep it low.\nMeasure it.\n"
		mail               = "---\nid: ADR-2\n---\n# 2. Send mail\n\nStatus: Accepted\n\nSee [the guide](../docs/lag.md).\n"
		entries            = "# Log\n\n## D-1 A\n\nWhy: a\n\n## D-1 B\n\nWhy: b\n\n## D-2 C\n\nWhy: c\n"
	)
	base := files.Map{
		first: unformatted, "adr/0002-mail.md": mail, "adr/0002-twin.md": "# 2. Twin\n", "web/DECISIONS.md": entries,
		"docs/lag.md": guide, "docs/other.md": "# Other\n",
	}
	edit := func(text string, pairs ...string) string { return strings.NewReplacer(pairs...).Replace(text) }
	for name, c := range map[string]struct {
		change files.Map
		want   string
	}{
		"formatted":          {files.Map{first: formatted}, ""},
		"a word":             {files.Map{first: edit(formatted, "_never_", "")}, first + ":14 frozen-text"},
		"a sign":             {files.Map{first: edit(formatted, "lag > 5", "lag < 5")}, first + ":14 frozen-text"},
		"a minus":            {files.Map{first: edit(formatted, "-5 ", "5 ")}, first + ":24 frozen-text"},
		"a space":            {files.Map{first: edit(formatted, "now here", "nowhere")}, first + ":18 frozen-text"},
		"struck out":         {files.Map{first: edit(formatted, "_never_", "~~never~~")}, first + ":14 frozen-text"},
		"hidden":             {files.Map{first: edit(formatted, "_never_", "<!-- never -->")}, first + ":14 frozen-text"},
		"a follow-up":        {files.Map{first: edit(formatted, "_held_", "failed")}, first + ":30 frozen-text"},
		"a renamed guide":    {files.Map{first: edit(unformatted, "docs/lag", "help/delay"), "docs/lag.md": gone, "help/delay.md": guide + "More.\n"}, ""},
		"the guide stays":    {files.Map{first: edit(unformatted, "../docs/lag.md#", "../help/lag.md#"), "help/lag.md": guide}, first + ":12 frozen-text"},
		"another guide":      {files.Map{first: edit(unformatted, "lag.md#", "other.md#"), "docs/lag.md": gone}, first + ":12 frozen-text"},
		"another site":       {files.Map{first: edit(unformatted, "example.com", "example.org")}, first + ":13 frozen-text"},
		"archived":           {files.Map{first: gone, "adr/archive/0001-queues.md": edit(unformatted, "../", "../../", "(0002", "(../0002")}, ""},
		"a twin, and a link": {files.Map{"adr/0002-mail.md": gone, "adr/0003-mail.md": edit(mail, "2", "3"), first: edit(unformatted, "0002", "0003")}, ""},
		"a twin, edited":     {files.Map{"adr/0002-mail.md": gone, "adr/0003-mail.md": edit(mail, "2", "3", "See", "Skip")}, "adr/0003-mail.md:8 frozen-text"},
		"both twins": {
			files.Map{"adr/0002-mail.md": gone, "adr/0003-mail.md": mail, "adr/0002-twin.md": gone, "adr/0004-twin.md": "# 4. Twin\n"},
			"adr/0002-mail.md:1 deleted-record; adr/0002-twin.md:1 deleted-record",
		},
		"a twin entry": {files.Map{"web/DECISIONS.md": edit(entries, "D-1 A", "D-3 A")}, ""},
		"a lone entry": {files.Map{"web/DECISIONS.md": edit(entries, "D-2 C", "D-3 C")}, "web/DECISIONS.md:1 deleted-record"},
	} {
		head := maps.Clone(base)
		maps.Copy(head, c.change)
		maps.DeleteFunc(head, func(_, text string) bool { return text == gone })
		if findings, err := Lint(head, base, logdir.Options{}); err != nil || places(findings) != c.want {
			t.Errorf("%s: %v, %v; want %q", name, findings, err, c.want)
		}
	}
}

func TestTakenNumbers(t *testing.T) {
	const entries = "# Log\n\n## D-1 A\n\nWhy: a\n"
	fork := files.Map{"adr/0001-a.md": queues, "web/DECISIONS.md": entries}
	base := files.Map{"adr/0001-a.md": queues, "adr/0002-b.md": "# B\n", "adr/0003-c.md": "# C\n", "web/DECISIONS.md": entries + "\n## D-2 B\n"}
	head := files.Map{
		"adr/0001-renamed.md": queues, "adr/0002-ours.md": "# Ours\n", "adr/0003-c.md": "# C, as both have it\n", "adr/0004-d.md": "# D\n",
		"web/DECISIONS.md": entries + "\n## D-2 Ours\n",
	}
	findings, err := TakenNumbers(head, fork, base, logdir.Options{})
	if want := "adr/0002-ours.md:1 duplicate-number; web/DECISIONS.md:7 duplicate-number"; err != nil || places(findings) != want {
		t.Fatalf("%v, %v; want %q", findings, err, want)
	}
	if want := "the base has since given number 0002 to “B”, in adr/0002-b.md; 0005 is free"; findings[0].Message != want {
		t.Errorf("got %q", findings[0].Message)
	}
}
