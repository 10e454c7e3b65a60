package app

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"adrbot/internal/mining/gather"
	"adrbot/internal/project/config"
	"adrbot/internal/text/prose"
	"adrbot/miner"
)

// changeJSON is a merged pull request, as `adrbot check --changes` reads it.
type changeJSON struct {
	ID           json.RawMessage `json:"id"`
	Title        string          `json:"title"`
	Body         string          `json:"body"`
	Labels       []string        `json:"labels"`
	MergedAt     string          `json:"merged_at"`
	ChangedFiles int             `json:"changed_files"`
	Files        []struct {
		Path      string `json:"path"`
		Status    string `json:"status"`
		Additions int    `json:"additions"`
		Deletions int    `json:"deletions"`
		Patch     string `json:"patch"`
	} `json:"files"`
}

// answerJSON is what it prints for each.
type answerJSON struct {
	ID         json.RawMessage `json:"id"`
	Candidates []candidateJSON `json:"candidates"`
	Possible   []candidateJSON `json:"possible"`
	Score      float64         `json:"score"`
}

// CheckChanges mines merged pull requests given as JSON lines, and prints a
// line for each. A line that cannot be read stops none of the others; the error
// names each by its place in the file.
func CheckChanges(name string, in io.Reader, out io.Writer, note func(string)) error {
	return CheckChangesWith(context.Background(), nil, name, in, out, note)
}

// CheckChangesWith is [CheckChanges] with a language model, which may be nil.
func CheckChangesWith(ctx context.Context, model gather.Model, name string, in io.Reader, out io.Writer, note func(string)) error {
	m, err := miner.New(config.Config{}, nil)
	if err != nil {
		return err
	}
	batch := changeBatch{reader: gather.Reader{Miner: m, Model: model}, miner: m, name: name, out: out, note: note, said: map[string]bool{}}
	var problems []error
	lines := bufio.NewReader(in)
	for number, done := 1, false; !done; number++ {
		line, err := lines.ReadString('\n')
		done = errors.Is(err, io.EOF)
		if err != nil && !done {
			return err
		}
		line = strings.TrimSpace(strings.TrimPrefix(line, prose.BOM))
		if line == "" {
			continue
		}
		id, change, err := readChange(line)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", name, number, err))
			continue
		}
		batch.changes, batch.ids, batch.lines = append(batch.changes, change), append(batch.ids, id), append(batch.lines, number)
		if model == nil || len(batch.changes) == changesAtOnce {
			if err := batch.answer(ctx); err != nil {
				return err
			}
		}
	}
	return errors.Join(append(problems, batch.answer(ctx))...)
}

// changesAtOnce is how many lines wait for each other, so that a model gets several
// calls at once. Without one, each line is answered as it comes.
const changesAtOnce = 64

// changeBatch is the lines that have been read and not yet answered.
type changeBatch struct {
	reader gather.Reader
	miner  *miner.Miner
	name   string
	out    io.Writer
	note   func(string)
	said   map[string]bool // the model's failures that have been reported

	changes []miner.Change
	ids     []json.RawMessage
	lines   []int
}

func (b *changeBatch) answer(ctx context.Context) error {
	results, err := b.reader.Changes(ctx, b.changes)
	if err != nil {
		return err
	}
	for n, result := range results {
		found, err := b.miner.Reconcile(result.Findings(), miner.Log{})
		if err != nil {
			return err
		}
		for _, warning := range found.Warnings {
			if !b.said[warning] {
				b.note(fmt.Sprintf("warning: %s:%d: %s", b.name, b.lines[n], warning))
			}
			b.said[warning] = gather.IsModelFailure(warning)
		}
		answer := answerJSON{ID: b.ids[n], Score: fraction(result.Score), Candidates: []candidateJSON{}, Possible: []candidateJSON{}}
		for i, c := range found.Candidates {
			answer.Candidates = append(answer.Candidates, candidate(i+1, c))
		}
		for i, c := range found.Possible {
			answer.Possible = append(answer.Possible, candidate(len(found.Candidates)+i+1, c))
		}
		if err := writeJSON(b.out, answer); err != nil {
			return err
		}
	}
	b.changes, b.ids, b.lines = nil, nil, nil
	return nil
}

func readChange(line string) (json.RawMessage, miner.Change, error) {
	var given changeJSON
	if err := json.Unmarshal([]byte(line), &given); err != nil {
		return nil, miner.Change{}, fmt.Errorf("not a JSON object of a merged pull request: %w", err)
	}
	if given.ID == nil {
		return nil, miner.Change{}, errors.New(`the field "id" is missing`)
	}
	change := miner.Change{Title: given.Title, Body: given.Body, Labels: given.Labels, ChangedFiles: given.ChangedFiles}
	for _, f := range given.Files {
		change.Files = append(change.Files, miner.File{Path: f.Path, Status: f.Status, Additions: f.Additions, Deletions: f.Deletions, Patch: f.Patch})
	}
	if given.MergedAt != "" {
		var err error
		if change.Date, err = time.Parse(time.DateOnly, given.MergedAt[:min(len(given.MergedAt), len(time.DateOnly))]); err != nil {
			return nil, miner.Change{}, fmt.Errorf(`"merged_at" must start with a date such as 2026-03-02, not %q`, given.MergedAt)
		}
	}
	return given.ID, change, nil
}
