package main

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// tickLine matches `tick`, and any words that say which box.
var tickLine = regexp.MustCompile(`(?i)^tick(?:$| +)(.*)`)

// tick ticks the first empty box that holds some words, in the newest of adrbot's
// comments that has one.
func (s *session) tick(ctx context.Context, words string) error {
	for _, comment := range slices.Backward(s.activity.botComments()) {
		for line := range strings.Lines(comment.Body) {
			label, isBox := strings.CutPrefix(line, "- [ ] ")
			if !isBox || !strings.Contains(strings.ToLower(readable(label)), strings.ToLower(words)) {
				continue
			}
			if err := s.you.EditComment(comment.ID, strings.Replace(comment.Body, line, "- [x] "+label, 1)); err != nil {
				return fmt.Errorf("ticking a box: %w", err)
			}
			if _, err := s.report(ctx); err != nil {
				return err
			}
			_, err := s.printFailures(ctx)
			return err
		}
	}
	s.out.text("No empty box holds those words.")
	return nil
}
