package pull

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/lazy"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// noFork notices a choice with no loser, whose winner is no technology or design
// either: nothing, the diff included, shows that there was another way.
func noFork(c *Change, p *Proposal) (int, string) {
	if c.Breadth == 0 || len(p.Fork.Rejected) > 0 || len(p.In) > 0 || p.convention() != "" || strings.HasPrefix(p.Fork.Chosen, "to ") {
		return 0, ""
	}
	if weight, _ := p.namedChoice(); weight > 0 {
		return 0, ""
	}
	return -1, p.Fork.Chosen
}

// codeLevel notices options that are functions, types or flags of the program itself.
func codeLevel(c *Change, p *Proposal) (int, string) {
	if own, _ := ownFiles(c, p); own > 0 || len(p.Out)+len(p.In) > 0 {
		return 0, ""
	}
	won, lost := tech.Symbol(p.Fork.Chosen), tech.Symbol(p.Fork.Losers())
	switch {
	case strings.HasPrefix(won, "--") && p.from == "description":
		return 0, "" // the name of a public flag is hard to take back
	case won != "" && lost != "":
		return -4, won + ", " + lost
	case won+lost != "" && p.from == "description":
		return -1, won + lost // sentences name code in passing, as titles do not
	case won+lost != "":
		return -2, won + lost
	}
	return 0, ""
}

var fixWords = words.NewSet("fix fixed fixing bug bugfix hotfix flaky flake crash crashing panic panicking regression typo broken workaround")

func bugFix(c *Change, p *Proposal) (int, string) {
	word := fixWords.Find(c.Heading.Text)
	if word != "" && words.Lower(p.Fork.Chosen) == word {
		word = "" // a tool may be named after what it finds
	}
	if fixWords[c.Heading.Kind] {
		word = c.Heading.Kind
	}
	if word == "" || len(p.Out) > 0 && len(p.In) > 0 && (p.rivalry != "" || p.from == "title") {
		return 0, ""
	}
	return -3, word
}

var (
	numberedStep = lazy.Regexp(`(?i)[\[(]\s*\d+\s*(?:/|of)\s*(?:\d+|n|x)\s*[\])]|\b(?:part|pt|step|batch|phase|round|wave)[ .-]*(?:[2-9]|\d\d|ii+|two|three)\b|\b(?:remaining|more|rest of|last|another|a few|some|several|leftover)\b`)
	fileName     = lazy.Regexp(`\w/\w+/\w|\w::?\w|\w\.(?:[cm]?[jt]sx?|go|rs|py|rb|java|kt)\b`)
	testClass    = lazy.Regexp(`\w(?:Tests?|Spec|IT|Suite)\b|_test\b|\.(?:test|spec)\b`)
)

var wholeSystem = words.NewSet("all default entire whole build ci suite")

func isBuildFile(file string) bool { return manifest.Is(file) || manifest.Tool(file) != "" }

// migrationStep notices a change that applies a choice made earlier to one more place.
func migrationStep(c *Change, p *Proposal) (int, string) {
	if p.rivalry != "" || len(p.Out) > 0 && len(p.In) > 0 {
		return 0, ""
	}
	if step := numberedStep().FindString(c.Heading.Step + " " + p.Title); step != "" && !p.rearranges() && p.from != "description" {
		return -4, step
	}
	if testClass().MatchString(c.Heading.Text) {
		return -4, "one test"
	}
	if len(p.Out) > 0 || p.rearranges() {
		return 0, ""
	}
	if tech.Symbol(p.Fork.Subject) != "" || len(p.In) == 0 && fileName().MatchString(p.Fork.Subject) {
		return -4, p.Fork.Subject
	}
	// A library that no manifest gained was there already.
	won, onePlace := tech.In(p.Fork.Chosen), len(words.Stems(p.Fork.Subject)) > 1 || p.Fork.Subject != "" && !p.Fork.TwoSided()
	if len(won) > 0 && !won[0].General && p.Fork.Form != "retire" && onePlace && len(c.Paths) > 0 && !slices.ContainsFunc(c.Paths, isBuildFile) && wholeSystem.Find(p.Fork.Subject) == "" {
		return -3, p.Fork.Subject
	}
	return 0, ""
}

var digits = lazy.Regexp(`\b[vV]?\d[\w.]*`)

// versionChange notices two versions or values of one thing.
func versionChange(_ *Change, p *Proposal) (int, string) {
	if p.rivalry != "" || len(p.Out) > 0 && len(p.In) > 0 || p.Fork.Dropped != "" || !digits().MatchString(p.Fork.Chosen) || p.namesRivals() || p.convention() != "" {
		return 0, ""
	}
	won, lost := digits().ReplaceAllString(p.Fork.Chosen, ""), digits().ReplaceAllString(p.Fork.Losers(), "")
	if len(words.Parts(won)) == 0 || len(words.Parts(lost)) == 0 && len(p.In) == 0 || overlap(won, lost) {
		return -4, p.Fork.Chosen
	}
	return 0, ""
}

var (
	leftovers = words.NewSet("unused dead unneeded unnecessary redundant obsolete deprecated stale leftover duplicate duplicated extraneous cleanup temporary temporarily")
	traces    = words.NewSet("reference references mention mentions extra explicit empty")
	surface   = words.NewSet("link url icon logo button label wording message comment color colour font tooltip badge screenshot example sample readme docs doc documentation text copy")
)

var disused = lazy.Regexp(`(?i)\b(?:unused|redundant|(?:not|no longer|never)\s+(?:\w+\s+)?(?:used|needed))\b`)

// head returns the last word of a phrase, which says what kind of thing it is.
func head(phrase string) string { return phrase[strings.LastIndexByte(phrase, ' ')+1:] }

// isRecordOfBuild reports whether a file only follows a manifest: a lock, or a changelog.
func isRecordOfBuild(file string) bool {
	return strings.HasSuffix(file, ".lock") || strings.HasSuffix(file, ".sum") || strings.HasSuffix(file, ".md")
}

// housekeeping notices the removal of what nothing used, and changes to words and looks.
func housekeeping(c *Change, p *Proposal) (int, string) {
	if p.rivalry != "" {
		return 0, ""
	}
	if word := leftovers.Find(fork.Bare(c.Heading.Text)); word != "" && (word != "deprecated" || p.Fork.Dropped != "") && len(p.In) == 0 {
		return -3, word
	}
	if word := surface.Find(head(p.Fork.Chosen) + " " + head(p.Fork.Losers()) + " " + p.Fork.Subject); word != "" && len(p.Out)+len(p.In) == 0 {
		return -3, word
	}
	if word := words.First(p.Fork.Dropped); traces[word] {
		return -3, word
	}
	if p.Fork.Dropped == "" || len(tech.In(p.Fork.Dropped)) > 0 {
		return 0, ""
	}
	if len(c.Paths) > 0 && c.Breadth <= 3 && !slices.ContainsFunc(c.Paths, func(file string) bool { return !isBuildFile(file) && !isRecordOfBuild(file) }) {
		return -3, "no code used it"
	}
	if reasons := p.Sorted.Reasons; len(reasons) > 0 && c.Breadth < sweeping {
		if phrase := disused().FindString(reasons[0].Span.Of(c.Body)); phrase != "" {
			return -2, phrase
		}
	}
	return 0, ""
}

var peripheral = lazy.Regexp(`(?i)(?:^|/)(?:docs?|tests?|__tests__|spec|e2e|examples?|testdata|fixtures|benchmarks?)/|_test\.|\.(?:test|spec|stories)\.`)

// periphery notices a change that touches only tests, samples or documents.
func periphery(c *Change, p *Proposal) (int, string) {
	core := func(file string) bool { return !peripheral().MatchString(file) && path.Ext(file) != ".md" }
	wholesale := p.namesRivals() && len(words.Stems(p.Fork.Subject)) <= 1 && c.Heading.Kind != "docs" && slices.ContainsFunc(c.Paths, func(file string) bool { return path.Ext(file) != ".md" })
	if len(p.Out) > 0 || wholesale || p.convention() != "" || len(c.Paths) == 0 || slices.ContainsFunc(c.Paths, core) && c.Heading.Kind != "docs" {
		return 0, ""
	}
	return -2, "only tests or documents"
}
