package miner

import (
	"slices"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/pull"
)

// Change is a merged pull request, or a commit.
type Change struct {
	// IsCommit makes its words tier B. A squash commit is one, when there is no
	// GitHub to ask.
	IsCommit                    bool
	Number                      int
	Commit, Title, Body, Author string
	Bot                         bool // a bot wrote it, so its words are tier C
	Labels                      []string
	Date                        time.Time
	Files                       []File
	ChangedFiles                int // may be more than Files holds
	// Remarks are by the author or by writers; the caller leaves out the rest.
	Remarks []Remark
	Issues  []Issue  // those that it closes
	Commits []Change // a pull request's own
	// Marked says that a person called it a decision, with `/adr this`.
	Marked bool
	// Explain asks for its unit however low it ranks.
	Explain bool
	// Landed is when a commit reached its branch, if that is known. Its Date is when it was written.
	Landed time.Time
}

// landedLate reports whether a commit waited so long that its date is only the decision's earliest trace.
func (c Change) landedLate() bool {
	const month = 30 * 24 * time.Hour
	return c.Landed.Sub(c.Date) > month
}

// File is a changed file. Only a [Manifest] needs its patch or its contents.
type File struct {
	Path, Status         string // added, modified, removed or renamed
	Additions, Deletions int
	Patch                string
	Before, After        string
	Whole                bool // Before and After hold the whole file
}

// Remark is a comment, a review, or a comment on a line of the diff.
type Remark struct {
	Place  adr.Place
	ID     int64
	Author string
	Date   time.Time
	Body   string
}

// Issue is an issue that a pull request closes.
type Issue struct {
	Number              int
	Title, Body, Author string
	Date                time.Time
}

// Screen reports whether a change ranks high enough to be worth fetching its
// manifests for. It looks only at the title, the description, the author, the
// labels and, when they are given, the paths.
func (m *Miner) Screen(c Change) bool {
	outline := m.outline(c)
	if outline == nil {
		return false
	}
	if _, reverts := pull.RevertedTitle(outline.Title); reverts || m.markedBy(c) != "" {
		return true
	}
	if outline.CarriesOtherChanges() {
		return false
	}
	return outline.MaySwap() || outline.PassesScreen() || ranksHigh(outline.Screen()) || pull.MaySpellOut(outline.Body)
}

func ranksHigh(screened int) bool { return screened >= learn.ChangeScreen().Thresholds[learn.Worth] }

func (m *Miner) ignores(c Change) bool { return m.cfg.Ignore.Change(c.Author, c.Labels) }

// markedBy says how a person called a change a decision, if one did.
func (m *Miner) markedBy(c Change) string {
	if c.Marked {
		return "someone sent `/adr this`"
	}
	for _, label := range c.Labels {
		if slices.ContainsFunc(m.cfg.DecisionLabels(), func(wanted string) bool { return strings.EqualFold(wanted, label) }) {
			return "it has the label " + label
		}
	}
	return ""
}

// minedFiles returns the changed files that are neither ignored nor the log's.
func (m *Miner) minedFiles(c Change) []manifest.File {
	mined := make([]manifest.File, 0, len(c.Files))
	for _, f := range c.Files {
		if !m.layout.InLog(f.Path) && !m.cfg.Ignore.Paths.Match(f.Path) {
			mined = append(mined, manifest.File(f))
		}
	}
	return mined
}

// outline is the part of a change that needs no parsing. It is nil for a change
// that is ignored, or that touches only the log.
func (m *Miner) outline(c Change) *pull.Change {
	mined := m.minedFiles(c)
	if !c.Marked && (m.ignores(c) || len(c.Files) > 0 && len(mined) == 0) {
		return nil
	}
	if c.Bot && m.markedBy(c) == "" { // only its diff can raise a candidate
		c.Title = ""
	}
	if c.Bot {
		c.Body = ""
	}
	fileCount := max(c.ChangedFiles, len(c.Files)) - (len(c.Files) - len(mined))
	return pull.New(c.Title, c.Body, mined, fileCount, m.prompts)
}

// Change mines one merged change. An ordinary one gives nothing at all.
func (m *Miner) Change(c Change) adr.Findings { return m.ReadChange(c, reading.Possible).Findings() }

// ReadChange judges a change. If it reaches some level, it is cut into sentences
// and its parts are found. At [reading.Neither], that is done for any change
// that is worth a language model's call, so that another reader can judge it.
func (m *Miner) ReadChange(c Change, least reading.Level) reading.Result {
	var result reading.Result
	outline := m.outline(c)
	if outline == nil {
		return result
	}
	title := choice.ParseTitle(c.Title)
	if _, reverts := pull.RevertedTitle(title); reverts {
		result.Extras.Traces = []adr.Trace{revertTrace(c, title)}
	}
	r := &changeReader{Miner: m, Change: c, outline: outline}
	r.judge()
	result.Score, result.Level, result.RanksHigh = r.verdict.Score, r.verdict.Level, r.ranksHigh
	result.WorthACall = r.ranksHigh || r.nearlyHigh
	if result.Level >= least && (result.WorthACall || c.Explain) {
		result.Units = r.units()
	}
	result.Extras.Warnings = slices.Concat(outline.Delta.Warnings, r.warnings)
	return result
}

// Name is the short form used in messages, such as "#41".
func (c Change) Name() string { return c.origin().Name() }

func (c Change) origin() adr.Origin {
	o := adr.Origin{Place: adr.InPull, Tier: adr.TierS, Number: c.Number, Commit: c.Commit, Author: c.Author, Date: adr.DateOf(c.Date)}
	if c.IsCommit {
		o.Place, o.Tier = adr.InCommit, adr.TierB
	}
	if c.Bot {
		o.Tier = adr.TierC
	}
	return o
}

// revertTrace says what a revert took back. A revert of a revert restores.
func revertTrace(c Change, title choice.ChangeTitle) adr.Trace {
	trace := adr.Trace{Kind: adr.Restored, At: adr.Citation{Origin: c.origin()}}
	for reverted, ok := pull.RevertedTitle(title); ok; reverted, ok = pull.RevertedTitle(reverted) {
		trace.Text = reverted.Text
		if trace.Kind == adr.Reverted {
			trace.Kind = adr.Restored
		} else {
			trace.Kind = adr.Reverted
		}
	}
	if trace.Kind == adr.Reverted {
		trace.Of = pull.RevertTarget(c.Body)
	}
	return trace
}
