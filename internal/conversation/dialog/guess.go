package dialog

import (
	"adrbot/internal/conversation/chat"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
)

// Answerable keeps the guesses that a conversation could use, as commands for
// [Dialog.Start]. It reads only the conversation, so ordinary talk costs nothing more.
func Answerable(c *interview.Conversation, guesses []command.Guess) []command.Command {
	var commands []command.Command
	for _, guess := range guesses {
		quoted, quotesBot := quotedRows(c, guess)
		switch {
		case len(c.Rows) == 0:
			continue
		case guess.Typed != "":
		case len(c.Open()) == 0:
			continue
		case guess.Cue == command.Addressed:
		case guess.Cue == command.Quoting && !quotesBot:
			continue
		case len(c.CommandsFor(guess, quoted)) == 0:
			continue
		}
		commands = append(commands, command.Command{Guess: &guess})
	}
	return commands
}

func quotedRows(c *interview.Conversation, guess command.Guess) (rows []*interview.Row, quotesBot bool) {
	return chat.Page{Conversation: c}.QuotedRows(guess.Quoted)
}

// offer answers plain words with the commands that they could mean, and runs none.
func (d *Dialog) offer(guess command.Guess, turn interview.Turn) interview.Outcome {
	quoted, _ := quotedRows(d.Conversation, guess)
	return interview.Outcome{Guessed: true, Offers: d.MakeOffers(d.CommandsFor(guess, quoted), turn)}
}

// suggest answers a `why` that only says where the reason is written.
func (d *Dialog) suggest(cmd command.Command, source interview.Description) (interview.Outcome, error) {
	rows, err := d.RowsFor(cmd)
	if err != nil {
		return interview.Outcome{}, err
	}
	return d.Suggest(rows[0], source)
}
