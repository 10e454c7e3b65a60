package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"adrbot/internal/project/config"
	"adrbot/internal/text/prose"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/notes"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/pull"
	"adrbot/miner/internal/reason"
)

// The labels. An example on which good maintainers would split counts as half a yes.
const no, unsure, yes = 0.0, 0.5, 1.0

var labelValues = map[string]float64{"no": no, "unsure": unsure, "yes": yes}

// example is one labelled thing.
type example struct {
	repo     string
	label    float64
	features learn.Features
	// screen is the part of its features that a screen sees.
	screen learn.Features
	// weight is how many real changes it stands for.
	weight float64
	// passes says that it is judged however a screen ranks it, and overruled
	// that it is raised however it scores.
	passes, overruled bool
}

// examples are the units of a corpus, and the sentences of its decisions.
type examples struct {
	units, reasons []example
	sentences      []sentence
	// decisions counts those that are labelled, whether or not a unit covers them.
	decisions int
}

// label is what the corpus says of a change or of a document's item.
type label struct {
	Lines    [2]int
	Decision string
	Why      []string
}

// row is a line of either file of the corpus.
type row struct {
	ID, Split string

	Title, Body  string
	Weight       float64
	ChangedFiles int `json:"changed_files"`
	Files        []manifest.File
	Label        label

	Kind, Path, Text string
	Items            []label
}

func (r row) repo() string { return r.ID[:strings.IndexAny(r.ID+"@", "@:")] }

// readRows returns the rows of the train split.
func readRows(name string) ([]row, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("reading the corpus: %w", err)
	}
	var rows []row
	for number, line := range strings.Split(strings.TrimSpace(string(data)), "\n") {
		var r row
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, number+1, err)
		}
		if r.Split == "train" {
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func readChanges(name string) (examples, error) {
	rows, err := readRows(name)
	if err != nil {
		return examples{}, err
	}
	labels, err := parseSentenceLabels(sentenceFile)
	if err != nil {
		return examples{}, err
	}
	var all examples
	for _, r := range rows {
		if r.Label.Decision == "yes" {
			all.decisions++
		}
		c := pull.New(r.Title, r.Body, r.Files, max(r.ChangedFiles, len(r.Files)), nil)
		doc, err := prose.Parse(r.ID, r.Body)
		if err != nil || c.CarriesOtherChanges() {
			continue // adrbot would not score it either
		}
		c.ReadManifests()
		c.ReadDescription(passage.Reader{Doc: doc, Skip: passage.Managed(doc)}.Read(doc.Blocks))
		_, spelled := c.SpelledOut()
		all.units = append(all.units, example{
			repo: r.repo(), label: labelValues[r.Label.Decision], features: c.Features(), screen: c.ScreenFeatures(),
			weight: r.Weight, passes: c.PassesScreen(), overruled: spelled || c.ClearSwap() != "",
		})
		all.addDescription(r, c, labels[r.ID])
	}
	return all, nil
}

func (all *examples) addDescription(r row, c *pull.Change, labels sentenceLabels) {
	topic := c.Choices()[0].Topic()
	all.sentences = append(all.sentences, labels.sentences(r.repo(), topic.Describe(r.Body, c.Sentences))...)
	if r.Label.Decision == "yes" {
		all.reasons = append(all.reasons, reasonExamples(r.repo(), r.Body, topic.Options(r.Body, c.Sentences), r.Label)...)
	}
}

func readItems(name string) (examples, error) {
	rows, err := readRows(name)
	if err != nil {
		return examples{}, err
	}
	where, _, err := layout.Read(config.Config{}, nil)
	if err != nil {
		return examples{}, err
	}
	var all examples
	for _, r := range rows {
		file := r.Path
		if r.Kind == "handoff" {
			file = "handoff/" + path.Base(file)
		}
		items, err := notes.Examples(where.Kind(file), file, r.Text)
		if err != nil {
			return examples{}, fmt.Errorf("cutting %s into items: %w", r.ID, err)
		}
		all.addDocument(r, items)
	}
	return all, nil
}

func (all *examples) addDocument(r row, items []notes.Example) {
	for _, l := range r.Items {
		if l.Decision == "yes" {
			all.decisions++
		}
	}
	labelled := map[int]bool{}
	for _, it := range items {
		e := example{repo: r.repo(), features: it.Features, screen: it.Screen, weight: 1, passes: it.Passes, overruled: it.Overruled}
		i := slices.IndexFunc(r.Items, func(l label) bool { return l.Lines[0] <= it.Lines[1] && it.Lines[0] <= l.Lines[1] })
		if i < 0 {
			all.units = append(all.units, e)
			continue
		}
		// Where one label spans several items, the first states it and the rest are its details.
		if labelled[i] {
			continue
		}
		e.label, labelled[i] = labelValues[r.Items[i].Decision], true
		all.units = append(all.units, e)
		if e.label == yes {
			all.reasons = append(all.reasons, reasonExamples(e.repo, r.Text, it.Reasons, r.Items[i])...)
		}
	}
}

// reasonExamples labels each option by whether it is one of a decision's reasons.
func reasonExamples(repo, text string, options []reason.Option, l label) []example {
	var all []example
	for _, o := range options {
		quote := prose.Plain(o.Span.Of(text))
		e := example{repo: repo, features: o.Features, weight: 1, passes: !o.Doubtful, overruled: o.Marked && !o.Doubtful}
		if slices.ContainsFunc(l.Why, func(why string) bool { return mostlySame(quote, prose.Plain(why)) }) {
			e.label = yes
		}
		all = append(all, e)
	}
	return all
}

// mostlySame reports whether half of the shorter text stands in the longer, in one piece.
func mostlySame(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	half := max(len(a)/2, min(len(a), 10))
	for start := 0; start+half <= len(a); start++ {
		if strings.Contains(b, a[start:start+half]) {
			return true
		}
	}
	return false
}
