package miner_test

import (
	"slices"
	"testing"

	"adrbot/miner"
)

func TestWhichSubjectsGiveUpAPart(t *testing.T) {
	for subject, want := range map[string][]miner.Part{
		"Remove KCP (#12)":                          {"kcp"},
		"chore: drop the Pocket integration":        {"pocket"},
		"Update dependencies and remove vendor dir": {"vendor"},
		"git rm -r vendor":                          {"vendor"},
		"Remove the KCP flag":                       nil,
		"Remove KCP from the tests":                 nil,
		"Remove vendored zlib":                      nil,
		"Do not remove KCP":                         nil,
		"Remove the folder":                         nil,
		"":                                          nil,
	} {
		if got := miner.DroppedParts(subject); !slices.Equal(got, want) {
			t.Errorf("%q gives up %q, want %q", subject, got, want)
		}
	}
}

func TestAPartsHomeIsTheShortestPathThatBearsItsName(t *testing.T) {
	for want, files := range map[string][]string{
		"lib/KCP/":        {"go.mod", "lib/KCP/dial.go", "lib/net/kcp_test.go"},
		"net/kcp_dial.go": {"net/kcp_dial.go"},
		"":                {"net/backcpu.go", "main.go"},
	} {
		if got := miner.Part("kcp").Home(files); got != want {
			t.Errorf("%q: got %q, want %q", files, got, want)
		}
	}
}
