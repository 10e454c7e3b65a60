package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/cobra"
)

const modelKey = "sk-hunter2"

// useModel names a model on loopback that gives one answer to anyone with the
// key, and returns its count of calls. The user's cache is a new folder.
func useModel(t testing.TB, answer string) *atomic.Int32 {
	var calls atomic.Int32
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		if r.Header.Get("Authorization") != "Bearer "+modelKey {
			http.Error(w, "wrong key: "+r.Header.Get("Authorization"), http.StatusUnauthorized)
			return
		}
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%q},"finish_reason":"stop"}]}`, answer)
	}))
	t.Cleanup(model.Close)
	for _, o := range modelOptions {
		t.Setenv(settingVariable(o.flag), "")
	}
	t.Setenv("ADRBOT_MODEL_URL", model.URL)
	t.Setenv("ADRBOT_MODEL", "tiny")
	t.Setenv("ADRBOT_MODEL_KEY", modelKey)
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	return &calls
}

func TestEachCommandChecksTheModelsSettingsAndHidesItsKey(t *testing.T) {
	useStandIn(t)
	calls := useModel(t, "{}")
	for _, c := range []struct {
		command func() *cobra.Command
		args    []string
	}{
		{checkCommand, nil}, {checkCommand, []string{"--changes=-"}}, {interviewCommand, nil},
		{explainCommand, []string{"HEAD"}}, {doctorCommand, nil},
	} {
		name := c.command().Name()
		for flag, value := range map[string]string{"model-url": "nonsense", "model": "", "model-api": "nonsense", "model-budget": "many"} {
			if _, err := outputOf(t, c.command(), append(c.args, "--"+flag+"="+value)...); err == nil || !strings.HasPrefix(err.Error(), settingVariable(flag)+" ") {
				t.Errorf("%s --%s: %v", name, flag, err)
			}
		}
		if help, err := outputOf(t, c.command(), "--help"); err != nil || !strings.Contains(help, "ADRBOT_MODEL_KEY") || strings.Contains(help, modelKey) {
			t.Errorf("%s --help: %v\n%s", name, err, help)
		}
	}
	if calls.Load() != 0 {
		t.Errorf("%d calls", calls.Load())
	}
}

func TestACommandThatReadsNothingIgnoresTheModelsSettings(t *testing.T) {
	t.Setenv("ADRBOT_MODEL_BUDGET", "many")
	if _, err := outputOf(t, listCommand(), t.TempDir()); err != nil {
		t.Error(err)
	}
}

func TestDoctorCallsTheModelOnce(t *testing.T) {
	useStandIn(t)
	for _, c := range []struct{ answer, flag, want string }{
		{`{"reason_at":2}`, "--model-api=openai", "ok model tiny answered"},
		{`{"reason_at":2}`, "--model-budget=0", "note model ADRBOT_MODEL_BUDGET is 0"},
		{`{"reason_at":2}`, "--model-key=" + modelKey + "x", "FAIL model the model's server did not accept ADRBOT_MODEL_KEY"},
		{`{}`, "--model-api=openai", "FAIL model the reply did not follow the JSON schema"},
	} {
		calls := useModel(t, c.answer)
		out, _ := outputOf(t, doctorCommand(), c.flag) // it also finds that there is no App
		if !strings.Contains(strings.Join(strings.Fields(out), " "), c.want) || strings.Contains(out, modelKey) || calls.Load() != 1 {
			t.Errorf("want %q after one call; got %d, and\n%s", c.want, calls.Load(), out)
		}
	}
	calls := useModel(t, "{}")
	if out, _ := outputOf(t, doctorCommand(), "--model=", "--model-url="); strings.Contains(out, " model ") || calls.Load() != 0 {
		t.Errorf("with no model: %d calls, and\n%s", calls.Load(), out)
	}
}

func TestEachCommandAsksTheModelOnlyOnce(t *testing.T) {
	const sentence = "We chose pgx over lib/pq because lib/pq is in maintenance mode."
	t.Chdir(t.TempDir())
	if err := errors.Join(
		os.WriteFile("HANDOFF.md", []byte("# Handoff\n\n## Decisions\n\n- "+sentence+"\n"), 0o600),
		os.WriteFile("changes.jsonl", []byte(`{"id":1,"title":"Use pgx instead of lib/pq","body":"`+sentence+`"}`), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{{"check"}, {"check", "--changes=changes.jsonl"}, {"interview"}, {"explain", "HANDOFF.md"}} {
		calls := useModel(t, `{"findings":[]}`)
		run := func(wantCalls int32, flags ...string) string {
			t.Helper()
			var out strings.Builder
			root := rootCommand()
			root.SetArgs(append(args, flags...))
			root.SetIn(strings.NewReader(""))
			root.SetOut(&out)
			root.SetErr(&out)
			if err := root.ExecuteContext(t.Context()); err != nil || calls.Swap(0) != wantCalls {
				t.Errorf("%q %q: %v, or not %d calls\n%s", args, flags, err, wantCalls, &out)
			}
			return out.String()
		}
		run(0, "--model=", "--model-url=")
		if out := run(0, "--model-budget=0"); !strings.Contains(out, "ADRBOT_MODEL_BUDGET") || !strings.Contains(out, "pgx") {
			t.Errorf("%q, with no budget:\n%s", args, out)
		}
		if out := run(1, "--model-key="+modelKey+"x"); !strings.Contains(out, "ADRBOT_MODEL_KEY") || strings.Contains(out, modelKey) {
			t.Errorf("%q, with a wrong key:\n%s", args, out)
		}
		if first, second := run(1), run(0); first != second {
			t.Errorf("%q printed\n%s\nand then\n%s", args, first, second)
		}
	}
}
