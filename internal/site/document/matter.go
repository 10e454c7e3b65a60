package document

import (
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/lazy"
)

var matterKey = lazy.Regexp(`^["']?(\pL[\pL\d _-]*?)["']?\s*[:=](.*)$`)

// generatorKeys are settings of site generators, which mean nothing to a reader.
var generatorKeys = []string{"layout", "parent", "grand_parent", "nav_order", "weight", "slug", "permalink", "draft", "id", "sidebar_position", "sidebar_label"}

// cutFrontMatter returns the keys of a record's front matter, and the text after it.
func cutFrontMatter(text string) ([]field, string) {
	fence, rest, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	fence = strings.TrimSpace(fence)
	if fence != "---" && fence != "+++" {
		return nil, text
	}
	matter, body, closed := strings.Cut(rest+"\n", "\n"+fence+"\n")
	if !closed {
		return nil, text
	}
	var fields []field
	for line := range strings.SplitSeq(matter, "\n") {
		trimmed, key := strings.TrimSpace(line), matterKey().FindStringSubmatch(line)
		switch {
		case trimmed == "" || trimmed[0] == '#':
		case key != nil:
			fields = append(fields, field{key[1], scalar(key[2])})
		case len(fields) == 0:
			return nil, text // a page that merely opens with a rule
		default:
			fields[len(fields)-1].add(trimmed)
		}
	}
	return slices.DeleteFunc(fields, func(f field) bool { return slices.Contains(generatorKeys, f.label) }), body
}

// add continues a value with a further line, or an item of its list.
func (f *field) add(line string) {
	item, isItem := strings.CutPrefix(line, "- ")
	if isItem && f.value != "" {
		f.value += ","
	}
	f.value += " " + scalar(item)
}

// scalar takes the quotes, the brackets and the comment off a value.
func scalar(value string) string {
	value = strings.TrimSpace(value)
	isWrapped := func(open, closing byte) bool {
		return len(value) > 1 && value[0] == open && value[len(value)-1] == closing
	}
	switch {
	case record.IsEmptyValue(value), strings.Trim(value, "|>-{}") == "":
		return ""
	case isWrapped('"', '"'), isWrapped('\'', '\''):
		return value[1 : len(value)-1]
	case isWrapped('[', ']'), isWrapped('{', '}'):
		return strings.ReplaceAll(value[1:len(value)-1], `"`, "")
	}
	value, _, _ = strings.Cut(value, " # ")
	return value
}
