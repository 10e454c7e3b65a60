package plan

import (
	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/scaffold"
	"adrbot/internal/text/files"
)

// Scaffold describes a log to package scaffold.
func Scaffold(log *logdir.Log) scaffold.Log {
	return scaffold.Log{
		Dir: log.Dir, SingleFile: log.SingleFile, Published: log.Published, Site: log.Site,
		TemplatePath: log.TemplatePath, Markup: log.Markup, LineEnd: log.LineEnd,
	}
}

func (w *writer) chore(it *Item) (changes []files.Change, err error) {
	switch it.Entry.Chore {
	case adr.SetUp:
		changes, err = w.setUp()
	case adr.Register:
		var r scaffold.Registration
		r, err = scaffold.Register(w.tree, w.log.Dir)
		changes = r.Changes
	case adr.RebuildIndex, adr.RefreshIndex:
		return nil, nil // the index is written last, whatever asked for it
	}
	if err == nil && len(changes) == 0 {
		it.Progress.Stage = adr.Merged
	}
	return changes, err
}

func (w *writer) setUp() ([]files.Change, error) {
	template, err := w.templates.Pick("")
	if err != nil {
		return nil, err
	}
	blank, err := template.Blank()
	return scaffold.Setup(w.tree, Scaffold(w.log), blank), err
}
