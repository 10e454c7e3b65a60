package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/project"
	"adrbot/internal/text/prose"
)

// Reply is what came of a question to the person. The zero Reply is no answer.
type Reply struct {
	// Answered says that they sent the form back, even if it was empty.
	Answered bool
	// Confirmed says that a commit's words are the reason. Reason is what they typed.
	Confirmed bool
	Reason    string
}

// Proposed is the outcome of a proposal: a question for the person, or else a record.
type Proposed struct {
	// Question is set if nothing is written yet. Unconfirmed is then the commit's words, if it is about those.
	Question, Unconfirmed string

	NewResult
	// Reason is empty if the record says that its reason was not stated.
	Reason string
}

// Propose writes a proposed record of a decision that an agent reports, and the
// index. Its reason is a checked quote, or the person's answer, or the gap.
func (l *Local) Propose(ctx context.Context, proposal Proposal) (Proposed, error) {
	agent := l.person()
	agent.Login = "a coding agent for " + agent.Login
	candidate, err := proposal.candidate(agent)
	if err != nil {
		return Proposed{}, err
	}
	unlock, err := l.Folder.Lock(ctx)
	if err != nil {
		return Proposed{}, err
	}
	defer unlock()
	p, err := l.Project(ctx)
	if err != nil {
		return Proposed{}, err
	}
	if proposal.Quote+proposal.File+proposal.Commit != "" {
		reason, cited, err := l.checkQuote(ctx, p, proposal, candidate)
		if err != nil {
			return Proposed{}, fmt.Errorf("the quote was refused: %w", err)
		}
		candidate.Reasons, candidate.Corroborating = []adr.Reason{reason}, []adr.Citation{cited}
	}
	s := l.newSession(p, &interview.Conversation{})
	row, err := s.addRow(candidate, proposal.Distinct)
	if err != nil {
		return Proposed{}, asPlainError(err)
	}
	if candidate.Why() != adr.Stated && proposal.CanAsk && proposal.Reply == nil {
		return questionAbout(candidate), nil
	}
	reply, turn := *cmp.Or(proposal.Reply, &Reply{}), s.turn()
	if !reply.Answered {
		turn.By = agent
	}
	out, err := s.dialog(p, s.conversation).Apply(reply.command(row), turn)
	if err != nil {
		return Proposed{}, err
	}
	if out.Problem != "" {
		return Proposed{}, errors.New(prose.Plain(out.Problem))
	}
	return s.writeProposed(ctx, row)
}

// addRow adds the row of a proposal, unless the log has a record on its subject.
func (s *localSession) addRow(c adr.Candidate, distinct bool) (*interview.Row, error) {
	compared, err := s.start.Compare(adr.Findings{Candidates: []adr.Candidate{c}}, project.Comparison{Near: s.start.Near, Reconsider: true})
	if err != nil {
		return nil, err
	}
	row, err := s.conversation.AddDirect(c, compared, adr.Proposed)
	switch {
	case err != nil:
		return nil, err
	case row.Log == "":
		return nil, errors.New("there are several logs; start `adrbot mcp` with --dir to name one")
	case row.Aside.Class == adr.Duplicate && !distinct:
		return nil, fmt.Errorf("%s; set distinct if this is a different decision", row.Aside.Note)
	case row.Found.Kind == adr.Supersession && !distinct:
		old := row.Found.Record
		return nil, fmt.Errorf("this goes against record %s, %q. Only a person can supersede it, with `adrbot new --supersedes %[1]s`; set distinct if this is a separate decision",
			old.Label, prose.Plain(old.Title))
	}
	row.Distinct, row.Aside = true, interview.Aside{}
	return row, nil
}

func questionAbout(c adr.Candidate) Proposed {
	question := fmt.Sprintf("An agent is logging the decision %q. Why was %s chosen over %s?",
		prose.Plain(c.Title), prose.Plain(c.Claim.Chosen), prose.Plain(strings.Join(c.Claim.Rejected, ", ")))
	if len(c.Reasons) == 0 {
		return Proposed{Question: question}
	}
	quote := c.Reasons[0].Quote
	words := prose.Flatten(quote.Text())
	return Proposed{Question: fmt.Sprintf("%s The message of commit %s says: “%s”", question, adr.ShortHash(quote.Origin().Commit), words), Unconfirmed: words}
}

// command is the answer that a reply amounts to. A commit's words that nobody confirmed are no reason.
func (r Reply) command(row *interview.Row) command.Command {
	answer := command.Command{Verb: command.DontRemember, Rows: []int{row.Number}}
	switch why := row.Found.Why(); {
	case why == adr.Stated:
		answer.Verb = command.Accept
	case !r.Answered:
	case !command.SaysNothing(r.Reason):
		answer.Verb, answer.Text = command.Why, r.Reason
	case why == adr.Unconfirmed && r.Confirmed:
		answer.Verb = command.Accept
	}
	return answer
}

func (s *localSession) writeProposed(ctx context.Context, row *interview.Row) (Proposed, error) {
	draft := s.conversation.Draft(row, s.person())
	log, err := s.start.Log(row.Log)
	if err != nil {
		return Proposed{}, err
	}
	if err := s.write(ctx, s.start); err != nil {
		return Proposed{}, err
	}
	if err := s.problem(); err != nil {
		return Proposed{}, err
	}
	proposed := Proposed{NewResult: newResult(log, row.Progress.File, draft)}
	if reasons := draft.Candidate.Reasons; len(reasons) > 0 {
		proposed.Reason = reasons[0].Quote.Text()
	}
	return proposed, nil
}
