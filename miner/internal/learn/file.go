package learn

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A model's file has a line for each number: the number, its place and its name,
// separated by tabs. The two words of a pair are separated by a space.
const (
	biasPlace      = "bias"
	thresholdPlace = "threshold"
)

// Format writes a model as its file holds it.
func (m *Model) Format() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%d\t%s\t-\n", m.Bias, biasPlace)
	for _, name := range slices.Sorted(maps.Keys(m.Thresholds)) {
		fmt.Fprintf(&out, "%d\t%s\t%s\n", m.Thresholds[name], thresholdPlace, name)
	}
	for i, key := range m.Keys {
		fmt.Fprintf(&out, "%d\t%s\t%s\n", m.Weights[i], key.Place, strings.TrimSpace(key.First+" "+key.Second))
	}
	return out.String()
}

// Parse reads a model's file. Lines that start with # are comments.
func Parse(text string) (*Model, error) {
	lines := strings.Count(text, "\n")
	keys, weights := make([]Key, 0, lines), make([]int, 0, lines)
	bias, thresholds := 0, map[string]int{}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		digits, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		place, name, _ := strings.Cut(rest, "\t")
		number, err := strconv.Atoi(digits)
		if err != nil || name == "" {
			return nil, fmt.Errorf("%q is not a number, a place and a name", line)
		}
		switch place {
		case biasPlace:
			bias = number
		case thresholdPlace:
			thresholds[name] = number
		case factPlace:
			keys, weights = append(keys, Key{Place: place, First: name}), append(weights, number)
		default:
			first, second, _ := strings.Cut(name, " ")
			keys, weights = append(keys, Key{place, first, second}), append(weights, number)
		}
	}
	m := NewModel(keys)
	m.Weights, m.Bias, m.Thresholds = weights, bias, thresholds
	return m, nil
}
