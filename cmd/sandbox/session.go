package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"

	"adrbot/internal/conversation/command"
	"adrbot/internal/testkit/githubtest"
)

// maxLine is well over the longest comment that GitHub takes.
const maxLine = 1 << 20

// session is one person's conversation on the replayed pull request.
type session struct {
	*environment
	out      screen
	activity *activity
	you      githubtest.Person
	pull     int
	// printed counts how often each failure has been printed.
	printed map[string]int
}

func newSession(e *environment, out screen) *session {
	return &session{environment: e, out: out, activity: newActivity(e.repo, out), you: e.repo.As(writer), printed: map[string]int{}}
}

func (s *session) run(ctx context.Context, r replay, in io.Reader) error {
	if err := s.begin(ctx, r); err != nil {
		return err
	}
	typed := isTerminal(in)
	lines, failed := readLines(ctx, in)
	for {
		if typed {
			s.out.prompt("")
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-failed:
			if err != nil {
				return fmt.Errorf("reading standard input: %w", err)
			}
			if typed {
				s.out.endLine()
			}
			return s.failure(ctx)
		case line := <-lines:
			if !typed && line != "" {
				s.out.prompt(line + "\n")
			}
			if err := s.answer(ctx, line); err != nil {
				return err
			}
		}
	}
}

// readLines reads in the background, since Ctrl-C cannot interrupt a read. The
// second channel gives nil at the end of the input.
func readLines(ctx context.Context, in io.Reader) (<-chan string, <-chan error) {
	lines, failed := make(chan string), make(chan error, 1)
	go func() {
		scanner := bufio.NewScanner(in)
		scanner.Buffer(nil, maxLine)
		for scanner.Scan() {
			select {
			case lines <- strings.TrimSpace(scanner.Text()):
			case <-ctx.Done():
				return
			}
		}
		failed <- scanner.Err()
	}()
	return lines, failed
}

// begin merges the replayed pull request, and shows what adrbot makes of it.
func (s *session) begin(ctx context.Context, r replay) (err error) {
	if err := s.waitIdle(ctx); err != nil {
		return err
	}
	if s.pull, err = s.you.OpenPull(r.pull); err == nil {
		// A merge commit keeps the hashes, so records cite commits that REPO has.
		_, err = s.you.Merge(s.pull, githubtest.MergeSpec{Method: githubtest.MergeCommit})
	}
	if err != nil {
		return fmt.Errorf("replaying the newest commit: %w", err)
	}
	s.out.heading(fmt.Sprintf("You merged #%d: %s", s.pull, r.pull.Title))
	s.out.text(r.pull.Body)
	spoke, err := s.report(ctx)
	if err != nil {
		return err
	}
	if !spoke {
		if err := s.failure(ctx); err != nil {
			return err
		}
	}
	s.out.heading("Your turn")
	if !spoke {
		s.out.text("adrbot stayed silent: " + s.whySilent(ctx) + "\n" +
			"`/adr scan`, `/adr new <what you chose, over what, and why>` and `/adr help` still work.")
	}
	s.out.text(fmt.Sprintf("Each line is posted on #%d as your comment, so type an `/adr` command.\n", s.pull) +
		"`tick WORDS` ticks the newest box that holds those words, and `merge` merges the record PR.\nCtrl-D or Ctrl-C ends the sandbox.")
	return nil
}

func (s *session) answer(ctx context.Context, line string) error {
	switch {
	case line == "":
		return nil
	case strings.EqualFold(line, "merge"):
		return s.merge(ctx)
	case tickLine.MatchString(line):
		return s.tick(ctx, tickLine.FindStringSubmatch(line)[1])
	}
	if _, err := s.you.Comment(s.pull, line); err != nil {
		s.out.text("The stand-in refused that comment, as GitHub would: " + err.Error())
		return nil //nolint:nilerr // the person has been told, and can try again
	}
	spoke, err := s.report(ctx)
	if err != nil {
		return err
	}
	failed, err := s.printFailures(ctx)
	switch {
	case err != nil || spoke || failed:
	case len(command.Parse(line)) == 0:
		s.out.text("Posted. adrbot answers only lines that start with `/adr`, or that seem meant for it; `/adr help` lists them.")
	default:
		s.out.text("Posted. adrbot did not answer.")
	}
	return err
}

func (s *session) merge(ctx context.Context) error {
	open := s.openRecordPulls()
	if len(open) == 0 {
		s.out.text("There is no record PR to merge. An answer such as `/adr accept` opens one.")
	}
	for _, pull := range open {
		if _, err := s.you.Merge(pull.Number, githubtest.MergeSpec{DeleteBranch: true}); err != nil {
			return fmt.Errorf("merging #%d: %w", pull.Number, err)
		}
		s.out.heading(fmt.Sprintf("You merged the record PR, #%d", pull.Number))
		if _, err := s.report(ctx); err != nil {
			return err
		}
		if _, err := s.printFailures(ctx); err != nil {
			return err
		}
	}
	return nil
}

// report waits for the App and prints what it did, if it did anything.
func (s *session) report(ctx context.Context) (spoke bool, err error) {
	if err := s.waitIdle(ctx); err != nil {
		return false, err
	}
	return s.activity.print()
}

// printFailures prints those that are new, and reports whether there were any.
func (s *session) printFailures(ctx context.Context) (printed bool, err error) {
	failures, err := s.failures(ctx)
	seen := map[string]int{}
	for _, failure := range failures {
		text := failure.Error()
		seen[text]++
		if seen[text] > s.printed[text] {
			s.out.text(text)
			s.printed[text]++
			printed = true
		}
	}
	return printed, err
}
