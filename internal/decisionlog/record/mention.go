package record

import (
	"net/url"
	"path"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/markup"
	"adrbot/internal/text/lazy"
)

// prefixPattern matches whatever stands before a record's number.
const prefixPattern = `(?:(?i:adr|decision)[ _#-]*|(?:[A-Z][A-Za-z]*[_-])+|[A-Z]{1,3})?`

var (
	// mention matches a link in any of the markups.
	mention = lazy.Regexp(`^(?:\[((?:\\.|[^\[\]]|\[[^\[\]]*\])*)\]\s?\(<?([^)>]*)>?\)` +
		"|(?::\\w+:)?`([^`<]*)<([^`>]*)>`_{0,2}|():(?:doc|ref):`([^`]*)`" +
		`|\[([^\[\]]+)\]\[([^\[\]]*)\])`)
	asciiDocMention = lazy.Regexp(`^(?:(?:link|xref):([^\s\[]*)\[([^\]]*)\]|<<([^,>]*),?([^>]*)>>)`)
	htmlMention     = lazy.Regexp(`^<a\s[^>]*?href="([^"]*)"[^>]*>([^<]*)</a>`)
	// siteLink matches the tags with which Hugo and Jekyll link to a page.
	siteLink = lazy.Regexp(`\{\{[<%]\s*(?:rel)?ref\s+"([^"]*?)(?:\.md)?"\s*[>%]\}\}|\{%\s*(?:link|post_url)\s+(\S+?)(?:\.md)?\s*%\}`)
	// pathMention matches a file name, a site's route or a web address.
	pathMention   = lazy.Regexp(`^(?:[\w./-]+\.` + adr.AnyExtension() + `\b|(?:https?:/|\.{0,2}|[\w-]{2,})(?:/[\w.%-]*[\w%]){2,}/?|\.\.?/[\w.%-]*[\w%]/?)`)
	numberMention = lazy.Regexp(`^` + prefixPattern + `\d{1,8}(?:\.\d{1,3})?(?:[-_][\w-]+|\b)`)
	slugMention   = lazy.Regexp("^[a-z][a-z0-9]*(?:[-_][a-z0-9]+)+")
	beforeMention = lazy.Regexp("^(?:[\\s*_:：,;&+—–→(\"'-]|/\\s|\\b(?i:and|und|et|y|e|the|see|adrs?\\s+the)\\s)*")
	labelNumber   = lazy.Regexp(`^\W*(` + prefixPattern + `(\d{1,7})(?:[-.]\d{1,4}\b)?)\b`)
	// counted matches a number that counts things, as in "3 earlier drafts".
	counted = lazy.Regexp(`^[1-9]\d*\s+(?:earlier|older|newer|later|other|previous|separate|new|old|of|[a-z]+s)\b`)
	// remark matches brackets after a record's name.
	remark = lazy.Regexp(`^["']?\s*\([^()]*\)`)
	// logRoute matches the address of a page in a site's decision log.
	logRoute = lazy.Regexp(`(?i)/(?:adrs?|decisions)/[^/]+/?$`)
	adrWord  = lazy.Regexp(`^(?i:adrs?) `)
)

// mostRefs is more records than one list names.
const mostRefs = 32

// refs reads the list of records that opens a text, and stops at the first
// thing that is not one.
func (l *layout) refs(text, from string) []adr.Ref {
	var refs []adr.Ref
	text = siteLink().ReplaceAllString(clip(text), "$1$2")
	for named := 0; named < mostRefs; {
		gap := beforeMention().FindString(text)
		if named > 0 && endsList(gap) {
			break
		}
		text = text[len(gap):]
		ref, width := l.readRef(text, from)
		if width == 0 {
			width = max(len(leading(text, "[`")), len(adrWord().FindString(text)))
			text = text[width:]
			if width > 0 {
				continue
			}
		}
		if ref == (adr.Ref{}) {
			break
		}
		named++
		text = strings.TrimLeft(text[width:], "]`")
		aside := remark().FindString(text)
		text = text[len(aside):]
		if !partly().MatchString(aside) {
			refs = append(refs, ref)
		}
		text = strings.TrimPrefix(text, "/") // as in "0003/0004"
	}
	return refs
}

// endsList reports whether what follows a record's name leads to its title or
// to another paragraph, and not to the next name.
func endsList(gap string) bool {
	nextItem := strings.Count(gap, "\n") == 1 && strings.HasSuffix(gap, "- ")
	return strings.ContainsAny(gap, "(—–:") || strings.Count(gap, "\n") > 1 || strings.Contains(gap, " - ") && !nextItem
}

// readRef reads the name of a record at the start of a text. The width is 0
// when none stands there.
func (l *layout) readRef(text, from string) (ref adr.Ref, width int) {
	label, target, width := l.readMention(text)
	if width > 0 {
		return makeRef(label, target, from), width
	}
	slug := slugMention().FindString(text)
	return adr.Ref{Title: slug}, len(slug)
}

func (l *layout) readMention(text string) (label, target string, width int) {
	if m := mention().FindStringSubmatch(text); m != nil {
		target = m[2] + m[4] + m[6]
		if m[7] != "" {
			target = l.definition(m[7], m[8])
		}
		return m[1] + m[3] + m[7], target, len(m[0])
	}
	if m := asciiDocMention().FindStringSubmatch(text); m != nil {
		return m[2] + m[4], m[1] + m[3], len(m[0])
	}
	if m := htmlMention().FindStringSubmatch(text); m != nil {
		return m[2], m[1], len(m[0])
	}
	s := numberMention().FindString(text)
	date, at := locateDate(text[:min(len(text), longestKey)])
	if date != "" && at.Start == 0 && at.End >= len(s) || counted().MatchString(text) {
		return "", "", 0
	}
	if file := pathMention().FindString(text); file != "" && !isDigitsAndSlashes(file) {
		return "", file, len(file)
	}
	// A file's stem is surer than its number, which another record may share.
	if name := ReadName(s + ".md"); name.Date != "" || fold(name.Slug) != "" && name.Numbered() {
		return s, s, len(s)
	}
	return s, "", len(s)
}

func isDigitsAndSlashes(s string) bool { return strings.Trim(s, decimal+"/") == "" }

// definition finds the target of a Markdown reference link.
func (p *page) definition(words, id string) string {
	if id == "" {
		id = words
	}
	for i := range p.Lines {
		if !p.Is(i, markup.CommentLine) {
			continue
		}
		if m := markup.LinkDefinition.FindStringSubmatch(p.At(i)); m != nil && strings.EqualFold(m[1], id) {
			return m[2]
		}
	}
	return ""
}

func makeRef(label, target, from string) adr.Ref {
	var ref adr.Ref
	target, _, _ = strings.Cut(strings.TrimSpace(target), ` "`)
	target, _, _ = strings.Cut(target, "#")
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	name := ReadName(strings.TrimSuffix(target, "/") + missingExtension(target))
	switch {
	case target == "":
	case strings.Contains(target, "://"):
		namesRecord := name.Label() != "" && (name.Slug != "" || name.Prefix != "")
		if adr.MarkupOf(target) == "" && !namesRecord && !logRoute().MatchString(target) {
			return ref // a pull request or a page elsewhere
		}
		ref.Path = target
	case strings.HasPrefix(target, "/"):
		ref.Path = path.Clean(target[1:])
	default:
		ref.Path = path.Join(path.Dir(from), target)
	}
	if ref.Path != "" && name.Numbered() {
		ref.Label, ref.Number = name.Label(), name.Number
	} else if m := labelNumber().FindStringSubmatch(strings.ReplaceAll(label, `\`, "")); m != nil && name.Date == "" {
		ref.Label = m[1]
		ref.Number, _ = strconv.Atoi(m[2]) // seven digits always fit
	}
	return ref
}

// missingExtension completes a link as documentation sites write it.
func missingExtension(target string) string {
	if adr.MarkupOf(target) != "" || strings.HasSuffix(target, ".html") {
		return ""
	}
	return ".md"
}
