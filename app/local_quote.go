package app

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/outside/vcs"
	"adrbot/internal/project"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
	"adrbot/miner"
)

// maxOffered is the most bytes of a quote that an agent offers.
const maxOffered = 1500

// checkQuote finds a proposal's quote in its source, and checks that it may be the reason.
func (l *Local) checkQuote(ctx context.Context, p *project.Project, proposal Proposal, c adr.Candidate) (adr.Reason, adr.Citation, error) {
	var origin adr.Origin
	var text string
	var err error
	switch {
	case strings.TrimSpace(proposal.Quote) == "" || (proposal.File == "") == (proposal.Commit == ""):
		err = errors.New("give the words together with either their file or their commit")
	case len(proposal.Quote) > maxOffered:
		err = fmt.Errorf("it is over %d bytes", maxOffered)
	case l.Head == "":
		err = errors.New("only what is committed can be quoted, and there is no commit here")
	case proposal.File != "":
		origin, text, err = l.committedFile(ctx, p, path.Clean(proposal.File))
	default:
		origin, text, err = l.message(ctx, strings.TrimPrefix(proposal.Commit, "git:"))
	}
	if err != nil {
		return adr.Reason{}, adr.Citation{}, err
	}
	m, err := miner.New(p.Config, p.Tree)
	if err != nil {
		return adr.Reason{}, adr.Citation{}, err
	}
	return m.QuoteReason(origin, text, proposal.Quote, c)
}

// committedFile reads a file from git and not from the disk, where an agent could
// have written its reason a moment ago. No path leads out of a commit.
func (l *Local) committedFile(ctx context.Context, p *project.Project, file string) (adr.Origin, string, error) {
	catalog, err := p.Catalog()
	if err != nil {
		return adr.Origin{}, "", err
	}
	if len(catalog.Outside([]string{file})) == 0 {
		return adr.Origin{}, "", fmt.Errorf("%s is part of the log, which is never a source", file)
	}
	tree, err := l.History.Tree(ctx, l.Head)
	if err != nil {
		return adr.Origin{}, "", err
	}
	text, found, err := files.Text(tree, file)
	if err != nil {
		return adr.Origin{}, "", err
	}
	if !found {
		return adr.Origin{}, "", fmt.Errorf("%s is not a committed, regular file of the repository; give its path from the root", file)
	}
	origin := adr.Origin{Place: adr.InFile, Path: file, Commit: l.Head}
	err = l.History.Log(ctx, vcs.Query{To: l.Head, Paths: []string{file}, Limit: 1}, func(c vcs.Commit) {
		origin.Commit, origin.Date = c.Hash, adr.DateOf(c.Committed)
	})
	return origin, text, err
}

var commitHash = lazy.Regexp(`^[0-9a-fA-F]{7,64}$|^HEAD(?:~\d{1,4})?$`)

// message reads the message of a commit that is no merge.
func (l *Local) message(ctx context.Context, hash string) (adr.Origin, string, error) {
	if !commitHash().MatchString(hash) {
		return adr.Origin{}, "", fmt.Errorf("%q is not a commit's hash", hash)
	}
	var commit vcs.Commit
	if err := l.History.Log(ctx, vcs.Query{To: hash, Limit: 1}, func(c vcs.Commit) { commit = c }); err != nil {
		return adr.Origin{}, "", fmt.Errorf("reading commit %s: %w", hash, err)
	}
	if len(commit.Parents) > 1 || strings.HasSuffix(commit.Author, "[bot]") {
		return adr.Origin{}, "", fmt.Errorf("%s is a merge or a bot's commit, and neither can supply a reason", hash)
	}
	origin := adr.Origin{Place: adr.InCommit, Commit: commit.Hash, Author: commit.Author, Date: adr.DateOf(commit.Committed)}
	return origin, commit.Subject + "\n\n" + commit.Body, nil
}
