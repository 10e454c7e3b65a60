package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"adrbot/app"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/outside/gitrepo"
	"adrbot/internal/site"
	"adrbot/internal/site/picture"
	"adrbot/internal/text/files"
	"adrbot/internal/writing/worktree"
)

// siteSources opens the checkouts that a site is built from.
type siteSources struct {
	// log is the value of --dir.
	log     string
	note    func(string)
	roots   []string
	folders []*worktree.Folder
}

func (s *siteSources) close() {
	for _, folder := range s.folders {
		_ = folder.Close() // it was only read
	}
}

// read returns the repositories that have a log, each under a name of its own.
func (s *siteSources) read(ctx context.Context, dirs []string) ([]site.Repository, error) {
	var repositories []site.Repository
	var owners []string
	for _, dir := range dirs {
		repo, owner, err := s.open(ctx, dir)
		if err != nil {
			return nil, err
		}
		if len(repo.Logs) > 0 {
			repositories, owners = append(repositories, repo), append(owners, owner)
		}
	}
	if len(repositories) == 0 {
		return nil, errors.New("there is no decision log to build a site from; name yours with --dir, or start one with `adrbot new`")
	}
	count := map[string]int{}
	for _, repo := range repositories {
		count[strings.ToLower(repo.Name)]++
	}
	for i, repo := range repositories {
		if count[strings.ToLower(repo.Name)] > 1 {
			repositories[i].Name = owners[i] + "/" + repo.Name
		}
	}
	return repositories, nil
}

// open reads one checkout. The owner is its account on the web, or else the
// folder above it. A checkout that was opened before is returned without logs.
func (s *siteSources) open(ctx context.Context, dir string) (repo site.Repository, owner string, err error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return repo, "", fmt.Errorf("%s is not a folder", dir)
	}
	var git worktree.Git
	root, err := filepath.Abs(dir)
	if err != nil {
		return repo, "", fmt.Errorf("finding %s: %w", dir, err)
	}
	checkout, err := gitrepo.OpenCheckout(ctx, dir)
	if err == nil {
		git, root, repo.Web = checkout, checkout.Root, webAddress(checkout.OriginURL(ctx))
	} else if !errors.Is(err, gitrepo.ErrNoRepository) {
		return repo, "", fmt.Errorf("opening %s: %w", dir, err)
	}
	if slices.Contains(s.roots, root) {
		return repo, "", nil
	}
	folder, err := worktree.Open(root, git)
	if err != nil {
		return repo, "", fmt.Errorf("opening %s: %w", dir, err)
	}
	s.roots, s.folders = append(s.roots, root), append(s.folders, folder)

	home := filepath.ToSlash(root)
	if repo.Web != "" {
		home = repo.Web
	}
	repo.Name, owner = path.Base(home), path.Base(path.Dir(home))
	repo.ReadImage = func(name string) ([]byte, error) { return readImage(root, name) }
	if repo.Tree, repo.Logs, err = s.logs(ctx, dir, folder); err != nil {
		return repo, "", fmt.Errorf("reading %s: %w", dir, err)
	}
	return repo, owner, nil
}

// logs reads the logs that exist in a folder, and prints what is wrong with them.
func (s *siteSources) logs(ctx context.Context, dir string, folder app.Folder) (files.Tree, []*logdir.Log, error) {
	name := dir
	if dir == "." {
		name = "this folder"
	}
	warn := func(what any) { s.note(fmt.Sprintf("warning: %s: %v", name, what)) }
	local := app.Local{Folder: tolerantFolder{folder, func(err error) { warn(err) }}, Within: ".", Dir: s.log}
	project, err := local.Project(ctx)
	if err != nil {
		return nil, nil, err
	}
	logs, err := project.Logs()
	if err != nil {
		return nil, nil, err
	}
	var existing []*logdir.Log
	for _, log := range logs {
		for _, w := range log.Warnings {
			warn(w)
		}
		if log.Exists {
			existing = append(existing, log)
		}
	}
	if len(existing) == 0 {
		warn("it has no decision log")
	}
	return project.Tree, existing, nil
}

// tolerantFolder is a folder in which one unreadable file stops no other.
type tolerantFolder struct {
	app.Folder
	warn func(error)
}

func (f tolerantFolder) Snapshot(ctx context.Context) (files.Tree, error) {
	tree, err := f.Folder.Snapshot(ctx)
	return site.Tolerant(tree, f.warn), err
}

// readImage reads a regular file below a folder, up to one byte more than an image may have.
func readImage(dir, name string) ([]byte, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }()
	// Git lists a file as it was staged, and a link may have taken its place since.
	info, err := root.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, picture.MaxBytes+1))
}

// webAddress turns a remote's address into that of its web page, without any
// user or password. It is "" for a remote on disk.
func webAddress(remote string) string {
	if host, name, isShort := strings.Cut(remote, ":"); isShort && !strings.HasPrefix(name, "//") {
		remote = "ssh://" + host + "/" + name
	}
	address, err := url.Parse(remote)
	if err != nil || !strings.Contains(address.Hostname(), ".") {
		return ""
	}
	web := url.URL{Scheme: address.Scheme, Host: address.Host, Path: strings.TrimSuffix(path.Clean(address.Path), ".git")}
	if web.Scheme != "http" && web.Scheme != "https" {
		web.Scheme, web.Host = "https", address.Hostname()
	}
	return web.String()
}
