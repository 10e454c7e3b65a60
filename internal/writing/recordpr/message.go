package recordpr

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/internal/writing/plan"
)

const titlePrefix = "docs(adr): "

// maxTitle leaves room, in the 256 characters that GitHub allows a title, for
// what goes before.
const maxTitle = 200

// safeTitle makes a title fit for a commit message or a pull request's title. A
// bracket is defused too: "[skip ci]" there would stop the repository's checks.
func safeTitle(title string) string {
	text := []rune(strings.ReplaceAll(prose.Defuse(prose.Plain(title)), "[", "[\u200b"))
	if len(text) > maxTitle {
		text = append(text[:maxTitle], '…')
	}
	return string(text)
}

func pullTitle(r adr.Report) string {
	switch {
	case len(r.Records) == 1:
		return titlePrefix + safeTitle(r.Records[0].Record.Title)
	case len(r.Records) > 1:
		return fmt.Sprintf("%slog %d decisions", titlePrefix, len(r.Records))
	case len(r.Edits) == 1:
		return titlePrefix + "follow up on " + safeTitle(r.Edits[0].Record.Title)
	case len(r.Edits) > 1:
		return fmt.Sprintf("%sfollow up on %d decisions", titlePrefix, len(r.Edits))
	case len(r.Ledger) > 0:
		return titlePrefix + "list what was not logged"
	}
	return titlePrefix + "update the decision log"
}

// commitMessage says how one batch differs from the one before.
func commitMessage(before, after *plan.Batch, trailer string) string {
	var lines []string
	gated := 0
	for _, it := range changedItems(before, after) {
		rewritten := slices.ContainsFunc(before.Items, func(old *plan.Item) bool {
			return isSameEntry(old, it) && old.Written() && old.Entry.Draft != nil
		})
		if it.Gated() {
			gated++
		} else {
			lines = append(lines, describeChange(it, rewritten))
		}
	}
	for _, it := range before.Items {
		if it.Withdrawn && !it.Gated() {
			lines = append(lines, "take back "+safeTitle(it.Entry.Title()))
		}
	}
	message := titlePrefix + "bring the records up to date"
	switch {
	case len(lines) == 1:
		message = titlePrefix + lines[0]
	case len(lines) > 1:
		message = fmt.Sprintf("%swrite %d answers\n\n- %s", titlePrefix, len(lines), strings.Join(lines, "\n- "))
	}
	if gated > 0 {
		message += fmt.Sprintf("\n\nItems listed in the ledger without a question: %d.", gated)
	}
	return strings.TrimSpace(message+"\n\n"+trailer) + "\n"
}

func describeChange(it *plan.Item, rewritten bool) string {
	e, label := it.Entry, it.Progress.File.Label
	switch {
	case e.Draft != nil && rewritten:
		return "update " + label + " " + safeTitle(e.Title())
	case e.Draft != nil:
		return "add " + label + " " + safeTitle(e.Title())
	case e.LedgerItem != nil:
		return "list " + safeTitle(e.Title()) + " as " + string(e.LedgerItem.Class)
	case e.Note != nil:
		return "follow up on " + label
	case e.Chore == adr.SetUp:
		return "set up the decision log"
	case e.Chore == adr.Register:
		return "tell agents how the log is kept"
	}
	return "rebuild the index"
}
