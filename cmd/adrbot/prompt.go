package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"adrbot/app"
	"adrbot/internal/adr"
)

// prompter asks a person at a terminal for what `adrbot new` was not given.
type prompter struct {
	lines *bufio.Scanner
	out   io.Writer
	flags []string // the answers so far, as a shell would take them
	err   error    // set when the input ends, after which nothing is asked
}

func newPrompter(in io.Reader, out io.Writer) *prompter {
	return &prompter{lines: bufio.NewScanner(in), out: out}
}

func (p *prompter) complete(r *app.NewRequest) {
	p.require(&r.Title, "title", "Title:")
	p.require(&r.Decision, "decision", "What was decided?")
	// A decision such as "X over Y because Z" has answered the next two already.
	told, _ := r.Candidate(adr.Person{Login: "you"}) // writing the record reports any fault
	if len(r.Options) == 0 && len(told.Claim.Rejected) == 0 && r.Supersedes == "" {
		r.Options = []string{""}
		p.require(&r.Options[0], "option", "What else was weighed?")
	}
	if r.Why == "" && len(told.Reasons) == 0 {
		r.Why = p.ask("why", "Why? (Enter if you do not remember)")
	}
	if len(r.Consequences) == 0 {
		r.Consequences = []string{p.ask("consequence", "What does it cost? (Enter to leave it not stated)")}
	}
	if r.Supersedes != "" {
		p.require(&r.WhyNow, "why-now", "Why did it change now?")
	}
}

func (p *prompter) require(value *string, flag, question string) {
	for strings.TrimSpace(*value) == "" && p.err == nil {
		*value = p.ask(flag, question)
	}
}

func (p *prompter) ask(flag, question string) string {
	if p.err != nil {
		return ""
	}
	fmt.Fprint(p.out, question+" ")
	if !p.lines.Scan() {
		fmt.Fprintln(p.out)
		p.err = errors.Join(errors.New("not written: the input ended"), p.lines.Err())
		return ""
	}
	answer := strings.TrimSpace(p.lines.Text())
	if answer != "" {
		p.flags = append(p.flags, "--"+flag+" '"+strings.ReplaceAll(answer, "'", `'\''`)+"'")
	}
	return answer
}

// withAnswers adds the answers to an error, so that nobody types them twice.
func (p *prompter) withAnswers(err error) error {
	if len(p.flags) == 0 {
		return err
	}
	return fmt.Errorf("%w\nto keep your answers, add: %s", err, strings.Join(p.flags, " "))
}
