package gather

import (
	"context"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"adrbot/internal/adr"
	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/miner"
)

// maxVersions is how many versions of a document are read to date its items.
const maxVersions = 24

// versions holds the history of each document, newest first.
type versions map[string][]version

type version struct {
	commit, blob string
	date         time.Time
}

func (r Reader) documentsUnder(dir string) versions {
	documents := versions{}
	for _, entry := range files.Under(r.Tree, dir) {
		if !entry.Special && r.Miner.Role(entry.Path).IsDocument() {
			documents[entry.Path] = nil
		}
	}
	return documents
}

func (v versions) note(c vcs.Commit) {
	for _, d := range c.Files {
		if earlier, wanted := v[d.Path]; wanted && d.New != "" {
			v[d.Path] = append(earlier, version{strings.Clone(c.Hash), d.New, c.Authored})
		}
	}
}

func (r Reader) mineDocuments(ctx context.Context, documents versions) (adr.Findings, error) {
	var found adr.Findings
	for paths := range slices.Chunk(slices.Sorted(maps.Keys(documents)), chunk) {
		texts, err := r.Tree.Read(paths...)
		if err != nil {
			return adr.Findings{}, fmt.Errorf("reading the documents: %w", err)
		}
		cited, err := r.citations(ctx, documents, texts)
		if err != nil {
			return adr.Findings{}, err
		}
		// An old document is still read, since it may hold the reason for a new change.
		var recent []reading.Result
		for i, result := range r.readDocuments(paths, texts, cited) {
			if r.isOld(cited[paths[i]]) {
				found.Add(result.Findings())
				continue
			}
			recent = append(recent, result)
			if r.noteLead != nil && (len(result.Units) > 0 || r.showsAll(paths[i])) {
				r.noteLead(Lead{Path: paths[i], Score: bestScore(result)})
			}
		}
		judged, err := r.findings(ctx, recent...)
		if err != nil {
			return adr.Findings{}, err
		}
		found.Add(judged)
	}
	if err := r.backdate(ctx, documents, found.Candidates); err != nil {
		return adr.Findings{}, err
	}
	return found, r.backdate(ctx, documents, found.Possible)
}

// isOld reports whether a document was last changed before the backfill's first day.
func (r Reader) isOld(v version) bool { return v.commit != "" && r.Bounds.TooOld(adr.DateOf(v.date)) }

// readDocuments reads several files at once. One that does not exist gives an empty result.
func (r Reader) readDocuments(paths []string, texts map[string]files.File, cited map[string]version) []reading.Result {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	results := make([]reading.Result, len(paths))
	for i, path := range paths {
		if file, exists := texts[path]; exists {
			group.Go(func() error {
				results[i] = r.readDocument(miner.Document{Path: path, Commit: cited[path].commit, Date: cited[path].date}, file)
				return nil
			})
		}
	}
	_ = group.Wait() // no reading fails
	return results
}

// readDocument cuts a file into units, unless it is too large or is no text.
func (r Reader) readDocument(d miner.Document, file files.File) reading.Result {
	var unread reading.Result
	if err := prose.CheckSize(d.Path, file.Size); err != nil {
		unread.Extras.Warnings = []string{err.Error()}
		return unread
	}
	if file.Encoding == files.Unknown {
		unread.Extras.Warnings = []string{d.Path + " " + files.NotText}
		return unread
	}
	d.Text = file.Text
	d.Explain = d.Explain || r.Model != nil && r.showsAll(d.Path)
	return reading.Guarded(d.Path, func() reading.Result { return r.Miner.ReadDocument(d) })
}

// citations finds a commit that holds each text as it is. A file with changes
// that are not committed has none.
func (r Reader) citations(ctx context.Context, documents versions, texts map[string]files.File) (map[string]version, error) {
	cited := map[string]version{}
	if r.Head == "" {
		return cited, nil
	}
	var ids, others []string
	for path := range texts {
		if len(documents[path]) > 0 {
			cited[path] = documents[path][0]
			ids = append(ids, cited[path].blob)
		}
	}
	blobs, err := r.History.Blobs(ctx, ids...)
	if err != nil {
		return nil, fmt.Errorf("reading the documents as they were committed: %w", err)
	}
	for path, v := range cited {
		if !sameText(blobs[v.blob].Text, texts[path].Text) {
			others = append(others, path)
		}
	}
	if len(others) == 0 {
		return cited, nil
	}
	// A merge can leave a file as no single commit wrote it.
	head, err := r.History.Tree(ctx, r.Head)
	if err != nil {
		return nil, err
	}
	committed, err := head.Read(others...)
	for _, path := range others {
		v := version{date: cited[path].date}
		if sameText(committed[path].Text, texts[path].Text) {
			v.commit = r.Head
		}
		cited[path] = v
	}
	return cited, err
}

// sameText allows for git changing line ends in a checkout.
func sameText(a, b string) bool {
	return a == b || strings.ReplaceAll(a, "\r\n", "\n") == strings.ReplaceAll(b, "\r\n", "\n")
}

// backdate gives an item with no date of its own that of the earliest version
// of its file that holds it.
func (r Reader) backdate(ctx context.Context, documents versions, candidates []adr.Candidate) error {
	undated := map[string][]*adr.Candidate{}
	for i, c := range candidates {
		if path := c.Primary.Origin.Path; c.Approximate && c.Primary.Excerpt != "" && len(documents[path]) > 1 {
			undated[path] = append(undated[path], &candidates[i])
		}
	}
	for paths := range slices.Chunk(slices.Sorted(maps.Keys(undated)), 16) {
		var ids []string
		for _, path := range paths {
			for _, v := range sample(documents[path]) {
				ids = append(ids, v.blob)
			}
		}
		blobs, err := r.History.Blobs(ctx, ids...)
		if err != nil {
			return fmt.Errorf("reading earlier versions of the documents: %w", err)
		}
		for _, path := range paths {
			for _, v := range sample(documents[path]) {
				dateByVersion(undated[path], prose.Flatten(blobs[v.blob].Text), adr.DateOf(v.date))
			}
		}
	}
	return nil
}

func dateByVersion(candidates []*adr.Candidate, text string, date adr.Date) {
	for _, c := range candidates {
		if date != "" && date < c.Date && strings.Contains(text, prose.Flatten(c.Primary.Excerpt)) {
			c.Date = date
		}
	}
}

// sample spreads evenly over a long history, and keeps both its ends.
func sample(all []version) []version {
	if len(all) <= maxVersions {
		return all
	}
	some := make([]version, maxVersions)
	for i := range some {
		some[i] = all[i*(len(all)-1)/(maxVersions-1)]
	}
	return some
}
