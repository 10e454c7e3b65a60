package main

import (
	"fmt"
	"slices"

	"adrbot/internal/mining/reading"
	"adrbot/internal/project/config"
	"adrbot/miner/internal/learn"
)

var sensitivities = []config.Sensitivity{config.Low, config.Normal, config.High}

// trainChanges lists as possible a share of the real traffic. What is sure is set by precision.
func trainChanges(all examples) (screen, judge *learn.Model) {
	const screened, sentToModel = 0.30, 0.39
	sure, possible := []float64{0.78, 0.67, 0.55}, []float64{0.07, 0.14, 0.20}
	r := recipe{freedom: 4, facts: 0.25, places: map[string]float64{"paths": 0.6}}
	screen, judge, ranked := cascade(r, all, func(r ranking, screen *learn.Model) {
		r.set(screen, "changes", learn.Worth, r.atShare(screened))
		r.set(screen, "changes", learn.WorthACall, r.atShare(sentToModel))
	})
	for i, s := range sensitivities {
		ranked.set(judge, "changes", learn.ThresholdName(reading.Sure, s), ranked.atPrecision(sure[i]))
		ranked.set(judge, "changes", learn.ThresholdName(reading.Possible, s), ranked.atShare(possible[i]))
	}
	return screen, judge
}

// trainItems sets all its thresholds by precision, since documents have no typical traffic.
func trainItems(all examples) (screen, judge *learn.Model) {
	const screened = 0.2
	sure, possible := []float64{0.74, 0.68, 0.56}, []float64{0.50, 0.34, 0.27}
	r := recipe{freedom: 3, facts: 0.35, places: map[string]float64{"file's name": 0.5}}
	screen, judge, ranked := cascade(r, all, func(r ranking, screen *learn.Model) {
		r.set(screen, "items", learn.Worth, r.atPrecision(screened))
	})
	for i, s := range sensitivities {
		ranked.set(judge, "items", learn.ThresholdName(reading.Sure, s), ranked.atPrecision(sure[i]))
		ranked.set(judge, "items", learn.ThresholdName(reading.Possible, s), ranked.atPrecision(possible[i]))
	}
	return screen, judge
}

// cascade fits a screen, and the model that judges what passes it. The ranking
// is that of the two together.
func cascade(r recipe, all examples, setThresholds func(ranking, *learn.Model)) (screen, judge *learn.Model, both ranking) {
	first, second := r, r
	first.features, second.features = screenFeatures, allFeatures
	screen, judge = first.fit(all.units), second.fit(all.units)
	screened := ranking{all, first.crossValidate(all.units)}
	setThresholds(screened, screen)
	return screen, judge, screened.then(screen.Thresholds[learn.Worth], second.crossValidate(all.units))
}

// trainReasons quotes only where that is nearly always right, and offers nearly
// anything. One model serves both kinds of text, each with its own threshold.
func trainReasons(descriptions, items []example) *learn.Model {
	// A description has more sentences to go wrong in, and does worse on new repositories.
	const fromDescription, fromItem, suggested = 0.90, 0.87, 60
	r := recipe{features: allFeatures, freedom: 5, facts: 0.4}
	all := slices.Concat(descriptions, items)
	model, scores := r.fit(all), r.crossValidate(all)
	model.Thresholds[learn.Suggested] = suggested
	setQuoted := func(name string, precision float64, sentences []example, scores []int) {
		ranked := ranking{examples{units: sentences}, scores}
		for i, e := range sentences {
			if e.label == yes {
				ranked.decisions++
			}
			if !e.passes {
				scores[i] = 0
			}
		}
		ranked.set(model, "reasons", name, ranked.atPrecision(precision))
	}
	setQuoted(learn.QuotedFromDescription, fromDescription, descriptions, scores[:len(descriptions)])
	setQuoted(learn.QuotedFromItem, fromItem, items, scores[len(descriptions):])
	return model
}

// ranking is some examples, and their cross-validated scores.
type ranking struct {
	examples
	scores []int
}

// then returns the ranking that results when those that pass a screen are scored again.
func (r ranking) then(threshold int, second []int) ranking {
	scores := make([]int, len(r.units))
	for i, e := range r.units {
		if e.passes || r.scores[i] >= threshold {
			scores[i] = second[i]
		}
	}
	return ranking{r.examples, scores}
}

// figures describes what is raised at a threshold.
func (r ranking) figures(threshold int) (precision, recall, share float64) {
	var right, wrong, raised, all float64
	for i, e := range r.units {
		all += e.weight
		if r.scores[i] < threshold && !e.overruled {
			continue
		}
		raised += e.weight
		switch e.label {
		case yes:
			right++
		case no:
			wrong++
		}
	}
	return right / (right + wrong), right / float64(r.decisions), raised / all
}

// atShare returns the lowest threshold that raises no more than a share of the traffic.
func (r ranking) atShare(most float64) int {
	return r.lowest(func(_, share float64) bool { return share <= most })
}

// atPrecision returns the lowest threshold that keeps some precision.
func (r ranking) atPrecision(least float64) int {
	return r.lowest(func(precision, _ float64) bool { return precision >= least })
}

func (r ranking) lowest(holds func(precision, share float64) bool) int {
	for threshold := 1; threshold < learn.One; threshold++ {
		if precision, _, share := r.figures(threshold); holds(precision, share) {
			return threshold
		}
	}
	return learn.One
}

func (r ranking) set(model *learn.Model, kind, name string, threshold int) {
	model.Thresholds[name] = threshold
	r.report(kind+", "+name, threshold)
}

func (r ranking) report(name string, threshold int) {
	precision, recall, share := r.figures(threshold)
	fmt.Printf("%-36s from %.3f: precision %.2f, recall %.2f, %4.1f%% of all\n", name, float64(threshold)/learn.One, precision, recall, 100*share)
}
