package document

import (
	"strings"

	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// bareURL matches an address in running text, without the punctuation after it.
const bareURL = `https?://[^\s<>\[\]]*[^\s<>\[\].,;:!?)'"*]`

var rstInline = lazy.Regexp(strings.Join([]string{
	`\\(?P<escaped>.)`,
	"``(?P<code>.+?)``",
	"(?::(?P<role>[\\w:.-]+):)?`(?P<phrase>(?:\\\\.|[^`\\\\])+)`(?P<suffix>__?)?",
	`\B\*\*(?P<strong>[^\s*](?:\\.|[^\\])*?)\*\*`,
	`\B\*(?P<emphasis>(?:\\.|[^\s*\\])(?:\\.|[^*\\])*)\*\B`,
	`\[#?(?P<note>[\w-]+)\]_`,
	`\|(?P<substitution>[^\s|][^|]*)\|_{0,2}`,
	`(?P<url>` + bareURL + `)`,
	`\b(?P<word>[A-Za-z\d][\w.-]*?)(?P<suffix>__?)\b`,
}, "|"))

var (
	rstEscape = lazy.Regexp(`\\(?: |(.))`)
	// rstAddress matches "words <address>".
	rstAddress = lazy.Regexp(`^(.*?)\s*<([^<>]+)>$`)
)

// rstWords rewrites words that hold no markup but escapes.
func rstWords(text string) string { return escape(rstEscape().ReplaceAllString(text, "$1")) }

func (r *rst) inline(text string) string {
	return replaceAll(rstInline(), prose.Flatten(text), escape, func(part func(string) string) string {
		switch {
		case part("code") != "":
			return codeSpan(part("code"))
		case part("role") != "":
			return r.role(part("role"), part("phrase"))
		case part("suffix") != "":
			return r.reference(part("phrase")+part("word"), part("suffix"), part("phrase") != "")
		case part("strong") != "":
			return "**" + r.inline(part("strong")) + "**"
		case part("emphasis")+part("phrase") != "":
			return "*" + rstWords(part("emphasis")+part("phrase")) + "*"
		case part("note") != "":
			return "[^" + part("note") + "]"
		case r.substitutions[part("substitution")] != "":
			return r.substitutions[part("substitution")]
		case part("url") != "":
			return "<" + part("url") + ">"
		}
		return rstWords(part(""))
	})
}

func (r *rst) role(role, text string) string {
	words, target := "", text
	if m := rstAddress().FindStringSubmatch(text); m != nil {
		words, target = rstWords(m[1]), m[2]
	}
	switch role {
	case "ref", "any":
		return link(words, LabelScheme+target)
	case "doc", "download":
		return link(words, target)
	case "emphasis", "term", "title", "dfn":
		return "*" + rstWords(text) + "*"
	case "strong":
		return "**" + rstWords(text) + "**"
	case "sub", "sup", "abbr":
		return rstWords(text)
	case "pep", "rfc":
		return strings.ToUpper(role) + " " + rstWords(text)
	}
	if words != "" {
		return words
	}
	return codeSpan(strings.TrimLeft(text, "~!"))
}

// reference rewrites a link. A bare word that names no target is only a word that ends in an underscore.
func (r *rst) reference(text, suffix string, isPhrase bool) string {
	if m := rstAddress().FindStringSubmatch(text); m != nil {
		target := strings.ReplaceAll(m[2], " ", "")
		if name, isAlias := strings.CutSuffix(m[2], "_"); isAlias && r.targets[referenceName(name)] != "" {
			target = r.targets[referenceName(name)]
		}
		r.targets[referenceName(m[1])] = target
		return link(rstWords(m[1]), target)
	}
	target := r.targets[referenceName(text)]
	if suffix == "__" && len(r.anonymous) > 0 {
		target, r.anonymous = r.anonymous[0], r.anonymous[1:]
	}
	switch {
	case target != "":
		return link(rstWords(text), target)
	case isPhrase:
		return rstWords(text)
	}
	return escape(text + suffix)
}
