package logdir

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/files"
	"adrbot/internal/text/words"
)

// siteFiles configure a documentation site. The first that is found counts.
var siteFiles = []struct {
	site  markup.Generator
	names []string
}{
	{markup.Docusaurus, strings.Fields("docusaurus.config.js docusaurus.config.ts docusaurus.config.mjs docusaurus.config.cjs docusaurus.config.mts")},
	{markup.Hugo, strings.Fields("hugo.toml hugo.yaml hugo.yml hugo.json config/_default archetypes content/_index.md")},
	{markup.MkDocs, strings.Fields("mkdocs.yml mkdocs.yaml zensical.toml")},
	{markup.VitePress, strings.Fields(".vitepress .vuepress")},
	{markup.Starlight, strings.Fields("astro.config.mjs astro.config.ts astro.config.js astro.config.mts")},
	{markup.Jekyll, strings.Fields("_config.yml")},
	{markup.OtherSite, strings.Fields("conf.py antora.yml book.toml docfx.json mint.json docs.json .gitbook.yaml _sidebar.md")},
}

// sourceFolders are where a site takes its pages from, beside its settings.
var sourceFolders = words.NewSet("docs doc content source src pages modules")

// siteOf finds the site that has a folder among its pages.
func siteOf(tree files.Tree, folder string) markup.Site {
	for below, dir := "", folder; ; below, dir = path.Base(dir), path.Dir(dir) {
		isSource := sourceFolders[strings.ToLower(below)]
		site, pages := siteAt(tree, dir), path.Join(dir, below)
		if site == markup.VitePress || site == markup.Jekyll || below == "" {
			pages = dir
		}
		if isSource && site == markup.NoSite {
			site = siteAt(tree, path.Join(dir, "website"))
		}
		// Settings at the root speak for the docs folder, not for the whole repository.
		publishesLog := isSource || dir != "." || below == "" || site == markup.Jekyll
		if site != markup.NoSite && publishesLog {
			return markup.Site{Generator: site, Pages: pages}
		}
		if dir == "." {
			break
		}
	}
	switch {
	case has(tree, path.Join(folder, markup.SectionPage)), has(tree, path.Join(path.Dir(folder), markup.SectionPage)), hasOldHugoSettings(tree, folder):
		return markup.Site{Generator: markup.Hugo, Pages: folder}
	case has(tree, ".log4brains.yml"):
		return markup.Site{Generator: markup.OtherSite, Pages: folder}
	}
	return markup.Site{}
}

// hasOldHugoSettings looks for a config.toml beside a content folder. The name
// is too common to count anywhere else.
func hasOldHugoSettings(tree files.Tree, folder string) bool {
	above, _, found := strings.Cut("/"+folder+"/", "/content/")
	root := strings.TrimPrefix(above, "/")
	return found && (has(tree, path.Join(root, "config.toml")) || has(tree, path.Join(root, "config.yaml")))
}

func siteAt(tree files.Tree, dir string) markup.Generator {
	for _, kind := range siteFiles {
		if slices.ContainsFunc(kind.names, func(name string) bool { return has(tree, path.Join(dir, name)) }) {
			return kind.site
		}
	}
	return markup.NoSite
}

// has reports whether a tree has a file or a folder.
func has(tree files.Tree, name string) bool {
	_, found := files.Lookup(tree, name)
	return found || len(files.Under(tree, name)) > 0
}
