package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/store"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

// useStandIn replaces every server setting in the environment with those for a
// stand-in, and no credentials.
func useStandIn(t *testing.T) *githubtest.Server {
	for _, s := range slices.Concat(serverSettings, modelOptions) {
		t.Setenv(settingVariable(s.flag), "")
	}
	gh := openapi.Start(t)
	t.Setenv("ADRBOT_GITHUB_URL", gh.URL)
	t.Setenv("ADRBOT_LISTEN", "127.0.0.1:0")
	t.Setenv("ADRBOT_DATA_DIR", t.TempDir())
	return gh
}

func executeTo(ctx context.Context, out io.Writer, cmd *cobra.Command, args ...string) error {
	cmd.SetArgs(append([]string{}, args...))
	cmd.SetOut(out)
	cmd.SetErr(io.Discard)
	cmd.SilenceUsage = true
	return cmd.ExecuteContext(ctx)
}

func outputOf(t *testing.T, cmd *cobra.Command, args ...string) (string, error) {
	var out strings.Builder
	err := executeTo(t.Context(), &out, cmd, args...)
	return out.String(), err
}

func TestServePrintsTheSetupLinkAndStops(t *testing.T) {
	useStandIn(t)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	printed, out := io.Pipe()
	go func() { out.CloseWithError(executeTo(ctx, out, serveCommand())) }()
	status, lines := 0, bufio.NewScanner(printed)
	for lines.Scan() {
		if link := strings.TrimSpace(lines.Text()); strings.Contains(link, "/setup?token=") {
			resp, err := http.Get(link) //nolint:noctx // on loopback
			if err != nil {
				t.Fatal(err)
			}
			resp.Body.Close()
			status = resp.StatusCode
			stop()
		}
	}
	if status != http.StatusOK || lines.Err() != nil {
		t.Errorf("status %d, err %v", status, lines.Err())
	}
}

func TestServerSettings(t *testing.T) {
	useStandIn(t)
	for _, flag := range []string{"app-id", "cache-mb", "pacing", "log-level", "log-format", "github-url", "public-url", "database-url", "listen", "model-url", "model", "model-api", "model-budget"} {
		if _, err := outputOf(t, serveCommand(), "--"+flag, "nonsense"); err == nil || !strings.Contains(err.Error(), settingVariable(flag)) {
			t.Errorf("--%s: %v", flag, err)
		}
	}
	t.Setenv("ADRBOT_WEBHOOK_SECRET", "hunter2")
	if help, err := outputOf(t, serveCommand(), "--help"); err != nil || strings.Contains(help, "hunter2") {
		t.Errorf("help: %v\n%s", err, help)
	}
}

func TestTheManualListsEverySetting(t *testing.T) {
	manual, err := os.ReadFile("../../docs/operations.md")
	for _, s := range serverSettings {
		if !strings.Contains(string(manual), "| `"+settingVariable(s.flag)+"` |") {
			t.Errorf("%s is not in the table (%v)", settingVariable(s.flag), err)
		}
	}
}

func TestDoctorFindsOnlyWhatIsBroken(t *testing.T) {
	gh := useStandIn(t)
	if out, err := outputOf(t, doctorCommand()); !errors.Is(err, errFindings) || !strings.Contains(out, "FAIL  credentials") {
		t.Errorf("%v\n%s", err, out)
	}
	key := filepath.Join(t.TempDir(), "key.pem")
	if err := os.WriteFile(key, gh.PrivateKey, 0o600); err != nil {
		t.Fatal(err)
	}
	gh.Webhooks.SetURL(gh.URL + "/webhook")
	t.Setenv("ADRBOT_WEBHOOK_SECRET", githubtest.WebhookSecret)
	if out, err := outputOf(t, doctorCommand(), "--app-id", strconv.FormatInt(githubtest.AppID, 10), "--private-key-file", key); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

// refusing is a handler that GitHub always turns down.
type refusing struct{}

func (refusing) GiveUp(context.Context, forge.Event, error) error { return nil }
func (refusing) Handle(context.Context, forge.Event) error {
	return &forge.Refused{Message: "Locked"}
}

func TestInboxListsAndRetries(t *testing.T) {
	useStandIn(t)
	if _, err := outputOf(t, inboxCommand()); err == nil || !strings.Contains(err.Error(), "no database") {
		t.Errorf("with no database: %v", err)
	}
	ctx, repo := t.Context(), forge.Repo{ID: 1, Owner: "acme", Name: "shop"}
	db, err := store.Open(ctx, "", os.Getenv("ADRBOT_DATA_DIR"))
	if err != nil {
		t.Fatal(err)
	}
	workers, err := db.Work(ctx, refusing{}, store.Options{})
	if err == nil {
		err = db.Add(ctx, forge.Event{Delivery: "d1", Repo: repo, Number: 4}, forge.Event{Delivery: "d2", Repo: repo})
		err = errors.Join(err, db.WaitIdle(ctx), workers.Stop(ctx), db.Close())
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range [][2]string{
		{"", "d1\n  acme/shop#4"}, {"", "Locked"}, {"retry", "give either"}, {"retry d1 d9", "d9 is not set aside"},
		{"", "1 pending, 1 set aside"}, {"retry --all", "1 to be tried again"}, {"", "2 pending, 0 set aside"},
	} {
		out, err := outputOf(t, inboxCommand(), strings.Fields(step[0])...)
		if err != nil {
			out += err.Error()
		}
		if !strings.Contains(out, step[1]) {
			t.Errorf("inbox %s: %s", step[0], out)
		}
	}
}
