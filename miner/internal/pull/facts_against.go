package pull

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
)

var (
	fixWords    = words.NewSet("fix fixed fixing bug bugfix hotfix flaky flake crash crashing panic panicking regression typo broken workaround")
	leftovers   = words.NewSet("unused dead unneeded unnecessary redundant obsolete deprecated stale leftover duplicate duplicated extraneous cleanup temporary temporarily reference mention")
	wholeSystem = words.NewSet("all default entire whole build ci suite")
	cosmetic    = words.NewSet("link url icon logo button label wording message comment color colour font tooltip badge screenshot example sample readme docs doc documentation text copy")

	numberedStep = lazy.Regexp(`(?i)[\[(]\s*\d+\s*(?:/|of)\s*(?:\d+|n|x)\s*[\])]|\b(?:part|pt|step|batch|phase|round|wave)[ .-]*(?:[2-9]|\d\d|ii+|two|three)\b|\b(?:remaining|more|rest of|last|another|a few|some|several|leftover)\b`)
	fileName     = lazy.Regexp(`\w/\w+/\w|\w::?\w|\w\.(?:[cm]?[jt]sx?|go|rs|py|rb|java|kt)\b|\w(?:Tests?|Spec|IT|Suite)\b`)
	peripheral   = lazy.Regexp(`(?i)(?:^|/)(?:docs?|tests?|__tests__|spec|e2e|examples?|testdata|fixtures|benchmarks?)/|_test\.|\.(?:test|spec|stories)\.`)
)

// describeDoubts notes the ways in which a choice may be no decision.
func (p *Proposal) describeDoubts(c *Change, f *learn.Features) {
	f.Note("it names no loser", len(p.Choice.Rejected) == 0)
	f.Note("an option is a detail of the code", p.isCodeDetail(c))
	f.Note("both options are details of the code", p.isCodeDetail(c) && tech.Symbol(p.Choice.Chosen) != "" && tech.Symbol(p.Choice.Losers()) != "")
	f.Note("it chooses in the course of a fix", c.fixes())
	f.Note("a package was only renamed", p.renames(c))
	f.Note("two packages may have changed by coincidence", p.from == inDiff && p.sharedJob == "" && p.mayBeUnrelated(c))
	f.Note("it is one more step of a migration", p.isMigrationStep(c))
	f.Note("its options are two versions of one thing", p.changesVersion())
	f.Note("it is housekeeping", p.isHousekeeping(c))
	f.Note("it chooses only for tests or documents", c.isPeripheral())
}

func (c *Change) fixes() bool {
	return fixWords[string(c.Title.Prefix)] || fixWords.Find(c.Title.Text) != ""
}

func isBuildFile(file string) bool { return manifest.Is(file) || manifest.Tool(file) != "" }

// isMigrationStep notices a change that applies a choice made earlier to one more place.
func (p *Proposal) isMigrationStep(c *Change) bool {
	if len(p.Out) > 0 && len(p.In) > 0 || p.rearranges() {
		return false
	}
	if numberedStep().MatchString(c.Title.Step + " " + p.Title) {
		return true
	}
	if len(p.Out) > 0 {
		return false
	}
	if tech.Symbol(p.Choice.Subject) != "" || fileName().MatchString(p.Choice.Subject) {
		return true
	}
	// A library that no manifest gained was there already.
	won := tech.In(p.Choice.Chosen)
	wasThere := len(won) > 0 && !won[0].General && len(c.Paths) > 0 && !slices.ContainsFunc(c.Paths, isBuildFile)
	return wasThere && p.Choice.Subject != "" && wholeSystem.Find(p.Choice.Subject) == "" && p.Choice.Dropped == ""
}

// changesVersion notices two versions or values of one thing.
func (p *Proposal) changesVersion() bool {
	if p.sharedJob != "" || p.Choice.Dropped != "" || !digits().MatchString(p.Choice.Chosen) || p.namesRivals() {
		return false
	}
	won, lost := digits().ReplaceAllString(p.Choice.Chosen, ""), digits().ReplaceAllString(p.Choice.Losers(), "")
	return len(words.Parts(won)) == 0 || len(words.Parts(lost)) == 0 && len(p.In) == 0 || overlap(won, lost)
}

// isHousekeeping notices the removal of what nothing used, and changes to words and looks.
func (p *Proposal) isHousekeeping(c *Change) bool {
	lastWord := func(phrase string) string { return phrase[strings.LastIndexByte(phrase, ' ')+1:] }
	kinds := lastWord(p.Choice.Chosen) + " " + lastWord(p.Choice.Losers()) + " " + p.Choice.Subject
	clearsAway := leftovers.Find(choice.Bare(c.Title.Text)) != "" && len(p.In) == 0
	return p.sharedJob == "" && (clearsAway || cosmetic.Find(kinds) != "" && len(p.Out)+len(p.In) == 0)
}

// isPeripheral reports whether a change touches only tests, samples or documents.
func (c *Change) isPeripheral() bool {
	isCore := func(file string) bool { return path.Ext(file) != ".md" && !peripheral().MatchString(file) }
	return len(c.Paths) > 0 && !slices.ContainsFunc(c.Paths, isCore)
}
