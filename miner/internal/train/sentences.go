package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/reason"
)

// sentenceFile labels the sentences of the corpus's descriptions. Its head gives its format.
//
//go:embed sentences.tsv
var sentenceFile string

// sentenceLabel is what the file says of one sentence.
type sentenceLabel struct {
	role  learn.Role
	leans bool
}

var roleOfLetter = map[byte]learn.Role{
	'C': learn.Background, 'D': learn.Statement, 'W': learn.Statement, 'K': learn.Consequence,
	'H': learn.Detail, 'A': learn.Detail, 'X': learn.Aside,
}

// sentenceLabels are those of one description, by the offset at which each sentence starts.
type sentenceLabels map[int]sentenceLabel

// parseSentenceLabels returns the labels of each change, by its id.
func parseSentenceLabels(file string) (map[string]sentenceLabels, error) {
	all := map[string]sentenceLabels{}
	for line := range strings.Lines(file) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		id, marks, _ := strings.Cut(line, "\t")
		all[id] = sentenceLabels{}
		for mark := range strings.FieldsSeq(marks) {
			letters := strings.TrimLeft(mark, "0123456789")
			offset, err := strconv.Atoi(strings.TrimSuffix(mark, letters))
			role, isKnown := roleOfLetter[(letters + " ")[0]]
			if err != nil || !isKnown {
				return nil, fmt.Errorf("sentences.tsv: %s: %q is not an offset and a role", id, mark)
			}
			all[id][offset] = sentenceLabel{role, strings.Contains(letters, "^")}
		}
	}
	return all, nil
}

// sentence is one labelled sentence of a description.
type sentence struct {
	repo string
	reason.Described
	sentenceLabel
}

// sentences returns those of a description that have a label.
func (labels sentenceLabels) sentences(repo string, described []reason.Described) []sentence {
	var all []sentence
	for _, d := range described {
		if l, isLabelled := labels[d.Span.Start]; isLabelled {
			all = append(all, sentence{repo, d, l})
		}
	}
	return all
}

func asLabel(holds bool) float64 {
	if holds {
		return yes
	}
	return no
}

// trainRoles fits a model for each role, which tells it from all the others.
func trainRoles(sentences []sentence, models map[string]*learn.Model) {
	r := recipe{features: allFeatures, freedom: 1.5, facts: 0.35, minUses: 12}
	for role := range learn.RoleCount {
		examples := make([]example, len(sentences))
		for i, s := range sentences {
			examples[i] = example{repo: s.repo, features: s.ForRole, label: asLabel(s.role == role)}
		}
		models[role.Name()] = r.fit(examples)
	}
}

// trainLink learns from the sentences that a record may hold.
func trainLink(sentences []sentence) *learn.Model {
	var examples []example
	for _, s := range slices.DeleteFunc(slices.Clone(sentences), func(s sentence) bool { return s.role == learn.Aside }) {
		examples = append(examples, example{repo: s.repo, features: s.ForLink, label: asLabel(s.leans)})
	}
	return recipe{features: allFeatures, freedom: 5, facts: 0.3, minUses: 8}.fit(examples)
}
