package layout

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"adrbot/internal/project/config"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
	"adrbot/internal/text/words"
	"adrbot/miner/internal/passage"
)

// Read learns a repository's layout, and the prompts of its pull request
// templates, in one batch. The tree may be nil.
func Read(cfg config.Config, tree files.Tree) (*Layout, passage.Prompts, error) {
	l, prompts := &Layout{cfg: cfg}, passage.Prompts{}
	declare(&l.logs, cfg.Dir)
	if tree == nil {
		return l, prompts, nil
	}
	var wanted []string
	for _, entry := range tree.List() {
		if declares(entry.Path) || isPullTemplate(entry.Path) {
			wanted = append(wanted, entry.Path)
		}
	}
	found, err := tree.Read(wanted...)
	if err != nil {
		return nil, nil, fmt.Errorf("reading the repository's templates and agent files: %w", err)
	}
	for _, name := range wanted {
		switch text := found[name].Text; {
		case isPullTemplate(name):
			prompts.Add(text)
		case name == ".adr-dir":
			declare(&l.logs, strings.TrimPrefix(text, prose.BOM))
		default:
			l.readMarkerBlocks(name, text)
		}
	}
	return l, prompts, nil
}

func declares(file string) bool {
	name := strings.TrimPrefix(file, ".claude/")
	return file == ".adr-dir" || strings.EqualFold(name, "CLAUDE.md") || strings.EqualFold(name, "AGENTS.md")
}

func isPullTemplate(file string) bool {
	const name = "pull_request_template"
	file = strings.TrimPrefix(strings.TrimPrefix(file, ".github/"), "docs/")
	return len(file) >= len(name) && strings.EqualFold(file[:len(name)], name)
}

var folder = regexp.MustCompile("`([\\w. -]+(?:/[\\w. -]+)*)/[^`/]*`")

// readMarkerBlocks finds the folders that lines of a marker block give to
// handoffs and to decisions.
func (l *Layout) readMarkerBlocks(name, text string) {
	doc, err := prose.Parse(name, text)
	if err != nil {
		return // the file is mined too, and the limit is reported then
	}
	for _, block := range passage.Managed(doc) {
		for line := range strings.Lines(block.Of(text)) {
			at := folder.FindStringSubmatchIndex(line)
			if at == nil {
				continue
			}
			switch label := words.Lower(line[:at[0]]); {
			case strings.Contains(label, "handoff") || strings.Contains(label, "handover"):
				declare(&l.handoffs, line[at[2]:at[3]])
			case strings.HasPrefix(words.First(label), "decision"):
				declare(&l.logs, line[at[2]:at[3]])
			}
		}
	}
}

// declare adds a folder, unless it is the root, which would claim every file.
func declare(patterns *config.Patterns, dir string) {
	dir = path.Clean(strings.TrimSpace(dir))
	if dir != "." && dir != "/" {
		*patterns = append(*patterns, dir)
	}
}
