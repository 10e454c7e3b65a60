package prose_test

import (
	"strings"
	"testing"

	"adrbot/internal/text/prose"
)

func TestDefuse(t *testing.T) {
	visible := func(text string) string { return strings.ReplaceAll(prose.Defuse(text), "\u200b", "¦") }
	checkEach(t, visible, map[string]string{
		"@maya and `@org/team`, _@omar_":           "@¦maya and `@¦org/team`, _@¦omar_",
		"Fixes #1, acme/shop#2 and gh-3":           "Fixes #¦1, acme/shop#¦2 and gh-¦3",
		"&#64;maya &commat;omar &#x23;4 &num;5":    "&#64;¦maya &commat;¦omar &#x23;¦4 &num;¦5",
		"Closes: https://example.com/a/b/issues/1": "Clos¦es: https://example.com/a/b/issues/1",
		"maya@example.com, C# and #hash":           "maya@example.com, C# and #hash",
		"https://example.com/@maya/x#12":           "https://example.com/@maya/x#12",
		`https://example.com/x\|@maya`:             `https://example.com/x\|@¦maya`,
		"it&#39;s":                                 "it&#39;s",
	})
	once := prose.Defuse("@maya fixes #1 and fixes https://example.com/1")
	if twice := prose.Defuse(once); twice != once {
		t.Errorf("defusing again gives %q", twice)
	}
}
