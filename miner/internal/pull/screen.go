package pull

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/lazy"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/tech"
	"adrbot/miner/internal/words"
)

var (
	routineVerbs = words.NewSet("release releasing version merged backport cherry-pick prepare regenerate sync")
	branchWords  = words.NewSet("branch pull remote tag commit main master trunk develop dev next release upstream")
	upgradeVerbs = words.NewSet("bump bumps bumped update updates updated upgrade upgrades upgraded downgrade pin unpin")
	upgraded     = lazy.Regexp(`(?i)^bump \S+$|\bthe \S+ group\b|\block ?file|\b(?:to|from) v?\d|\bv?\d+\.\d|\bversions?\b|\bto (?:the )?latest`)
)

// routine reports whether a title is that of a bump, a release, a merge or a
// mechanical revert, none of which is ever a decision.
func routine(h fork.Heading) bool {
	first := words.First(h.Text)
	if h.Kind == "revert" || strings.HasPrefix(words.Lower(h.Text), `revert "`) || h.Kind == "release" {
		return true
	}
	if first == "merge" {
		return branchWords.Find(h.Text) != "" || !strings.Contains(h.Text, " into ")
	}
	return (routineVerbs[first] || upgradeVerbs[first] && upgraded().MatchString(h.Text)) && !strings.Contains(h.Text, "replac") && !strings.Contains(h.Text, "instead of")
}

// Undone returns the title of the change that a title says it reverts.
func Undone(h fork.Heading) (fork.Heading, bool) {
	rest, found := strings.CutPrefix(strings.Replace(h.Text, "revert ", "Revert ", 1), "Revert ")
	if !found && h.Kind != "revert" {
		return fork.Heading{}, false
	}
	if open, end := strings.IndexByte(rest, '"'), strings.LastIndexByte(rest, '"'); open == 0 && end > 0 {
		rest = rest[1:end]
	}
	return fork.ReadHeading(rest), true
}

var revertTarget = lazy.Regexp(`(?i)\breverts (?:commit ([0-9a-f]{7,64})|(?:[\w.-]+/[\w.-]+)?#(\d{1,9}))`)

// RevertTarget returns the change that a description says it reverts.
func RevertTarget(body string) adr.Anchor {
	m := revertTarget().FindStringSubmatch(body)
	if m == nil {
		return adr.Anchor{}
	}
	number, _ := strconv.Atoi(m[2]) // nine digits fit, and none is zero
	return adr.Anchor{Commit: adr.ShortHash(m[1]), Number: number}
}

// Titles and descriptions that hold none of these are not read further.
var (
	titleCues = words.NewSet(`replace swap switch migrate move convert port transition rewrite reimplement adopt standardise standardize
		use prefer choose pick favor favour remove drop ditch retire deprecate abandon revert eliminate delete stop kill vendor unfork fork split extract combine consolidate merge fold inline default introduce change`)
	titleMarks = []string{"instead of", "rather than", "in place of", " over ", ", not ", "->", "→", "migration", "rid of", " from ", "licen", "only", " opt-"}
	forkCues   = []string{"eplac", "nstead", " than "}
	bodyCues   = []string{"chose", "e choose ", "decided ", "opted ", "settled on", "went with", "onsidered", "lternatives", "lternative would", "lternative is", "lternative was", "Why not ", "d prefer", "Decision", " decisions"}
	// These raise nothing alone, but may tip a title's fork over the bar.
	arguingCues = []string{"agreed ", " forward is", "radeoff", "rade-off", "best option", "other option", "e originally", " learned "}
)

// Screen reports whether a change could be a decision, from its title, its raw
// description and its paths. touched says whether it edits a manifest or a
// tool's file in a way that could be a swap.
func Screen(c *Change, touched bool) bool {
	if undone, reverts := Undone(c.Heading); reverts && Screen(&Change{Heading: undone, Paths: c.Paths, Breadth: c.Breadth}, touched) {
		return true
	}
	if routine(c.Heading) {
		return false
	}
	if touched || words.HasAny(c.Body, bodyCues) {
		return true
	}
	if !cued(c.Heading.Text) || c.slight() {
		return false
	}
	if words.HasAny(c.Body, arguingCues) {
		return true
	}
	for _, p := range fromTitle(c) {
		p.from = "title"
		unread := 0 // what the description may add, once it is read
		if c.Body != "" {
			unread = min(mostFromReasons(c, &p), len(c.Body)/charsPerPoint+1)
		}
		if !p.inTitle && words.HasAny(c.Body, forkCues) {
			unread += 3
		}
		if p.weigh(c); p.Score+unread >= Bar || (len(c.Paths) == 0 || slices.ContainsFunc(c.Paths, manifest.Is)) && p.mayNamePackage() {
			return true
		}
	}
	return false
}

// slight reports whether a change is a fix, or edits a file or two, with nothing
// to show that it reaches further. Most changes are, and their titles need no parsing.
func (c *Change) slight() bool {
	small := c.Breadth <= narrow && len(c.Came)+len(c.Went) == 0 || fixWords[c.Heading.Kind] || fixWords[words.First(c.Heading.Text)]
	if len(c.Paths) == 0 || !small || slices.ContainsFunc(c.Paths, governs) || slices.ContainsFunc(c.Paths, manifest.Is) {
		return false
	}
	subject, _ := fork.Convention(c.Heading.Text)
	return subject == "" && len(tech.In(c.Heading.Text)) == 0 && !words.HasAny(c.Body, endOfLifeCues)
}

// charsPerPoint is how much description it takes to add a point to a score.
const charsPerPoint = 16

// Promising reports whether a change whose diff has been read has any word or
// dependency that an extractor could start from.
func Promising(c *Change) bool {
	// A revert is a decision of its own only when someone wrote to argue for it.
	if _, reverts := Undone(c.Heading); reverts && (RevertTarget(c.Body) != adr.Anchor{} || !words.HasAny(c.Body, bodyCues) && !words.HasAny(c.Body, arguingCues)) {
		return false
	}
	return !routine(c.Heading) && (len(c.Delta.Out) > 0 || cued(c.Heading.Text) || words.HasAny(c.Body, bodyCues))
}

func cued(title string) bool {
	return slices.ContainsFunc(words.Split(title), func(word string) bool { return titleCues[words.Verb(word)] }) ||
		words.HasAny(title, titleMarks)
}

// mayNamePackage reports whether the diff, once fetched, could show the title's
// option to be a dependency.
func (p *Proposal) mayNamePackage() bool {
	option := cmp.Or(p.Fork.Dropped, p.Fork.Chosen)
	return len(words.Stems(option)) == 1 && (p.Score > 1 || p.inTitle && option == words.Lower(option))
}
