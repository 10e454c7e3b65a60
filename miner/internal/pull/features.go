package pull

import (
	"path"
	"slices"
	"strings"

	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
)

// mixedPlace is the title and the description as one text.
const mixedPlace = "whole text"

// ScreenFeatures describe the change by what costs no parsing and no fetching.
func (c *Change) ScreenFeatures() learn.Features {
	f := learn.Features{Texts: make([]learn.Text, 0, 4), Facts: make([]learn.Fact, 0, 24)}
	f.AddPhrases("title", c.titleTerms)
	f.AddWords(mixedPlace, c.mixedTerms)
	f.AddWords("paths", c.pathTerms)
	f.Note("its title is tagged "+string(c.Title.Prefix), c.Title.Prefix != "")
	f.Note("it is marked as breaking", c.Title.Breaking)
	f.Count("the length of its title", len(c.titleTerms))
	f.Count("the length of its description", len(c.bodyTerms)/8)
	f.Count("the technologies in its title", learn.Occurrences(c.titleTerms, learn.Technology))
	f.Count("the technologies in its description", learn.Occurrences(c.bodyTerms, learn.Technology))
	f.Share("the share of code in its description", learn.Occurrences(c.bodyTerms, learn.Code), len(c.bodyTerms))
	f.Count("the words of design in its title", learn.DesignTerms(c.titleTerms))
	f.Count("the words of design in its description", learn.DesignTerms(c.bodyTerms))
	c.describeFiles(&f)
	return f
}

// Features describe a change whose manifests have been read. What the rules know
// of its title and its dependencies is among them.
func (c *Change) Features() learn.Features {
	f := c.ScreenFeatures()
	f.AddPhrases(learn.DescriptionPlace, c.bodyTerms)
	f.Count("the dependencies that came", len(c.Delta.In))
	f.Count("the dependencies that left", len(c.Delta.Out))
	f.Note("a dependency left and another came", len(c.Delta.In) > 0 && len(c.Delta.Out) > 0)
	f.Note("it changes a version", upgrades(c.Title))
	outline := c.withoutSentences()
	proposals := fromTitle(outline)
	if len(proposals) == 0 {
		proposals = fromDiff(outline)
	}
	if len(proposals) > 0 {
		proposals[0].describe(outline, &f)
		proposals[0].describeDoubts(outline, &f)
	}
	return f
}

// withoutSentences returns the change without its description's sentences. They are not
// parsed until it ranks high, so its score must not depend on them.
func (c Change) withoutSentences() *Change {
	c.Sentences, c.comparison = nil, comparison{}
	return &c
}

// typicalFileCount stands in for the number of files, where that is not known.
const typicalFileCount = 8

func (c *Change) describeFiles(f *learn.Features) {
	if c.FileCount == 0 {
		f.Count("the files that it changed", typicalFileCount)
		f.Count("the folders that it changed", typicalFileCount/2)
		return
	}
	// The corpus lists this many files of a change at most.
	const listed = 100
	paths := c.Paths[:min(len(c.Paths), listed)]
	folders, kinds := map[string]bool{}, map[string]bool{}
	var tests, documents, atRoot int
	for _, file := range paths {
		folder, name := path.Split(file)
		folders[folder], kinds[path.Ext(name)] = true, true
		switch {
		case strings.Contains(file, "test") || strings.Contains(file, "spec"):
			tests++
		case strings.HasSuffix(name, ".md"):
			documents++
		case folder == "":
			atRoot++
		}
	}
	f.Count("the files that it changed", min(c.FileCount, 4*listed))
	f.Count("the folders that it changed", max(len(folders), min(c.FileCount-len(c.Paths), typicalFileCount)/2))
	f.Count("the files that it added", min(len(c.Added), listed))
	f.Count("the files that it removed", min(len(c.Removed), listed))
	f.Count("the kinds of file that it changed", len(kinds))
	f.Count("the files that it changed at the root", atRoot)
	f.Share("the share of tests among its files", tests, len(paths))
	f.Share("the share of documents among its files", documents, len(paths))
	f.Note("it changed one file or two", c.FileCount <= 2)
	f.Note("it changed a manifest", slices.ContainsFunc(paths, manifest.Is))
	f.Note("settings for the whole repository came or went", slices.ContainsFunc(c.Added, isRootSetting) || slices.ContainsFunc(c.Removed, isRootSetting))
}
