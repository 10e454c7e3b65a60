// Package chat writes adrbot's side of a conversation: the table of candidates,
// its questions, the replies to commands, and reports. A [Page] writes Markdown
// for GitHub or, if it has no repository address, plain text for a terminal.
//
// Every piece of people's text passes through this package's escaping, so that
// it cannot mention anyone, close an issue, or forge a row, a box or a heading.
package chat

import (
	"fmt"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/prose"
)

// Page is a conversation, with what its readers need to know of the repository.
type Page struct {
	*interview.Conversation
	// Repo is the repository's web address, and Branch its default branch.
	// Without them, the text is for a terminal.
	Repo, Branch string
	// TableURL is the address of the table's comment, once there is one.
	TableURL string
	// Preview returns a row's would-be record, and the sections left unfilled.
	Preview func(*interview.Row) (record string, unfilled []string, err error)

	// LogDir is where records go, and Ledger the ledger's path if it exists.
	LogDir, Ledger string
	// Creates names what the first write will add: "the ledger", "the index".
	Creates []string
	// Published says that the log is part of a public site.
	Published bool
	// Offers are the chores that would apply.
	Offers []command.Verb
	// Progress describes a backfill that is under way.
	Progress string

	// Piped says that the commands were all given beforehand, so nobody is there to be
	// asked the next question.
	Piped bool

	// listing says that the rows are only shown, so no command can ask for more of them.
	listing bool
	// halvings is how many times quotes and lists are halved, to fit a comment.
	halvings int
}

func (p Page) terminal() bool { return p.Repo == "" }

func (p Page) links() adr.Links { return adr.Links{Repo: p.Repo} }

// file links some words to a file on a branch; on a terminal it gives the path.
func (p Page) file(words, path, branch string) string {
	if p.terminal() {
		return prose.Literal(path)
	}
	if branch == "" {
		branch = p.Branch
	}
	return "[" + words + "](" + p.links().File(path, branch) + ")"
}

func (p Page) record(r adr.Ref, branch string) string { return p.file(plain(r.Label), r.Path, branch) }

// thread links to a pull request or an issue.
func (p Page) thread(number int) string {
	return fmt.Sprintf("[#%d](%s/issues/%d)", number, p.Repo, number)
}

// bold stresses our own words. A terminal gets them as they are.
func (p Page) bold(markdown string) string {
	if p.terminal() {
		return markdown
	}
	return "**" + markdown + "**"
}

// title makes a decision's title safe, and short.
func (p Page) title(markdown string) string { return safeMarkdown(markdown, p.clip(maxStatement)) }

// quote puts people's words in quotation marks. A terminal gets all of them,
// as they were written.
func (p Page) quote(words string) string { return p.quoteWithin(words, maxReason) }

func (p Page) quoteWithin(words string, limit int) string {
	if p.terminal() {
		return "“" + verbatim(prose.Flatten(words)) + "”"
	}
	return "“" + safeMarkdown(words, p.clip(limit)) + "”"
}
