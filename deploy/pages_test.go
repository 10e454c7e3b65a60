package deploy_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

const pagesWorkflow = "pages/decisions.yml"

func TestThePagesWorkflowHasTheLeastPermissions(t *testing.T) {
	type job struct{ Permissions map[string]string }
	type workflow struct {
		Permissions map[string]string
		Jobs        map[string]job
	}
	var got workflow
	if err := yaml.Unmarshal([]byte(read(t, pagesWorkflow)), &got); err != nil {
		t.Fatal(err)
	}
	want := workflow{Permissions: map[string]string{}, Jobs: map[string]job{
		"build":   {map[string]string{"contents": "read"}},
		"publish": {map[string]string{"pages": "write", "id-token": "write"}},
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestThePagesWorkflowPassesActionlint(t *testing.T) { lint(t, read(t, pagesWorkflow)) }
