package project

import (
	"cmp"
	"errors"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/index"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/scaffold"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/plan"
)

// BlankPage knows only where its text will be shown: on GitHub, or on a terminal.
func (p *Project) BlankPage() chat.Page {
	if p.Terminal {
		return chat.Page{}
	}
	return chat.Page{Repo: p.Repo, Branch: p.Branch}
}

// Page gathers what rendering a conversation needs. Items are those on their
// way to the logs, and today dates a preview.
func (p *Project) Page(c *interview.Conversation, items []*plan.Item, today adr.Date) (chat.Page, error) {
	dir := ""
	for _, r := range c.Open() {
		dir = cmp.Or(dir, r.Log)
	}
	log, err := p.Log(dir)
	if err != nil {
		return chat.Page{}, err
	}
	page := p.BlankPage()
	page.Conversation, page.LogDir, page.Published = c, log.Dir, log.Published
	if _, exists := files.Lookup(p.Tree, log.LedgerPath); exists {
		page.Ledger = log.LedgerPath
	}
	if len(c.Open()) == 0 {
		return page, nil
	}
	if err := p.describeFirstWrite(&page, log, items); err != nil {
		return chat.Page{}, err
	}
	page.Preview = func(r *interview.Row) (string, []string, error) {
		draft, err := previewDraft(c, r, today)
		if err != nil {
			return "", nil, err
		}
		return p.preview(draft, r.Log, items)
	}
	return page, nil
}

// previewDraft is the draft of a row that nobody has answered. A missing reason gets
// a stand-in, since the gap would say that someone was asked and had forgotten.
func previewDraft(c *interview.Conversation, r *interview.Row, today adr.Date) (adr.Draft, error) {
	reader := adr.Person{Login: "you", Date: today}
	draft := c.Draft(r, reader)
	if len(draft.Candidate.Reasons) > 0 {
		return draft, nil
	}
	standIn, err := adr.Answer(reader, "*(your answer goes here)*")
	draft.Candidate.Reasons = []adr.Reason{{Quote: standIn}}
	return draft, err
}

// describeFirstWrite says beforehand what else a first write would do.
func (p *Project) describeFirstWrite(page *chat.Page, log *logdir.Log, items []*plan.Item) error {
	if scaffold.SetupApplies(p.Tree, plan.Scaffold(log)) && len(log.Records) == 0 {
		page.Offers = append(page.Offers, command.Setup)
	}
	if scaffold.RegisterApplies(p.Tree) {
		page.Offers = append(page.Offers, command.Register)
	}
	if len(items) > 0 {
		return nil
	}
	if !log.Exists {
		page.Creates = append(page.Creates, "the folder "+interview.Codes([]string{log.Dir + "/"}))
	}
	home, err := index.Locate(p.Tree, log)
	if _, broken := errors.AsType[*index.MarkerError](err); err != nil && !broken {
		return err
	}
	if err == nil && home.Path != "" && !home.HasRegion {
		page.Creates = append(page.Creates, "an index in "+interview.Codes([]string{home.Path}))
	}
	if page.Ledger == "" {
		page.Creates = append(page.Creates, "a ledger of what is not logged")
	}
	return nil
}

func (p *Project) preview(d adr.Draft, dir string, items []*plan.Item) (string, []string, error) {
	log, err := p.Log(dir)
	if err != nil {
		return "", nil, err
	}
	templates, err := p.Templates(log)
	if err != nil {
		return "", nil, err
	}
	template, err := templates.Pick(d.Framework)
	if err != nil {
		return "", nil, err
	}
	number, err := p.FirstFree(log)
	if err != nil {
		return "", nil, err
	}
	for _, it := range items {
		if it.Entry.Log == log.Dir && it.Entry.Draft != nil {
			number = max(number, it.Progress.File.Number+1)
		}
	}
	_, text, err := plan.Render(templates, log, d, number, p.Repo)
	return text, template.Unfilled(d), err
}
