package pull

import (
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
)

var (
	branchWords  = words.NewSet("branch pull remote tag commit main master trunk develop dev next release upstream")
	copyingVerbs = words.NewSet("backport cherry-pick merged")
	upgradeVerbs = words.NewSet("bump bumps bumped update updates updated upgrade upgrades upgraded downgrade pin unpin")
	upgraded     = lazy.Regexp(`(?i)^bump \S+$|\bthe \S+ group\b|\block ?file|\b(?:to|from) v?\d|\bv?\d+\.\d|\bversions?\b|\bto (?:the )?latest`)
	// importing matches what git subtree and translation services call their commits, and a fresh copy of vendored code.
	importing = lazy.Regexp(`(?i)^(?:(?:run .*)?make )?re-?vendor\b|^squash(?:ed)? '[^']+' (?:changes|content) from |^add '[^']+' from commit |^new crowdin |\btranslat\w+ (?:using|from) weblate`)
	releasing = lazy.Regexp(`(?i)^(?:(?:prepare|cut) (?:for |the )?)?(?:release|releasing|version)\b.*\d|^(?:\S+ )?rel(?:ease)? v\d|^version packages|^v?\d+\.\d+\S*$`)
)

// CarriesOtherChanges reports whether a change only carries other changes, whose words
// its own repeat: a merge of branches, a release, a backport or a mechanical
// revert. Read as its own, `Revert "Use X"` would choose X.
func (c *Change) CarriesOtherChanges() bool {
	title, first := c.Title, words.First(c.Title.Text)
	if _, reverts := RevertedTitle(title); reverts {
		return title.Prefix == choice.PrefixRevert || strings.Contains(title.Text, `"`) || RevertTarget(c.Body) != (adr.Anchor{})
	}
	if first == "merge" {
		return branchWords.Find(title.Text) != "" || !strings.Contains(title.Text, " into ")
	}
	isCopy := copyingVerbs[first] || importing().MatchString(title.Text)
	return title.Prefix == choice.PrefixRelease || isCopy || releasing().MatchString(title.Text)
}

// upgrades reports whether a title is that of a change of version.
func upgrades(title choice.ChangeTitle) bool {
	return upgradeVerbs[words.First(title.Text)] && upgraded().MatchString(title.Text) && !strings.Contains(title.Text, "replac") && !strings.Contains(title.Text, "instead of")
}
