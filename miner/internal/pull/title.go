package pull

import (
	"cmp"
	"slices"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
)

// This file mends a record's title where the change's own does not say enough.

// unnamedSwitch matches a title that says which part was exchanged, and for nothing by name.
var unnamedSwitch = lazy.Regexp(`(?i)^(?:switch|replace|change|swap(?: out)?) (?:the |our )?((?:\S+ ){1,2}(?:library|lib|package|crate|gem|dependency|framework|engine|driver|parser|client))$`)

// fromUnnamedSwitch names the sides of "Switch the YAML library" from the diff.
func fromUnnamedSwitch(c *Change) []Proposal {
	m := unnamedSwitch().FindStringSubmatch(c.Title.Text)
	swap, isLone := c.Delta.Lone()
	if m == nil || !isLone || manifest.Renamed(swap.Out, swap.In) {
		return nil
	}
	out, in := swap.Out.Label(), swap.In.Label()
	p := Proposal{Statement: c.Title.Text, from: inTitle, Title: "Replace " + out + " with " + in}
	p.Choice = choice.Choice{Form: choice.FormSwap, Chosen: in, Rejected: []string{out}}
	// Unless the title calls the loser by name, its words say what both are for.
	if !mentions(m[1], swap.Out) || mentions(m[1], swap.In) {
		p.Choice.Subject = "the " + m[1]
		p.Title = "Switch " + p.Choice.Subject + " from " + out + " to " + in
	}
	p.take(swap)
	return []Proposal{p}
}

// namesOnlyTopic reports whether the title is neither an order nor a statement.
func (c *Change) namesOnlyTopic() bool {
	gist, _ := choice.Gist(c.Title.Text)
	isRefusal := refusals[words.First(gist)]
	return !choice.IsOrder(gist) && !choice.States(gist) && !isRefusal && choice.Read(gist).Form == choice.NoForm
}

var refusals = words.NewSet("no never don't")

// plainestStatement returns the title's decision as an order, if the title or the
// description's opening can supply one, and otherwise the title as it is.
func (c *Change) plainestStatement() string {
	const leadingSentences = 2
	gist, _ := choice.Gist(c.Title.Text)
	if !c.namesOnlyTopic() {
		return gist
	}
	for _, s := range c.Sentences[:min(len(c.Sentences), leadingSentences)] {
		order := choice.AsTitle(s.Text)
		hasTopic := 2*words.Shared(words.Parts(gist), words.Parts(order)) > len(words.Parts(gist))
		// An item of a list is one step of the change, and not all of it.
		if hasTopic && !s.Listed {
			return order
		}
	}
	title := c.Title
	title.Text = learn.InSentence(gist)
	// A rare word in lower case may be a verb that adrbot does not know.
	if first := words.First(gist); strings.HasPrefix(gist, first) && !strings.Contains(first, "-") && learn.AtStart(gist) == gist {
		title.Prefix = ""
	}
	return cmp.Or(title.AsOrder(), gist)
}

// wideScopes say nothing of where a decision applies.
var wideScopes = words.NewSet(`all core misc repo project global general main src lib libs pkg internal code app cmd crates packages workspace
	deps dep deps-dev dependencies dependency vendor mod chore build dev wip rfc poc draft experiment experimental breaking refactor refactoring
	improvement enhancement feature feat fix perf cleanup style lint meta internals api utils util common major minor patch proj update upgrade new`)

var ciWords = words.NewSet("github workflow action pipeline cd")

// isPlainScope matches the name of one part of a program.
var isPlainScope = lazy.Regexp(`^[A-Za-z][A-Za-z0-9_/. -]{1,23}$`)

var ticketOrVersion = lazy.Regexp(`(?i)^v?\d|^[a-z]+[- ]\d|\d\.[\dx]`)

// RecordTitle is the proposal's title with its area, as in "Use bbolt (scheduler)".
func (p *Proposal) RecordTitle() string {
	title := learn.AtStart(p.withCodeMarks())
	if p.area == "" {
		return title
	}
	return title + " (" + p.area + ")"
}

// withCodeMarks marks the packages that a title sets against each other, where one
// would read as an ordinary word: "Switch from `open` to `opener`".
func (p *Proposal) withCodeMarks() string {
	if len(p.Out) != 1 || len(p.In) != 1 || p.Out[0].Tool || p.In[0].Tool {
		return p.Title
	}
	out, in := p.Out[0].Label(), p.In[0].Label()
	setsBoth := p.Choice.Losers() == out && p.Choice.Chosen == in && p.SidesNamed(p.Title) == 2
	if !setsBoth || !learn.IsEverydayWord(out) && !learn.IsEverydayWord(in) {
		return p.Title
	}
	list := strings.Split(p.Title, " ")
	for i, word := range list {
		if name := strings.TrimSuffix(word, ","); i > 0 && (name == out || name == in) {
			list[i] = "`" + name + "`" + word[len(name):]
		}
	}
	return strings.Join(list, " ")
}

// areaIn returns the area that stood before a change's title, where nothing else
// says what the decision is about.
func (p *Proposal) areaIn(title choice.ChangeTitle) string {
	_, inWords := choice.Gist(title.Text)
	area := cmp.Or(inWords, title.Scope)
	// A dependency, and a job that comes up once, are the whole project's.
	won := tech.In(p.Choice.Chosen)
	isProjectWide := len(p.Out) > 0 || p.namesRivals() && !won[0].General
	isPlaced := inWords == "" && !saysEverything(p.Title) && (isProjectWide || p.Choice.Subject != "")
	if p.from == inDiff || isPlaced || strings.HasSuffix(p.Title, ")") {
		return ""
	}
	isNarrow := slices.ContainsFunc(strings.Split(words.Lower(area), "/"), func(part string) bool { return !wideScopes[part] })
	isSaidOtherwise := area == "CI" && ciWords.Find(p.Title) != "" || area == "docs" && words.Mentions(words.Lower(p.Title), "documentation")
	isSaid := words.Shared(words.Parts(area), words.Parts(p.Title)) >= words.Count(area) || isSaidOtherwise
	if !isNarrow || isSaid || !isPlainScope().MatchString(area) || ticketOrVersion().MatchString(area) {
		return ""
	}
	return area
}

// saysEverything reports whether a title, read without its area, would claim the whole project.
func saysEverything(title string) bool {
	return words.Mentions(words.Lower(title), "everything")
}
