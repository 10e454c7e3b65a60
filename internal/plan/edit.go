package plan

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/files"
	"adrbot/internal/prose"
	"adrbot/internal/record"
)

// supersede edits the record that a draft replaces: its status, and a follow-up
// that links to the new one.
func (w *writer) supersede(it *Item, d adr.Draft, successor adr.Ref) (files.Change, error) {
	old := *d.Candidate.Record
	if slices.Contains(w.replaced, old) || slices.ContainsFunc(w.log.Records, func(r adr.Record) bool {
		return r.Path == old.Path && r.Label == old.Label && r.Status == adr.Superseded
	}) {
		return files.Change{}, fmt.Errorf("record %s has been superseded meanwhile", old.Label)
	}
	evidence := w.linksFrom(old).Cite(d.Candidate.Primary)
	if d.Candidate.Primary.Origin.Place == adr.InAnswer {
		evidence = w.credit(old, d.By)
	}
	followUp := record.Supersession(old, successor, d.By.Date, prose.Inline(d.WhyNow.Text()), evidence)
	return w.edit(it, old, adr.Superseded, successor, followUp)
}

func (w *writer) note(it *Item) ([]files.Change, error) {
	n := it.Entry.Note
	it.Progress.File = n.Record
	evidence := w.linksFrom(n.Record).Cite(n.Evidence)
	if n.Evidence.Origin.Place == adr.InAnswer {
		evidence = w.credit(n.Record, n.By)
	}
	followUp := record.StatusChange(n.Status, prose.Literal(n.By.Login), n.By.Date, evidence)
	if n.Status == "" {
		followUp = record.FollowUp{Date: n.By.Date, Text: noteText(n), Evidence: evidence}
		if w.hasFollowUp(n.Record, followUp) {
			it.Progress.Fixed = "its follow-up was already there"
			return nil, nil
		}
	}
	change, err := w.edit(it, n.Record, n.Status, adr.Ref{}, followUp)
	return []files.Change{change}, err
}

// noteText names the trigger, and sets a source's words apart from ours.
func noteText(n *adr.Note) string {
	parts := []string{strings.ToUpper(string(n.Trigger[:1])) + string(n.Trigger[1:]) + ":"}
	for _, q := range n.Text {
		text := prose.Inline(q.Text())
		if !q.IsAnswer() && !q.IsFact() {
			text = "“" + text + "”"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func (w *writer) hasFollowUp(ref adr.Ref, f record.FollowUp) bool {
	return slices.ContainsFunc(w.log.Records, func(r adr.Record) bool {
		return r.Path == ref.Path && r.Label == ref.Label && slices.ContainsFunc(r.FollowUps, func(have string) bool {
			return strings.Contains(have, string(f.Date)) && strings.Contains(prose.Plain(have), prose.Plain(f.Text))
		})
	})
}

// edit makes the only changes that a merged record allows. An empty status
// leaves it as it is.
func (w *writer) edit(it *Item, ref adr.Ref, status adr.Status, successor adr.Ref, followUp record.FollowUp) (files.Change, error) {
	merged, err := w.log.Open(w.tree, ref)
	if err != nil {
		return files.Change{}, err
	}
	if status != "" {
		switch restated, err := merged.SetStatus(status, successor); {
		case errors.Is(err, record.ErrNoStatus):
			it.Progress.Remark = fmt.Sprintf("record %s has no status to edit, so it got the follow-up only", ref.Label)
		case err != nil:
			return files.Change{}, err
		default:
			merged = restated
		}
	}
	if merged, err = merged.AppendFollowUp(followUp); err != nil {
		return files.Change{}, err
	}
	return files.Change{Path: ref.Path, Text: merged.Text()}, nil
}

func (w *writer) linksFrom(ref adr.Ref) adr.Links {
	return adr.Links{Repo: w.settings.Repo, From: path.Dir(ref.Path)}
}

// credit cites a person's own word as the evidence.
func (w *writer) credit(in adr.Ref, by adr.Person) string {
	text := "supplied by " + prose.Literal(by.Login)
	if url := w.linksFrom(in).URL(by.Origin()); url != "" {
		text += fmt.Sprintf(" in [#%d](%s)", by.Number, url)
	}
	return text
}
