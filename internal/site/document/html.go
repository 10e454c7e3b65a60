package document

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"html"
	"html/template"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
)

// writer writes a tree of Markdown as HTML, and collects its words.
type writer struct {
	source []byte
	links  Links
	// hasFields says that the first block is the table of fields.
	hasFields bool

	html, text strings.Builder
	sections   []Section
	ids        map[string]int
	// topLevel is the level of the record's main headings, which become <h2>.
	topLevel int
	inLink   bool
	summary  summary
	// struck holds the struck-through words of the paragraph that is being written.
	struck []string

	// unescaped and buffer are reused for each piece of text that holds an escape.
	unescaped bytes.Buffer
	buffer    *bufio.Writer
}

func newWriter(source []byte, links Links, hasFields bool) *writer {
	w := &writer{source: source, links: links, hasFields: hasFields, ids: map[string]int{}, topLevel: 6}
	w.buffer = bufio.NewWriterSize(&w.unescaped, 64)
	w.html.Grow(2 * len(source))
	w.text.Grow(len(source))
	return w
}

// sectionClasses name the sections that the style sheet sets apart.
var sectionClasses = map[record.Topic]string{
	record.OnDecision: "decision",
	record.OnEvidence: "evidence",
	record.OnFollowUp: "follow-up",
}

func (w *writer) document(root ast.Node) Document {
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		if heading, ok := n.(*ast.Heading); ok && !w.isLoneTitle(heading) {
			w.topLevel = min(w.topLevel, heading.Level)
		}
	}
	w.html.WriteString("<section>\n")
	for n := root.FirstChild(); n != nil; n = n.NextSibling() {
		heading, isHeading := n.(*ast.Heading)
		switch {
		case isHeading && heading.Level <= w.topLevel:
			w.openSection(heading)
		case w.hasFields && n == root.FirstChild():
			w.fields(n)
		default:
			w.block(n)
		}
	}
	w.html.WriteString("</section>\n")
	return Document{HTML: template.HTML(w.html.String()), Text: w.text.String(), Summary: w.summary.String(), Sections: w.sections}
}

// isLoneTitle reports whether a heading is the first, and outranks all that follow.
func (w *writer) isLoneTitle(heading *ast.Heading) bool {
	if heading.Level > 1 || w.topLevel < 6 {
		return false
	}
	for n := heading.NextSibling(); n != nil; n = n.NextSibling() {
		if later, ok := n.(*ast.Heading); ok && later.Level == 1 {
			return false
		}
	}
	return true
}

func (w *writer) openSection(heading *ast.Heading) {
	title := w.plain(heading)
	topic := record.HeadingTopic(title)
	fmt.Fprintf(&w.html, "</section>\n<section class=%q>\n", sectionClasses[topic])
	w.summary.enter(topic, title)
	w.sections = append(w.sections, Section{w.heading(heading), title})
}

func (w *writer) heading(heading *ast.Heading) (id string) {
	id = Anchor(w.plain(heading))
	w.ids[id]++
	if repeats := w.ids[id] - 1; repeats > 0 {
		id = fmt.Sprintf("%s-%d", id, repeats)
	}
	level := min(max(heading.Level-w.topLevel, 0)+2, 6)
	fmt.Fprintf(&w.html, `<h%d id="%s">`, level, id)
	w.line(heading)
	fmt.Fprintf(&w.html, "<a class=\"anchor\" href=\"#%s\" aria-hidden=\"true\" tabindex=\"-1\"></a></h%d>\n", id, level)
	return id
}

// Anchor is the id that GitHub gives a heading, so links to it keep working.
func Anchor(heading string) string {
	return cmp.Or(strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(heading)), "section")
}

func (w *writer) blocks(open string, parent ast.Node, closing string) {
	w.html.WriteString(open)
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		w.block(n)
	}
	w.html.WriteString(closing + "\n")
}

func (w *writer) block(n ast.Node) {
	switch n := n.(type) {
	case *ast.Paragraph:
		w.paragraph("<p>", n, "</p>\n")
	case *ast.TextBlock:
		w.paragraph("", n, "")
	case *ast.Heading:
		w.heading(n)
	case *ast.ThematicBreak:
		w.html.WriteString("<hr>\n")
	case *ast.Blockquote:
		w.quote(n)
	case *ast.List:
		if n.IsOrdered() {
			w.blocks(fmt.Sprintf(`<ol start="%d">`, n.Start), n, "</ol>")
		} else {
			w.blocks("<ul>", n, "</ul>")
		}
	case *ast.ListItem:
		w.blocks("<li>", n, "</li>")
	case *ast.FencedCodeBlock:
		w.code(string(n.Language(w.source)), string(n.Lines().Value(w.source)))
	case *ast.CodeBlock:
		w.code("", string(n.Lines().Value(w.source)))
	case *ast.HTMLBlock:
		w.htmlBlock(n)
	case *gfm.Table:
		w.table(n)
	case *gfm.FootnoteList:
		w.blocks(`</section><section><ol class="footnotes">`, n, "</ol>")
	case *gfm.Footnote:
		w.blocks(fmt.Sprintf(`<li id="note:%d">`, n.Index), n, "</li>")
	}
}

func (w *writer) paragraph(open string, n ast.Node, closing string) {
	if !n.HasChildren() {
		return
	}
	w.html.WriteString(open)
	w.struck = nil
	words := w.line(n)
	// A summary is plain text, where words that were taken back would seem to stand.
	for _, struck := range w.struck {
		words = strings.Replace(words, struck, "", 1)
	}
	w.summary.add(words)
	w.html.WriteString(closing)
}

// line writes the inline content of a block, and returns its words.
func (w *writer) line(n ast.Node) string {
	start := w.text.Len()
	w.inlines(n)
	words := w.text.String()[start:]
	w.text.WriteByte('\n')
	return words
}

// alertSign opens one of GitHub's alerts. The other markups' admonitions are written so too.
var alertSign = lazy.Regexp(`^\[!([A-Za-z]{3,12})\]\s*$`)

func (w *writer) quote(n *ast.Blockquote) {
	first, _ := n.FirstChild().(*ast.Paragraph)
	if first == nil || first.Lines().Len() == 0 {
		w.blocks("<blockquote>", n, "</blockquote>")
		return
	}
	opening := first.Lines().At(0)
	m := alertSign().FindSubmatch(opening.Value(w.source))
	if m == nil {
		w.blocks("<blockquote>", n, "</blockquote>")
		return
	}
	for {
		sign, isText := first.FirstChild().(*ast.Text)
		if !isText || sign.Segment.Start >= opening.Stop {
			break
		}
		first.RemoveChild(first, sign)
	}
	w.blocks(fmt.Sprintf(`<div class="alert alert-%s" role="note"><p class="alert-kind">%[1]s</p>`, bytes.ToLower(m[1])), n, "</div>")
}

func (w *writer) code(language, code string) {
	w.html.WriteString(`<div class="code"`)
	if language != "" {
		w.html.WriteString(` data-language="` + html.EscapeString(strings.ToLower(language)) + `"`)
	}
	w.html.WriteString(`><pre tabindex="0"><code>`)
	w.write(code)
	w.html.WriteString("</code></pre></div>\n")
}

var htmlComment = lazy.Regexp(`(?s)<!--.*?-->`)

// htmlBlock shows raw HTML as the text that it is. Comments stay hidden, as their author meant.
func (w *writer) htmlBlock(n *ast.HTMLBlock) {
	raw := string(n.Lines().Value(w.source))
	if n.HasClosure() {
		raw += string(n.ClosureLine.Value(w.source))
	}
	raw = strings.TrimSpace(htmlComment().ReplaceAllString(raw, ""))
	if raw == "" || lineBreak().MatchString(raw) {
		return
	}
	w.html.WriteString(`<p class="raw">`)
	w.write(raw + "\n")
	w.html.WriteString("</p>\n")
}

func (w *writer) table(n *gfm.Table) {
	w.html.WriteString(`<div class="table" tabindex="0"><table>`)
	for row := n.FirstChild(); row != nil; row = row.NextSibling() {
		tag := "td"
		if row.Kind() == gfm.KindTableHeader {
			tag = "th"
			if w.plain(row) == "" {
				continue
			}
		}
		w.html.WriteString("<tr>")
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			w.html.WriteString("<" + tag)
			if c, ok := cell.(*gfm.TableCell); ok && c.Alignment != gfm.AlignNone {
				fmt.Fprintf(&w.html, ` class="%s"`, c.Alignment)
			}
			w.html.WriteString(">")
			w.line(cell)
			w.html.WriteString("</" + tag + ">")
		}
		w.html.WriteString("</tr>\n")
	}
	w.html.WriteString("</table></div>\n")
}

// fields writes the table that [fieldTable] made.
func (w *writer) fields(table ast.Node) {
	w.html.WriteString(`<dl class="fields">`)
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		w.html.WriteString("<dt>" + html.EscapeString(w.plain(row.FirstChild())) + "</dt><dd>")
		w.line(row.LastChild())
		w.html.WriteString("</dd>\n")
	}
	w.html.WriteString("</dl>\n")
}
