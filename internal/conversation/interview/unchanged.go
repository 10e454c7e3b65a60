package interview

import (
	"reflect"
	"slices"
)

// showsAlready reports whether a look at one open row found it just as it is.
// Every row gets such a look before it is answered, and [Conversation.Show]
// would go through the whole table for each.
func (c *Conversation) showsAlready(m Mining) bool {
	oneCandidate := m.Partial && len(m.Candidates) == 1 && len(m.Dropped) == 0
	if !oneCandidate || !slices.Equal(c.Logs, m.Logs) {
		return false
	}
	key := m.Candidates[0].Key()
	i := slices.IndexFunc(c.Rows, func(r *Row) bool { return r.Key == key })
	if i < 0 {
		return false
	}
	r := c.Rows[i]
	return r.Open() && r.Log != "" && reflect.DeepEqual(r.Found, m.Candidates[0])
}
