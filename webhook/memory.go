package webhook

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	maxBody = 25 << 20
	// smallBody is the size up to which a body is read without reserving memory, since it
	// costs no more than its connection. Nearly every delivery is smaller.
	smallBody  = 64 << 10
	mediumBody = 1 << 20
	// memoryWait is how long a body may wait for memory. It leaves time to answer within
	// GitHub's ten seconds.
	memoryWait = 5 * time.Second
)

var (
	errTooLarge = errors.New("the body is too large")
	errNoMemory = errors.New("other bodies hold the memory")
)

// memory bounds the bytes held for bodies, which must be read before their
// signatures can be checked. Medium ones never wait behind large ones.
type memory struct{ medium, large *semaphore.Weighted }

func newMemory() memory {
	return memory{semaphore.NewWeighted(16 * mediumBody), semaphore.NewWeighted(maxBody + 1)}
}

// read returns a request's body. The caller must call release, even after an error.
func (m memory) read(r *http.Request) (body []byte, release func(), err error) {
	release = func() {}
	sizes := []int64{r.ContentLength}
	if r.ContentLength < 0 {
		sizes = []int64{smallBody, mediumBody, maxBody + 1}
	}
	for _, size := range sizes {
		more, err := m.reserve(r.Context(), size)
		release()
		release = more
		if err != nil {
			return nil, release, err
		}
		start := len(body)
		body = append(make([]byte, 0, size), body...)[:size]
		n, err := io.ReadFull(r.Body, body[start:])
		if r.ContentLength >= 0 {
			return body, release, err
		}
		if err != nil { // a body that ends early for another reason fails its signature
			return body[:start+n], release, nil //nolint:nilerr // the end of a body of unknown length
		}
	}
	return nil, release, errTooLarge
}

func (m memory) reserve(ctx context.Context, size int64) (release func(), err error) {
	pool := m.large
	switch {
	case size <= smallBody:
		return func() {}, nil
	case size <= mediumBody:
		pool = m.medium
	}
	ctx, cancel := context.WithTimeout(ctx, memoryWait)
	defer cancel()
	if pool.Acquire(ctx, size) != nil {
		return func() {}, errNoMemory
	}
	return func() { pool.Release(size) }, nil
}
