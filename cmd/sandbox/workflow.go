package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"adrbot/internal/action"
	"adrbot/internal/testkit/githubtest"
)

// jobVariable makes the sandbox's program one job of the workflow.
const jobVariable = "ADRBOT_SANDBOX_JOB"

// workflowBot is adrbot as a GitHub Action.
type workflowBot struct{ *githubtest.Runner }

func startWorkflow(github *githubtest.Server) (bot, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return workflowBot{github.StartRunner(func() *exec.Cmd {
		cmd := exec.CommandContext(context.Background(), self)
		cmd.Env = append(os.Environ(), jobVariable+"=1", "ADRBOT_LOGIN=")
		return cmd
	})}, nil
}

func (w workflowBot) webhookURL() string { return w.URL }

func (w workflowBot) failures(context.Context) ([]string, error) {
	var reasons []string
	for _, job := range w.Jobs() {
		if job.Err != nil {
			reasons = append(reasons, fmt.Sprintf("the job for a %s event ended with %v:\n%s", job.Event, job.Err, strings.TrimSpace(job.Output)))
		}
	}
	return reasons, nil
}

func (w workflowBot) Close() error {
	w.Runner.Close()
	return nil
}

// runJobIfAsked does what `adrbot action` does, and exits, if this process is a job.
func runJobIfAsked() {
	if os.Getenv(jobVariable) == "" {
		return
	}
	if err := runJob(); err != nil {
		fmt.Fprintln(os.Stderr, "adrbot:", err)
		os.Exit(2)
	}
	os.Exit(0)
}

func runJob() error {
	settings, err := action.ReadSettings(os.Getenv)
	if err != nil {
		return err
	}
	settings.Model, err = modelFromVariables()
	if err != nil {
		return err
	}
	return action.Run(context.Background(), settings, os.Stdout)
}
