package pull

import (
	"slices"
	"strings"

	"adrbot/miner/internal/learn"
	"adrbot/miner/internal/manifest"
	"adrbot/miner/internal/passage"
)

// How much of a change is scored. The weights were learned from texts of about this length.
const maxTerms, maxPaths = 300, 40

// descriptionTerms returns some opening terms, followed by those of what a
// description's author wrote. Every commit of a history comes through here, so
// it goes by lines and parses no Markdown.
func descriptionTerms(opening []string, body string, prompts passage.Prompts) []string {
	const longestLine = 2000
	terms := slices.Grow(slices.Clone(opening), min(len(body)/5, maxTerms))
	inCode, inComment := false, false
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		switch {
		case len(terms) >= maxTerms:
			return terms[:max(maxTerms, len(opening))]
		case strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~"):
			inCode = !inCode
		case inCode || line == "":
		case inComment || strings.HasPrefix(line, "<!--"):
			if passage.OpensRegion(line) { // a tool's summary follows
				return terms
			}
			inComment = !strings.Contains(line, "-->")
		case !isMarkup(line) && !prompts.Has(line):
			terms = learn.Terms(terms, line[:min(len(line), longestLine)])
		}
	}
	return terms[:min(len(terms), max(maxTerms, len(opening)))]
}

// isMarkup reports whether a line is a heading, a quote, a table's row, a
// box to tick or a trailer such as "Signed-off-by".
func isMarkup(line string) bool {
	if strings.ContainsRune("#>|<", rune(line[0])) {
		return true
	}
	if rest := strings.TrimLeft(line, "-* "); len(rest) > 2 && rest[0] == '[' && rest[2] == ']' {
		return true
	}
	name, _, labelled := strings.Cut(line, ": ")
	return labelled && strings.Contains(name, "-") && !strings.Contains(name, " ")
}

// pathTerms returns the words of the changed paths, marked if the file came or went.
func pathTerms(files []manifest.File) []string {
	var terms []string
	isSeparator := func(r rune) bool { return r < 'a' || r > 'z' }
	for _, f := range files[:min(len(files), maxPaths)] {
		for word := range strings.FieldsFuncSeq(strings.ToLower(f.Path), isSeparator) {
			switch f.Status {
			case manifest.Added:
				word = "+" + word
			case manifest.Removed:
				word = "-" + word
			}
			terms = append(terms, word)
		}
	}
	return terms
}
