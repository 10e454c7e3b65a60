package record

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/adr"
)

const own = `# 0007. Use pgx, not lib/pq

- **Status:** Accepted
- **Date:** 2026-03-02 *(approx.)*
- **Supersedes:** [0003](./0003-use-lib-pq.md)

## Context

> Status: rejected
> Superseded by [0001](./0001-a.md)

## Decision

We chose pgx.

## Alternatives considered

- lib/pq

## Consequences

*(not stated)*

## Evidence

- **Corroborating:** ` + "`git:4f2a9c1`" + ` (2026-03-02)
- **Primary:** [#41](https://example.com/o/r/pull/41) description
  > lib/pq is in maintenance mode
- **Rationale:** stated in the primary source

## Follow-up

*(none yet)*
`

func TestParseOwnLayout(t *testing.T) {
	want := adr.Record{
		Path: "docs/decisions/0007-use-pgx.md", Markup: adr.Markdown, Number: 7, Numbered: true, Label: "0007", Slug: "use-pgx",
		Title: "Use pgx, not lib/pq", Status: adr.Accepted, Date: "2026-03-02", Approximate: true,
		Supersedes: []adr.Ref{{Path: "docs/decisions/0003-use-lib-pq.md", Number: 3, Label: "0003"}},
		Context:    "> Status: rejected\n> Superseded by [0001](./0001-a.md)",
		Decision:   "We chose pgx.", Alternatives: "- lib/pq", Consequences: adr.SectionGap,
		Evidence: []adr.Evidence{
			{Markdown: "[#41](https://example.com/o/r/pull/41) description", Anchor: adr.Anchor{Number: 41}, Excerpt: "lib/pq is in maintenance mode"},
			{Markdown: "`git:4f2a9c1` (2026-03-02)", Anchor: adr.Anchor{Commit: "4f2a9c1"}},
		},
	}
	if diff := cmp.Diff(want, Parse(want.Path, own)); diff != "" {
		t.Error(diff)
	}
}
