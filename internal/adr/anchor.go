package adr

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/text/prose"
)

// Anchor is where a record or a ledger row says that its evidence stands.
type Anchor struct {
	Number  int    `json:"number,omitempty"` // a pull request or issue
	Path    string `json:"path,omitempty"`   // from the repository's root
	Heading string `json:"heading,omitempty"`
	Commit  string `json:"commit,omitempty"` // seven characters
}

// SameSource reports whether two anchors name one file, pull request or commit.
func (a Anchor) SameSource(b Anchor) bool {
	switch {
	case a.Path != "" || b.Path != "":
		return a.Path == b.Path
	case a.Number != 0 && b.Number != 0:
		return a.Number == b.Number
	}
	return a.Commit != "" && a.Commit == b.Commit
}

var (
	citedCommit  = regexp.MustCompile(`(?:\bgit:|/commit/)([0-9a-f]{7,64})\b`)
	citedBlob    = regexp.MustCompile(`\]\(https?://[^\s)]*?/blob/[^/\s)]+/([^\s)?#]+)`)
	citedFile    = regexp.MustCompile(`\]\(([^\s):?#]+)(?:[?#][^\s)]*)?\)`)
	citedNumber  = regexp.MustCompile(`(?:^|[\s\[(])#(\d{1,9})\b|/(?:pull|issues)/(\d{1,9})\b`)
	citedHeading = regexp.MustCompile(`under “(.*)”`)
	// In a site, a file that is not one of its pages is cited without a link.
	unlinkedFile = regexp.MustCompile("^`([^`#:]+\\.\\w+)`(?: under “| at `git:|$)")
	// People name a file without linking to it.
	namedFile = regexp.MustCompile("^`?((?:[\\w.-]+/)*[\\w.-]+\\.(?i:txt|" + AnyExtension() + "))(?:#([^\\s`]+))?(?:[`\\s,:]|$)")
)

// ReadAnchor finds what a citation points at. Relative links are resolved from
// the folder of the file that holds it.
func ReadAnchor(markdown, from string) Anchor {
	var a Anchor
	// A large log has thousands of citations, and most lack most of these parts.
	find := func(pattern *regexp.Regexp, cues ...string) []string {
		if !slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(markdown, cue) }) {
			return nil
		}
		return pattern.FindStringSubmatch(markdown)
	}
	if m := find(citedCommit, "git:", "/commit/"); m != nil {
		a.Commit = ShortHash(m[1])
	}
	if m := find(citedHeading, "under “"); m != nil {
		a.Heading = prose.Plain(m[1])
	}
	if m := find(citedBlob, "/blob/"); m != nil {
		a.Path = unescapePath(m[1])
	} else if m := fileLink(markdown); m != nil {
		a.Path = resolveLink(m[1], from)
	} else if m := find(unlinkedFile, "`"); m != nil {
		a.Path = path.Clean(m[1])
	} else if m := namedFile.FindStringSubmatch(markdown); m != nil {
		a.Path, a.Heading = path.Clean(m[1]), m[2]
	} else if m := citedNumber.FindStringSubmatch(markdown); m != nil {
		a.Number, _ = strconv.Atoi(m[1] + m[2]) // nine digits always fit
	}
	return a
}

// fileLink matches citedFile. It passes over a citation that links only to the web, as most do.
func fileLink(markdown string) []string {
	if strings.Count(markdown, "](") == strings.Count(markdown, "](https:") {
		return nil
	}
	return citedFile.FindStringSubmatch(markdown)
}

// resolveLink returns the path that a link in a folder points at. A link that
// starts with a slash is from the repository's root.
func resolveLink(link, folder string) string {
	if strings.HasPrefix(link, "/") {
		folder = "."
	}
	return path.Join(folder, unescapePath(link))
}

func unescapePath(escaped string) string {
	if name, err := url.PathUnescape(escaped); err == nil {
		return name
	}
	return escaped
}
