package notes

import (
	"adrbot/internal/adr"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/reason"
)

// Example is an item as the models see it, for training them.
type Example struct {
	Lines [2]int
	// Passes says that it is judged however it is screened, and Overruled that it
	// is sure however it scores.
	Passes, Overruled bool
	// Screen and Features are for [learn.ItemScreen] and [learn.Items].
	Screen, Features learn.Features
	Reasons          []reason.Option
}

// Examples describes every item of a document, and consults no weights.
func Examples(kind layout.Kind, path, text string) ([]Example, error) {
	r, err := newReader(kind, adr.Origin{Place: adr.InFile, Path: path}, text)
	if err != nil {
		return nil, err
	}
	var examples []Example
	for _, whole := range r.cut() {
		if !r.isSource(whole) {
			continue
		}
		for _, it := range whole.read(text) {
			examples = append(examples, Example{
				Lines:  r.source.Cite("", it.whole, it.lead).Lines,
				Passes: r.passesScreen(whole), Overruled: r.overruledBy(it) != "",
				Screen: r.screenFeatures(whole), Features: r.features(it),
				Reasons: it.topic(it.choice).ItemOptions(it.forReasons(text)),
			})
		}
	}
	return examples, nil
}
