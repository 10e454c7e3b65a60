package github

import (
	"context"
	"maps"
	"math"
	"net/http"
	"net/url"
	"strconv"
)

const (
	pageSize = 100
	allPages = math.MaxInt
)

// listing is a paged list under a repository.
type listing struct {
	doing, path string
	query       url.Values
}

// wire is a response that stands for a forge value.
type wire[T any] interface{ value() T }

// page reads one page, from 1. It builds the address itself, whatever the
// response links to.
func page[W wire[T], T any](ctx context.Context, r *Repo, l listing, number int) (items []T, more bool, err error) {
	query := url.Values{"per_page": {strconv.Itoa(pageSize)}, "page": {strconv.Itoa(number)}}
	maps.Copy(query, l.query)
	var found []W
	answer, err := r.call(ctx, request{l.doing, http.MethodGet, l.path + "?" + query.Encode(), nil}, &found)
	if err != nil {
		return nil, false, err
	}
	for _, w := range found {
		items = append(items, w.value())
	}
	return items, answer.more, nil
}

// list reads a listing up to a number of pages.
func list[W wire[T], T any](ctx context.Context, r *Repo, l listing, pages int) ([]T, error) {
	var all []T
	for number, more := 1, true; more && number <= pages; number++ {
		items, hasNext, err := page[W](ctx, r, l, number)
		if err != nil {
			return nil, err
		}
		all, more = append(all, items...), hasNext
	}
	return all, nil
}
