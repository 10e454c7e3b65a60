package action

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
	"adrbot/internal/outside/llm"
	"adrbot/webhook"
)

// WorkflowLogin is the author of whatever any workflow writes with its own token.
const WorkflowLogin = "github-actions[bot]"

// Settings are what a run is told by its runner. Only [ReadSettings] makes them.
type Settings struct {
	// Model, if enabled, is the language model that reads.
	Model llm.Settings
	// Lease is how long a run that shows no sign of life keeps others waiting.
	Lease time.Duration

	host         github.Host
	token, login string
	repo         forge.Repo

	eventName string
	// event has no kind if it calls for no work of its own.
	event forge.Event
	// edited is when the event's comment last changed.
	edited time.Time

	summaryFile, tempDir string
}

var runnerVariables = []string{"GITHUB_EVENT_NAME", "GITHUB_EVENT_PATH", "GITHUB_REPOSITORY", "GITHUB_SERVER_URL"}

// ReadSettings reads the runner's variables, and the file that holds the event.
func ReadSettings(getenv func(string) string) (Settings, error) {
	missing := slices.DeleteFunc(slices.Clone(runnerVariables), func(name string) bool { return getenv(name) != "" })
	if len(missing) > 0 {
		return Settings{}, fmt.Errorf("this command runs in a GitHub Actions workflow, whose runner sets %s: "+
			"`adrbot init --action` writes one, and `adrbot check` reads a checkout", strings.Join(missing, ", "))
	}
	s := Settings{
		Lease: time.Minute, token: strings.TrimSpace(getenv("GITHUB_TOKEN")), login: cmp.Or(getenv("ADRBOT_LOGIN"), WorkflowLogin),
		eventName: getenv("GITHUB_EVENT_NAME"), summaryFile: getenv("GITHUB_STEP_SUMMARY"), tempDir: getenv("RUNNER_TEMP"),
	}
	if err := cmp.Or(s.checkToken(), s.readHost(getenv), s.readEvent(getenv("GITHUB_EVENT_PATH"))); err != nil {
		return Settings{}, err
	}
	return s, s.readRepo(getenv)
}

// personalPrefixes start the tokens that write in a person's name.
var personalPrefixes = []string{"ghp_", "github_pat_", "gho_", "ghu_"}

func (s *Settings) checkToken() error {
	isPersonal := slices.ContainsFunc(personalPrefixes, func(prefix string) bool { return strings.HasPrefix(s.token, prefix) })
	switch {
	case s.token == "":
		return errors.New("GITHUB_TOKEN is not set: give the step `env: {GITHUB_TOKEN: ${{ github.token }}}`")
	case isPersonal:
		return errors.New("GITHUB_TOKEN is a person's token, so adrbot could not tell its comments from theirs: use the workflow's token, or an App's")
	case !strings.HasSuffix(s.login, "[bot]"):
		return errors.New("ADRBOT_LOGIN must be the login of the token's App, such as `my-app[bot]`: leave it unset with the workflow's token")
	}
	return nil
}

func (s *Settings) readHost(getenv func(string) string) (err error) {
	s.host, err = github.ParseHost(getenv("GITHUB_SERVER_URL"))
	if err != nil {
		return fmt.Errorf("GITHUB_SERVER_URL is not valid: %w", err)
	}
	api := getenv("GITHUB_API_URL")
	if api == "" {
		return nil
	}
	s.host, err = s.host.WithAPI(api)
	if err != nil {
		return fmt.Errorf("GITHUB_API_URL is not valid: %w", err)
	}
	return nil
}

func (s *Settings) readEvent(path string) error {
	body, err := os.ReadFile(path)
	if err != nil {
		return fmt.Errorf("GITHUB_EVENT_PATH must name the file that holds the event: %w", err)
	}
	s.event, err = webhook.ReadWorkflowEvent(s.eventName, body)
	if err != nil {
		return fmt.Errorf("reading the event in GITHUB_EVENT_PATH: %w", err)
	}
	var payload struct {
		Comment struct {
			Updated time.Time `json:"updated_at"`
		}
	}
	if json.Unmarshal(body, &payload) != nil {
		return errors.New("reading the event in GITHUB_EVENT_PATH: its comment's time is not valid")
	}
	s.edited = payload.Comment.Updated
	return nil
}

// readRepo prefers the variables, since not every event names its repository.
func (s *Settings) readRepo(getenv func(string) string) error {
	s.repo = s.event.Repo
	s.repo.Owner, s.repo.Name, _ = strings.Cut(getenv("GITHUB_REPOSITORY"), "/")
	if s.repo.Owner == "" || s.repo.Name == "" {
		return errors.New("GITHUB_REPOSITORY must be of the form OWNER/NAME")
	}
	id, _ := strconv.ParseInt(getenv("GITHUB_REPOSITORY_ID"), 10, 64) // 0 if it is not set
	s.repo.ID = cmp.Or(id, s.repo.ID)
	if s.repo.ID <= 0 {
		return errors.New("GITHUB_REPOSITORY_ID must be the repository's number, since the event does not give it")
	}
	return nil
}

// isByHand reports whether a person started the run from the Actions tab.
func (s *Settings) isByHand() bool { return s.event.Kind == forge.Installed }

// isOnPull reports whether the event is one whose token is read-only when it comes from a fork.
func (s *Settings) isOnPull() bool { return s.eventName == "pull_request" }
