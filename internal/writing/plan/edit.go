package plan

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/render/records"
)

// supersede edits the records that a draft replaces: each gets its status, and a
// follow-up that links to the new one. A proposal retires none until it is accepted.
func (w *writer) supersede(it *Item, d adr.Draft, successor adr.Ref) (changes []files.Change, err error) {
	for _, old := range d.Supersedes() {
		if w.isSuperseded(old) {
			return nil, fmt.Errorf("record %s has been superseded meanwhile", old.Label)
		}
		if d.Status == adr.Proposed {
			it.Progress.Remark = fmt.Sprintf("it is only proposed, so what it replaces stands until it is merged and someone sends /adr status %s accepted", successor.Label)
			continue
		}
		evidence := w.linksFrom(old).Cite(d.Candidate.Primary)
		if d.Candidate.Primary.Origin.Place == adr.InAnswer {
			evidence = w.credit(old, d.By)
		}
		followUp := record.Supersession(old, successor, d.By.Date, w.inline(d.WhyNow, old), evidence)
		changes, err = w.edit(it, changes, recordEdit{old, adr.Superseded, successor, followUp})
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
}

func (w *writer) isSuperseded(ref adr.Ref) bool {
	r, found := w.find(ref)
	return slices.Contains(w.replaced, ref) || found && r.Status == adr.Superseded
}

// find returns a record as it was before this run.
func (w *writer) find(ref adr.Ref) (adr.Record, bool) {
	i := slices.IndexFunc(w.log.Records, func(r adr.Record) bool { return r.Path == ref.Path && r.Label == ref.Label })
	if i < 0 {
		return adr.Record{}, false
	}
	return w.log.Records[i], true
}

// supersedeOnAcceptance supersedes what a proposal replaces, now that a note accepts it.
func (w *writer) supersedeOnAcceptance(it *Item, changes []files.Change) (_ []files.Change, err error) {
	n := it.Entry.Note
	proposal, found := w.find(n.Record)
	if !found || proposal.Status != adr.Proposed || n.Status != adr.Accepted {
		return changes, nil
	}
	for _, old := range proposal.Supersedes {
		_, inLog := w.find(old)
		if !inLog || w.isSuperseded(old) {
			continue
		}
		followUp := record.Supersession(old, n.Record, n.By.Date, prose.Inline(record.WhyNow(proposal)), w.credit(old, n.By))
		changes, err = w.edit(it, changes, recordEdit{old, adr.Superseded, n.Record, followUp})
		if err != nil {
			return nil, err
		}
	}
	return changes, nil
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
		followUp = record.FollowUp{Date: n.By.Date, Text: w.noteText(n), Evidence: evidence}
		if w.hasFollowUp(n.Record, followUp) {
			it.Progress.Fixed = "its follow-up was already there"
			return nil, nil
		}
	}
	changes, err := w.edit(it, nil, recordEdit{record: n.Record, status: n.Status, followUp: followUp})
	if err != nil {
		return nil, err
	}
	return w.supersedeOnAcceptance(it, changes)
}

// noteText names the trigger, and sets a source's words apart from ours.
func (w *writer) noteText(n *adr.Note) string {
	parts := []string{strings.ToUpper(string(n.Trigger[:1])) + string(n.Trigger[1:]) + ":"}
	for _, q := range n.Text {
		text := w.inline(q, n.Record)
		if !q.IsAnswer() && !q.IsFact() {
			text = "“" + text + "”"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

func (w *writer) hasFollowUp(ref adr.Ref, f record.FollowUp) bool {
	r, _ := w.find(ref)
	return slices.ContainsFunc(r.FollowUps, func(have string) bool {
		return strings.Contains(have, string(f.Date)) && strings.Contains(prose.Plain(have), prose.Plain(f.Text))
	})
}

// recordEdit is the only change that a merged record allows.
type recordEdit struct {
	record    adr.Ref
	status    adr.Status // empty to leave it as it is
	successor adr.Ref
	followUp  record.FollowUp // empty to add none
}

// edit adds an edit to some earlier changes. In a single-file log they are all
// changes to one file, so each builds on the last.
func (w *writer) edit(it *Item, earlier []files.Change, e recordEdit) ([]files.Change, error) {
	var tree files.Tree = w.tree
	if w.log.SingleFile && len(earlier) > 0 {
		tree, earlier = files.Map{earlier[0].Path: earlier[0].Text}, nil
	}
	merged, err := w.log.Open(tree, e.record)
	if err != nil {
		return nil, err
	}
	if e.status == adr.Superseded {
		style, err := w.log.SupersessionStyle(w.tree)
		if err != nil {
			return nil, err
		}
		merged, w.replacing = merged.InStyle(style), append(w.replacing, e.record)
	}
	if e.status != "" {
		restated, err := merged.SetStatus(e.status, e.successor)
		switch {
		case errors.Is(err, record.ErrNoStatus):
			it.Progress.Remark = fmt.Sprintf("record %s has no status to edit, so it got the follow-up only", e.record.Label)
		case err != nil:
			return nil, err
		default:
			merged = restated
		}
	}
	if e.followUp == (record.FollowUp{}) {
		return append(earlier, files.Change{Path: e.record.Path, Text: merged.Text()}), nil
	}
	e.followUp.Text = w.templates.Finish(e.record.Path, e.followUp.Text)
	e.followUp.Evidence = w.templates.Finish(e.record.Path, e.followUp.Evidence)
	merged, err = merged.AppendFollowUp(e.followUp)
	if err != nil {
		return nil, err
	}
	return append(earlier, files.Change{Path: e.record.Path, Text: merged.Text()}), nil
}

func (w *writer) inline(q adr.Quote, in adr.Ref) string {
	return w.templates.Inline(q, records.Position{Ref: in, Repo: w.settings.Repo})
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
