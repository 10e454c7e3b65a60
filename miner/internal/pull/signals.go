package pull

import (
	"fmt"
	"slices"
	"strings"

	"adrbot/internal/lazy"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/manifest"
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
	{"team-convention", teamConvention},
	{"weighed", weighed},
	{"reason-given", reasonGiven},
	{"abandoned", abandoned},
	{"blast-radius", blastRadius},
	{"breaking", breaking},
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
	case p.from == "diff" || form == "rename" || form == "" || strings.HasPrefix(p.Fork.Chosen, "to deprecate "):
		return 0, ""
	case p.from == "description":
		return 1, form
	case !p.inTitle && p.Fork.TwoSided() && form == "retire" && len(p.Out) == 0:
		return 2, form
	case form == "move" || form == "deprecate":
		return 1, form
	case p.inTitle || form == "switch-to" || form == "adopt" || form == "rewrite" || form == "default" || form == "vendor" || form == "licence":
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
	case len(p.Out) > 0 && len(p.In) > 0 && (manifest.Renamed(p.Out[0], p.In[0]) || p.Fork.Form == "rename") && !forkTalk().MatchString(text):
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
		return namedLoss(p.Fork.Dropped, len(p.Sorted.Reasons) > 0)
	}
	// A technology that both sides name is where the change is, not what it chose.
	won, lost := tech.In(p.Fork.Chosen), tech.In(p.Fork.Losers())
	if len(p.Fork.Rejected) == 0 {
		lost = slices.DeleteFunc(tech.In(p.Fork.Subject), func(name tech.Name) bool { return !slices.Contains(won, name) })
	}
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
func namedLoss(dropped string, argued bool) (int, string) {
	named, support := len(tech.In(dropped)) > 0, words.Mentions(words.Lower(dropped), "support")
	switch {
	case named && (support || argued && words.Count(dropped) <= 2):
		return 2, dropped
	case named && words.Count(dropped) <= 2 || support:
		return 1, dropped
	}
	return 0, ""
}

func (p *Proposal) namesRivals() bool { return tech.Rivals(p.Fork.Chosen, p.Fork.Losers()) != "" }

// convention returns the subject of the team's convention that the fork sets, if any.
func (p *Proposal) convention() string {
	if p.Fork.Form == "licence" {
		return "licence"
	}
	subject, _ := fork.Convention(p.Fork.Chosen)
	return subject
}

// teamConvention notices a rule for everyone, which is a decision even in one line.
func teamConvention(_ *Change, p *Proposal) (int, string) {
	if subject := p.convention(); subject != "" && p.from == "title" && p.Fork.Form != "move-to" && p.Fork.Dropped == "" {
		return 3, subject
	}
	return 0, ""
}

// breaking notices a choice that users will have to follow.
func breaking(c *Change, p *Proposal) (int, string) {
	if c.Heading.Breaking && len(tech.In(p.Fork.Chosen+" "+p.Fork.Losers())) > 0 {
		return 1, "marked with !"
	}
	return 0, ""
}

// weighed notices an author who compared options.
func weighed(c *Change, p *Proposal) (int, string) {
	const shown = 80
	d := c.debate
	switch said := slices.Concat(d.choices, d.weighings); {
	case len(d.others) > 0 && (len(d.choices) > 0 || d.listed):
		return 3, d.others[0]
	case slices.Contains(d.choices, p.Statement) && reason.Argues(p.Statement):
		return 3, words.Shorten(p.Statement, shown)
	case len(d.choices) > 0 && p.Fork.TwoSided():
		return 2, words.Shorten(d.choices[0], shown)
	case len(d.others) > 0:
		return 1, d.others[0]
	case len(said) > 0:
		return min(len(said), 2), words.Shorten(said[0], shown)
	}
	return 0, ""
}

// mostFromReasons is the most that the signals can add once the reasons are known.
func mostFromReasons(c *Change, p *Proposal) int {
	most := 2 + min(len(p.Out)+len(p.In), 1) + min(len(p.Fork.Dropped), 1)
	if words.HasAny(words.Lower(c.Body), endOfLifeCues) {
		most += 2
	}
	return most
}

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

var endOfLife = lazy.Regexp(`(?i)\b(?:un-?maintained|no longer (?:\w+ ){0,2}?(?:maint|support|develop)\w+|not (?:\w+ )?maintained|abandoned|archived|discontinued|end[- ]of[- ]life|eol|maintenance mode|licen[sc]e change)\b`)

var endOfLifeCues = []string{"maint", "no longer", "abandoned", "archived", "discontinued", "of life", "of-life", "eol", "licen"}

// abandoned notices a reason that only ever applies to someone else's project.
func abandoned(c *Change, p *Proposal) (int, string) {
	said := p.titleWhy
	for _, found := range p.Sorted.Reasons {
		said += " " + found.Span.Of(c.Body)
	}
	if phrase := endOfLife().FindString(said); phrase != "" {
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
	case c.Breadth <= 2 && len(p.Out)+len(p.In) == 0 && !slices.ContainsFunc(c.Paths, governs) && !p.namesRivals() && p.convention() == "":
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
