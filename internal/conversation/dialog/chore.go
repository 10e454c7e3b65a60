package dialog

import (
	"errors"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/scaffold"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

func (d *Dialog) find(query string) (interview.Outcome, error) {
	matches, err := d.Project.Find(query)
	page := d.Project.BlankPage()
	return interview.Outcome{Verb: command.Find, Text: page.Matches(matches)}, err
}

func (d *Dialog) chore(chore adr.Chore) (interview.Outcome, error) {
	out := interview.Outcome{Verb: command.Verb(chore)}
	dir, err := d.Project.Nearest(d.Near)
	if err != nil {
		return out, err
	}
	log, err := d.Project.Log(dir)
	if err != nil {
		return out, err
	}
	if chore == adr.RebuildIndex && !log.Exists {
		return out, interview.Refuse("There is no log to index yet. `/adr setup` starts one.")
	}
	if chore == adr.Register {
		r, err := scaffold.Register(d.Project.Tree, log.Dir)
		_, tooLarge := errors.AsType[*prose.LimitError](err)
		if _, refused := errors.AsType[*files.Refusal](err); refused || tooLarge {
			return out, interview.Refuse("I changed nothing: %s.", prose.Literal(err.Error()))
		}
		if err != nil {
			return out, err
		}
		if r.File == "" {
			out.Text = "There is no `CLAUDE.md` or `AGENTS.md` here. This is the block to add to your agents' instructions:\n\n````markdown\n" + r.Block + "\n````"
			return out, nil
		}
	}
	out.Task = d.AskChore(chore, log.Dir)
	return out, nil
}
