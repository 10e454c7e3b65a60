package command

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"adrbot/internal/adr"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// nearCommand is a line that would be a command, but for how "/adr" is written.
type nearCommand struct {
	start int // the line's offset in its comment
	guess Guess
}

var (
	// mistypedPrefix matches a typo for "/adr", which ordinary talk does not start with.
	mistypedPrefix = lazy.Regexp(`(?i)^ {0,3}(?:[/\\!.@]{1,2} ?(?:adrbot|adrs|adr|ard|dar|adt|ade|adf|sdr|asr|addr|adrr|ad|ar|dr)[:,_-]?|/adr)[ \t]*`)
	// barePrefix matches one that it can start with: "adr" as a word, or only a slash.
	barePrefix = lazy.Regexp(`^ {0,3}(?:(?i:adr(?:bot)?)[:,]?[ \t]+|/)`)
	// latePrefix matches "/adr" after other words, as in "Thanks! /adr accept".
	latePrefix = lazy.Regexp(`^ {0,3}[^>\s].*?[ \t]/adr[ \t]+`)
)

// nearCommands finds the lines of a comment that nearly are commands. The text
// of each runs to the next, or to the next real command.
func nearCommands(comment string) []nearCommand {
	comment, _ = cutMailTrailer(comment)
	// A command that is copied from a question can keep its backticks.
	if inner := strings.Trim(strings.TrimSpace(comment), "`"); inner != strings.TrimSpace(comment) && !strings.ContainsAny(inner, "`\n") {
		if rest, isCommand := strings.CutPrefix(inner, "/adr "); isCommand && parseOne(rest).Problem == "" {
			return []nearCommand{{guess: Guess{Typed: inner, Cue: NearCommand}}}
		}
	}
	var found []nearCommand
	var doc *prose.Document
	isOpen, offset := false, 0
	for line := range strings.Lines(comment) {
		at := prose.Span{Start: offset, End: offset + 1}
		offset += len(line)
		typed, isNear := corrected(strings.TrimRight(line, "\r\n"))
		if isNear && doc == nil {
			var err error
			if doc, err = prose.Parse("the comment", comment); err != nil {
				return nil
			}
		}
		switch {
		case isNear && !hidden(doc, at):
			found, isOpen = append(found, nearCommand{at.Start, Guess{Typed: typed + "\n", Cue: NearCommand}}), true
		case Mentioned(line):
			isOpen = false
		case isOpen:
			found[len(found)-1].guess.Typed += line
		}
	}
	for i, n := range found {
		found[i].guess.Typed = strings.ReplaceAll(withoutTrailingQuote(n.guess.Typed), "\r\n", "\n")
	}
	return found
}

// corrected returns the command that one line nearly is.
func corrected(line string) (typed string, ok bool) {
	if Mentioned(line) {
		return "", false
	}
	if prefix := mistypedPrefix().FindString(line); prefix != "" && !strings.Contains(prefix, "@adrbot") {
		if typed, ok := asCommand(line[len(prefix):], true); ok {
			return typed, true
		}
	}
	if prefix := barePrefix().FindString(line); prefix != "" {
		rest := line[len(prefix):]
		typed, ok = asCommand(rest, strings.HasPrefix(prefix, "adr"))
		// Other bots have commands such as /help and /cancel.
		forAnotherBot := ok && strings.HasSuffix(prefix, "/") && len(parseOne(rest).Rows) == 0
		return typed, ok && !forAnotherBot
	}
	if !strings.Contains(line, "/adr") {
		return "", false
	}
	if prefix := latePrefix().FindString(prose.Mask(line)); prefix != "" {
		return asCommand(line[len(prefix):], false)
	}
	return "", false
}

// asCommand reports whether some words would be a valid command after "/adr".
// Unless they were plainly meant as one, free text counts only after a row's number.
func asCommand(words string, plainlyMeant bool) (typed string, ok bool) {
	cmd := parseOne(words)
	if strings.TrimSpace(words) == "" || cmd.Problem != "" {
		return "", false
	}
	name, rest := cutVerb(words)
	spec, _ := specOf(name)
	ignoresRest := (spec.Args == "" || spec.Verb == Scan) && cmd.Bounds == (adr.Bounds{})
	switch {
	case ignoresRest && strings.Trim(rest, " .!") != "": // "adr index is out of date"
		return "", false
	case cmd.Text == "":
	case name == "no" || isQuestion(cmd.Text) && len(cmd.Rows) == 0: // "ADR no 5 says…", "adr why is this here?"
		return "", false
	case !plainlyMeant && len(cmd.Rows) == 0:
		return "", false
	}
	return "/adr " + words, true
}

// isMisspelledVerb reports whether a word is one typo away from a verb.
func isMisspelledVerb(word string) bool {
	sorted := func(s string) string { return string(slices.Sorted(slices.Values([]rune(s)))) }
	return len(word) > 2 && slices.ContainsFunc(specs, func(s Spec) bool {
		verb := string(s.Verb)
		return sorted(word) == sorted(verb) || len(verb) > 4 && levenshtein.ComputeDistance(word, verb) == 1
	})
}
