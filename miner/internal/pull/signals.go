package pull

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
	"adrbot/miner/internal/reason"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

// A signal gives a weight, and the evidence for it. Zero means that it saw nothing.
var signals = []struct {
	name string
	read func(*Change, *Proposal) (int, string)
}{
	{"wording", wording},
	{"dependency-swap", dependencySwap},
	{"named-options", namedOptions},
	{"weighed", weighed},
	{"reason-given", reasonGiven},
	{"blast-radius", blastRadius},
	{"code-level", codeLevel},
	{"bug-fix", bugFix},
	{"migration-step", migrationStep},
	{"version-change", versionChange},
	{"housekeeping", housekeeping},
	{"periphery", periphery},
}

// wording weighs how plainly the title says that something was chosen.
func wording(_ *Change, p *Proposal) (int, string) {
	switch form := p.Fork.Form; {
	case p.from != "title" || form == "rename":
		return 0, ""
	case p.inTitle || form == "switch-to" || form == "adopt" || form == "rewrite":
		return 2, form
	default:
		return 1, form
	}
}

func dependencySwap(c *Change, p *Proposal) (int, string) {
	var labels []string
	for _, d := range slices.Concat(p.Out, p.In) {
		labels = append(labels, d.Label())
	}
	evidence := strings.Join(labels, ", ")
	left := slices.ContainsFunc(p.Out, func(d manifest.Dependency) bool { return !d.Inherited })
	switch text := c.Heading.Text + "\n" + c.Body; {
	case p.rivalry != "":
		return 6, p.rivalry + ": " + evidence
	case p.from == "diff" && forkTalk.MatchString(c.Heading.Text):
		return 5, evidence
	case p.from == "diff":
		return 3 + len(named(p.Out, text)) + len(named(p.In, text)), evidence
	case len(p.Out) > 0 && len(p.In) > 0:
		return 4, evidence
	case p.Fork.TwoSided() && len(labels) > 0:
		return 3, evidence
	case left || len(p.In) > 0 && !p.In[0].Inherited:
		return 1, evidence
	}
	return 0, ""
}

// namedOptions weighs what the options are: decisions set technologies, formats
// and designs against each other.
func namedOptions(_ *Change, p *Proposal) (int, string) {
	if p.from == "diff" {
		return 0, ""
	}
	options := p.Fork.Chosen + ", " + p.Fork.Losers()
	if job := tech.Rivals(p.Fork.Chosen, p.Fork.Losers()); job != "" {
		return 3, job
	}
	if p.Fork.Dropped != "" {
		if names := tech.In(p.Fork.Dropped); len(names) > 0 && words.Count(p.Fork.Dropped) <= 2 && len(p.Out) > 0 {
			return 2, names[0].ID
		}
		return 0, ""
	}
	// A technology that both sides name is where the change is, not what it chose.
	won, lost := tech.In(p.Fork.Chosen), tech.In(p.Fork.Losers())
	for _, name := range slices.Concat(won, lost) {
		if !slices.Contains(won, name) || !slices.Contains(lost, name) {
			return 2, name.ID
		}
	}
	if word := words.Design.Find(options); word != "" && p.inTitle {
		return 2, word
	}
	return 0, ""
}

// weighed notices an author who compared options.
func weighed(c *Change, p *Proposal) (int, string) {
	chose := slices.IndexFunc(c.Sentences, func(s passage.Sentence) bool { return deliberate.MatchString(words.Outline(s.Text)) })
	switch others := reason.Alternatives(c.Sentences); {
	case len(others) > 0 && (chose >= 0 || slices.ContainsFunc(c.Sentences, listsAlternatives)):
		return 3, others[0]
	case chose >= 0 && p.Fork.TwoSided():
		return 2, words.Shorten(c.Sentences[chose].Text, 80)
	case len(others) > 0:
		return 1, others[0]
	}
	return 0, ""
}

func listsAlternatives(s passage.Sentence) bool { return s.Section == passage.Alternatives }

func reasonGiven(_ *Change, p *Proposal) (int, string) {
	if len(p.Sorted.Reasons) == 0 {
		return 0, ""
	}
	return 1, p.Sorted.Reasons[0].Rule
}

// blastRadius weighs how much undoing the change would touch.
func blastRadius(c *Change, p *Proposal) (int, string) {
	evidence := fmt.Sprintf("%d files", c.Breadth)
	switch {
	case c.Breadth >= 15 && p.from != "diff":
		return 2, evidence
	case c.Breadth >= 5 || c.Breadth == 0:
		return 1, evidence
	case c.Breadth <= 2 && len(p.Out)+len(p.In) == 0:
		return -2, evidence
	}
	return 0, ""
}

// codeLevel notices options that are functions, types or flags of the program itself.
func codeLevel(_ *Change, p *Proposal) (int, string) {
	if len(p.Out)+len(p.In) > 0 {
		return 0, ""
	}
	won, lost := tech.Symbol(p.Fork.Chosen), tech.Symbol(p.Fork.Losers())
	switch {
	case won != "" && lost != "":
		return -4, won + ", " + lost
	case won+lost != "":
		return -2, won + lost
	}
	return 0, ""
}

var fixWords = words.NewSet("fix fixed fixing bug bugfix hotfix flaky flake crash panic panicking regression typo broken workaround")

func bugFix(c *Change, p *Proposal) (int, string) {
	word := fixWords.Find(c.Heading.Text)
	if fixWords[c.Heading.Kind] {
		word = c.Heading.Kind
	}
	if word == "" || len(p.Out) > 0 && len(p.In) > 0 && (p.rivalry != "" || p.from == "title") {
		return 0, ""
	}
	return -3, word
}

var (
	numberedStep = regexp.MustCompile(`(?i)[\[(]\s*\d+\s*(?:/|of)\s*(?:\d+|n|x)\s*[\])]|\b(?:part|pt|step|batch|phase|round|wave)[ .-]*(?:[2-9]|\d\d|ii+|two|three)\b|\b(?:remaining|more|rest of|last|another|a few|some|several|leftover)\b`)
	testClass    = regexp.MustCompile(`\w(?:Tests?|Spec|IT|Suite)\b|_test\b|\.(?:test|spec)\b`)
)

// migrationStep notices a change that applies a choice made earlier to one more place.
func migrationStep(c *Change, p *Proposal) (int, string) {
	if p.rivalry != "" || len(p.Out) > 0 && len(p.In) > 0 {
		return 0, ""
	}
	if step := numberedStep.FindString(c.Heading.Step + " " + p.Title); step != "" {
		return -4, step
	}
	if testClass.MatchString(c.Heading.Text) {
		return -4, "one test"
	}
	if name := tech.Symbol(p.Fork.Subject); name != "" && len(p.In) == 0 {
		return -3, name
	}
	return 0, ""
}

var digits = regexp.MustCompile(`\bv?\d[\w.]*|\d+`)

// versionChange notices two versions or values of one thing.
func versionChange(_ *Change, p *Proposal) (int, string) {
	if p.rivalry != "" || p.from == "diff" || !digits.MatchString(p.Fork.Chosen) || tech.Rivals(p.Fork.Chosen, p.Fork.Losers()) != "" {
		return 0, ""
	}
	won, lost := digits.ReplaceAllString(p.Fork.Chosen, ""), digits.ReplaceAllString(p.Fork.Losers(), "")
	if len(words.Parts(won)) == 0 || len(words.Parts(lost)) == 0 || overlap(won, lost) {
		return -4, p.Fork.Chosen
	}
	return 0, ""
}

var (
	leftovers = words.NewSet("unused dead unneeded unnecessary redundant obsolete stale leftover duplicate duplicated extraneous cleanup temporary temporarily")
	surface   = words.NewSet("link url icon logo button label wording message comment color colour font tooltip badge screenshot example readme docs doc documentation text copy")
)

// housekeeping notices the removal of what nothing used, and changes to words and looks.
func housekeeping(c *Change, p *Proposal) (int, string) {
	if p.rivalry != "" {
		return 0, ""
	}
	if word := leftovers.Find(c.Heading.Text); word != "" {
		return -3, word
	}
	if word := surface.Find(p.Fork.Chosen + " " + p.Fork.Losers() + " " + p.Fork.Subject); word != "" && len(p.Out)+len(p.In) == 0 {
		return -3, word
	}
	return 0, ""
}

var peripheral = regexp.MustCompile(`(?i)(?:^|/)(?:docs?|tests?|__tests__|spec|e2e|examples?|testdata|fixtures|benchmarks?)/|_test\.|\.(?:test|spec|stories)\.`)

// periphery notices a change that touches only tests, samples or documents.
func periphery(c *Change, p *Proposal) (int, string) {
	core := func(file string) bool { return !peripheral.MatchString(file) && path.Ext(file) != ".md" }
	if len(p.Out) > 0 || len(c.Paths) == 0 || slices.ContainsFunc(c.Paths, core) && c.Heading.Kind != "docs" {
		return 0, ""
	}
	return -2, "only tests or documents"
}
