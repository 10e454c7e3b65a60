// Package render turns values into the text that people read: records, from
// template files, and adrbot's side of a conversation, as Markdown for GitHub
// or as plain text for a terminal.
//
// Every piece of people's text passes through this package's escaping, so that
// it cannot mention anyone, close an issue, or forge a row, a box or a heading.
package render

import (
	"fmt"
	"strings"
	"unicode"

	"adrbot/internal/adr"
	"adrbot/internal/command"
	"adrbot/internal/interview"
	"adrbot/internal/prose"
)

// maxComment is GitHub's limit, less room for a hidden mark. Bytes are never
// fewer than characters, so counting them is safe.
const maxComment = 48_000

// Page is a conversation, with what its readers need to know of the repository.
type Page struct {
	*interview.Conversation
	// Repo is the repository's web address, and Branch its default branch.
	// Without them, the text is for a terminal.
	Repo, Branch string
	// TableURL is the address of the table's comment, once there is one.
	TableURL string
	// Preview returns a row's would-be record, and the sections left unfilled.
	Preview func(*interview.Row) (record string, unfilled []string, err error)

	// LogDir is where records go, and Ledger the ledger's path if it exists.
	LogDir, Ledger string
	// Creates names what the first write will add: "the ledger", "the index".
	Creates []string
	// Published says that the log is part of a public site.
	Published bool
	// Offers are the chores that would apply.
	Offers []command.Verb
	// Progress describes a backfill that is under way.
	Progress string
}

func (p Page) terminal() bool { return p.Repo == "" }

func (p Page) links() adr.Links { return adr.Links{Repo: p.Repo} }

// file links some words to a file on a branch; on a terminal it gives the path.
func (p Page) file(words, path, branch string) string {
	if p.terminal() {
		return prose.Literal(path)
	}
	if branch == "" {
		branch = p.Branch
	}
	return "[" + words + "](" + p.links().File(path, branch) + ")"
}

func (p Page) record(r adr.Ref, branch string) string { return p.file(plain(r.Label), r.Path, branch) }

// thread links to a pull request or an issue.
func (p Page) thread(number int) string {
	return fmt.Sprintf("[#%d](%s/issues/%d)", number, p.Repo, number)
}

// say makes people's Markdown safe in one line of a comment, and short.
func say(markdown string, limit int) string { return prose.Defuse(prose.Inline(cut(markdown, limit))) }

// plain does the same for text that is not Markdown.
func plain(text string) string { return prose.Defuse(prose.Literal(cut(text, 600))) }

func code(text string) string { return say("`"+text+"`", 600) }

// cut shortens text at a word, and shows that it did.
func cut(text string, limit int) string {
	runes := []rune(text)
	if len(runes) <= limit {
		return text
	}
	head := string(runes[:limit])
	if i := strings.LastIndexFunc(head, unicode.IsSpace); i > len(head)/2 {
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

func rowList(numbers []int) string {
	if len(numbers) == 1 {
		return fmt.Sprintf("row %d", numbers[0])
	}
	return "rows " + strings.ReplaceAll(interview.Ranges(numbers), ",", ", ")
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// blocks collects the paragraphs of a text.
type blocks []string

func (b *blocks) add(lines ...string) {
	if text := strings.Trim(strings.Join(lines, "\n"), "\n"); text != "" {
		*b = append(*b, text)
	}
}

func (b *blocks) addf(format string, args ...any) { b.add(fmt.Sprintf(format, args...)) }

func (b blocks) String() string { return strings.Join(b, "\n\n") + "\n" }

// fitted drops whole paragraphs from the end until the text fits in a comment.
func (b blocks) fitted() string {
	size := 0
	for i, block := range b {
		if size += len(block) + 2; size > maxComment {
			return append(b[:i:i], "*The rest does not fit in one comment.*").String()
		}
	}
	return b.String()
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
