package pull

import (
	"cmp"
	"slices"

	"adrbot/internal/text/lazy"
)

// This file names what lost from the files that a change deleted, so that nobody is asked.

// succession says which files a winner surely takes the place of.
type succession struct {
	winner func() *lazy.Pattern // matches what was chosen
	files  func() *lazy.Pattern // matches the path of a deleted file
	loser  string               // what such files are called; "" for the file's own name
}

var successions = []succession{
	{lazy.Regexp(`(?i)\bpyproject\.toml\b`), lazy.Regexp(`^setup\.(?:py|cfg)$`), ""},
	{lazy.Regexp(`(?i)^\W*(?:uv|pdm|poetry|pipenv|pixi)\W*$`), lazy.Regexp(`^(?:requirements/[^/]+|(?:[\w-]+[-_])?requirements[\w.-]*)\.(?:txt|in)$`), "requirements files"},
	{goModules, lazy.Regexp(`^Gopkg\.toml$`), "dep"},
	{goModules, lazy.Regexp(`^glide\.yaml$`), "Glide"},
}

var goModules = lazy.Regexp(`(?i)^\W*go(?: modules|\.mod)\W*$`)

// displacedFiles returns the deleted files whose job the winner has taken over.
func (p *Proposal) displacedFiles(c *Change) []string {
	if p.from != inTitle || p.Choice.Dropped != "" || p.Shared {
		return nil
	}
	var losers []string
	for _, s := range successions {
		if !s.winner().MatchString(p.Choice.Chosen) {
			continue
		}
		for _, file := range c.Removed {
			loser := cmp.Or(s.loser, "`"+file+"`")
			if s.files().MatchString(file) && !slices.Contains(losers, loser) {
				losers = append(losers, loser)
			}
		}
	}
	return losers
}
