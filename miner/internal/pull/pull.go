// Package pull reads a merged change. It judges first, and extracts second.
//
// [Change.Screen] and [Change.Judge] score it with learned weights, whether or
// not a choice can be parsed out of it. [Change.Choices] then says what it chose,
// from its title, its diff or its description.
package pull

import (
	"adrbot/miner/internal/choice"
	"adrbot/miner/internal/layout"
	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
)

// Change is a merged change, read as far as the caller has it.
type Change struct {
	Title     choice.ChangeTitle
	Body      string
	Paths     []string
	Added     []string // the paths that were added
	Removed   []string // the paths that were removed
	FileCount int      // the number of files changed; 0 when unknown
	// Delta is set by ReadManifests, and Sentences by ReadDescription.
	Delta     manifest.Delta
	Sentences []passage.Sentence

	files                 []manifest.File
	titleTerms, bodyTerms []string
	pathTerms, mixedTerms []string
	comparison            comparison
	isComment             bool // the sentences are a comment's
}

// New reads a change's words and paths without parsing anything. The fileCount
// may be more than the files that are listed, and prompts are the lines of the
// repository's templates.
func New(title, body string, files []manifest.File, fileCount int, prompts passage.Prompts) *Change {
	c := &Change{Title: choice.ParseTitle(title), Body: body, FileCount: fileCount, files: files}
	for _, f := range files {
		c.Paths = append(c.Paths, f.Path)
		switch f.Status {
		case manifest.Added:
			c.Added = append(c.Added, f.Path)
		case manifest.Removed:
			c.Removed = append(c.Removed, f.Path)
		}
	}
	c.titleTerms = learn.Terms(nil, c.Title.Text)
	c.mixedTerms = descriptionTerms(c.titleTerms, body, prompts)
	c.bodyTerms = c.mixedTerms[len(c.titleTerms):]
	c.pathTerms = pathTerms(files)
	return c
}

// ReadManifests works out which dependencies and tools left and came.
func (c *Change) ReadManifests() {
	var own []manifest.File
	for _, f := range c.files {
		if isBuildFile(f.Path) && !layout.Foreign(f.Path) {
			own = append(own, f)
		}
	}
	c.Delta = manifest.Diff(own)
}

// MaySwap reports whether a dependency or a tool could have left. It needs no
// file's contents. Without paths, it goes by the title.
func (c *Change) MaySwap() bool {
	if upgrades(c.Title) {
		return false
	}
	if len(c.files) == 0 {
		return len(choice.Read(c.Title.Text).Rejected) > 0
	}
	for _, f := range c.files {
		if mayLoseDependency(f) && !layout.Foreign(f.Path) {
			return true
		}
	}
	return false
}

// mayLoseDependency reports whether a file is a tool's settings that were
// removed, or a manifest that lost a line.
func mayLoseDependency(f manifest.File) bool {
	switch f.Status {
	case manifest.Added:
		return false
	case manifest.Removed:
		return manifest.Tool(f.Path) != ""
	}
	onlyGrew := f.Deletions <= 0 && f.Additions != 0
	return !onlyGrew && manifest.Is(f.Path)
}

// ReadDescription takes the sentences of the description, once it is parsed.
func (c *Change) ReadDescription(sentences []passage.Sentence) {
	c.Sentences, c.comparison = sentences, readComparison(sentences)
}

// AsComment returns the change with its sentences taken for a comment's. The
// choice that they spell out then comes before any in the title.
func (c Change) AsComment() *Change {
	c.isComment = true
	return &c
}

// Screen scores the change by its words and its paths, in thousandths.
func (c *Change) Screen() int { return learn.ChangeScreen().Score(c.ScreenFeatures()) }

// Judge scores a change whose manifests have been read, in thousandths.
func (c *Change) Judge() int { return learn.Changes().Score(c.Features()) }

// KnowsLanguage reports whether the weights know enough of the change's words to
// judge it. In another language, only its size would count.
func (c *Change) KnowsLanguage() bool {
	known, all := 0, 0
	for _, term := range c.mixedTerms {
		if term == learn.Code || term == learn.Number || term == learn.Technology {
			continue
		}
		all++
		if learn.Changes().Knows(mixedPlace, term) {
			known++
		}
	}
	return known > 0 && 3*known >= all
}
