package document

import (
	"slices"
	"strings"

	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/prose"
)

// generatorKeys are settings of site generators, which mean nothing to a reader.
var generatorKeys = []string{"layout", "parent", "grand_parent", "nav_order", "weight", "slug", "permalink", "draft", "id", "sidebar_position", "sidebar_label"}

// cutFrontMatter returns the keys of a record's front matter, and the text after it.
func cutFrontMatter(text string) ([]field, string) {
	matter, found := prose.FindMatter(text)
	if !found {
		return nil, text
	}
	var fields []field
	for line := range strings.SplitSeq(matter.Body.Of(text), "\n") {
		trimmed := strings.TrimSpace(line)
		key, value, hasKey := prose.CutKey(line)
		switch {
		case hasKey:
			fields = append(fields, field{strings.Trim(key, `"'`), scalar(value)})
		case len(fields) > 0 && trimmed != "" && trimmed[0] != '#':
			fields[len(fields)-1].add(trimmed)
		}
	}
	fields = slices.DeleteFunc(fields, func(f field) bool { return slices.Contains(generatorKeys, f.label) })
	return fields, text[matter.Lines.End:]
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
	value = prose.WithoutComment(strings.TrimSpace(value))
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
	return value
}
