package document

import (
	"cmp"
	"html"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

var adocInline = lazy.Regexp(strings.Join([]string{
	"\\\\(?P<words>[*_`+#{<\\[])",
	"``?\\+(?P<literal>.+?)\\+``?",
	"``(?P<code>.+?)``|`(?P<code>[^`]+)`",
	`pass:\w*\[(?P<words>[^\]]*)\]|\+\+\+(?P<words>.+?)\+\+\+|\B\+(?P<words>[^\s+](?:[^+]*[^\s+])?)\+\B`,
	`image:(?P<image>[^\s\[:][^\s\[]*)\[(?P<text>[^\]]*)\]`,
	`footnote:\w*\[(?P<note>[^\]]+)\]`,
	`(?:link:(?P<target>[^\s\[]+)|(?P<target>(?:https?://|mailto:)[^\s\[]+))\[(?P<text>[^\]]*)\]`,
	`xref:(?P<xref>[^\s\[]+)\[(?P<text>[^\]]*)\]|<<(?P<xref>[\w./#-][^,<>]*)(?:,\s*(?P<text>[^<>]+))?>>`,
	`\[\[(?P<landing>[\w.-]+)\]\]`,
	`(?P<url>` + bareURL + `)`,
	`\*\*(?P<strong>.+?)\*\*|\B\*(?P<strong>[^\s*](?:[^*]*[^\s*])?)\*\B`,
	`__(?P<emphasis>.+?)__|\b_(?P<emphasis>[^\s_](?:.*?[^\s_])??)_\b`,
}, "|"))

var adocReference = lazy.Regexp(`\{[\w-]+\}`)

// expand puts attributes' values in place of their names.
func (a *asciiDoc) expand(text string) string {
	return adocReference().ReplaceAllStringFunc(text, func(reference string) string {
		if value, known := a.attributes[strings.Trim(reference, "{}")]; known {
			return value
		}
		return reference
	})
}

var characterReference = lazy.Regexp(`&#?\w+;`)

// decode resolves character references, which are how AsciiDoc escapes a sign.
func decode(text string) string {
	return characterReference().ReplaceAllStringFunc(text, html.UnescapeString)
}

func adocWords(text string) string { return escape(decode(text)) }

func (a *asciiDoc) inline(text string) string { return a.spans(prose.Flatten(a.expand(text))) }

func (a *asciiDoc) spans(text string) string {
	return replaceAll(adocInline(), text, adocWords, func(part func(string) string) string {
		switch {
		case part("literal") != "":
			return codeSpan(part("literal"))
		case part("code") != "":
			return codeSpan(decode(part("code")))
		case part("image") != "":
			return a.image(part("image"), part("text"))
		case part("note") != "":
			a.footnotes = append(a.footnotes, adocWords(part("note")))
			return "[^" + strconv.Itoa(len(a.footnotes)) + "]"
		case part("target") != "":
			words, _, _ := strings.Cut(part("text"), ",window=")
			return link(adocWords(strings.Trim(words, `"^`)), part("target"))
		case part("xref") != "":
			return crossReference(part("xref"), adocWords(part("text")))
		case part("landing") != "":
			return emptyAnchor(part("landing"))
		case part("url") != "":
			return "<" + part("url") + ">"
		case part("strong") != "":
			return "**" + a.spans(part("strong")) + "**"
		case part("emphasis") != "":
			return "*" + a.spans(part("emphasis")) + "*"
		}
		return escape(part("words"))
	})
}

// crossReference links to another file, or to an id. A heading's own id is like "_the_title".
func crossReference(target, words string) string {
	file, id, hasID := strings.Cut(target, "#")
	if !hasID && adr.MarkupOf(file) == "" {
		file, id = "", file
	}
	if title, isHeading := strings.CutPrefix(id, "_"); isHeading {
		id = strings.ReplaceAll(title, "_", " ")
	}
	if file == "" {
		words = cmp.Or(words, escape(id))
	}
	if id != "" {
		file += "#" + Anchor(id)
	}
	return link(words, file)
}
