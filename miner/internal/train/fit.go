package main

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"adrbot/miner/internal/learn"
)

// recipe says how to fit one model. Its numbers were chosen by cross-validation.
type recipe struct {
	features func(example) learn.Features
	// freedom is how far weights may move from zero: the inverse of their penalty.
	freedom float64
	// facts and places scale that freedom, for facts and for the words from some places.
	facts  float64
	places map[string]float64
	// minUses is how often a feature must occur to get a weight.
	minUses int
}

func allFeatures(e example) learn.Features    { return e.features }
func screenFeatures(e example) learn.Features { return e.screen }

// minRepos is how many repositories must use a feature for it to get a weight.
const minRepos = 3

// vocabulary returns the features that enough repositories use, in order.
func (r recipe) vocabulary(examples []example) []learn.Key {
	repos, uses := map[learn.Key][]string{}, map[learn.Key]int{}
	for _, e := range examples {
		r.features(e).Keys(func(key learn.Key) {
			uses[key]++
			if known := repos[key]; len(known) < minRepos && !slices.Contains(known, e.repo) {
				repos[key] = append(known, e.repo)
			}
		})
	}
	maps.DeleteFunc(repos, func(key learn.Key, users []string) bool { return len(users) < minRepos || uses[key] < r.minUses })
	return slices.SortedFunc(maps.Keys(repos), func(a, b learn.Key) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
	})
}

// fit learns a model from some examples.
func (r recipe) fit(examples []example) *learn.Model {
	model := learn.NewModel(r.vocabulary(examples))
	p := problem{freedom: r.freedom}
	for _, e := range examples {
		p.rows, p.labels = append(p.rows, model.Vector(r.features(e))), append(p.labels, e.label)
	}
	p.scales = r.scales(model.Keys, p)
	solution := minimise(p.gradient, len(model.Keys)+1)
	for i := range model.Keys {
		model.Weights[i] = int(math.Round(solution[i] * p.scales[i] * learn.One))
	}
	model.Bias = int(math.Round(solution[len(model.Keys)] * biasScale * learn.One))
	return model
}

// scales gives each feature its freedom. A word gets more the more unevenly it
// falls between the labels, as in naive Bayes.
func (r recipe) scales(keys []learn.Key, p problem) []float64 {
	const smoothing = 3
	inYes, inNo := make([]float64, len(keys)), make([]float64, len(keys))
	var allYes, allNo float64
	for i, row := range p.rows {
		for _, e := range row {
			inYes[e.Feature], inNo[e.Feature] = inYes[e.Feature]+p.labels[i], inNo[e.Feature]+1-p.labels[i]
			allYes, allNo = allYes+p.labels[i], allNo+1-p.labels[i]
		}
	}
	scales := make([]float64, len(keys))
	for i, key := range keys {
		if key.IsFact() {
			scales[i] = r.facts
			continue
		}
		ratio := (inYes[i] + smoothing) / (float64(inNo[i]*allYes)/allNo + smoothing)
		// Rounding hides the last bit of the logarithm, in which platforms differ.
		evidence := math.Round(math.Abs(math.Log(ratio))*learn.One) / learn.One
		scales[i] = cmp.Or(r.places[key.Place], 1) * math.Sqrt(evidence)
	}
	return scales
}

// folds is how many groups of repositories take turns at being left out.
const folds = 7

// crossValidate scores each example with weights that never saw its repository.
func (r recipe) crossValidate(examples []example) []int {
	foldOf := map[string]int{}
	for _, e := range examples {
		if _, known := foldOf[e.repo]; !known {
			foldOf[e.repo] = len(foldOf) % folds
		}
	}
	scores := make([]int, len(examples))
	for fold := range folds {
		model := r.fit(slices.DeleteFunc(slices.Clone(examples), func(e example) bool { return foldOf[e.repo] == fold }))
		for i, e := range examples {
			if foldOf[e.repo] == fold {
				scores[i] = model.Score(r.features(e))
			}
		}
	}
	return scores
}
