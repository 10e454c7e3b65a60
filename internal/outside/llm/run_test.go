package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"adrbot/internal/mining/reading"
)

// echoes answers a question with its own text, but for the texts "refuse" and "stop".
func echoes(w http.ResponseWriter, c call) {
	switch c.text() {
	case "refuse":
		chats(`{"refusal":"No."}`, "stop", 20)(w, c)
	case "stop":
		sends(http.StatusUnauthorized, "")(w, c)
	default:
		says(fmt.Sprintf(`{%q:1}`, c.text()))(w, c)
	}
}

func (s *standIn) run(t *testing.T, budget int, dir string) *Run {
	t.Helper()
	settings := s.settings(OpenAI)
	settings.Budget = budget
	r, err := NewRun(settings, dir)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (s *standIn) wantAsked(t *testing.T, want string) {
	t.Helper()
	var texts []string
	for _, c := range s.seen() {
		texts = append(texts, c.text())
	}
	if got := strings.Join(texts, " "); got != want {
		t.Errorf("the server was asked %q, want %q", got, want)
	}
}

func questions(texts string) (all []reading.Question) {
	for text := range strings.FieldsSeq(texts) {
		all = append(all, reading.Question{Text: text, Schema: question.Schema})
	}
	return all
}

// ask wants an echo for each text, "failed" for a failure, and "stopped" for one with Stop.
func ask(t *testing.T, r *Run, texts, want string) []reading.Reply {
	t.Helper()
	replies, err := r.Ask(t.Context(), questions(texts))
	var got []string
	for _, reply := range replies {
		switch {
		case reply.Stop:
			got = append(got, "stopped")
		case reply.Failure != "":
			got = append(got, "failed")
		default:
			got = append(got, strings.Trim(reply.JSON, `{":1}`))
		}
	}
	if err != nil || strings.Join(got, " ") != want {
		t.Fatalf("%q gave %q and %v, want %q", texts, got, err, want)
	}
	return replies
}

func TestOnlyWhatFailedIsAskedInASecondRun(t *testing.T) {
	s, dir := start(t, echoes), t.TempDir()
	for range 2 {
		r := s.run(t, 9, dir)
		ask(t, r, "a refuse a b", "a failed a b")
		ask(t, r, "refuse b", "failed b")
	}
	s.wantAsked(t, "a refuse b refuse")
}

func TestTheBudgetGoesToTheFirstAndLastsForTheRun(t *testing.T) {
	s, dir := start(t, echoes), t.TempDir()
	ask(t, s.run(t, 1, dir), "z", "z")
	r := s.run(t, 2, dir)
	ask(t, r, "a", "a")
	if got := ask(t, r, "b c z a", "b stopped z a")[1]; !strings.Contains(got.Failure, "ADRBOT_MODEL_BUDGET") {
		t.Errorf("the failure is %q", got.Failure)
	}
	ask(t, s.run(t, 0, dir), "c b", "stopped b")
	ask(t, s.run(t, 2, dir), "a b c", "a b c")
	s.wantAsked(t, "z a b c")
}

func TestAfterAStopOnlyKeptRepliesAreGiven(t *testing.T) {
	s, dir := start(t, echoes), t.TempDir()
	ask(t, s.run(t, 9, dir), "z", "z")
	r := s.run(t, 9, dir)
	ask(t, r, "a stop b", "a stopped stopped")
	if got := ask(t, r, "c z", "stopped z")[0]; !strings.Contains(got.Failure, "ADRBOT_MODEL_KEY") {
		t.Errorf("the failure is %q", got.Failure)
	}
	s.wantAsked(t, "z a stop")
}

func TestADamagedEntryIsAskedAgainAndMended(t *testing.T) {
	for _, damage := range []string{"", `{"a":`, "7"} {
		s, dir := start(t, echoes), t.TempDir()
		if err := os.WriteFile(cache(dir).path(questions("a")[0].Key("m")), []byte(damage), 0o600); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			ask(t, s.run(t, 9, dir), "a", "a")
		}
		s.wantAsked(t, "a")
	}
}

func TestARunWorksWithoutItsCache(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{"", filepath.Join(file, "below")} {
		s := start(t, echoes)
		r := s.run(t, 9, dir)
		ask(t, r, "a", "a")
		ask(t, r, "a", "a")
		s.wantAsked(t, "a")
	}
}

func TestTheCacheIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no permission bits")
	}
	dir := filepath.Join(t.TempDir(), "replies")
	ask(t, start(t, echoes).run(t, 9, dir), "a", "a")
	entries, _ := filepath.Glob(filepath.Join(dir, "*"))
	if len(entries) != 1 {
		t.Fatalf("the cache holds %q", entries)
	}
	for _, path := range append(entries, dir) {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
}

func TestCallsAtOnceKeepTheirPlacesAndTheBudget(t *testing.T) {
	allIn := make(chan struct{})
	s := start(t, func(w http.ResponseWriter, c call) {
		if c.number == callsAtOnce {
			close(allIn)
		}
		<-allIn
		echoes(w, c)
	})
	r := s.run(t, 6, "")
	r.atOnce = callsAtOnce
	var progress []int
	r.Progress = func(done, total int) { progress = append(progress, total-done) }
	ask(t, r, "a b c d e f g", "a b c d e f stopped")
	if len(s.seen()) != 6 || !slices.Equal(progress, []int{6, 5, 4, 3, 2, 1, 0}) {
		t.Errorf("%d calls, with %v left", len(s.seen()), progress)
	}
}

func TestACancelledRunKeepsWhatItHad(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := start(t, echoes, func(_ http.ResponseWriter, c call) {
		cancel()
		<-c.Context().Done()
	}, echoes)
	r := s.run(t, 9, "")
	if _, err := r.Ask(ctx, questions("a b c")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	ask(t, r, "a b c", "a b c")
	s.wantAsked(t, "a b b c")
}

func TestAReplyOfTheWrongShapeIsAFailure(t *testing.T) {
	asked := question
	asked.Schema = []byte(`{"type":"object","required":["findings"]}`)
	for content, want := range map[string]string{`{"findings":[]}`: "", `{"answer":"yes"}`: Broken} {
		if got := start(t, says(content)).client(t, OpenAI).Complete(t.Context(), asked); got.Kind != want {
			t.Errorf("%s gave %+v", content, got)
		}
	}
}
