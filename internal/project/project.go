// Package project is one state of a repository as a conversation sees it: its
// settings, its logs and their templates, and a miner set up for it. Each part
// is read when it is first needed, so an ordinary change reads almost nothing.
package project

import (
	"slices"
	"sync"

	"adrbot/internal/adr"
	"adrbot/internal/conversation/command"
	"adrbot/internal/conversation/interview"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/internal/writing/plan"
)

// Options say what a Project is made from.
type Options struct {
	Tree   files.Tree
	Config config.Config
	// Repo is the repository's web address and Branch its default branch. A checkout
	// has no Branch, and a Repo only if its pull requests are read.
	Repo, Branch string
	// Terminal says that the conversation is on a terminal, so only records link to Repo.
	Terminal bool
	// Near are changed files. Of several logs, the one nearest to them is the main one.
	Near []string
	// PastPaths lists every path that any commit has had at or below dir. It is nil outside git.
	PastPaths func(dir string) ([]string, error)
}

// Project is a repository at one moment.
type Project struct {
	Options
	// Miner returns the miner for these settings and files.
	Miner func() (Miner, error)
	// Logs returns every log, the main one first. There is always one, though
	// it may not exist yet.
	Logs func() ([]*logdir.Log, error)

	named     map[string]*logdir.Log
	templates map[string]*plan.Templates
	firstFree map[string]int
}

// New reads nothing yet.
func New(o Options) *Project {
	p := &Project{
		Options: o,
		Logs: sync.OnceValues(func() ([]*logdir.Log, error) {
			return logdir.FindAll(o.Tree, logdir.Options{Dir: o.Config.Dir, Near: o.Near})
		}),
		named: map[string]*logdir.Log{}, templates: map[string]*plan.Templates{}, firstFree: map[string]int{},
	}
	p.Miner = sync.OnceValues(p.newMiner)
	return p
}

// Log returns the log at a path, or the main one for "".
func (p *Project) Log(dir string) (*logdir.Log, error) {
	logs, err := p.Logs()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(logs, func(l *logdir.Log) bool { return dir == "" || l.Dir == dir }); i >= 0 {
		return logs[i], nil
	}
	if p.named[dir] == nil {
		p.named[dir], err = logdir.Find(p.Tree, logdir.Options{Dir: dir})
	}
	return p.named[dir], err
}

// Nearest names the log that is nearest to some files, or "" if that is unclear.
func (p *Project) Nearest(near []string) (string, error) {
	logs, err := p.Logs()
	if err != nil {
		return "", err
	}
	log := logs[0]
	if len(logs) > 1 && len(near) > 0 {
		if log, err = logdir.Find(p.Tree, logdir.Options{Near: near}); err != nil {
			return "", err
		}
	}
	if log.Unclear {
		return "", nil
	}
	return log.Dir, nil
}

// FirstFree is the lowest number that a log has never used, in any commit.
func (p *Project) FirstFree(log *logdir.Log) (int, error) {
	if firstFree, known := p.firstFree[log.Dir]; known {
		return firstFree, nil
	}
	if p.PastPaths != nil && !log.SingleFile {
		paths, err := p.PastPaths(log.Dir)
		if err != nil {
			return 0, err
		}
		log.ReserveFiles(paths)
	}
	p.firstFree[log.Dir] = log.Next()
	return log.Next(), nil
}

// Templates returns those on offer for a log.
func (p *Project) Templates(log *logdir.Log) (_ *plan.Templates, err error) {
	if p.templates[log.Dir] == nil {
		p.templates[log.Dir], err = plan.LoadTemplates(p.Tree, log, p.Config.Framework)
	}
	return p.templates[log.Dir], err
}

// Sections implements interview.Log.
func (p *Project) Sections(dir, framework string) ([]string, error) {
	log, err := p.Log(dir)
	if err != nil {
		return nil, err
	}
	templates, err := p.Templates(log)
	if err != nil {
		return nil, err
	}
	template, err := templates.Pick(framework)
	if err != nil {
		return nil, interview.Refuse("I cannot use that template: %s.", prose.Literal(err.Error()))
	}
	return template.Sections(), nil
}

// Record implements interview.Log. A label is a number, a label, a file's name
// or a path.
func (p *Project) Record(dir, label string) (adr.Record, string, error) {
	logs, err := p.Logs()
	if err != nil {
		return adr.Record{}, "", err
	}
	var found []adr.Record
	var in string
	hasName := adr.NameMatcher(label)
	for _, log := range logs {
		matches := slices.DeleteFunc(slices.Clone(log.Records), func(r adr.Record) bool { return !hasName(&r) })
		if len(matches) > 0 && log.Dir == dir {
			found, in = matches, dir
			break
		}
		if len(matches) > 0 {
			found, in = append(found, matches...), log.Dir
		}
	}
	switch {
	case len(found) == 0:
		return adr.Record{}, "", interview.Refuse("The log has no merged record %s. `/adr find <words>` searches it.", command.Shown(label))
	case len(found) > 1:
		paths := make([]string, len(found))
		for i, r := range found {
			paths[i] = r.Path
		}
		return adr.Record{}, "", interview.Refuse("%d records go by %s. Give the path in place of the number: %s.", len(found), command.Shown(label), interview.Codes(paths))
	case found[0].Unreadable != "":
		return adr.Record{}, "", interview.Refuse("I cannot read %s, so I will not write to it: %s.", prose.Literal(found[0].Path), prose.Literal(found[0].Unreadable))
	}
	return found[0], in, nil
}

// records returns those of every log.
func (p *Project) records() ([]adr.Record, error) {
	logs, err := p.Logs()
	var records []adr.Record
	for _, log := range logs {
		records = append(records, log.Records...)
	}
	return records, err
}
