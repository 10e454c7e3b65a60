package plan

import "adrbot/internal/adr"

// numbering gives out the numbers of records that are not merged yet.
type numbering struct {
	firstFree int
	taken     map[int]bool
	highest   int
}

func newNumbering(s Settings, present []adr.Record) numbering {
	n := numbering{firstFree: max(s.FirstFree, 1), taken: map[int]bool{}}
	n.highest = n.firstFree - 1
	for _, number := range s.Taken {
		n.take(number)
	}
	for _, r := range present {
		if r.Numbered {
			n.take(r.Number)
		}
	}
	return n
}

func (n *numbering) take(number int) { n.taken[number], n.highest = true, max(n.highest, number) }

// next is the number for a new record.
func (n *numbering) next() int { return n.highest + 1 }

// keep takes a record's old number again or, if that has gone, the first free
// one above it. Records therefore keep their order when they move.
func (n *numbering) keep(number int) int {
	for number = max(number, n.firstFree); n.taken[number]; {
		number++
	}
	n.take(number)
	return number
}
