package pull

import (
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/miner/internal/choice"
)

// RevertedTitle returns the title of the change that a title says it reverts.
func RevertedTitle(title choice.ChangeTitle) (choice.ChangeTitle, bool) {
	rest, found := strings.CutPrefix(strings.Replace(title.Text, "revert ", "Revert ", 1), "Revert ")
	if !found && title.Prefix != choice.PrefixRevert {
		return choice.ChangeTitle{}, false
	}
	if open, end := strings.IndexByte(rest, '"'), strings.LastIndexByte(rest, '"'); open == 0 && end > 0 {
		rest = rest[1:end]
	}
	return choice.ParseTitle(rest), true
}

var revertTarget = lazy.Regexp(`(?i)\breverts (?:commit ([0-9a-f]{7,64})|(?:[\w.-]+/[\w.-]+)?#(\d{1,9}))`)

// RevertTarget returns the change that a description says it reverts.
func RevertTarget(body string) adr.Anchor {
	m := revertTarget().FindStringSubmatch(body)
	if m == nil {
		return adr.Anchor{}
	}
	number, _ := strconv.Atoi(m[2]) // nine digits fit, and none is zero
	return adr.Anchor{Commit: adr.ShortHash(m[1]), Number: number}
}
