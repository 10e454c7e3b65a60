package layout

import (
	"slices"
	"strconv"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// plainScalar is a value that YAML can take for nothing but words, a path or a
// date, or for a list of one word.
var plainScalar = lazy.Regexp(`^(?:[\pL\d/][\pL\d ./_-]*|\["?\pL+"?\])$`)

// key is that of a line of front matter.
func (ln line) key() string {
	text := ln.literal()
	if key, _, found := prose.CutKey(text); found {
		return key
	}
	return text
}

// matterLine writes a line of YAML or TOML, whose value is quoted if it needs to be.
func matterLine(parts []part) string {
	var text, comment string
	filled, people := false, false
	for _, p := range parts {
		day, approximate := strings.CutSuffix(p.text, " "+adr.Approx)
		switch p.slot.Field {
		case "", Supersedes:
		case Replaced:
			return text + p.text // it is a whole value already
		case Date:
			p.text = prose.Plain(day)
			if approximate {
				comment = " # " + adr.Approx
			}
		default:
			p.text = prose.Plain(p.text)
		}
		filled = filled || p.slot.Field != ""
		people = people || slices.Contains([]Field{Title, Author, Value}, p.slot.Field)
		text += p.text
	}
	m := matterEntry().FindStringSubmatch(text)
	if !filled || m == nil {
		return text
	}
	key, value := m[1], m[2]
	first, last := parts[0], parts[len(parts)-1]
	for _, mark := range []string{`"`, `'`} {
		if strings.HasPrefix(first.text, key+mark) && last.slot.Field == "" && strings.HasSuffix(last.text, mark) {
			return key + quoteValue(value[1:len(value)-1]) + comment
		}
	}
	if people || !plainScalar().MatchString(value) {
		value = quoteValue(value)
	}
	return key + value + comment
}

// quoteValue also escapes "<", since a marker is one to any tool that searches bytes.
func quoteValue(value string) string { return strings.ReplaceAll(strconv.Quote(value), "<", `\u003c`) }
