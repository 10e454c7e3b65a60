package follow

import (
	"fmt"
	"strings"
	"time"

	"adrbot/internal/adr"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
)

// reportedTitles take a gist of what was said, and the record's name. See ownTitle.
var reportedTitles = map[adr.Trigger]string{
	adr.Consequence: "“%s”: news of something, which %s foresaw",
	adr.Scope:       "“%s”: the option, which %s chose, reached further",
	adr.Premise:     "“%s”: something, which %s assumed, no longer holds",
	adr.Drift:       "“%s”: the option, which %s chose, was departed from",
}

// Reported makes a follow-up of words in which another reader saw one. They must
// be later than the record, and no part of its own evidence.
func (w *Watch) Reported(record adr.Ref, trigger adr.Trigger, said adr.Quote) (adr.Candidate, bool) {
	e := Event{Origin: said.Origin()}
	e.Time, _ = time.Parse(time.DateOnly, string(e.Origin.Date)) // an undated source follows no record
	r := w.index().record(record)
	if r == nil || reportedTitles[trigger] == "" || !r.isOlderThan(e) {
		return adr.Candidate{}, false
	}
	gist := strings.TrimRight(prose.Inline(prose.Plain(said.Text())), ".")
	if short := words.Shorten(gist, maxGist); short != gist {
		gist = short + "…"
	}
	title := fmt.Sprintf(reportedTitles[trigger], gist, r.name())
	return r.followUp(e, trigger, "said "+adr.Digest(said.Text()), title, adr.Signal{Rule: "read-by-a-model"}, said), true
}
