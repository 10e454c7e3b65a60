package chat

import (
	"strings"

	"adrbot/internal/conversation/command"
	"adrbot/internal/text/prose"
)

func (p Page) help() string {
	var lines []string
	if !p.terminal() {
		lines = []string{"| Command | Effect |", "|---|---|"}
	}
	for _, spec := range command.Specs() {
		if p.terminal() {
			lines = append(lines, spec.Usage(), "    "+spec.Summary)
		} else {
			lines = append(lines, "| `"+prose.TableCell(spec.Usage())+"` | "+spec.Summary+" |")
		}
	}
	return strings.Join(append(lines, "", "ROWS is `2`, `1,3` or `2-5`, and may be left out when only one row can be meant. "+
		"A command starts a line, and a comment may hold several."), "\n")
}
