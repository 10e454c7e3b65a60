package layout

import (
	"strings"

	"adrbot/internal/decisionlog/record"
)

// SupersededBy is the one field that a new record never has.
const SupersededBy Field = "superseded-by"

// The vocabulary is that of the reader of records, so what adrbot writes under a
// heading is always read back as the same thing.
var (
	sectionFields = map[record.Topic]Field{
		record.OnContext: Context, record.OnDecision: Decision, record.OnRationale: Reasons,
		record.OnAlternatives: Alternatives, record.OnConsequences: Consequences,
		record.OnEvidence: Evidence, record.OnFollowUp: FollowUp,
	}
	labelFields = map[record.Topic]Field{
		record.OnTitle: Title, record.OnStatus: Status, record.OnDate: Date, record.OnCreated: Date,
		record.OnSupersedes: Supersedes, record.OnSupersededBy: SupersededBy,
	}
)

// FieldOfHeading gives the field that belongs under a heading, or "".
func FieldOfHeading(text string) Field {
	if field, ok := sectionFields[record.HeadingTopic(text)]; ok {
		return field
	}
	return FieldOfLabel(text)
}

// FieldOfLabel gives the field that a label announces among those that speak of the
// record itself, or "".
func FieldOfLabel(text string) Field {
	if strings.ContainsAny(text, ":：") {
		return ""
	}
	return labelFields[record.LabelTopic(text)]
}
