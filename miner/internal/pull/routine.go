package pull

import (
	"slices"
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
// its own repeat: a merge of branches, a release, a backport, a copy of other code or a
// mechanical revert. Read as its own, `Revert "Use X"` would choose X.
func (c *Change) CarriesOtherChanges() bool {
	title, first := c.Title, words.First(c.Title.Text)
	if _, reverts := RevertedTitle(title); reverts {
		return title.Prefix == choice.PrefixRevert || strings.Contains(title.Text, `"`) || RevertTarget(c.Body) != (adr.Anchor{})
	}
	if first == "merge" {
		return branchWords.Find(title.Text) != "" || !strings.Contains(title.Text, " into ")
	}
	isCopy := copyingVerbs[first] || importing().MatchString(title.Text) || c.refreshesVendoredCode()
	return title.Prefix == choice.PrefixRelease || isCopy || releasing().MatchString(title.Text)
}

// refreshesVendoredCode reports whether a change only says that it updates something, and
// nearly all its files are copies of other people's. Their number would pass for weight.
func (c *Change) refreshesVendoredCode() bool {
	if len(c.Paths) < manyFiles || !onlyUpdates(c.Title.Text) {
		return false
	}
	copies := 0
	for _, file := range c.Paths {
		if vendored().MatchString(file) {
			copies++
		}
	}
	return 5*copies >= 4*len(c.Paths)
}

var (
	vendored   = lazy.Regexp(`(?:^|/)(?:_?vendor|Godeps|node_modules|third[_-]?party)/`)
	choosesToo = lazy.Regexp(`(?i)\b(?:replac|instead|fork|to use\b)`)
)

// onlyUpdates reports whether a title speaks of an update, and of no other work.
func onlyUpdates(title string) bool {
	saysUpdate := slices.ContainsFunc(words.Split(title), func(word string) bool { return upgradeVerbs[word] })
	isOtherWork := func(clause string) bool { return choice.IsOrder(clause) && !upgradeVerbs[words.First(clause)] }
	return saysUpdate && !choosesToo().MatchString(title) && !slices.ContainsFunc(choice.Clauses(title), isOtherWork)
}

// upgrades reports whether a title is that of a change of version.
func upgrades(title choice.ChangeTitle) bool {
	return upgradeVerbs[words.First(title.Text)] && upgraded().MatchString(title.Text) && !strings.Contains(title.Text, "replac") && !strings.Contains(title.Text, "instead of")
}
