package dialog

import (
	"errors"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/prose"
	"adrbot/miner/direct"
)

// enter adds a row for a decision that a person tells directly. On a pull
// request, the scan is of that; elsewhere it is empty.
func (d *Dialog) enter(text string, by adr.Person, pull Scan) (interview.Outcome, error) {
	input, err := direct.Parse(text)
	if several, ok := errors.AsType[*direct.SeveralError](err); ok {
		lines := make([]string, len(several.Parts))
		for i, part := range several.Parts {
			lines[i] = "- " + prose.Inline("`/adr new "+prose.Plain(part)+"`")
		}
		return interview.Outcome{}, interview.Refuse("A record holds one choice, and this looks like %d. Send each by itself:\n\n%s",
			len(lines), strings.Join(lines, "\n"))
	}
	if len(pull.Near) > 0 {
		d.Near = pull.Near
	}
	row, err := d.Enter(input, by, pull.Found.Candidates...)
	if err != nil {
		return interview.Outcome{}, err
	}
	return interview.Outcome{Verb: command.New, Rows: []int{row.Number}}, nil
}

// Enter adds a row for a decision that a person logs directly, once it is compared with the log. What it
// lacks is taken from its pull request's own candidates. Its error may be a refusal.
func (d *Dialog) Enter(input direct.Input, by adr.Person, described ...adr.Candidate) (*interview.Row, error) {
	status, err := d.status(input.Status)
	if err != nil {
		return nil, err
	}
	candidate, err := input.Candidate(by)
	if err != nil {
		return nil, interview.Refuse("I could not log that: %s. Try `/adr new <what you chose> over <what lost> because <why>`.", prose.Literal(err.Error()))
	}
	candidate = direct.Complete(candidate, described)
	mining, err := d.compareOne(candidate, true)
	if err != nil {
		return nil, err
	}
	return d.AddDirect(candidate, mining, status)
}

func (d *Dialog) status(typed string) (adr.Status, error) {
	known := []adr.Status{adr.Proposed, adr.Accepted, adr.Deprecated, adr.Superseded}
	switch status := adr.Status(strings.ToLower(typed)); {
	case slices.Contains(known, status):
		return status, nil
	case typed != "":
		return "", interview.Refuse("%s is not a status. It is one of proposed, accepted, deprecated and superseded.", command.Shown(typed))
	case d.OnPull:
		return adr.Accepted, nil
	}
	return adr.Proposed, nil
}
