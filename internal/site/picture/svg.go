package picture

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"adrbot/internal/text/lazy"
)

// drawn are the elements that only draw. The last are those in which diagram
// editors put their labels. Scripts, frames, forms and animations are not among them.
const drawn = `svg g defs symbol use switch a title desc style marker pattern mask clipPath image
	path rect circle ellipse line polyline polygon text tspan textPath linearGradient radialGradient stop
	filter feBlend feColorMatrix feComponentTransfer feComposite feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR
	feGaussianBlur feMerge feMergeNode feMorphology feOffset
	foreignObject div span p br b i u em strong font sub sup code ul ol li h1 h2 h3`

var (
	// embedded matches an address that asks for nothing: a part of the same file, or data.
	embedded = lazy.Regexp(`^(?:#|data:(?:image/(?:png|jpe?g|gif|webp)|font/|application/(?:x-)?font))`)
	cssURL   = lazy.Regexp(`url\(\s*['"]?\s*`)
	entity   = lazy.Regexp(`<!ENTITY\s+(\w+)\s+"([^"&<]{0,200})"\s*>`)
)

// cleanSVG writes an image again with only what draws. A browser runs an SVG
// file's scripts when the file is opened by itself.
func cleanSVG(data []byte) ([]byte, error) {
	c := cleaner{decoder: xml.NewDecoder(bytes.NewReader(data)), allowed: strings.Fields(drawn)}
	c.decoder.Entity = map[string]string{"nbsp": "\u00a0"}
	prologue, _, _ := bytes.Cut(data, []byte("<svg"))
	for _, m := range entity().FindAllSubmatch(prologue, -1) {
		c.decoder.Entity[string(m[1])] = string(m[2])
	}
	// Files that declare another encoding than UTF-8 declare ASCII or Latin-1.
	c.decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) {
		return charmap.Windows1252.NewDecoder().Reader(in), nil
	}
	for {
		token, err := c.decoder.Token()
		if errors.Is(err, io.EOF) && c.out.Len() > 0 {
			return c.out.Bytes(), nil
		}
		if err == nil {
			err = c.copy(token)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, errNoImage) {
			return nil, errNoImage
		}
		if err != nil {
			return nil, fmt.Errorf("it is not well-formed SVG: %w", err)
		}
	}
}

type cleaner struct {
	decoder *xml.Decoder
	allowed []string
	out     bytes.Buffer
}

const (
	svgSpace   = "http://www.w3.org/2000/svg"
	xhtmlSpace = "http://www.w3.org/1999/xhtml"
)

func (c *cleaner) copy(token xml.Token) error {
	switch token := token.(type) {
	case xml.StartElement:
		return c.open(token)
	case xml.EndElement:
		c.out.WriteString("</" + token.Name.Local + ">")
	case xml.CharData:
		if c.out.Len() > 0 {
			c.out.WriteString(escapeText.Replace(string(token)))
		}
	}
	return nil
}

var escapeText = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

func (c *cleaner) open(element xml.StartElement) error {
	name, space := element.Name.Local, element.Name.Space
	if c.out.Len() == 0 && name != "svg" {
		return errNoImage
	}
	if space == "" {
		space = svgSpace
	}
	if !slices.Contains(c.allowed, name) || space != svgSpace && space != xhtmlSpace {
		return c.decoder.Skip()
	}
	if name == "style" {
		return c.style(element)
	}
	fmt.Fprintf(&c.out, `<%s xmlns="%s"`, name, space)
	written := map[string]bool{}
	for _, a := range element.Attr {
		if attribute := keptName(a); attribute != "" && !written[attribute] {
			written[attribute] = true
			fmt.Fprintf(&c.out, ` %s="%s"`, attribute, escapeText.Replace(a.Value))
		}
	}
	c.out.WriteString(">")
	return nil
}

// style copies a style sheet whole or not at all.
func (c *cleaner) style(element xml.StartElement) error {
	var css string
	if err := c.decoder.DecodeElement(&css, &element); err != nil {
		return err
	}
	if !canFetch(css) {
		fmt.Fprintf(&c.out, `<style xmlns="%s">%s</style>`, svgSpace, escapeText.Replace(css))
	}
	return nil
}

// keptName returns the name under which an attribute is kept, or "" if it is dropped.
func keptName(a xml.Attr) string {
	name := strings.ToLower(a.Name.Local)
	switch {
	case name == "href" && embedded().MatchString(a.Value):
		return "href"
	case name == "space" && a.Name.Space != "":
		return "xml:space"
	case a.Name.Space != "", strings.HasPrefix(name, "on"), strings.Contains(name, ":"), canFetch(a.Value):
		return ""
	case slices.Contains([]string{"href", "src", "ping", "xmlns", "content", "attributionsrc"}, name):
		return ""
	}
	return a.Name.Local
}

// canFetch reports whether some CSS might ask for another file. A backslash can
// spell any of the ways to ask.
func canFetch(css string) bool {
	css = strings.ToLower(css)
	for _, sign := range []string{`\`, "@import", "image-set(", "image(", "src("} {
		if strings.Contains(css, sign) {
			return true
		}
	}
	return slices.ContainsFunc(cssURL().FindAllStringIndex(css, -1), func(at []int) bool {
		return !embedded().MatchString(css[at[1]:])
	})
}
