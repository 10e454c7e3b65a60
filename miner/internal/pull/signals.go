package pull

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrbot/miner/internal/fork"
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
	{"abandoned", abandoned},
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
	case p.from == "diff" || form == "rename" || form == "":
		return 0, ""
	case p.from == "description":
		return 1, form
	case !p.inTitle && p.Fork.TwoSided() && form == "retire" && len(p.Out) == 0:
		return 2, form
	case form == "move" || form == "deprecate":
		return 1, form
	case p.inTitle || form == "switch-to" || form == "adopt" || form == "rewrite" || form == "default" || form == "vendor":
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
	case p.from == "diff" && addsFeature(c.Heading) && len(named(p.Out, text)) == 0:
		return 2, evidence
	case p.from == "diff":
		return 5, evidence
	case len(p.Out) > 0 && len(p.In) > 0 && (manifest.Renamed(p.Out[0], p.In[0]) || p.Fork.Form == "rename") && !forkTalk.MatchString(text):
		return -3, "renamed: " + evidence
	case len(p.Out) > 0 && len(p.In) > 0:
		return 4, evidence
	case p.Fork.TwoSided() && len(labels) > 0:
		return 3, evidence
	// A package that only comes or only goes is routine, unless someone argued for it.
	case left:
		return 2 + min(len(p.Sorted.Reasons), 1), evidence
	case len(p.In) > 0 && !p.In[0].Inherited:
		return 1 + min(len(p.Sorted.Reasons), 1), evidence
	}
	return 0, ""
}

func addsFeature(h fork.Heading) bool {
	verb := words.Verb(words.First(h.Text))
	return h.Kind == "feat" || verb == "add" || verb == "implement" || verb == "support"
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
		return namedLoss(p.Fork.Dropped)
	}
	// A technology that both sides name is where the change is, not what it chose.
	won, lost := tech.In(p.Fork.Chosen), tech.In(p.Fork.Losers())
	for _, name := range slices.Concat(won, lost) {
		if !slices.Contains(won, name) || !slices.Contains(lost, name) {
			return 2, name.ID
		}
	}
	if word := words.Design.Find(options); word != "" && (p.Fork.TwoSided() || p.Fork.Form == "vendor") {
		return 2, word
	}
	if p.inTitle && tech.Proper(p.Fork.Chosen, p.Statement) && tech.Proper(p.Fork.Rejected[0], p.Statement) {
		return 2, options
	}
	if word := words.Design.Find(p.Fork.Subject + " " + options); word != "" && p.Fork.Form != "use" && p.Fork.Form != "move-to" {
		return 1, word
	}
	return 0, ""
}

// namedLoss weighs what is given up: a technology, or support for a platform.
func namedLoss(dropped string) (int, string) {
	named, support := len(tech.In(dropped)) > 0, words.Mentions(words.Lower(dropped), "support")
	switch {
	case named && support:
		return 2, dropped
	case named && words.Count(dropped) <= 2 || support:
		return 1, dropped
	}
	return 0, ""
}

// weighed notices an author who compared options.
func weighed(c *Change, p *Proposal) (int, string) {
	chose := slices.IndexFunc(c.Sentences, func(s passage.Sentence) bool { return deliberate.MatchString(words.Outline(s.Text)) })
	switch others := reason.Alternatives(c.Sentences); {
	case len(others) > 0 && (chose >= 0 || slices.ContainsFunc(c.Sentences, listsAlternatives)):
		return 3, others[0]
	case chose >= 0 && c.Sentences[chose].Text == p.Statement && reason.Argues(p.Statement):
		return 3, words.Shorten(p.Statement, 80)
	case chose >= 0 && p.Fork.TwoSided():
		return 2, words.Shorten(c.Sentences[chose].Text, 80)
	case len(others) > 0:
		return 1, others[0]
	}
	if said := deliberations(c.Sentences); len(said) > 0 {
		return min(len(said), 2), words.Shorten(said[0].Text, 80)
	}
	return 0, ""
}

func listsAlternatives(s passage.Sentence) bool { return s.Section == passage.Alternatives }

func reasonGiven(_ *Change, p *Proposal) (int, string) {
	switch reasons := p.Sorted.Reasons; {
	case len(reasons) > 1:
		return 2, reasons[0].Rule + ", " + reasons[1].Rule
	case len(reasons) == 1:
		return 1, reasons[0].Rule
	case p.titleWhy != "":
		return 1, strings.TrimSpace(p.titleWhy)
	}
	return 0, ""
}

var endOfLife = regexp.MustCompile(`(?i)\b(?:un-?maintained|no longer (?:\w+ ){0,2}?(?:maint|support|develop)\w+|not (?:\w+ )?maintained|abandoned|archived|discontinued|end[- ]of[- ]life|eol|maintenance mode|licen[sc]e change)\b`)

// abandoned notices a reason that only ever applies to someone else's project.
func abandoned(c *Change, p *Proposal) (int, string) {
	said := p.titleWhy
	for _, found := range p.Sorted.Reasons {
		said += " " + found.Span.Of(c.Body)
	}
	if phrase := endOfLife.FindString(said); phrase != "" {
		return 2, phrase
	}
	return 0, ""
}

// blastRadius weighs how much undoing the change would touch.
func blastRadius(c *Change, p *Proposal) (int, string) {
	evidence := fmt.Sprintf("%d files", c.Breadth)
	switch {
	case c.Breadth >= 15 && p.from != "diff":
		return 2, evidence
	case c.Breadth >= 5 || c.Breadth == 0:
		return 1, evidence
	case c.Breadth <= 2 && len(p.Out)+len(p.In) == 0 && !slices.ContainsFunc(c.Paths, governs):
		return -2, evidence
	}
	return 0, ""
}

// governs reports whether a file sets the rules for the whole repository, as
// the settings and the licence at its root do.
func governs(file string) bool {
	name := strings.TrimPrefix(file, ".github/")
	settings := name != file || strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "ignore") || strings.HasPrefix(name, "LICEN") || name == "Dockerfile"
	return !strings.Contains(name, "/") && (settings || isBuildFile(name))
}

// codeLevel notices options that are functions, types or flags of the program itself.
func codeLevel(_ *Change, p *Proposal) (int, string) {
	if len(p.Out)+len(p.In) > 0 {
		return 0, ""
	}
	won, lost := tech.Symbol(p.Fork.Chosen), tech.Symbol(p.Fork.Losers())
	switch {
	case strings.HasPrefix(won, "--") && p.from == "description":
		return 0, "" // the name of a public flag is hard to take back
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
	fileName     = regexp.MustCompile(`\w[/:]\w|\w\.(?:[cm]?[jt]sx?|go|rs|py|rb|java|kt)\b`)
	testClass    = regexp.MustCompile(`\w(?:Tests?|Spec|IT|Suite)\b|_test\b|\.(?:test|spec)\b`)
)

var wholeSystem = words.NewSet("all default entire whole build ci suite")

func isBuildFile(file string) bool { return manifest.Is(file) || manifest.Tool(file) != "" }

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
	if len(p.In)+len(p.Out) > 0 || p.Fork.Form == "layout" {
		return 0, ""
	}
	if name := tech.Symbol(p.Fork.Subject); name != "" || fileName.MatchString(p.Fork.Subject) {
		return -3, p.Fork.Subject
	}
	// A library that no manifest gained was there already.
	if won := tech.In(p.Fork.Chosen); len(won) > 0 && !won[0].General && len(c.Paths) > 0 && len(words.Stems(p.Fork.Subject)) > 1 && !slices.ContainsFunc(c.Paths, isBuildFile) && wholeSystem.Find(p.Fork.Subject) == "" {
		return -3, p.Fork.Subject
	}
	return 0, ""
}

var digits = regexp.MustCompile(`\bv?\d[\w.]*|\d+`)

// versionChange notices two versions or values of one thing.
func versionChange(_ *Change, p *Proposal) (int, string) {
	if p.rivalry != "" || p.from == "diff" || p.Fork.Dropped != "" || !digits.MatchString(p.Fork.Chosen) || tech.Rivals(p.Fork.Chosen, p.Fork.Losers()) != "" {
		return 0, ""
	}
	won, lost := digits.ReplaceAllString(p.Fork.Chosen, ""), digits.ReplaceAllString(p.Fork.Losers(), "")
	if len(words.Parts(won)) == 0 || len(words.Parts(lost)) == 0 && len(p.In) == 0 || overlap(won, lost) {
		return -4, p.Fork.Chosen
	}
	return 0, ""
}

var (
	leftovers = words.NewSet("unused dead unneeded unnecessary redundant obsolete deprecated stale leftover duplicate duplicated extraneous cleanup temporary temporarily")
	surface   = words.NewSet("link url icon logo button label wording message comment color colour font tooltip badge screenshot example readme docs doc documentation text copy")
)

// housekeeping notices the removal of what nothing used, and changes to words and looks.
func housekeeping(c *Change, p *Proposal) (int, string) {
	if p.rivalry != "" {
		return 0, ""
	}
	if word := leftovers.Find(fork.Bare(c.Heading.Text)); word != "" && (word != "deprecated" || p.Fork.Dropped != "") && len(p.In) == 0 {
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
