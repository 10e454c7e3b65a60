package interview

import (
	"errors"
	"slices"
	"strings"

	"adrbot/internal/conversation/command"
)

// withEveryBlocker rewrites the refusal of an answer to several rows, which
// names only the first row in its way, so that it names them all.
func (c *Conversation) withEveryBlocker(err error, cmd command.Command, turn Turn) error {
	first, isRefusal := errors.AsType[*refusal](err)
	if !isRefusal || !cmd.Verb.Answers() || len(cmd.Rows) < 2 {
		return err
	}
	var missing, blocked, free []int
	var lines []string
	for _, n := range cmd.Rows {
		if c.Row(n) == nil {
			missing = append(missing, n)
			continue
		}
		why := c.blocker(c.head(c.Row(n)), cmd, turn.Log)
		if why == nil {
			free = append(free, n)
			continue
		}
		blocked = append(blocked, n)
		if line := "- " + why.Error(); len(lines) < pageSize && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if len(blocked)+len(free) == 0 || len(blocked)+len(missing) == 0 {
		return err
	}
	if len(missing) > 0 {
		lines = append(lines, "- The table has no "+RowList(missing)+".")
	}
	text := "Nothing was written, because of " + RowList(slices.Concat(blocked, missing)) + ":\n\n" + strings.Join(lines, "\n")
	if len(free) > 0 {
		text += "\n\nTo go on with the rest, send " + Example(cmd.Verb, free...) + "."
	}
	if len(first.show) > 0 {
		text += "\n\nThis is new, or has changed since you saw it:"
	}
	return &refusal{text: text, show: first.show}
}

// blocker says why one row cannot take an answer, and changes nothing.
func (c *Conversation) blocker(r *Row, cmd command.Command, log Log) error {
	if err := checkUsable(r, cmd.Verb); err != nil {
		return err
	}
	cmd.Framework = "" // an unknown template is no row's fault
	return c.completeAnswer(&Answer{}, r, cmd, log)
}
