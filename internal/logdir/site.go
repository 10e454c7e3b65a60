package logdir

import (
	"path"
	"slices"
	"strings"

	"adrbot/internal/files"
)

// siteFiles configure a documentation site.
var siteFiles = strings.Fields("mkdocs.yml mkdocs.yaml zensical.toml conf.py _config.yml antora.yml book.toml docfx.json mint.json docs.json .gitbook.yaml " +
	"hugo.toml hugo.yaml config/_default/hugo.toml docusaurus.config.js docusaurus.config.ts docusaurus.config.mjs astro.config.mjs astro.config.ts " +
	"_sidebar.md .vitepress .vuepress")

// sourceFolders are where a site takes its pages from, beside its settings.
var sourceFolders = set("docs doc content source src pages modules")

// published reports whether a folder is among the pages of a site.
func published(tree files.Tree, dir string) bool {
	for below := ""; ; below, dir = path.Base(dir), path.Dir(dir) {
		isSource := sourceFolders[strings.ToLower(below)]
		// Settings at the root speak for the docs folder, not for the whole repository.
		if (isSource || dir != "." || below == "") && hasSite(tree, dir) || isSource && hasSite(tree, path.Join(dir, "website")) {
			return true
		}
		if dir == "." {
			_, jekyll := files.Lookup(tree, "_config.yml")
			_, log4brains := files.Lookup(tree, ".log4brains.yml")
			return jekyll || log4brains
		}
	}
}

func hasSite(tree files.Tree, dir string) bool {
	return slices.ContainsFunc(siteFiles, func(name string) bool {
		_, found := files.Lookup(tree, path.Join(dir, name))
		return found || len(files.Under(tree, path.Join(dir, name))) > 0
	})
}
