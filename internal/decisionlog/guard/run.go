package guard

import (
	"fmt"
	"strings"

	"adrbot/internal/decisionlog/audit"
	"adrbot/internal/outside/forge"
	"adrbot/internal/project/config"
	"adrbot/internal/text/prose"
)

// maxAnnotations is as many as GitHub takes in one request.
const maxAnnotations = 50

// report is the check run that reports findings on a commit.
func report(commit string, findings []audit.Finding, mode config.Guard) forge.CheckRun {
	run := forge.CheckRun{
		Commit: commit, Conclusion: "success", Title: "The decision log is sound",
		Summary: "This edits no frozen text, takes no number twice, breaks no supersession link and brings back no rejected option.",
	}
	if len(findings) == 0 {
		return run
	}
	run.Conclusion, run.Title = "neutral", fmt.Sprintf("%d findings in the decision log", len(findings))
	if len(findings) == 1 {
		run.Title = "1 finding in the decision log"
	}
	if mode == config.GuardFail {
		run.Conclusion = "failure"
	}
	var lines []string
	for _, f := range findings[:min(len(findings), maxAnnotations)] {
		lines = append(lines, "- "+prose.Defuse(prose.Line(prose.Literal(f.String()))))
		run.Annotations = append(run.Annotations, forge.Annotation{Path: f.Path, Line: f.Line, Title: string(f.Rule), Message: f.Message})
	}
	if len(findings) > maxAnnotations {
		lines = append(lines, "", "`adrbot lint --base` lists the rest.")
	}
	run.Summary = strings.Join(lines, "\n")
	return run
}

// Unfinished is the check run for a commit that could not be checked.
func Unfinished(commit string, mode config.Guard) forge.CheckRun {
	run := forge.CheckRun{
		Commit: commit, Conclusion: "neutral", Title: "The check could not be finished",
		Summary: "This says nothing about the change. The log of adrbot's server or workflow says what went wrong. Once that is mended, press Re-run.",
	}
	if mode == config.GuardFail {
		run.Conclusion = "failure"
	}
	return run
}
