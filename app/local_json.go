package app

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/config"
	"adrbot/internal/interview"
	"adrbot/internal/prose"
	"adrbot/miner"
)

// The JSON that `adrbot check` prints. Fields may be added, and none removed.
type (
	checkJSON struct {
		Candidates []candidateJSON `json:"candidates"`
		Dropped    []droppedJSON   `json:"dropped"`
		Conflicts  []string        `json:"conflicts,omitempty"`
		Warnings   []string        `json:"warnings,omitempty"`
	}
	candidateJSON struct {
		Row      int          `json:"row"`
		Kind     adr.Kind     `json:"kind"`
		Title    string       `json:"title"`
		Chosen   string       `json:"chosen"`
		Rejected []string     `json:"rejected"`
		Why      adr.Why      `json:"why"`
		Reasons  []reasonJSON `json:"reasons"`
		Primary  primaryJSON  `json:"primary"`
		Date     *adr.Date    `json:"date"`
		Record   *int         `json:"record"`
		Trigger  adr.Trigger  `json:"trigger,omitempty"`
		Caution  string       `json:"caution,omitempty"`
		Signals  []adr.Signal `json:"signals,omitempty"`
	}
	reasonJSON struct {
		Text    string   `json:"text"`
		Source  string   `json:"source"`
		Tier    adr.Tier `json:"tier"`
		Against string   `json:"against,omitempty"`
	}
	primaryJSON struct {
		Source string   `json:"source"`
		Tier   adr.Tier `json:"tier"`
		Lines  *[2]int  `json:"lines"`
	}
	droppedJSON struct {
		Title   string       `json:"title"`
		Class   adr.Class    `json:"class"`
		Note    string       `json:"note"`
		Primary primaryJSON  `json:"primary"`
		Signals []adr.Signal `json:"signals,omitempty"`
	}
)

func checkResult(c *interview.Conversation) checkJSON {
	result := checkJSON{Candidates: []candidateJSON{}, Dropped: []droppedJSON{}, Conflicts: c.Conflicts, Warnings: c.Warnings}
	drop := func(found adr.Candidate, class adr.Class, note string) {
		result.Dropped = append(result.Dropped, droppedJSON{found.Title, class, note, primary(found.Primary), found.Signals})
	}
	for _, r := range c.Rows {
		if r.Open() {
			result.Candidates = append(result.Candidates, candidate(r.Number, r.Found))
		} else {
			drop(r.Found, r.Aside.Class, r.Aside.Note)
		}
	}
	for _, d := range c.Dropped {
		drop(d.Candidate, d.Class, d.Note)
	}
	return result
}

func candidate(row int, c adr.Candidate) candidateJSON {
	out := candidateJSON{
		Row: row, Kind: c.Kind, Title: c.Title, Chosen: c.Claim.Chosen, Rejected: append([]string{}, c.Claim.Rejected...),
		Why: c.Why(), Reasons: []reasonJSON{}, Primary: primary(c.Primary), Trigger: c.Trigger, Caution: c.Caution, Signals: c.Signals,
	}
	for _, r := range c.Reasons {
		out.Reasons = append(out.Reasons, reasonJSON{r.Quote.Text(), r.Quote.Origin().Name(), r.Quote.Origin().Tier, r.Against})
	}
	if c.Date != "" {
		out.Date = &c.Date
	}
	if c.Record != nil {
		out.Record = &c.Record.Number
	}
	return out
}

func primary(c adr.Citation) primaryJSON {
	out := primaryJSON{Source: c.Origin.Name(), Tier: c.Origin.Tier}
	if c.Lines[0] > 0 {
		out.Lines = &c.Lines
	}
	return out
}

// changeJSON is a merged pull request, as `adrbot check --changes` reads it.
type changeJSON struct {
	ID           json.RawMessage `json:"id"`
	Title        string          `json:"title"`
	Body         string          `json:"body"`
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

// CheckChanges mines merged pull requests given as JSON lines, and prints a
// line for each. A line that cannot be read stops none of the others; the error
// names each by its place in the file.
func CheckChanges(name string, in io.Reader, out io.Writer, note func(string)) error {
	m, err := miner.New(config.Config{}, nil)
	if err != nil {
		return err
	}
	var problems []error
	lines := bufio.NewReader(in)
	for number, done := 1, false; !done; number++ {
		line, err := lines.ReadString('\n')
		if done = errors.Is(err, io.EOF); err != nil && !done {
			return err
		}
		if line = strings.TrimSpace(strings.TrimPrefix(line, prose.BOM)); line == "" {
			continue
		}
		id, change, err := readChange(line)
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d: %w", name, number, err))
			continue
		}
		found, err := m.Settle(m.Change(change), miner.Log{})
		if err != nil {
			return err
		}
		for _, warning := range found.Warnings {
			note(fmt.Sprintf("warning: %s:%d: %s", name, number, warning))
		}
		candidates := []candidateJSON{}
		for i, c := range found.Candidates {
			candidates = append(candidates, candidate(i+1, c))
		}
		if err := writeJSON(out, struct {
			ID         json.RawMessage `json:"id"`
			Candidates []candidateJSON `json:"candidates"`
		}{id, candidates}); err != nil {
			return err
		}
	}
	return errors.Join(problems...)
}

func readChange(line string) (json.RawMessage, miner.Change, error) {
	var given changeJSON
	if err := json.Unmarshal([]byte(line), &given); err != nil {
		return nil, miner.Change{}, fmt.Errorf("not a JSON object of a merged pull request: %w", err)
	}
	if given.ID == nil {
		return nil, miner.Change{}, errors.New(`the field "id" is missing`)
	}
	change := miner.Change{Title: given.Title, Body: given.Body, ChangedFiles: given.ChangedFiles}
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
