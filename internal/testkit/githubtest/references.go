package githubtest

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
)

// Mention is a notification that the App's text caused.
type Mention struct {
	Login string // without the @
	Repo  string
	Issue int
}

// Mentions lists whom the App has notified with an @name in a title, a
// description or a comment. People's own mentions are left out.
func (s *Server) Mentions() []Mention {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.mentions)
}

const codeHTML = `(?is)<!--.*?-->|<pre\b.*?</pre>|<code\b.*?</code>`

var (
	markdown = goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()))

	codeElements       = regexp.MustCompile(codeHTML)
	codeOrLinkElements = regexp.MustCompile(codeHTML + `|<a\b.*?</a>`)
	htmlTag            = regexp.MustCompile(`<[^>]*>`)

	mentionPattern = regexp.MustCompile(`\B@([A-Za-z0-9][A-Za-z0-9-]*)`)
	closingPattern = regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+` +
		`(?:([\w-]+/[\w.-]+)?#|GH-|https?://[^/\s]+/([\w-]+/[\w.-]+)/(?:issues|pull)/)(\d+)\b`)
)

// prose gives the text of rendered Markdown, less the elements to skip. GitHub
// looks for references after rendering, so an escape or entity defuses nothing.
func prose(source string, skip *regexp.Regexp) string {
	var rendered strings.Builder
	_ = markdown.Convert([]byte(source), &rendered) // writing to a builder cannot fail
	return html.UnescapeString(htmlTag.ReplaceAllString(skip.ReplaceAllString(rendered.String(), " . "), " "))
}

func mentioned(source string) []string {
	matches := mentionPattern.FindAllStringSubmatch(prose(source, codeOrLinkElements), -1)
	return union(nil, each(matches, func(m []string) string { return m[1] }))
}

// notify records the mentions that the App adds in changing old to text.
func (r *Repo) notify(by string, number int, old, text string) {
	if !IsBot(by) {
		return
	}
	before, after := mentioned(old), mentioned(text)
	r.server.mu.Lock()
	defer r.server.mu.Unlock()
	for _, login := range after {
		if !slices.Contains(before, login) {
			r.server.mentions = append(r.server.mentions, Mention{Login: login, Repo: r.fullName(), Issue: number})
		}
	}
}

// closeReferenced closes the issues and pull requests of this repository that
// text names after a closing keyword.
func (r *Repo) closeReferenced(by, text string) {
	for _, m := range closingPattern.FindAllStringSubmatch(text, -1) {
		if repo := m[1] + m[2]; repo != "" && !strings.EqualFold(repo, r.fullName()) {
			continue
		}
		number, _ := strconv.Atoi(m[3]) // one out of range matches nothing
		if is, err := r.issue(number); err == nil {
			r.close(by, is)
		}
	}
}
