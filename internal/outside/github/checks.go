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
)

// PutCheck makes run the App's check on its commit. GitHub only ever adds to a
// run's annotations, so a run that has some is replaced by a new one of the
// same name, and a verdict that is already there is left alone. Only the first
// 50 annotations are sent.
//
// Check runs are not paced: they come with every push to a pull request, and
// would use up the budget for commands.
func (r *Repo) PutCheck(ctx context.Context, run forge.CheckRun) error {
	var found struct {
		Runs []struct {
			ID      int64
			Verdict string `json:"external_id"`
			Output  struct {
				Annotations int `json:"annotations_count"`
			}
		} `json:"check_runs"`
	}
	path := fmt.Sprintf("commits/%s/check-runs?check_name=%s&app_id=%d", url.PathEscape(run.Commit), checkName, r.app.config.AppID)
	if err := r.read(ctx, "listing check runs", path, &found); err != nil {
		return err
	}
	encoded, err := json.Marshal(run)
	if err != nil {
		return err
	}
	verdict, status, output := fmt.Sprintf("%x", sha256.Sum256(encoded)), "completed", checkOutput(run)
	req := request{"creating a check run", http.MethodPost, "check-runs", gogithub.CreateCheckRunOptions{
		Name: checkName, HeadSHA: run.Commit, ExternalID: &verdict, Status: &status, Conclusion: &run.Conclusion, Output: output,
	}}
	switch {
	case len(found.Runs) == 0 || run.Put == forge.PutAnew:
	case found.Runs[0].Verdict == verdict || run.Put == forge.PutIfNone:
		return nil
	case found.Runs[0].Output.Annotations == 0:
		req = request{"updating a check run", http.MethodPatch, fmt.Sprint("check-runs/", found.Runs[0].ID), gogithub.UpdateCheckRunOptions{
			Name: checkName, ExternalID: &verdict, Status: &status, Conclusion: &run.Conclusion, Output: output,
		}}
	}
	_, err = r.call(ctx, req, nil)
	return err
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
