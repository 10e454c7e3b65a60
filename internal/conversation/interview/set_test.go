package interview

import (
	"slices"
	"testing"
)

func TestOptionsSplitOnlyOutsideBracketsAndCode(t *testing.T) {
	got := options("a fixed [u8; 4]; `a; b`;polling (slow; costly)\r\n- größere Puffer; \n")
	if want := []string{"a fixed [u8; 4]", "`a; b`", "polling (slow; costly)", "größere Puffer"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
