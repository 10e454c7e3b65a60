package learn

import (
	_ "embed"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/project/config"
)

var (
	//go:embed weights/change-screen.tsv
	changeScreenFile string
	//go:embed weights/item-screen.tsv
	itemScreenFile string
	//go:embed weights/changes.tsv
	changesFile string
	//go:embed weights/items.tsv
	itemsFile string
	//go:embed weights/reasons.tsv
	reasonsFile string
	//go:embed weights/link.tsv
	linkFile string
)

// The built-in models. Each is parsed when it is first used.
var (
	// ChangeScreen and ItemScreen rank units by what costs no parsing and no
	// fetching. Only those that they rank high are judged further.
	ChangeScreen = embedded(changeScreenFile)
	ItemScreen   = embedded(itemScreenFile)
	// Changes says whether a change is a decision, and Items whether a
	// document's item is one.
	Changes = embedded(changesFile)
	Items   = embedded(itemsFile)
	// Reasons says whether a sentence gives the reason for a decision.
	Reasons = embedded(reasonsFile)
	// Link says whether a sentence needs the one before it to be understood.
	Link = embedded(linkFile)
)

// Reader names the built-in reader and the version of the weights that judge a decision and its reason.
var Reader = sync.OnceValue(func() string {
	return "built-in " + adr.Digest(changeScreenFile, itemScreenFile, changesFile, itemsFile, reasonsFile)[:7]
})

func embedded(file string) func() *Model { return lazily(func() string { return file }) }

func lazily(file func() string) func() *Model {
	return sync.OnceValue(func() *Model {
		m, err := Parse(file())
		if err != nil {
			panic(err) // the file is part of the program, and a test parses it
		}
		return m
	})
}

// The names of the thresholds that do not depend on the sensitivity.
const (
	// Worth is the score from which a screen passes a unit on.
	Worth = "worth"
	// WorthACall is the lower score from which a language model is asked about a change.
	WorthACall = "worth a call"
	// These are the scores from which a sentence is quoted as the reason, and from
	// which it is offered as perhaps the reason.
	QuotedFromDescription = "quoted from a description"
	QuotedFromItem        = "quoted from an item"
	Suggested             = "suggested"
)

// ThresholdName names the score from which a unit has a level.
func ThresholdName(level reading.Level, s config.Sensitivity) string {
	return level.String() + " at " + s.String()
}

// Threshold returns the score from which a unit has a level.
func (m *Model) Threshold(level reading.Level, s config.Sensitivity) int {
	return m.Thresholds[ThresholdName(level, s)]
}

// Level says what a score amounts to.
func (m *Model) Level(score int, s config.Sensitivity) reading.Level {
	for _, level := range []reading.Level{reading.Sure, reading.Possible} {
		if score >= m.Threshold(level, s) {
			return level
		}
	}
	return reading.Neither
}
