package mcpserver

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"adrbot/app"
	"adrbot/internal/decisionlog/lookup"
	"adrbot/internal/text/prose"
)

// maxRecords is the most records in a result, however short they are.
const maxRecords = 10

// records is the result of the tools that look records up.
type records struct {
	lookup.Answer
	Text     string   `json:"text,omitempty" jsonschema:"the record as written; a long one is cut short, and its path has the rest"`
	Note     string   `json:"note,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

// newRecords clips an answer. The note is for one that has no records.
func newRecords(answer lookup.Answer, note string) *records {
	for i := range answer.Records {
		clipRecord(&answer.Records[i])
	}
	answer.Unmatched, answer.Unknown = clipAll(answer.Unmatched), clipAll(answer.Unknown)
	if len(answer.Records) > 0 {
		note = ""
	}
	return &records{Answer: answer, Note: note}
}

func (r *records) warn(warnings []string) { r.Warnings = warnings }

func (r *records) shrink() bool {
	switch {
	case len(r.Text) > maxPhrase:
		r.Text = clip(r.Text, min(len(r.Text)*4/5, maxOutput))
	case len(r.Records) > 1:
		r.Records, r.More = r.Records[:len(r.Records)-1], r.More+1
	case len(r.Warnings) > 0:
		r.Warnings = nil
	default:
		return false
	}
	return true
}

type forInput struct {
	Paths []string `json:"paths" jsonschema:"files or folders, from the repository's root; they need not exist yet"`
}

func (c Checkout) decisionsFor(ctx context.Context, local *app.Local, in forInput) (*records, error) {
	if len(in.Paths) == 0 {
		return nil, errors.New("give at least one path")
	}
	catalog, err := local.Catalog(ctx, true)
	if err != nil {
		return nil, err
	}
	paths, err := catalog.Locate(in.Paths, local.Within, c.Roots)
	if err != nil {
		return nil, err
	}
	found := catalog.For(paths)
	answer := catalog.DescribeGoverning(paths, found[:min(len(found), maxRecords)])
	answer.More = len(found) - len(answer.Records)
	return newRecords(answer, "No standing record governs these paths. One that names no paths may still apply: search_decisions finds it by subject."), nil
}

type searchInput struct {
	Query string `json:"query" jsonschema:"a question, or a few words"`
}

func searchDecisions(ctx context.Context, local *app.Local, in searchInput) (*records, error) {
	if strings.TrimSpace(in.Query) == "" {
		return nil, errors.New("the query is empty")
	}
	catalog, err := local.Catalog(ctx, false)
	if err != nil {
		return nil, err
	}
	return newRecords(catalog.DescribeSearch(catalog.Find(in.Query)), "No record matches. Do not guess at a reason."), nil
}

type getInput struct {
	// Number is a JSON number or a string.
	Number any `json:"number" jsonschema:"the record's number, such as 7, or else its label or its path"`
}

func (c Checkout) getDecision(ctx context.Context, local *app.Local, in getInput) (*records, error) {
	catalog, err := local.Catalog(ctx, true)
	if err != nil {
		return nil, err
	}
	name := fmt.Sprint(in.Number)
	if number, isNumber := in.Number.(float64); isNumber {
		name = strconv.FormatFloat(number, 'f', -1, 64)
	}
	named := catalog.NamedFrom(name, local.Within, c.Roots)
	if len(named) == 0 {
		return nil, fmt.Errorf("there is no record %q; search_decisions finds records by subject", name)
	}
	answer := catalog.DescribeFully(named[:min(len(named), maxRecords)])
	answer.More = len(named) - len(answer.Records)
	out := newRecords(answer, "")
	if len(named) > 1 {
		out.Note = "Several records go by that number. Give a path to read one."
	} else {
		out.Text = prose.WithoutControls(named[0].Text)
	}
	return out, nil
}
