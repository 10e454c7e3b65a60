package command

import (
	"slices"
	"testing"
)

func TestPassages(t *testing.T) {
	for text, want := range map[string][]int{
		"p2": {2}, "(p2)": {2}, "P3, p1.": {1, 3}, "p1 and p4": {1, 4}, "p2-p4,p3": {2, 3, 4}, "p2–4": {2, 3, 4}, "`p4-p3`": {3, 4},
		"": nil, "2": nil, "p": nil, "p99 latency rises": nil, "p12345": nil,
	} {
		if got := Passages(text); !slices.Equal(got, want) {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}
