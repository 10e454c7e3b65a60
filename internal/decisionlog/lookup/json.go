package lookup

import (
	"cmp"

	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
)

// Listed is a record as `list`, `for`, `show` and `find` print it in JSON.
// Fields may be added, and none removed.
type Listed struct {
	logdir.Listed
	Label    string   `json:"label"`
	Chosen   string   `json:"chosen"`
	Rejected []string `json:"rejected"`
	Reasons  []Reason `json:"reasons"`
	// ReasonNotStated says that the record itself says so.
	ReasonNotStated bool     `json:"reason_not_stated,omitempty"`
	Paths           []string `json:"paths"`
	Unreadable      string   `json:"unreadable,omitempty"`

	// Decision and Context open those sections. They are given in an answer that has no reason to give.
	Decision string `json:"decision,omitempty"`
	Context  string `json:"context,omitempty"`
	// Matched is given by `for`, Passage and Under by `find`, and the rest by `show`.
	Matched    *Scope   `json:"matched,omitempty"`
	Passage    string   `json:"passage,omitempty"`
	Under      string   `json:"under,omitempty"`
	Successors []string `json:"successors,omitempty"`
	FollowUps  []string `json:"follow_ups,omitempty"`
}

// Answer is what `for`, `show` and `find` print in JSON.
type Answer struct {
	Records []Listed `json:"records"`
	// More counts the records that match and are left out.
	More int `json:"more,omitempty"`
	// Unmatched are the words of a question that no record has.
	Unmatched []string `json:"unmatched,omitempty"`
	// Unknown are the paths asked about that the repository does not have.
	Unknown []string `json:"unknown_paths,omitempty"`
}

// Describe gives a record's JSON form.
func (c *Catalog) Describe(r *Record) Listed {
	s := r.Summary()
	item := Listed{
		Listed: logdir.Describe(*r.Record), Label: r.Label, Chosen: readable(s.Chosen), ReasonNotStated: r.ReasonMissing, Unreadable: r.Unreadable,
		Rejected: []string{}, Reasons: []Reason{}, Paths: []string{},
	}
	for _, option := range s.Rejected {
		item.Rejected = append(item.Rejected, readable(option))
	}
	for _, reason := range s.Reasons {
		item.Reasons = append(item.Reasons, Reason{readable(reason.Text), readable(reason.Against)})
	}
	for _, scope := range c.Scopes(r) {
		item.Paths = append(item.Paths, scope.Path)
	}
	return item
}

func (c *Catalog) describeInAnswer(r *Record) Listed {
	item := c.Describe(r)
	if len(item.Reasons) == 0 {
		decision, context := r.Openings()
		item.Decision, item.Context = readable(decision), readable(context)
	}
	return item
}

// DescribeGoverning gives the JSON form of what [Catalog.For] found for some paths.
func (c *Catalog) DescribeGoverning(paths []string, found []Governing) Answer {
	answer := Answer{Records: []Listed{}, Unknown: c.Unknown(paths)}
	for _, g := range found {
		item := c.describeInAnswer(g.Record)
		item.Matched = &g.Scope
		answer.Records = append(answer.Records, item)
	}
	return answer
}

// DescribeSearch gives the JSON form of what [Catalog.Find] found.
func (c *Catalog) DescribeSearch(found Search) Answer {
	answer := Answer{Records: []Listed{}, More: found.More, Unmatched: found.Unmatched}
	for _, hit := range found.Hits {
		item := c.describeInAnswer(hit.Record)
		item.Passage, item.Under = readable(hit.Passage), readable(hit.Under)
		answer.Records = append(answer.Records, item)
	}
	return answer
}

// DescribeFully gives the JSON form of some records, with what came after each.
func (c *Catalog) DescribeFully(records []*Record) Answer {
	answer := Answer{Records: []Listed{}}
	for _, r := range records {
		item := c.describeInAnswer(r)
		for _, ref := range r.SupersededBy {
			item.Successors = append(item.Successors, cmp.Or(ref.Path, ref.Label))
		}
		for _, note := range r.FollowUps {
			item.FollowUps = append(item.FollowUps, readable(note))
		}
		answer.Records = append(answer.Records, item)
	}
	return answer
}

// readable takes the escapes and the control characters out of Markdown.
func readable(markdown string) string { return prose.WithoutControls(record.Unescape(markdown)) }
