package audit

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrbot/internal/adr"
	"adrbot/internal/decisionlog/logdir"
	"adrbot/internal/decisionlog/record"
	"adrbot/internal/text/files"
	"adrbot/internal/text/lazy"
	"adrbot/internal/text/prose"
)

// History gives the texts that records cite. A commit is an abbreviated hash.
// Each method returns [ErrNoCommit] or [ErrNoHistory] when it lacks the commit.
type History interface {
	// File returns a file as it was in a commit, or "" if it was not there.
	File(commit, path string) (string, error)
	// Message returns a commit's whole message.
	Message(commit string) (string, error)
}

// What a History says of a commit that it lacks.
var (
	ErrNoCommit  = errors.New("the repository has no such commit")
	ErrNoHistory = errors.New("this checkout may lack the commit") // it is shallow
)

// Verification counts what became of a log's quotes.
type Verification struct {
	Records int `json:"records"` // that cite a Primary; no others have quotes to find
	Found   int `json:"found"`
	// OnGitHub are quotes of pull requests, comments and issues.
	OnGitHub int `json:"on_github"`
	// Unchecked are quotes of commits that this checkout cannot show.
	Unchecked int `json:"unchecked"`
	// Answers and Facts have no source text: people supplied them, or git showed them.
	Answers  int       `json:"answers"`
	Facts    int       `json:"facts"`
	Findings []Finding `json:"findings"`
}

// Verify finds each record's quotes again: in the cited file at the cited
// commit, or in the commit's message. Outside git, history is nil, and files
// are taken as they are now.
func Verify(tree files.Tree, log *logdir.Log, history History) (Verification, error) {
	v := verifier{sources: sources{tree, history, map[adr.Anchor]source{}}}
	var paths []string
	for _, r := range log.Records {
		if len(r.Evidence) > 0 {
			paths = append(paths, r.Path)
		}
	}
	paths = slices.Compact(paths)
	texts, err := tree.Read(paths...)
	if err != nil {
		return Verification{}, fmt.Errorf("reading the records to verify: %w", err)
	}
	for _, file := range paths {
		for _, passages := range recordsIn(log, file, texts[file].Text) {
			if err := v.record(file, passages); err != nil {
				return Verification{}, err
			}
		}
	}
	return v.Verification, nil
}

// recordsIn gives the passages of each record in a file.
func recordsIn(log *logdir.Log, file, text string) [][]record.Passage {
	passages := record.Passages(text, adr.MarkupOf(file))
	if !log.SingleFile {
		return [][]record.Passage{passages}
	}
	entries, _ := record.Entries(file, text) // the log has records, so it is readable
	var each [][]record.Passage
	for _, e := range entries {
		last := e.Line + strings.Count(e.Span.Of(text), "\n")
		from, _ := slices.BinarySearchFunc(passages, e.Line, func(p record.Passage, line int) int { return p.Line - line })
		to, _ := slices.BinarySearchFunc(passages, last+1, func(p record.Passage, line int) int { return p.Line - line })
		each = append(each, passages[from:to])
	}
	return each
}

type verifier struct {
	Verification
	sources sources
}

var (
	citation = lazy.Regexp(`^\*+(Primary|Corroborating):\*+ `)
	// credit matches the words that introduce quotes from another source than the Primary.
	credit = lazy.Regexp("(?:^From|, from|\\(from) ((?:issue |the \\w+ of (?:commit )?|a (?:comment|review) by .+? o[nf] |a commit message \\()?[\\[`#].*)[:)]$")
	answer = lazy.Regexp(`(?:^\*+Rationale:\*+ |; |^Text |\. Text )supplied by |^\*+Primary:\*+ logged by `)
	fact   = factPattern()
)

func factPattern() *regexp.Regexp {
	var sentences []string
	for _, kind := range []adr.FactKind{adr.RequiredBefore, adr.RequiredAfter, adr.FileRemoved, adr.FileAdded, adr.FileMoved} {
		q, _ := adr.Fact(adr.Origin{}, kind, "NAME", "NAME") // every kind is known, and the name is plain
		sentences = append(sentences, strings.ReplaceAll(regexp.QuoteMeta(q.Text()), "NAME", "[^`]+(?:`(?:,| and) `[^`]+)*"))
	}
	return regexp.MustCompile(strings.Join(sentences, "|"))
}

func (v *verifier) record(file string, passages []record.Passage) error {
	primary, cited, ours := citedBy(path.Dir(file), passages)
	if !ours {
		return nil
	}
	v.Records++
	from := primary
	for _, p := range passages {
		if p.Quoted {
			if err := v.quote(file, p, from); err != nil {
				return err
			}
			continue
		}
		v.Answers += len(answer().FindAllString(p.Text, -1))
		v.Facts += len(fact.FindAllString(p.Text, -1))
		// A quote is the Primary's unless the words before it say otherwise.
		if m := credit().FindStringSubmatch(p.Text); m != nil && !citation().MatchString(p.Text) {
			from = pinned(adr.ReadAnchor(m[1], path.Dir(file)), cited)
		} else if citation().MatchString(p.Text) {
			from = adr.ReadAnchor(citation().ReplaceAllString(p.Text, ""), path.Dir(file))
		} else if p.Heading || p.Item || strings.HasSuffix(p.Text, ":") {
			from = primary
		}
	}
	return nil
}

// citedBy reads a record's Primary, and every citation in full.
func citedBy(dir string, passages []record.Passage) (primary adr.Anchor, cited []adr.Anchor, found bool) {
	for _, p := range passages {
		m := citation().FindStringSubmatch(p.Text)
		switch {
		case p.Quoted:
		case m != nil:
			cited = append(cited, adr.ReadAnchor(p.Text[len(m[0]):], dir))
			if m[1] == "Primary" && !found {
				primary, found = cited[len(cited)-1], true
			}
		case strings.HasPrefix(prose.Plain(p.Text), "Rationale: "):
			for part := range strings.SplitSeq(p.Text, "; ") {
				cited = append(cited, adr.ReadAnchor(part, dir))
			}
		}
	}
	return primary, cited, found
}

// pinned gives a file that is only named the commit at which the record cites it.
func pinned(a adr.Anchor, cited []adr.Anchor) adr.Anchor {
	if i := slices.IndexFunc(cited, func(c adr.Anchor) bool { return a.Path != "" && c.Path == a.Path }); i >= 0 && a.Commit == "" {
		return cited[i]
	}
	return a
}

func (v *verifier) quote(file string, p record.Passage, from adr.Anchor) error {
	if from.Path == "" && from.Commit == "" {
		v.OnGitHub++
		return nil
	}
	s, err := v.sources.at(from)
	if err != nil {
		return err
	}
	switch {
	case s.holds(p.Text, adr.MarkupOf(file)):
		v.Found++
	case errors.Is(s.missing, ErrNoHistory):
		v.Unchecked++
	default:
		message := fmt.Sprintf("“%s” is not in %s", shortened(prose.Plain(p.Text)), describe(from))
		if s.missing != nil {
			message += ": " + s.missing.Error()
		}
		v.Findings = append(v.Findings, Finding{file, p.Line, QuoteNotFound, message})
	}
	return nil
}

func describe(a adr.Anchor) string {
	switch {
	case a.Path == "":
		return "the message of commit " + a.Commit
	case a.Commit == "":
		return a.Path
	}
	return a.Path + " at commit " + a.Commit
}

// shownWords is how much of a quote a finding repeats.
const shownWords = 12

func shortened(text string) string {
	if words := strings.Fields(text); len(words) > shownWords {
		return strings.Join(words[:shownWords], " ") + " …"
	}
	return text
}
