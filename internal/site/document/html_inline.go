package document

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	markdownhtml "github.com/yuin/goldmark/renderer/html"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// write adds words that the reader sees.
func (w *writer) write(words string) {
	w.html.WriteString(html.EscapeString(words))
	w.text.WriteString(words)
}

// unescape resolves Markdown's backslashes and character references.
func (w *writer) unescape(markdown []byte) string {
	if !bytes.ContainsAny(markdown, `\&`) {
		return string(markdown)
	}
	w.unescaped.Reset()
	markdownhtml.DefaultWriter.Write(w.buffer, markdown)
	_ = w.buffer.Flush() // a bytes.Buffer takes every write
	return html.UnescapeString(w.unescaped.String())
}

func (w *writer) textOf(n *ast.Text) string {
	words := string(n.Segment.Value(w.source))
	if !n.IsRaw() {
		words = w.unescape(n.Segment.Value(w.source))
	}
	if n.SoftLineBreak() || n.HardLineBreak() {
		return words + " "
	}
	return words
}

// plain returns the words of a node, and writes nothing.
func (w *writer) plain(parent ast.Node) string {
	var words strings.Builder
	_ = ast.Walk(parent, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // nothing here fails
		if text, ok := n.(*ast.Text); ok && entering {
			words.WriteString(w.textOf(text))
		}
		if link, ok := n.(*ast.AutoLink); ok && entering {
			words.Write(link.Label(w.source))
		}
		return ast.WalkContinue, nil
	})
	return prose.Flatten(words.String())
}

func (w *writer) inlines(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		w.inline(n)
	}
}

func (w *writer) wrap(tag string, n ast.Node) {
	w.html.WriteString("<" + tag + ">")
	w.inlines(n)
	w.html.WriteString("</" + tag + ">")
}

func (w *writer) inline(n ast.Node) {
	switch n := n.(type) {
	case *ast.Text:
		w.runningText(n)
	case *ast.String:
		w.write(string(n.Value))
	case *ast.CodeSpan:
		w.wrap("code", n)
	case *ast.Emphasis:
		w.emphasis(n)
	case *gfm.Strikethrough:
		start := w.text.Len()
		w.wrap("del", n)
		w.struck = append(w.struck, w.text.String()[start:])
	case *ast.Link:
		w.link(w.unescape(n.Destination), n)
	case *ast.AutoLink:
		w.autoLink(n)
	case *ast.Image:
		w.image(n)
	case *ast.RawHTML:
		w.rawHTML(n)
	case *gfm.TaskCheckBox:
		if n.IsChecked {
			w.html.WriteString(`<input type="checkbox" aria-label="Done" disabled checked> `)
		} else {
			w.html.WriteString(`<input type="checkbox" aria-label="Not done" disabled> `)
		}
	case *gfm.FootnoteLink:
		fmt.Fprintf(&w.html, `<sup><a href="#note:%d">%[1]d</a></sup>`, n.Index)
	}
}

// mention matches what could be a record's label. Links decides whether it is one.
var mention = lazy.Regexp(`\b(?:[A-Z]+[-_])*[A-Z]+[-_ ]?\d+\b`)

func (w *writer) runningText(n *ast.Text) {
	words, from := w.textOf(n), 0
	if n.IsRaw() {
		words = strings.ReplaceAll(words, "\n", " ")
	}
	if !w.inLink && !n.IsRaw() && strings.ContainsAny(words, "0123456789") {
		for _, at := range mention().FindAllStringIndex(words, -1) {
			label := words[at[0]:at[1]]
			if link := w.links.Mention(label); link.URL != "" {
				w.write(words[from:at[0]])
				w.anchor(link, func() { w.write(label) })
				from = at[1]
			}
		}
	}
	w.write(words[from:])
	if n.HardLineBreak() || n.SoftLineBreak() && w.opensWithLabel(n.NextSibling()) {
		w.html.WriteString("<br>\n")
	}
}

// opensWithLabel reports whether a line starts like "**Status:**". Its author
// meant it to stand on a line of its own.
func (w *writer) opensWithLabel(n ast.Node) bool {
	bold, ok := n.(*ast.Emphasis)
	return ok && bold.Level == 2 && strings.HasSuffix(w.plain(bold), ":")
}

// gapClasses mark what adrbot writes where nobody gave any words.
var gapClasses = map[string]string{adr.ReasonGap: "gap", adr.SectionGap: "blank", adr.NoFollowUp: "blank"}

func (w *writer) emphasis(n *ast.Emphasis) {
	if n.Level == 2 {
		w.wrap("strong", n)
		return
	}
	if !n.HasChildren() || n.FirstChild().Kind() != ast.KindText {
		w.wrap("em", n)
		return
	}
	words := w.plain(n)
	class, isGap := gapClasses["*"+words+"*"]
	if !isGap {
		w.wrap("em", n)
		return
	}
	w.html.WriteString(`<span class="` + class + `">`)
	w.write(strings.Trim(words, "()"))
	w.html.WriteString("</span>")
}

func (w *writer) link(target string, n ast.Node) {
	link := w.links.Link(target)
	words := func() { w.inlines(n) }
	if !n.HasChildren() {
		words = func() { w.write(cmp.Or(link.Title, strings.TrimPrefix(target, LabelScheme))) }
	}
	if link.URL != "" {
		w.anchor(link, words)
		return
	}
	w.html.WriteString(`<span class="unlinked" title="Not in this site: ` + html.EscapeString(shownTarget(target)) + `">`)
	words()
	w.html.WriteString("</span>")
}

// shownTarget leaves out of a tooltip whatever could be a program.
func shownTarget(target string) string {
	target = strings.TrimPrefix(target, LabelScheme)
	if strings.Contains(target, ":") {
		return "an address of a kind that is not followed"
	}
	return target
}

func (w *writer) anchor(link Link, words func()) {
	if w.inLink || link.URL == "" {
		words()
		return
	}
	w.html.WriteString(`<a href="` + html.EscapeString(link.URL) + `"`)
	if link.Title != "" {
		w.html.WriteString(` title="` + html.EscapeString(link.Title) + `"`)
	}
	w.html.WriteString(">")
	w.inLink = true
	words()
	w.inLink = false
	w.html.WriteString("</a>")
}

func (w *writer) autoLink(n *ast.AutoLink) {
	target := string(n.URL(w.source))
	if n.AutoLinkType == ast.AutoLinkEmail && !strings.HasPrefix(target, "mailto:") {
		target = "mailto:" + target
	}
	w.anchor(w.links.Link(target), func() { w.write(string(n.Label(w.source))) })
}

// image shows the site's own copy. Any other image becomes a link, so that
// opening the page asks nothing of another host.
func (w *writer) image(n *ast.Image) {
	target, alt := w.unescape(n.Destination), w.plain(n)
	if copied := w.links.Image(target); copied != "" {
		w.anchor(Link{URL: copied}, func() {
			fmt.Fprintf(&w.html, `<img src="%s" alt="%s" loading="lazy">`, html.EscapeString(copied), html.EscapeString(alt))
			w.text.WriteString(alt)
		})
		return
	}
	w.html.WriteString(`<span class="image-link">`)
	w.anchor(w.links.Link(target), func() { w.write(cmp.Or(alt, shownName(target))) })
	w.html.WriteString("</span>")
}

func shownName(target string) string {
	if strings.HasPrefix(target, "data:") {
		return "embedded"
	}
	name, _, _ := strings.Cut(target, "?")
	return name[strings.LastIndexByte(name, '/')+1:]
}

var (
	lineBreak   = lazy.Regexp(`(?i)^<br\s*/?>$`)
	namedAnchor = lazy.Regexp(`^<a (?:id|name)="([\pL\d_.-]+)">$`)
)

// rawHTML shows a tag as text. The exceptions hold no words and can do nothing:
// a comment, a line break, and an empty anchor for links to land on.
func (w *writer) rawHTML(n *ast.RawHTML) {
	tag := string(n.Segments.Value(w.source))
	name := namedAnchor().FindStringSubmatch(tag)
	next, _ := n.NextSibling().(*ast.RawHTML)
	switch {
	case strings.HasPrefix(tag, "<!--"):
	case lineBreak().MatchString(tag):
		w.html.WriteString("<br>")
		w.text.WriteByte(' ')
	case name != nil && next != nil && string(next.Segments.Value(w.source)) == "</a>":
		w.html.WriteString(`<span id="` + name[1] + `"></span>`)
		n.Parent().RemoveChild(n.Parent(), next)
	default:
		w.write(tag)
	}
}
