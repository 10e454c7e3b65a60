package site

import (
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/site/document"
	"adrbot/internal/text/prose"
)

// page is a record of the site. Templates read its exported fields.
type page struct {
	Repo *repository
	// Name is its file in the site.
	Name                  string
	Label, Title, Summary string
	Unreadable            string
	// Home names its repository, and its log too if the repository has several.
	Home string

	record adr.Record
	log    *logdir.Log
	line   int
	// source is the record's own text, and shared what it may use of the rest of its file.
	source string
	shared document.Definitions

	successors, predecessors []*page
	// missingSuccessors are the labels of successors that are not in the log.
	missingSuccessors []string
	family            *family

	mentions, mentionedBy []*page
	warnings              []string
}

// Status is the record's status, as a class of the style sheet and a value of the filter.
func (p *page) Status() string {
	if p.Unreadable != "" {
		return unreadable
	}
	return string(p.record.Status)
}

// StatusWords is the status as a reader sees it.
func (p *page) StatusWords() string {
	if p.record.StatusWords != "" && p.Unreadable == "" {
		return p.record.StatusWords
	}
	return statusName(p.Status())
}

const unreadable = "unreadable"

func statusName(status string) string {
	if status == string(adr.NoStatus) {
		return "No status"
	}
	return strings.ToUpper(status[:1]) + status[1:]
}

// Date is the record's date as "2026-03-02", or "".
func (p *page) Date() string { return string(p.record.Date) }

// Day is the date as a reader sees it.
func (p *page) Day() string {
	words := p.Date()
	if day, err := time.Parse(time.DateOnly, words); err == nil {
		words = day.Format("2 Jan 2006")
	}
	if p.record.Approximate {
		return "about " + words
	}
	return words
}

// Year is the year of the record's date, or "" if it has none.
func (p *page) Year() string {
	year, _, _ := strings.Cut(p.Date(), "-")
	return year
}

// ReasonMissing reports whether the record says that its reason was not stated.
func (p *page) ReasonMissing() bool { return p.record.ReasonMissing }

// Place is what a row says of where the record is from. One repository needs no naming.
func (p *page) Place(severalRepositories bool) string {
	if severalRepositories {
		return p.Home
	}
	return strings.TrimPrefix(p.Home[len(p.Repo.Name):], "/")
}

// WhyNow is what the record says of why it replaced an earlier one, or "".
func (p *page) WhyNow() string {
	if len(p.predecessors) == 0 {
		return ""
	}
	return prose.Plain(record.WhyNow(p.record))
}

// Path is the record's file in its repository.
func (p *page) Path() string { return p.record.Path }
