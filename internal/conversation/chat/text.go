package chat

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"adrbot/internal/conversation/interview"
	"adrbot/internal/text/prose"
)

// safeMarkdown makes people's Markdown safe in one line of a comment, and short.
func safeMarkdown(markdown string, limit int) string {
	return prose.Defuse(prose.Inline(cut(markdown, limit)))
}

// plain does the same for text that is not Markdown.
func plain(text string) string { return prose.Defuse(prose.Literal(cut(text, 600))) }

func code(text string) string { return safeMarkdown("`"+text+"`", 600) }

// cut shortens text at a word, and shows that it did.
func cut(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	head := string(runes[:limit])
	if i := strings.LastIndexFunc(head, func(r rune) bool { return unicode.IsSpace(r) || r == '-' }); i > len(head)/2 {
		head = head[:i]
	}
	return head + " …"
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// series joins words as a sentence would: "a, b and c".
func series(words []string, and string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " " + and + " " + words[len(words)-1]
}

func rowList(numbers []int) string { return interview.RowList(numbers) }

func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func fold(summary, body string) string {
	return "<details><summary>" + summary + "</summary>\n\n" + body + "\n\n</details>"
}

// bullets lists lines, up to a limit.
func bullets(lines []string, limit int) string {
	var list []string
	for _, line := range lines[:min(len(lines), limit)] {
		list = append(list, "- "+line)
	}
	if len(lines) > limit {
		list = append(list, fmt.Sprintf("- and %d more", len(lines)-limit))
	}
	return strings.Join(list, "\n")
}

// item makes people's Markdown safe at the start of a bullet.
func item(markdown string, limit int) string { return prose.Defuse(prose.Line(cut(markdown, limit))) }

// literalItems makes lines that are not Markdown safe at the start of bullets.
func literalItems(lines []string) []string {
	return mapped(lines, func(line string) string { return item(prose.Literal(line), 600) })
}

func mapped[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, it := range items {
		converted[i] = convert(it)
	}
	return converted
}

// blocks collects the paragraphs of a text.
type blocks []string

func (b *blocks) add(lines ...string) {
	if text := strings.Trim(strings.Join(lines, "\n"), "\n"); text != "" {
		*b = append(*b, text)
	}
}

func (b *blocks) addf(format string, args ...any) { b.add(fmt.Sprintf(format, args...)) }

func (b blocks) String() string { return strings.Join(b, "\n\n") + "\n" }
