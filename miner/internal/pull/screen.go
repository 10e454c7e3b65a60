package pull

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/miner/internal/fork"
	"adrbot/miner/internal/words"
)

var (
	routineVerbs = words.NewSet("bump bumps bumped release releasing version merge merged backport cherry-pick prepare regenerate sync")
	upgradeVerbs = words.NewSet("update updates updated upgrade upgrades upgraded downgrade pin unpin")
	upgraded     = regexp.MustCompile(`(?i)\bdep(?:s|endenc(?:y|ies))\b|\block ?file|\bto v?\d|\bv?\d+\.\d|\bversions?\b|\bto (?:the )?latest`)
)

// Routine reports whether a title is that of a bump, a release, a merge or a
// revert, none of which is ever a decision.
func Routine(h fork.Heading) bool {
	first := words.First(h.Text)
	if _, reverts := Undone(h); reverts || h.Kind == "release" {
		return true
	}
	return (routineVerbs[first] || upgradeVerbs[first] && upgraded.MatchString(h.Text)) && !strings.Contains(h.Text, "replac") && !strings.Contains(h.Text, "instead of")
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

var revertTarget = regexp.MustCompile(`(?i)\breverts (?:commit ([0-9a-f]{7,64})|(?:[\w.-]+/[\w.-]+)?#(\d{1,9}))`)

// RevertTarget returns the change that a description says it reverts.
func RevertTarget(body string) adr.Anchor {
	m := revertTarget.FindStringSubmatch(body)
	if m == nil {
		return adr.Anchor{}
	}
	number, _ := strconv.Atoi(m[2]) // nine digits fit, and none is zero
	return adr.Anchor{Commit: adr.ShortHash(m[1]), Number: number}
}

// Titles and descriptions that hold none of these are not read further.
var (
	titleCues = words.NewSet(`replace swap switch migrate move convert port transition rewrite reimplement adopt standardise standardize
		use prefer choose pick favor favour remove drop ditch retire deprecate abandon eliminate delete stop`)
	titleMarks = []string{"instead of", "rather than", "in place of", " over ", ", not ", "->", "→", "migration", "rid of", " from "}
	bodyCues   = []string{"chose", "decided ", "opted ", "settled on", "went with", "onsidered", "lternatives", "Why not ", "Decision", " decisions"}
)

// unread is the most that a description's plain reason can add to a title's score.
const unread = 2

// Screen reports whether a change could be a decision, from its title, its raw
// description and its paths. touched says whether it edits a manifest or a
// tool's file in a way that could be a swap.
func Screen(c *Change, touched bool) bool {
	if undone, reverts := Undone(c.Heading); reverts {
		return Screen(&Change{Heading: undone, Paths: c.Paths, Breadth: c.Breadth}, touched)
	}
	if Routine(c.Heading) {
		return false
	}
	if touched || slices.ContainsFunc(bodyCues, func(cue string) bool { return strings.Contains(c.Body, cue) }) {
		return true
	}
	if !cued(c.Heading.Text) {
		return false
	}
	for _, p := range fromTitle(c) {
		p.from = "title"
		// Without paths, the diff may yet show a swap that the title only hints at.
		if p.weigh(c); p.Score+unread >= Bar || len(c.Paths) == 0 && p.Score > 1 && p.namesOneThing() {
			return true
		}
	}
	return false
}

func cued(title string) bool {
	return slices.ContainsFunc(words.Split(title), func(word string) bool { return titleCues[words.Verb(word)] }) ||
		slices.ContainsFunc(titleMarks, func(mark string) bool { return strings.Contains(title, mark) })
}

// namesOneThing reports whether an option is short enough to be a package's name.
func (p *Proposal) namesOneThing() bool {
	option := p.Fork.Dropped
	if option == "" {
		option = p.Fork.Chosen
	}
	return len(words.Stems(option)) == 1
}
