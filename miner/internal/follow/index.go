package follow

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"

	"adrbot/internal/adr"
	"adrbot/miner/internal/claim"
)

// index is the standing records, filed under what could bear on them.
type index struct {
	records []*watchedRecord

	byFile   map[string][]*watchedRecord
	byCited  map[string][]*watchedRecord
	byOption map[string][]*watchedRecord
	byLabel  map[string][]*watchedRecord
	byWord   claim.Index // gives places in records
}

// newIndex reads the records, which is most of the cost of a large log.
func (w *Watch) newIndex() *index {
	x := &index{
		byFile: map[string][]*watchedRecord{}, byCited: map[string][]*watchedRecord{},
		byOption: map[string][]*watchedRecord{}, byLabel: map[string][]*watchedRecord{}, byWord: claim.Index{},
	}
	x.records = mapInParallel(w.standing, w.read)
	for i, r := range x.records {
		fileUnder(x.byFile, r, r.Path)
		fileUnder(x.byCited, r, r.cited...)
		fileUnder(x.byLabel, r, labels(r.Record)...)
		fileUnder(x.byOption, r, r.chosen.key)
		for _, o := range r.rejected {
			fileUnder(x.byOption, r, o.key)
		}
		x.byWord.Add(i, r.words)
		r.words = nil
	}
	return x
}

// read takes from a record what later sources are compared with.
func (w *Watch) read(record adr.Record) *watchedRecord {
	r := &watchedRecord{
		Record: record, cited: w.citedFiles(record),
		facts:     sync.OnceValue(func() []statement { return statements(record.Context) }),
		forecasts: sync.OnceValue(func() []statement { return statements(record.Consequences) }),
	}
	r.claim, _ = claim.OfRecord(record)
	r.chosen, r.rejected = options(record, r.claim)
	sides := r.claim.Chosen + " " + strings.Join(r.claim.Rejected, " ")
	r.options = sync.OnceValue(func() []string { return stems(sides) })
	r.words = roughWords(r.Title + "\n" + sides + "\n" + head(r.Context) + "\n" + head(r.Consequences))
	return r
}

// fileUnder adds a record once to the list of each key. Records are filed one
// after another, so a repeat can only be the last of its list.
func fileUnder(lists map[string][]*watchedRecord, r *watchedRecord, keys ...string) {
	for _, key := range keys {
		list := lists[key]
		filed := len(list) > 0 && list[len(list)-1] == r
		if key != "" && !filed {
			lists[key] = append(list, r)
		}
	}
}

// entries prepares records for comparison with decisions. It reuses the claims
// that the index has read.
func (x *index) entries(records []adr.Record) []claim.Entry {
	return mapInParallel(records, func(record adr.Record) claim.Entry {
		r := x.record(record.Ref())
		if r == nil || !reflect.DeepEqual(r.Record, record) { // it is not merged yet, or has been edited
			return claim.Record(record)
		}
		return claim.RecordWith(record, r.claim)
	})
}

// record finds a standing record, or returns nil.
func (x *index) record(ref adr.Ref) *watchedRecord {
	inFile := x.byFile[ref.Path]
	if i := slices.IndexFunc(inFile, func(r *watchedRecord) bool { return r.Label == ref.Label }); i >= 0 {
		return inFile[i]
	}
	return nil
}

// leastShare is the fewest records that are worth a goroutine of their own.
const leastShare = 64

// mapInParallel calls read for each record, on every core, and keeps their order.
// If read panics, so does the calling goroutine, where the server can recover.
func mapInParallel[T any](records []adr.Record, read func(adr.Record) T) []T {
	results := make([]T, len(records))
	share := max(leastShare, len(records)/runtime.GOMAXPROCS(0)+1)
	panics := make(chan any, len(records)/share+1)
	var running sync.WaitGroup
	for start := 0; start < len(records); start += share {
		running.Go(func() {
			defer func() {
				if value := recover(); value != nil {
					panics <- value
				}
			}()
			for i := start; i < min(start+share, len(records)); i++ {
				results[i] = read(records[i])
			}
		})
	}
	running.Wait()
	if len(panics) > 0 {
		panic(<-panics)
	}
	return results
}
