package claim

import "slices"

// Index finds, among many entries, the few that share an uncommon term with another.
type Index map[string][]int

// common is the number of entries above which a term is too common to search by. Passing over
// such terms keeps the work near linear.
const common = 48

// Add files the entry with this id under some terms.
func (x Index) Add(id int, terms []string) {
	for _, term := range terms {
		if ids := x[term]; len(ids) == 0 || ids[len(ids)-1] != id {
			x[term] = append(ids, id)
		}
	}
}

// Near returns, in order, the entries filed under any of the terms that are not
// common; or, if all are, the first few under the rarest.
func (x Index) Near(terms []string) []int {
	var found, rarest []int
	for _, term := range terms {
		switch ids := x[term]; {
		case len(ids) <= common:
			found = append(found, ids...)
		case rarest == nil || len(ids) < len(rarest):
			rarest = ids
		}
	}
	if len(found) == 0 && rarest != nil {
		found = append(found, rarest[:common]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}
