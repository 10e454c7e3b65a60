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
	releasing    = lazy.Regexp(`(?i)^(?:(?:prepare|cut) (?:for |the )?)?(?:release|releasing|version)\b.*\d|^version packages|^v?\d+\.\d+\S*$`)
)

// Secondhand reports whether a change only carries other changes, whose words
// its own repeat: a merge of branches, a release, a backport or a mechanical
// revert. Read as its own, `Revert "Use X"` would choose X.
func (c *Change) Secondhand() bool {
	h, first := c.Heading, words.First(c.Heading.Text)
	if _, reverts := Undone(h); reverts {
		return h.Kind == "revert" || strings.Contains(h.Text, `"`) || RevertTarget(c.Body) != (adr.Anchor{})
	}
	if first == "merge" {
		return branchWords.Find(h.Text) != "" || !strings.Contains(h.Text, " into ")
	}
	return h.Kind == "release" || copyingVerbs[first] || releasing().MatchString(h.Text)
}

// upgrades reports whether a title is that of a change of version.
func upgrades(h choice.Heading) bool {
	return upgradeVerbs[words.First(h.Text)] && upgraded().MatchString(h.Text) && !strings.Contains(h.Text, "replac") && !strings.Contains(h.Text, "instead of")
}
