package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

// TestMain keeps the tests from a model that whoever runs them has named.
func TestMain(m *testing.M) {
	runJobIfAsked()
	for _, name := range []string{"", "_URL", "_KEY", "_API", "_BUDGET"} {
		_ = os.Unsetenv("ADRBOT_MODEL" + name) // fails only for a malformed name
	}
	m.Run()
}

func TestTheSandboxReadsWithANamedModel(t *testing.T) {
	var calls atomic.Int32
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		fmt.Fprint(w, `{"choices": [{"message": {"content": "{\"findings\": []}"}}]}`)
	}))
	defer model.Close()
	t.Setenv("ADRBOT_MODEL_URL", model.URL)
	t.Setenv("ADRBOT_MODEL", "small")
	wantInOrder(t, script(t, ""), "the model small, on this machine", "Your turn")
	if calls.Load() == 0 {
		t.Error("the model was not called")
	}
}

func TestTheSandboxNamesABadModelSetting(t *testing.T) {
	for _, name := range []string{"ADRBOT_MODEL_URL", "ADRBOT_MODEL_API", "ADRBOT_MODEL_BUDGET"} {
		t.Run(name, func(t *testing.T) {
			t.Setenv(name, "nonsense")
			var log strings.Builder
			if code := run(t.Context(), nil, strings.NewReader(""), io.Discard, &log); code != 2 || !strings.Contains(log.String(), name) {
				t.Errorf("exit status %d\n%s", code, &log)
			}
		})
	}
}
