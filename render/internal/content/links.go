package content

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"adrbot/internal/adr"
)

// linkTarget matches a code span, so that it is passed over, or the target of
// an inline link or image.
var linkTarget = regexp.MustCompile("``[^\n]*?``|`[^`]*`|" + `(\]\(\s*)(<[^<>\n]*>|(?:[^\s()<]|\([^\s()]*\))+)`)

// relink rewrites the relative links of a text so that they lead to the same
// place from the record's folder.
func (c *Content) relink(text string, from adr.Origin) string {
	return linkTarget.ReplaceAllStringFunc(text, func(match string) string {
		m := linkTarget.FindStringSubmatch(match)
		if m[1] == "" {
			return match
		}
		return "](" + c.retarget(strings.ReplaceAll(strings.Trim(m[2], "<>"), " ", "%20"), from)
	})
}

func (c *Content) retarget(target string, from adr.Origin) string {
	address, err := url.Parse(target)
	if err != nil || address.Scheme != "" || strings.HasPrefix(target, "/") {
		return target
	}
	var suffix string
	if i := strings.IndexAny(target, "?#"); i >= 0 {
		suffix = target[i:]
	}
	// Origins that are not files have no path, so theirs start at the root.
	name := path.Join(path.Dir(from.Path), address.Path)
	switch {
	case address.Path == "" && from.Place == adr.InFile:
		name = from.Path
	case address.Path == "":
		page, _, _ := strings.Cut(c.links.URL(from), "#")
		return page + suffix
	case name == ".." || strings.HasPrefix(name, "../"):
		return c.aboveRoot(name, suffix, target)
	}
	return c.links.File(name, "") + suffix
}

// aboveRoot resolves a link such as ../../issues/3, which on GitHub climbs out
// of the files to the repository's other pages.
func (c *Content) aboveRoot(name, suffix, written string) string {
	address, err := url.JoinPath(c.links.Repo, "blob/HEAD", name)
	if err != nil || c.links.Repo == "" {
		return written
	}
	return address + suffix
}
