package content

import (
	"cmp"
	"net/url"
	"path"
	"strings"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
)

// linkTarget matches a code span, so that it is passed over, or the target of
// an inline link or image.
var linkTarget = lazy.Regexp("``[^\n]*?``|`[^`]*`|" + `(\]\(\s*)(<[^<>\n]*>|(?:[^\s()<]|\([^\s()]*\))+)(\s*\)|\s+["'(])`)

// reference matches a code span or an inline link, so that they are passed
// over, or a link in the style [words][name] or [name].
var reference = lazy.Regexp("``[^\n]*?``|`[^`]*`|" + `\[[^\[\]]*\]\(|\[([^\[\]]+)\](?:\[([^\[\]]*)\])?`)

// dereference gives reference-style links and footnote marks their targets.
func (c *Content) dereference(text string, from adr.Origin) string {
	targets := sync.OnceValue(func() adr.LinkTargets { return c.linkTargets(from) })
	return reference().ReplaceAllStringFunc(text, func(match string) string {
		m := reference().FindStringSubmatch(match)
		if m[1] == "" {
			return match
		}
		switch target := targets().Of(cmp.Or(m[2], m[1])); {
		case target == "":
			return match
		case strings.Trim(match, "[]^0123456789") == "": // a footnote's mark
			return "[" + match + "](" + target + ")"
		default:
			return "[" + m[1] + "](" + target + ")"
		}
	})
}

// linkTargets returns those of a file or of the Primary. No other source's are known.
func (c *Content) linkTargets(from adr.Origin) adr.LinkTargets {
	switch {
	case from.Place == adr.InFile && c.at.Source != nil:
		return adr.ReadLinkTargets(c.at.Source(from.Path))
	case sameSource(from, c.draft.Candidate.Primary.Origin):
		return c.draft.Candidate.LinkTargets
	}
	return nil
}

// threadNumber matches a code span, a link or an address, so that they are passed
// over, or an issue's number, with or without its repository.
var threadNumber = lazy.Regexp("`[^`]*`|" + `\[[^\[\]]*\]\([^()]*\)|https?://\S+|(?:\b([\w.-]+/[\w.-]+)|\B)#(\d+)\b`)

// linkThreads makes links of "#12" and "owner/name#12". GitHub does that in a
// commit's message and in a comment, but not in a file.
func (c *Content) linkThreads(text string) string {
	if c.links.Repo == "" {
		return text
	}
	return threadNumber().ReplaceAllStringFunc(text, func(match string) string {
		m := threadNumber().FindStringSubmatch(match)
		if m[2] == "" {
			return match
		}
		repo := "."
		if m[1] != "" {
			repo = "../../" + m[1]
		}
		address, err := url.JoinPath(c.links.Repo, repo, "issues", m[2])
		if err != nil {
			return match
		}
		return "[" + match + "](" + address + ")"
	})
}

// relink rewrites the relative links of a text so that they lead to the same
// place from the record's folder.
func (c *Content) relink(text string, from adr.Origin) string {
	return linkTarget().ReplaceAllStringFunc(c.dereference(text, from), func(match string) string {
		m := linkTarget().FindStringSubmatch(match)
		if m[1] == "" {
			return match
		}
		return "](" + c.retarget(strings.ReplaceAll(strings.Trim(m[2], "<>"), " ", "%20"), from) + m[3]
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
	case address.Path != "" && c.leadsFromRecord(address.Path, name):
		return target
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

// leadsFromRecord reports whether a link was written for the record's own folder,
// as a link to a sibling record is: it leads to a file from there, and to none
// from its source.
func (c *Content) leadsFromRecord(written, fromSource string) bool {
	return c.at.Exists != nil && !c.at.Exists(fromSource) && c.at.Exists(path.Join(c.links.From, written))
}

// Relink makes the links of a quote work from the record that it will stand in.
func Relink(q adr.Quote, at Setting) string {
	c := &Content{at: at, links: adr.Links{Repo: at.Repo, From: path.Dir(at.Ref.Path)}}
	return c.relink(q.Text(), q.Origin())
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
