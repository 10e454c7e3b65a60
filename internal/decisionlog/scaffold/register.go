package scaffold

import (
	_ "embed" // for the block
	"fmt"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/prose"
)

//go:embed block.md
var block string

const (
	blockName        = "skill:decisions-logger"
	protocolsHeading = "Skill protocols"
)

// agentFiles are where coding agents read their instructions, in order of preference.
var agentFiles = []string{"CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"}

// Registration is the outcome of registering a log.
type Registration struct {
	// File holds the block, once any change is made. It is empty when the
	// repository has no file for agents, and the block is to be shown instead.
	File  string
	Block string
	// Changes is empty when there is no file, or its block is up to date.
	Changes []files.Change
}

// Register adds the block that describes the log at a path to the repository's
// file for agents, or brings it up to date. It changes no other byte. A file
// that cannot be edited safely is a *files.Refusal or a *prose.LimitError.
func Register(tree files.Tree, log string) (Registration, error) {
	if strings.ContainsAny(log, "`<\r\n") {
		return Registration{}, &files.Refusal{Path: log, Why: "cannot be named in the block, since it holds a backtick, a \"<\" or a line break"}
	}
	if adr.MarkupOf(log) == "" {
		log += "/"
	}
	r := Registration{Block: strings.Replace(block, "{{log}}", log, 1)}
	page, err := chooseFile(tree)
	if page == nil {
		return r, err
	}
	text, err := page.with(r.Block)
	if err != nil {
		return r, err
	}
	r.File = page.Name
	if text != page.Text {
		r.Changes = []files.Change{{Path: page.Name, Text: text}}
	}
	return r, nil
}

// RegisterApplies reports whether the repository has a file for agents, and no
// block in it yet. It reads at most three files.
func RegisterApplies(tree files.Tree) bool {
	page, err := chooseFile(tree)
	return err == nil && page != nil && page.ours.Empty()
}

// chooseFile finds the file that has the block, or else the first that could.
// Symbolic links are never read, and so are passed over.
func chooseFile(tree files.Tree) (*agentFile, error) {
	found, err := tree.Read(agentFiles...)
	if err != nil {
		return nil, fmt.Errorf("reading the instructions for agents: %w", err)
	}
	var first *agentFile
	for _, name := range agentFiles {
		file, ok := found[name]
		if !ok {
			continue
		}
		if err := prose.CheckSize(name, file.Size); err != nil {
			return nil, err
		}
		page, err := readAgentFile(name, file.Text)
		if err != nil {
			return page, err
		}
		if !page.ours.Empty() {
			return page, nil
		}
		if first == nil {
			first = page
		}
	}
	return first, nil
}

// with returns the file's text with the block in it.
func (f *agentFile) with(block string) (string, error) {
	lineEnd := prose.LineEnd(f.Text)
	if !f.ours.Empty() && record.SameWords(f.ours.Of(f.Text), block) {
		return f.Text, nil // a formatter may have been through it
	}
	if !f.ours.Empty() {
		return f.Text[:f.ours.Start] + withLineEnds(strings.TrimSuffix(block, "\n"), lineEnd) + f.Text[f.ours.End:], nil
	}
	at, found := f.endOfProtocols()
	if !found {
		block = "## " + protocolsHeading + "\n\n" + block
	}
	before, after := f.Text[:at], f.Text[at:]
	if after != "" {
		block += "\n"
	}
	text := before + withLineEnds(gapAfter(before)+block, lineEnd) + after
	written, err := readAgentFile(f.Name, text)
	if err != nil {
		return "", err
	}
	if written.ours.Empty() {
		return "", f.refuse(f.Blocks[len(f.Blocks)-1].Lines.Start, "opens a code block that is never closed, and would hide the block")
	}
	return text, nil
}

// gapAfter is what it takes for text to end in a blank line.
func gapAfter(text string) string {
	words := strings.TrimRight(text, " \t\r\n")
	if strings.TrimPrefix(words, prose.BOM) == "" {
		return ""
	}
	return strings.Repeat("\n", max(2-strings.Count(text[len(words):], "\n"), 0))
}

func (f *agentFile) refuse(offset int, why string) error {
	return &files.Refusal{Path: fmt.Sprintf("%s:%d", f.Name, f.Line(offset)), Why: why}
}
