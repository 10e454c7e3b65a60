package command

import (
	"slices"
	"testing"
)

func TestLetters(t *testing.T) {
	for typed, want := range map[string][]int{
		"a": {0}, "ac": {0, 2}, "(a) and (c)": {0, 2}, "c, a, c": {2, 0}, "m": {12}, "aa": {26}, "z zz": {25, 51},
		"xy": nil, "a, bc": nil, "the first": nil,
	} {
		cmd := Parse("/adr pick 1 " + typed)[0]
		if isRefused := cmd.Problem != ""; isRefused != (want == nil) || !isRefused && !slices.Equal(cmd.Letters, want) {
			t.Errorf("%q: got %v, %q", typed, cmd.Letters, cmd.Problem)
		}
	}
}
