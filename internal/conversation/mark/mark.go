// Package mark writes and reads what adrbot hides in its own comments: the ids
// by which it knows them after a crash, and the boxes that people tick.
//
// Anyone can paste a mark, so a caller must also check the comment's author.
package mark

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Issue marks the body of the "Decision log" issue.
const Issue = "<!-- adrbot:issue -->"

// maxKeys keeps a table's mark to a quarter of a comment.
const maxKeys = 1200

// Marks count only at the very start, where people's text never stands.
var (
	tableMark   = regexp.MustCompile(`^<!-- adrbot:table revision=(\d{1,9}) rows=([0-9a-f,]*) -->`)
	replyMark   = regexp.MustCompile(`^<!-- adrbot:reply to=(\S+) revision=(\d{1,9}) -->`)
	tickedOffer = regexp.MustCompile(`(?m)^[-*] \[[xX]\] .*<!-- adrbot:offer ([0-9a-f]+) -->\s*$`)
	tickedBox   = regexp.MustCompile("(?m)^[-*] \\[[xX]\\] .*\\(`(/adr [a-z-]+(?: [0-9,-]+(?: [a-z ]+| omit p[0-9]+)?)?)`\\)\\s*$")
)

// Table is the mark of the comment that holds the table.
type Table struct {
	Revision int
	Keys     []string // of the rows, in order
}

func (t Table) String() string {
	return fmt.Sprintf("<!-- adrbot:table revision=%d rows=%s -->", t.Revision, strings.Join(t.Keys[:min(len(t.Keys), maxKeys)], ","))
}

// ReadTable reads the mark of a table.
func ReadTable(comment string) (Table, bool) {
	m := tableMark.FindStringSubmatch(comment)
	if m == nil {
		return Table{}, false
	}
	var t Table
	t.Revision, _ = strconv.Atoi(m[1]) // nine digits always fit
	if m[2] != "" {
		t.Keys = strings.Split(m[2], ",")
	}
	return t, true
}

// Reply is the mark of any other comment.
type Reply struct {
	To       string // names what it answers, without spaces
	Revision int    // of the table, when it was posted
}

func (r Reply) String() string {
	return fmt.Sprintf("<!-- adrbot:reply to=%s revision=%d -->", r.To, r.Revision)
}

// ReadReply reads the mark of a reply.
func ReadReply(comment string) (Reply, bool) {
	m := replyMark.FindStringSubmatch(comment)
	if m == nil {
		return Reply{}, false
	}
	revision, _ := strconv.Atoi(m[2]) // nine digits always fit
	return Reply{m[1], revision}, true
}

// Revision returns the table's revision from either kind of mark.
func Revision(comment string) (revision int, ok bool) {
	if table, isTable := ReadTable(comment); isTable {
		return table.Revision, true
	}
	reply, isReply := ReadReply(comment)
	return reply.Revision, isReply
}

// Box writes an empty tick box. The command, given as a code span, is both
// what a reader would type and what a tick runs.
func Box(label, command string) string { return fmt.Sprintf("- [ ] %s (%s)", label, command) }

// Ticked returns the commands of the boxes that an edit ticked.
func Ticked(before, after string) []string { return newlyTicked(tickedBox, before, after) }

// OfferBox writes an empty tick box for an offer. The box holds only the offer's
// id, so that nobody can change the words by editing the comment.
func OfferBox(label, id string) string {
	return fmt.Sprintf("- [ ] %s <!-- adrbot:offer %s -->", label, id)
}

// TickedOffers returns the ids of the offers that an edit ticked.
func TickedOffers(before, after string) []string { return newlyTicked(tickedOffer, before, after) }

// newlyTicked returns what a kind of box captures, for each that only the later text has ticked.
func newlyTicked(box *regexp.Regexp, before, after string) []string {
	seen := map[string]bool{}
	for _, m := range box.FindAllStringSubmatch(before, -1) {
		seen[m[1]] = true
	}
	var ticked []string
	for _, m := range box.FindAllStringSubmatch(after, -1) {
		if !seen[m[1]] {
			ticked, seen[m[1]] = append(ticked, m[1]), true
		}
	}
	return ticked
}
