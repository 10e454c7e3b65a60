package github

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	gogithub "github.com/google/go-github/v62/github"

	"adrbot/internal/outside/forge"
)

const (
	checkName      = "adrbot"
	maxAnnotations = 50 // in one request
	// workflowCheckMark starts the external id of a run that a workflow made.
	workflowCheckMark = "adrbot:"
)

// PutCheck makes run the App's check on its commit. GitHub only ever adds to a
// run's annotations, so a run that has some is replaced by a new one of the
// same name, and a verdict that is already there is left alone. Only the first
// 50 annotations are sent.
//
// Check runs are not paced: they come with every push to a pull request, and
// would use up the budget for commands.
func (r *Repo) PutCheck(ctx context.Context, run forge.CheckRun) error {
	last, exists, err := r.lastCheck(ctx, run.Commit)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(run)
	if err != nil {
		return err
	}
	verdict, status, output := fmt.Sprintf("%x", sha256.Sum256(encoded)), "completed", checkOutput(run)
	if r.app.given != nil {
		verdict = workflowCheckMark + verdict
	}
	req := request{"creating a check run", http.MethodPost, "check-runs", gogithub.CreateCheckRunOptions{
		Name: checkName, HeadSHA: run.Commit, ExternalID: &verdict, Status: &status, Conclusion: &run.Conclusion, Output: output,
	}}
	switch {
	case !exists || run.Put == forge.PutAnew:
	case last.Verdict == verdict || run.Put == forge.PutIfNone:
		return nil
	case last.Output.Annotations == 0:
		req = request{"updating a check run", http.MethodPatch, fmt.Sprint("check-runs/", last.ID), gogithub.UpdateCheckRunOptions{
			Name: checkName, ExternalID: &verdict, Status: &status, Conclusion: &run.Conclusion, Output: output,
		}}
	}
	_, err = r.call(ctx, req, nil)
	return err
}

// postedCheck is a check run that a commit has.
type postedCheck struct {
	ID      int64
	Verdict string `json:"external_id"`
	Output  struct {
		Annotations int `json:"annotations_count"`
	}
}

// lastCheck finds adrbot's latest run on a commit.
func (r *Repo) lastCheck(ctx context.Context, commit string) (_ postedCheck, exists bool, _ error) {
	query := url.Values{"check_name": {checkName}, "app_id": {fmt.Sprint(r.app.config.AppID)}}
	if r.app.given != nil {
		query = url.Values{"check_name": {checkName}, "filter": {"all"}}
	}
	var found struct {
		Runs []postedCheck `json:"check_runs"`
	}
	if err := r.read(ctx, "listing check runs", "commits/"+url.PathEscape(commit)+"/check-runs?"+query.Encode(), &found); err != nil {
		return postedCheck{}, false, err
	}
	for _, run := range found.Runs {
		if r.app.isOwnCheck(run.Verdict) {
			return run, true, nil
		}
	}
	return postedCheck{}, false, nil
}

func checkOutput(run forge.CheckRun) *gogithub.CheckRunOutput {
	level := "warning"
	if run.Conclusion == "failure" {
		level = "failure"
	}
	output := &gogithub.CheckRunOutput{Title: &run.Title, Summary: &run.Summary}
	for _, a := range run.Annotations[:min(len(run.Annotations), maxAnnotations)] {
		line := max(a.Line, 1)
		output.Annotations = append(output.Annotations, &gogithub.CheckRunAnnotation{
			Path: &a.Path, StartLine: &line, EndLine: &line, AnnotationLevel: &level, Title: &a.Title, Message: &a.Message,
		})
	}
	return output
}
