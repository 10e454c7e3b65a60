// Package config reads a repository's settings from .github/adrbot.yml.
package config

import (
	"slices"
	"strings"
)

// Path is where a repository keeps its settings.
const Path = ".github/adrbot.yml"

// Config is a repository's settings. The zero value is the default.
type Config struct {
	// Dir is the decision log: a folder, or a single file.
	Dir string
	// Framework names the template for new records.
	Framework string
	// Handoffs, Primary and PRDs are files of each kind, beyond those that
	// adrbot recognises by itself.
	Handoffs, Primary, PRDs Patterns
	Ignore                  Ignore
	// OnCommand keeps adrbot silent until someone asks (propose: on-command).
	OnCommand bool
	// Sensitivity moves the scores from which a unit is possible, and sure.
	Sensitivity Sensitivity
	// Labels mark a pull request as a decision. Nil means the default ones.
	Labels []string
	// NoModel keeps the repository from an admin's language model (model: off).
	NoModel bool
	Guard   Guard
	PR      PR
}

// Ignore lists what is never mined.
type Ignore struct {
	Paths           Patterns
	Authors, Labels []string
}

// Change reports whether a change is ignored for its author or its labels.
func (i Ignore) Change(author string, labels []string) bool {
	among := func(list []string, name string) bool {
		return slices.ContainsFunc(list, func(entry string) bool {
			return strings.EqualFold(strings.TrimSuffix(entry, "[bot]"), strings.TrimSuffix(name, "[bot]"))
		})
	}
	return among(i.Authors, author) || slices.ContainsFunc(labels, func(label string) bool { return among(i.Labels, label) })
}

// Guard is how the check run on open pull requests reports a finding.
type Guard int

// The guard's modes.
const (
	GuardWarn Guard = iota
	GuardOff
	GuardFail
)

// PR shapes the record pull request.
type PR struct {
	Title   string
	Labels  []string
	Trailer string // added to each commit message
}
