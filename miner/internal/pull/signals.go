package pull

import (
	"path"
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
	{"own-files", ownFiles},
	{"team-convention", teamConvention},
	{"weighed", weighed},
	{"reason-given", reasonGiven},
	{"abandoned", abandoned},
	{"blast-radius", blastRadius},
	{"breaking", breaking},
	{"no-fork", noFork},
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
	case !p.inTitle && p.Fork.TwoSided() && (form == "retire" || form == "use" && len(tech.In(p.Fork.Chosen)) > 0) && len(p.Out) == 0:
		return 2, form
	case form == "move" || form == "deprecate" || form == "arrow" && !p.namesRivals():
		return 1, form
	case p.inTitle || form == "switch-to" || form == "adopt" || form == "rewrite" || form == "default" || form == "vendor" || form == "licence" || form == "layout":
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
	case p.from == "diff" && p.mayCoincide(c):
		return 2, evidence
	case p.from == "diff":
		return 5, evidence
	case (p.Fork.Form == "rename" && len(labels) > 0 || p.swapsNames()) && !forkTalk().MatchString(text):
		return -3, "renamed: " + evidence
	case len(p.Out) > 0 && len(p.In) > 0:
		return 4, evidence
	case p.Fork.TwoSided() && len(labels) > 0:
		return 3, evidence
	// A package that only comes or only goes is routine, unless someone argued for it.
	case left && c.Breadth >= several:
		return 3, evidence
	case left:
		return 2 + min(len(p.Sorted.Reasons), 1), evidence
	case len(p.In) > 0 && !p.In[0].Inherited && p.Fork.Form == "switch-to":
		return 2, evidence
	case len(p.In) > 0 && !p.In[0].Inherited:
		return 1 + min(len(p.Sorted.Reasons), 1), evidence
	}
	return 0, ""
}

// swapsNames reports whether what left and what came are one package. A likeness
// is enough, unless the title says otherwise.
func (p *Proposal) swapsNames() bool {
	if len(p.Out) == 0 || len(p.In) == 0 {
		return false
	}
	return manifest.Renamed(p.Out[0], p.In[0]) || p.from == "description" && manifest.Related(p.Out[0], p.In[0])
}

// mayCoincide reports whether one package may have left and another come for
// separate reasons: they do different jobs or the change does much else, and
// its words do not connect them.
func (p *Proposal) mayCoincide(c *Change) bool {
	text := c.Heading.Text + "\n" + c.Body
	out, outKnown := tech.Package(p.Out[0].Name)
	in, inKnown := tech.Package(p.In[0].Name)
	saysOut, saysIn := calls(text, p.Out[0]), calls(text, p.In[0])
	switch {
	case saysOut && saysIn || words.Shared(words.Parts(c.Heading.Text), words.Parts(path.Base(p.Out[0].Name))) > 0 && !addsFeature(c.Heading):
		return false
	case outKnown && inKnown && out.Family != in.Family, c.Breadth >= wide, c.Breadth >= several && !saysOut && !saysIn:
		return true
	}
	return !saysOut && addsFeature(c.Heading) || upgradeVerbs[words.First(c.Heading.Text)] && words.First(c.Heading.Text) != "update"
}

func addsFeature(h fork.Heading) bool {
	verb := words.Verb(words.First(h.Text))
	return h.Kind == "feat" || verb == "add" || verb == "implement" || verb == "support"
}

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
	if c.Heading.Breaking && (len(tech.In(p.Fork.Chosen+" "+p.Fork.Losers())) > 0 || offering.Find(p.Fork.Dropped) != "" || p.Fork.Form == "default") {
		return 1, "marked with !"
	}
	return 0, ""
}

// weighed notices an author who compared options.
func weighed(c *Change, p *Proposal) (int, string) {
	const shown = 80
	d, others := c.debate, c.debate.against(c.Heading.Text)
	switch said := slices.Concat(d.choices, d.weighings); {
	case len(others) > 0 && (len(d.choices) > 0 || d.listed):
		return 3, others[0]
	case slices.Contains(d.choices, p.Statement) && reason.Argues(p.Statement):
		return 3, words.Shorten(p.Statement, shown)
	case len(d.choices) > 0 && p.Fork.TwoSided():
		return 2, words.Shorten(d.choices[0], shown)
	case len(others) > 0:
		return 1, others[0]
	case len(said) > 0:
		return min(len(said), 2), words.Shorten(said[0], shown)
	}
	return 0, ""
}

// mostFromReasons is the most that the signals can add once the reasons are known.
func mostFromReasons(c *Change, p *Proposal) int {
	most := 2 + min(len(p.Out)+len(p.In), 1) + 2*min(len(p.Fork.Dropped), 1)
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
