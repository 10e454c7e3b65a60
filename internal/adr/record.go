package adr

import (
	"path"
	"strconv"
	"strings"
)

// Status is where a record stands.
type Status string

// The statuses. Only the first four can be written.
const (
	Accepted    Status = "accepted"
	Proposed    Status = "proposed"
	Deprecated  Status = "deprecated"
	Superseded  Status = "superseded"
	Rejected    Status = "rejected"
	OtherStatus Status = "other"
	NoStatus    Status = "none"
)

// What a record says in place of words that nobody gave.
const (
	ReasonGap  = "*(reason not stated)*"
	SectionGap = "*(not stated)*"
	NoFollowUp = "*(none yet)*"
	Approx     = "*(approx.)*"
)

// Record is a record of the log, as read from its file.
type Record struct {
	Path     string // from the repository's root
	Markup   Markup
	Number   int
	Numbered bool   // false in a dated scheme; zero can be a real number
	Label    string // the number as the log writes it: "0007", "ADR-007", "D-017"
	Slug     string
	Title    string
	Status   Status
	// StatusWords are the record's own, when its status is none of the known ones.
	StatusWords string
	Date        Date
	// Approximate says that the date is only the earliest trace.
	Approximate bool

	// Supersedes and SupersededBy name the records at the other end of each edge.
	Supersedes   []Ref
	SupersededBy []Ref

	// The sections, as written, under whatever headings the record gives them.
	Context, Decision, Alternatives, Consequences string
	// Rationale is a section of that name, or "Why". Decision includes it.
	Rationale string

	Evidence      []Evidence // the Primary first
	ReasonMissing bool       // the record says that its reason was not stated
	FollowUps     []string
	// Unreadable says why the file could not be read. Such a record still holds
	// its number, and is never written to.
	Unreadable string
}

// Ref names the record.
func (r Record) Ref() Ref { return Ref{Path: r.Path, Number: r.Number, Label: r.Label, Title: r.Title} }

// Stands reports whether the record is still in force.
func (r Record) Stands() bool {
	return r.Unreadable == "" && r.Status != Superseded && r.Status != Deprecated && r.Status != Rejected
}

// NameMatcher returns the test for whether a record goes by a name that a person typed:
// a number such as "7" or "ADR-7", a label, a file's name or stem, or a path.
func NameMatcher(name string) func(*Record) bool {
	name = strings.Trim(name, "` ")
	number, err := strconv.Atoi(strings.TrimLeft(strings.TrimPrefix(strings.ToUpper(name), "ADR"), "-# "))
	isNumber := err == nil
	return func(r *Record) bool {
		hasNumber := isNumber && r.Numbered && r.Number == number
		hasLabel := r.Label != "" && strings.EqualFold(r.Label, name)
		// Without a number or a date, a file's stem is only a word.
		hasStem := r.Label != "" && strings.TrimSuffix(path.Base(r.Path), path.Ext(r.Path)) == name
		return hasNumber || hasLabel || hasStem || strings.HasSuffix("/"+r.Path, "/"+name)
	}
}

// Evidence is a citation as read from a record.
type Evidence struct {
	Markdown string // the citation as written, without its label and quote
	Anchor   Anchor
	Excerpt  string // the quote under it, as written
}
