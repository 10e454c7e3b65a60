package miner

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/text/prose"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/pull"
)

// changeReader is the built-in reader at work on one change.
type changeReader struct {
	*Miner
	Change
	outline *pull.Change

	// verdict holds the score and the level, which all of the change's decisions share.
	verdict                 reading.Reading
	ranksHigh, judgedInFull bool
	// nearlyHigh says that its rank is worth a language model's call, if nothing more.
	nearlyHigh bool
	// body is the description. decisionText states the decision: it is the
	// description too, unless only a comment spells it out, in the words at spelled.
	body, decisionText text
	spelled            prose.Span
	// parsedBody and parsedRemarks say what has been parsed so far.
	parsedBody    bool
	parsedRemarks []text
	warnings      []string
}

// text is a parsed source and what it says. The zero value says nothing.
type text struct {
	source    *adr.Source
	passages  passage.Reader
	sentences []passage.Sentence
}

// judge scores the change, and lets people overrule the score.
func (r *changeReader) judge() {
	r.verdict.Reader = learn.Reader()
	marked := r.markedBy(r.Change)
	if r.outline.CarriesOtherChanges() && marked == "" {
		r.verdict.Note = "it only carries other changes: it is a merge, a release, a backport, a copy or a revert"
		return
	}
	r.score()
	if r.verdict.Level == reading.Sure && marked == "" {
		return
	}
	r.verdict.Overruled = marked
	if marked == "" {
		r.verdict.Overruled = r.overruledBy()
	}
	if r.verdict.Overruled != "" {
		r.verdict.Level, r.ranksHigh = reading.Sure, true
		r.verdict.Score = max(r.verdict.Score, learn.Changes().Threshold(reading.Sure, r.cfg.Sensitivity))
	}
}

// score screens the change, and judges it in full if it passes.
func (r *changeReader) score() {
	r.outline.ReadManifests()
	r.verdict.Score = r.outline.Screen()
	r.ranksHigh = ranksHigh(r.verdict.Score) && !r.Bot
	r.nearlyHigh = r.verdict.Score >= learn.ChangeScreen().Thresholds[learn.WorthACall] && !r.Bot
	r.judgedInFull = r.ranksHigh || r.outline.PassesScreen()
	if !r.judgedInFull {
		r.verdict.Note = "its words and its paths rank too low for it to be judged in full"
		return
	}
	model := learn.Changes()
	r.verdict.Score = r.outline.Judge()
	r.verdict.Level = model.Level(r.verdict.Score, r.cfg.Sensitivity)
	// No comment was among the texts that the weights were learned from, so
	// comments alone can make a change possible, and no more.
	if r.verdict.Level == reading.Neither && r.scoreWithRemarks() >= model.Threshold(reading.Sure, r.cfg.Sensitivity) {
		r.verdict.Level, r.verdict.Score = reading.Possible, model.Threshold(reading.Possible, r.cfg.Sensitivity)
	}
	if r.verdict.Level != reading.Neither && !r.outline.KnowsLanguage() {
		r.verdict.Level, r.verdict.Note = reading.Neither, "too few of its words are English that the reader knows"
	}
	if r.verdict.Level != reading.Neither && r.outline.OnlyRenames() {
		r.verdict.Level, r.verdict.Note = reading.Neither, "a package was only renamed"
	}
	r.ranksHigh = r.ranksHigh || r.verdict.Level != reading.Neither
}

func (r *changeReader) scoreWithRemarks() int {
	if len(r.Remarks) == 0 {
		return 0
	}
	discussed := r.Change
	for _, parsed := range r.remarks() {
		discussed.Body += "\n\n" + parsed.source.Doc().Text
	}
	outline := r.Miner.outline(discussed)
	outline.Delta = r.outline.Delta
	return outline.Judge()
}

// overruledBy says what makes a change sure whatever its score, if anything does.
func (r *changeReader) overruledBy() string {
	if r.judgedInFull {
		if swap := r.outline.ClearSwap(); swap != "" {
			return swap
		}
	}
	if pull.MaySpellOut(r.outline.Body) {
		r.readDescription()
		if _, spelled := r.outline.SpelledOut(); spelled || len(r.listed()) > 0 {
			return "its author spells out a choice"
		}
	}
	for _, parsed := range r.remarks() {
		r.readDescription()
		discussed := *r.outline
		discussed.ReadDescription(parsed.sentences)
		if sentence, spelled := discussed.SpelledOut(); spelled {
			r.outline, r.decisionText, r.spelled = discussed.AsComment(), parsed, sentence.Span
			return "a comment spells out a choice"
		}
	}
	return ""
}

// explain returns what moved the score.
func (r *changeReader) explain() []learn.Influence {
	if r.judgedInFull {
		return learn.Changes().Explain(r.outline.Features())
	}
	return learn.ChangeScreen().Explain(r.outline.ScreenFeatures())
}

// readDescription parses the description, once. A bot's is never read.
func (r *changeReader) readDescription() {
	if r.parsedBody || r.Bot {
		return
	}
	r.body, r.parsedBody = r.parse(r.origin(), r.Body), true
	r.decisionText = r.body
	r.outline.ReadDescription(r.body.sentences)
}

// remarks parses the comments and reviews that are sources, once.
func (r *changeReader) remarks() []text {
	if r.parsedRemarks != nil {
		return r.parsedRemarks
	}
	r.parsedRemarks = []text{}
	for _, remark := range r.Remarks {
		if strings.HasSuffix(remark.Author, "[bot]") || isCommand(remark.Body) {
			continue
		}
		origin := adr.Origin{Place: remark.Place, Tier: adr.TierS, Number: r.Number, Comment: remark.ID, Author: remark.Author, Date: adr.DateOf(remark.Date)}
		if parsed := r.parse(origin, remark.Body); parsed.source != nil {
			r.parsedRemarks = append(r.parsedRemarks, parsed)
		}
	}
	return r.parsedRemarks
}

func (r *changeReader) parse(origin adr.Origin, markdown string) text {
	source, err := adr.NewSource(origin, markdown)
	if err != nil {
		r.warnings = append(r.warnings, err.Error())
		return text{}
	}
	doc := source.Doc()
	passages := passage.Reader{Doc: doc, Skip: passage.Managed(doc), Prompts: r.prompts}
	return text{source, passages, passages.Read(doc.Blocks)}
}
