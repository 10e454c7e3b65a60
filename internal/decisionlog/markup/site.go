package markup

import (
	"fmt"
	"net/url"
	"path"
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// Generator is a program that builds a site.
type Generator int

// The generators, as far as they ask different things of a page.
const (
	NoSite Generator = iota
	OtherSite
	Docusaurus
	Hugo // and Zola
	Jekyll
	MkDocs
	Starlight
	VitePress // and VuePress
)

// SectionPage is the front page of a folder in a Hugo site.
const SectionPage = "_index.md"

// Site is the site in which a log is published. Nothing that adrbot writes may
// stop it from building. The zero Site is none.
type Site struct {
	Generator Generator
	// Pages is the folder from which the site takes its pages.
	Pages string
}

// IsMDX reports whether a file is compiled as MDX, in which braces hold
// JavaScript and an HTML comment is an error.
func (s Site) IsMDX(file string) bool {
	return s.Generator == Docusaurus || strings.EqualFold(path.Ext(file), ".mdx")
}

// KeepTable returns the line that tells Prettier to leave the table below it
// alone, so that one long row does not change all the others. It is "" where
// such a line would break the page, and the table must be aligned instead.
func (s Site) KeepTable(file string) string {
	if s.IsMDX(file) || s.Generator == Jekyll {
		return ""
	}
	return "<!-- prettier-ignore -->\n"
}

// Page makes a new page of a text that opens with a heading. Some generators
// take the title only from front matter.
func (s Site) Page(text string) string {
	if s.Generator != Hugo && s.Generator != Starlight {
		return text
	}
	heading, rest, _ := strings.Cut(text, "\n")
	return "---\ntitle: " + strings.TrimPrefix(heading, "# ") + "\n---\n" + rest
}

const codeOrEscape = "``[^\n]*?``|`[^`\n]*`|" + `\\.`

var (
	// mdxSyntax matches what MDX reads otherwise than Markdown does. Code, escapes
	// and link targets are matched first, so that they are passed over.
	mdxSyntax = lazy.Regexp(codeOrEscape + `|\]\([^\s()]*|<https?://[^\s<>]+>|[{}]|(?m:^(?:import|export) )`)
	// templateTag matches what opens a tag of Liquid, Go or Vue, even inside code.
	templateTag  = lazy.Regexp(`\{[{%]+`)
	relativeLink = lazy.Regexp(codeOrEscape + `|!?\[((?:\\.|[^\[\]\\])*)\]\((\.\.?/[^\s()]*)\)`)
)

// Protect changes safe Markdown so that the site shows it as GitHub would. The
// file is the one that it will stand in.
func (s Site) Protect(file, markdown string) string {
	if s.Generator == Docusaurus || s.Generator == VitePress || s.Generator == MkDocs {
		markdown = s.withoutOuterLinks(file, markdown)
	}
	if s.IsMDX(file) {
		markdown = mdxSyntax().ReplaceAllStringFunc(markdown, escapeMDX)
	}
	if s.Generator == Hugo || s.Generator == Jekyll || s.Generator == VitePress {
		markdown = templateTag().ReplaceAllStringFunc(markdown, func(tag string) string {
			return strings.Join(strings.Split(tag, ""), "\u200b")
		})
	}
	return markdown
}

func escapeMDX(match string) string {
	switch match[0] {
	case '{', '}':
		return `\` + match
	case '<':
		address := strings.Trim(match, "<>")
		return "[" + mdxSyntax().ReplaceAllStringFunc(prose.Literal(address), escapeMDX) + "](" + address + ")"
	case 'i', 'e':
		return fmt.Sprintf("&#%d;%s", match[0], match[1:])
	}
	return match
}

// withoutOuterLinks names the files that are not among the site's pages in
// place of linking to them, since a dead link stops these sites from building.
func (s Site) withoutOuterLinks(file, markdown string) string {
	return relativeLink().ReplaceAllStringFunc(markdown, func(match string) string {
		m := relativeLink().FindStringSubmatch(match)
		address, err := url.Parse(m[2])
		if m[2] == "" || err != nil {
			return match
		}
		target := path.Join(path.Dir(file), address.Path)
		switch {
		case s.Pages == "." || strings.HasPrefix(target+"/", s.Pages+"/"):
			return match
		case prose.Plain(m[1]) == target && !strings.Contains(target, "`"):
			return "`" + target + "`"
		}
		return m[1]
	})
}
