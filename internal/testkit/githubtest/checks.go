package githubtest

import (
	"cmp"
	"slices"
	"time"
)

const maxAnnotations, maxCheckText = 50, 65535

// CheckRun is a check run that the App made.
type CheckRun struct {
	ID                   int64
	Name, HeadSHA        string
	Status, Conclusion   string
	Title, Summary, Text string
	Annotations          []Annotation // of every request, in order

	externalID         string
	started, completed time.Time
}

// Annotation is a check run's note on some lines of a file.
type Annotation struct {
	Path      string `json:"path"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
	Level     string `json:"annotation_level"`
	Title     string `json:"title"`
	Message   string `json:"message"`
}

// CheckRuns lists every check run, oldest first.
func (r *Repo) CheckRuns() []CheckRun {
	r.mu.Lock()
	defer r.mu.Unlock()
	return each(r.checkRuns, func(run *CheckRun) CheckRun {
		view := *run
		view.Annotations = slices.Clone(run.Annotations)
		return view
	})
}

type checkRunInput struct {
	Name, Status, Conclusion string
	HeadSHA                  string `json:"head_sha"`
	ExternalID               string `json:"external_id"`
	Output                   struct {
		Title, Summary, Text string
		Annotations          []Annotation
	}
}

func (in checkRunInput) applyTo(run *CheckRun) error {
	out := in.Output
	switch {
	case cmp.Or(in.Name, run.Name) == "":
		return invalid("CheckRun", "name can't be blank")
	case len(out.Annotations) > maxAnnotations:
		return unprocessable("Invalid request.\n\nNo more than %d items are allowed; %d were supplied.", maxAnnotations, len(out.Annotations))
	case in.Status == "completed" && cmp.Or(in.Conclusion, run.Conclusion) == "":
		return invalid("CheckRun", "conclusion is required when status is completed")
	}
	if err := cmp.Or(
		checkLength("CheckRun", "summary", out.Summary, maxCheckText),
		checkLength("CheckRun", "text", out.Text, maxCheckText),
	); err != nil {
		return err
	}
	run.Name, run.Status = cmp.Or(in.Name, run.Name), cmp.Or(in.Status, run.Status)
	run.externalID = cmp.Or(in.ExternalID, run.externalID)
	run.Title, run.Summary, run.Text = cmp.Or(out.Title, run.Title), cmp.Or(out.Summary, run.Summary), cmp.Or(out.Text, run.Text)
	run.Annotations = append(run.Annotations, out.Annotations...)
	if in.Conclusion != "" {
		run.Status, run.Conclusion, run.completed = "completed", in.Conclusion, time.Now()
	}
	return nil
}

func createCheckRun(q *request) (any, error) {
	var in checkRunInput
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	sha, err := q.commit(in.HeadSHA)
	if err != nil {
		return nil, err
	}
	run := &CheckRun{ID: q.server.nextID(), HeadSHA: sha, Status: "queued", started: time.Now()}
	if err := in.applyTo(run); err != nil {
		return nil, err
	}
	q.repo.checkRuns = append(q.repo.checkRuns, run)
	return q.repo.checkRunJSON(run), nil
}

func updateCheckRun(q *request) (any, error) {
	var in checkRunInput
	if err := q.decode(&in); err != nil {
		return nil, err
	}
	for _, run := range q.repo.checkRuns {
		if run.ID == q.id("id") {
			err := in.applyTo(run)
			return q.repo.checkRunJSON(run), err
		}
	}
	return nil, errNotFound
}

// listCheckRuns lists newest first, and by default only the latest of a name.
func listCheckRuns(q *request) (any, error) {
	sha, err := q.commit(q.param("ref"))
	if err != nil {
		return nil, err
	}
	var runs []*CheckRun
	seen := map[string]bool{}
	for _, run := range slices.Backward(q.repo.checkRuns) {
		if run.HeadSHA == sha && cmp.Or(q.query("check_name"), run.Name) == run.Name && !seen[run.Name] {
			runs, seen[run.Name] = append(runs, run), q.query("filter") != "all"
		}
	}
	return object{"total_count": len(runs), "check_runs": page(q, runs, q.repo.checkRunJSON)}, nil
}

func (r *Repo) checkRunJSON(run *CheckRun) object {
	url, web := r.apiURL("/check-runs/%d", run.ID), r.webURL("/runs/%d", run.ID)
	return identity("CheckRun", run.ID).with(object{
		"name": run.Name, "head_sha": run.HeadSHA, "external_id": run.externalID,
		"url": url, "html_url": web, "details_url": web,
		"status": run.Status, "conclusion": orNull(run.Conclusion),
		"started_at": stamp(run.started), "completed_at": stamp(run.completed),
		"check_suite": object{"id": hashID(run.HeadSHA)}, "app": r.server.appJSON(), "pull_requests": []object{},
		"output": object{
			"title": orNull(run.Title), "summary": orNull(run.Summary), "text": orNull(run.Text),
			"annotations_count": len(run.Annotations), "annotations_url": url + "/annotations",
		},
	})
}
