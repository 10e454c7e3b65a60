// Package topic says which field of a template a heading or a label stands for.
//
// The vocabulary is that of the reader of records, so what adrbot writes under a
// heading is always read back as the same thing.
package topic

import (
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/render/internal/layout"
)

// SupersededBy is the one topic that a new record never has.
const SupersededBy layout.Field = "superseded-by"

var (
	sections = map[record.Topic]layout.Field{
		record.OnContext: layout.Context, record.OnDecision: layout.Decision, record.OnRationale: layout.Reasons,
		record.OnAlternatives: layout.Alternatives, record.OnConsequences: layout.Consequences,
		record.OnEvidence: layout.Evidence, record.OnFollowUp: layout.FollowUp,
	}
	labels = map[record.Topic]layout.Field{
		record.OnTitle: layout.Title, record.OnStatus: layout.Status, record.OnDate: layout.Date, record.OnCreated: layout.Date,
		record.OnSupersedes: layout.Supersedes, record.OnSupersededBy: SupersededBy,
	}
)

// OfHeading gives the field that belongs under a heading, or "".
func OfHeading(text string) layout.Field {
	if field, ok := sections[record.HeadingTopic(text)]; ok {
		return field
	}
	return OfLabel(text)
}

// OfLabel gives the field that a label announces among those that speak of the
// record itself, or "".
func OfLabel(text string) layout.Field {
	if strings.ContainsAny(text, ":：") {
		return ""
	}
	return labels[record.LabelTopic(text)]
}
