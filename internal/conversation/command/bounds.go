package command

import (
	"fmt"
	"strings"

	"adrbot/internal/text/lazy"
)

// boundFlag matches --since or --limit, and its value. Phones turn two hyphens into a dash.
var boundFlag = lazy.Regexp(`(?i)^[ \t]*(?:--|—|–)?(since|limit)\b[=: \t]*(\S*)`)

// bounds reads --since and --limit, in either order. Words of courtesy may
// follow them, but a stray flag or number is refused: it was meant to narrow the scan.
func bounds(c *Command, input string) (string, error) {
	for m := boundFlag().FindStringSubmatch(input); m != nil; m = boundFlag().FindStringSubmatch(input) {
		name, value := strings.ToLower(m[1]), strings.Trim(m[2], "`.,")
		set := c.Bounds.SetLimit
		if name == "since" {
			set = c.Bounds.SetSince
		}
		if err := set(value); err != nil {
			return "", fmt.Errorf("cannot use %s for `--%s`: %w", Shown(value), name, err)
		}
		input = input[len(m[0]):]
	}
	if next, _ := cutWord(strings.SplitN(input, "\n", 2)[0]); strings.IndexAny(next, "-—–0123456789") == 0 {
		return "", fmt.Errorf("cannot use %s", Shown(next))
	}
	return input, nil
}
