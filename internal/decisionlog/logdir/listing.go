package logdir

import (
	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
)

// Listing is what `adrbot list --json` prints.
type Listing struct {
	Dir     string   `json:"dir"`
	Next    *string  `json:"next"` // null in a dated scheme
	Records []Listed `json:"records"`
}

// Listed is one record of a Listing.
type Listed struct {
	Path         string     `json:"path"`
	Number       *int       `json:"number"`
	Slug         string     `json:"slug"`
	Title        string     `json:"title"`
	Status       adr.Status `json:"status"`
	Date         *adr.Date  `json:"date"`
	SupersededBy []int      `json:"superseded_by"`
}

// List describes the first of the logs that [FindAll] gave, and the records of them all.
func List(logs []*Log) Listing {
	main := logs[0]
	listing := Listing{Dir: main.Dir, Records: []Listed{}}
	if !main.Dated() {
		listing.Next = new(main.Label(main.Next()))
	}
	for _, l := range logs {
		for _, r := range l.Records {
			listing.Records = append(listing.Records, Describe(r))
		}
	}
	return listing
}

// Describe gives one record of a Listing.
func Describe(r adr.Record) Listed {
	item := Listed{Path: r.Path, Slug: r.Slug, Title: prose.WithoutControls(record.Unescape(r.Title)), Status: r.Status, SupersededBy: []int{}}
	if r.Numbered {
		item.Number = &r.Number
	}
	if r.Date != "" {
		item.Date = &r.Date
	}
	for _, ref := range r.SupersededBy {
		if ref.Number > 0 {
			item.SupersededBy = append(item.SupersededBy, ref.Number)
		}
	}
	return item
}
