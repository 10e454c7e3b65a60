package chat

import (
	"errors"
	"fmt"
	"net/url"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/outside/forge"
	"adrbot/internal/text/prose"
)

// Shipped opens the comment that says that a plan in the ledger has shipped.
const Shipped = "A plan that the ledger lists as unshipped has now shipped."

// mention is the one way in which adrbot notifies a person.
func mention(user forge.User) string {
	if user.Bot || user.Login == "" {
		return ""
	}
	return "@" + user.Login + " "
}

// Pushed opens the comment about decisions found in a pushed handoff.
func Pushed(by forge.User) string {
	return mention(by) + "A handoff pushed to the default branch lists decisions that are not logged yet."
}

// Unread says that a pushed handoff could not be mined.
func Unread(by forge.User, warnings []string) string {
	return mention(by) + "I could not read a handoff that was just pushed:\n\n" +
		bullets(literalItems(warnings), maxListed)
}

// TickedBy opens the reply to ticked boxes. GitHub does not show who ticked them.
func TickedBy(by forge.User, commands []string) string {
	return fmt.Sprintf("%s ticked %s.", plain(by.Login), series(mapped(commands, code), "and"))
}

// OfferTaken opens the reply to a ticked offer, and says whose words it used.
func OfferTaken(ticker forge.User, author adr.Person) string {
	if ticker.Login == author.Login {
		return plain(ticker.Login) + " confirmed their answer."
	}
	return fmt.Sprintf("%s confirmed %s's answer.", plain(ticker.Login), plain(author.Login))
}

// BadConfig reports a settings file that cannot be read.
func BadConfig(problem error, haveEarlier bool) string {
	instead := "the defaults"
	if haveEarlier {
		instead = "the last settings that I could read"
	}
	return fmt.Sprintf("I cannot read my settings, so until they are mended I use %s.\n\n%s", instead, prose.Quoted(item(prose.Literal(problem.Error()), 600)))
}

// Redirected opens a reply that is posted on the issue, because GitHub refused it on its
// own thread.
func (p Page) Redirected(login, refusal string) string {
	return fmt.Sprintf("%sI could not answer you in %s. GitHub said: %s", mention(forge.User{Login: login}), p.thread(p.Thread), plain(refusal))
}

// TableRefused opens the comment about rows that moved to the issue, because GitHub
// refused their table on the pull request.
func (p Page) TableRefused(author forge.User, refusal string) string {
	return fmt.Sprintf("%s%s holds decisions that are not logged yet. I could not ask about them there, so they are in this issue's table. GitHub said: %s",
		mention(author), p.thread(p.Thread), plain(refusal))
}

// PartlyScanned says what a scan that found nothing was not allowed to read.
func PartlyScanned(refusals []string) string {
	return "I found no decision to ask about, but I could not read the whole repository. Once that is mended, `/adr scan` reads it again.\n\n" +
		bullets(literalItems(refusals), maxListed)
}

// Replaced is the description of a record pull request that a new one has replaced.
func Replaced(repo, branch, refusal string) string {
	search := repo + "/pulls?q=" + url.QueryEscape("is:pr head:"+branch)
	return fmt.Sprintf("These records have moved to [the pull request from %s](%s), with any changes that people made here. "+
		"This branch is left as it was, since I could not bring it up to date.\n\n%s\n", code(branch), search, prose.Quoted(plain(refusal)))
}

// Overwritten says that a person's push was lost to adrbot's, and on which
// branch it is kept, if any.
func Overwritten(commit, branch string) string {
	where := "It is on no branch now"
	if branch != "" {
		where = "It is kept on the branch " + code(branch)
	}
	return fmt.Sprintf("Someone pushed %s to the record branch in the instant that I rewrote it, so that commit is not in the record pull request. %s. Please cherry-pick it.", commit, where)
}

// Failure says that a command has been given up on.
func Failure(cause error) string {
	return "I could not finish this command: " + whyGivenUp(cause) + ". Once that is mended, please send it again."
}

// ScanFailure says that a scan of the whole repository has been given up on.
func ScanFailure(cause error) string {
	return "I could not finish reading this repository: " + whyGivenUp(cause) + ". Once that is mended, `/adr scan` starts again."
}

// whyGivenUp repeats only GitHub's own refusals, since other errors can name
// things on the server.
func whyGivenUp(cause error) string {
	refused, ok := errors.AsType[*forge.Refused](cause)
	if !ok {
		return "it kept failing, and my server's or workflow's log says why"
	}
	return plain(strings.TrimSuffix(refused.Error(), "."))
}

// Damaged says that a command cannot run, because a stored document cannot be read.
func Damaged(document string) string {
	return "I could not run this command: I cannot read what I stored as " + code(document) + ". " +
		"I have left it as it is, so no answer is lost. My server's or workflow's log has the details for whoever runs me."
}

// PullsSetting names the setting that lets a workflow open the record pull request.
const PullsSetting = "Settings → Actions → General → Allow GitHub Actions to create and approve pull requests"

// unopened says why some rows' records are on a branch with no pull request, if any is.
func (p Page) unopened(rows []int) blocks {
	for _, n := range rows {
		if r := p.Row(n); r != nil && r.Progress.Unopened {
			return blocks{fmt.Sprintf("Workflows may not open pull requests here, so please [open this one](%s). "+
				"I will open the next myself if an admin turns on **%s**.", p.compareURL(r.Progress.Branch), PullsSetting)}
		}
	}
	return nil
}

// compareURL is GitHub's form for proposing one of adrbot's branches.
func (p Page) compareURL(branch string) string {
	return p.Repo + "/compare/" + (&url.URL{Path: branch}).EscapedPath() + "?expand=1"
}
