package app_test

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"adrbot/app"
	"adrbot/internal/conversation/mark"
	"adrbot/internal/outside/forge"
	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/repotest"
)

type files = map[string]string

func must[T any](value T, err error) T { return repotest.Must(value, err) }

// memory is a store in memory.
type memory struct {
	documents map[string][]byte
	queue     []forge.Event
	// saveErr, if set, fails every save.
	saveErr error
}

func (m *memory) Load(_ context.Context, _ int64, name string) ([]byte, error) {
	return m.documents[name], nil
}

func (m *memory) Save(_ context.Context, _ int64, documents map[string][]byte) error {
	if m.saveErr != nil {
		return m.saveErr
	}
	maps.Copy(m.documents, documents)
	maps.DeleteFunc(m.documents, func(_ string, data []byte) bool { return data == nil })
	return nil
}

func (m *memory) Enqueue(_ context.Context, event forge.Event) error {
	m.queue = append(m.queue, event)
	return nil
}

func (m *memory) Names(_ context.Context, _ int64, prefix, after string, limit int) ([]string, error) {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(m.documents)), func(name string) bool { return !strings.HasPrefix(name, prefix) || name <= after })
	return names[:min(len(names), limit)], nil
}

// world is a bot and one repository. Each helper acts as a person would, and returns
// the event that GitHub would send.
type world struct {
	*testing.T
	*repotest.Repo
	bot        *app.Bot
	github     app.GitHub
	store      *memory
	daysPassed int
	deliveries int
}

func newWorld(t *testing.T, tree files) *world {
	t.Parallel()
	w := &world{T: t, Repo: repotest.New(t, tree), store: &memory{documents: map[string][]byte{}}}
	w.github = w.GitHub
	w.bot = &app.Bot{
		GitHub: func(forge.Repo) app.GitHub { return w.github },
		Clone:  func(context.Context, forge.Repo) (app.Clone, error) { return w.Clone, nil },
		Store:  w.store,
		Now:    func() time.Time { return time.Now().AddDate(0, 0, w.daysPassed) },
		Log:    slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
	return w
}

func (w *world) event(e forge.Event) forge.Event {
	w.deliveries++
	e.Delivery, e.Repo = fmt.Sprint("delivery-", w.deliveries), w.ForApp
	if e.Sender.Login == "" {
		e.Sender.Login = "ada"
	}
	return e
}

// handle works an event, and then those that the bot sends itself.
func (w *world) handle(event forge.Event) {
	w.Helper()
	for w.store.queue = append(w.store.queue, event); len(w.store.queue) > 0; w.store.queue = w.store.queue[1:] {
		if err := w.bot.Handle(w.Context(), w.store.queue[0]); err != nil {
			w.Fatal(err)
		}
	}
}

func (w *world) merge(number int) forge.Event {
	w.Squash(number)
	return w.event(forge.Event{Kind: forge.PullClosed, Number: number, Merged: true, Branch: must(w.Pull(number)).Head})
}

func (w *world) openPgx() int {
	return w.Open("Replace lib/pq with pgx", "We are moving to pgx because lib/pq is in maintenance mode.", nil)
}

// landPgx merges a decision with a stated reason, and works the event.
func (w *world) landPgx() int {
	w.Helper()
	number := w.openPgx()
	w.handle(w.merge(number))
	return number
}

func (w *world) push(changed files) forge.Event {
	before := w.Branches()["main"]
	return w.event(forge.Event{Kind: forge.Pushed, Branch: "main", Before: before, After: w.Push("main", changed)})
}

func (w *world) comment(login string, number int, body string) forge.Event {
	_, notPull := w.Pull(number)
	author := forge.User{Login: login}
	comment := forge.Comment{ID: must(w.As(login).Comment(number, body)), Author: author, Body: body, Created: time.Now()}
	return w.event(forge.Event{Kind: forge.Commented, Number: number, OnPull: notPull == nil, Sender: author, Comment: comment})
}

// say works a comment by Ada, and returns the bot's last comment.
func (w *world) say(number int, body string) string {
	w.Helper()
	w.handle(w.comment("ada", number, body))
	said := w.BotComments(number)
	return said[len(said)-1].Body
}

// tick ticks the box in a table whose label holds some text.
func (w *world) tick(login string, number int, label string) forge.Event {
	before := w.table(number)
	must(0, w.As(login).Tick(before.ID, label))
	comment := forge.Comment{ID: before.ID, Author: forge.User{Login: githubtest.BotLogin, Bot: true}, Body: w.table(number).Body}
	return w.event(forge.Event{Kind: forge.Ticked, Number: number, OnPull: true, Sender: forge.User{Login: login}, Comment: comment, Previous: before.Body})
}

func (w *world) table(number int) githubtest.Comment {
	w.Helper()
	tables := slices.DeleteFunc(w.BotComments(number), func(c githubtest.Comment) bool {
		_, isTable := mark.ReadTable(c.Body)
		return !isTable
	})
	if len(tables) != 1 {
		w.Fatalf("#%d has %d tables", number, len(tables))
	}
	return tables[0]
}

// issue returns the number of the "Decision log" issue, or 0.
func (w *world) issue() int {
	for _, issue := range w.Issues() {
		if issue.Author == githubtest.BotLogin {
			return issue.Number
		}
	}
	return 0
}

func (w *world) wantIn(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

func (w *world) wantComments(number, want int) {
	w.Helper()
	if said := w.BotComments(number); len(said) != want {
		w.Fatalf("#%d has %d comments by the bot, want %d: %+v", number, len(said), want, said)
	}
}

func (w *world) wantOneRecord(revision string) {
	w.Helper()
	records := w.FilesUnder(revision, "docs/decisions/0")
	delete(records, "docs/decisions/0000-not-logged.md")
	if len(records) != 1 {
		w.Fatalf("%s has the records %q, want one", revision, slices.Sorted(maps.Keys(records)))
	}
}

const handoff = `# Handoff
Date: 2026-03-02

## Decisions Made
- Use PostgreSQL instead of MongoDB for orders because refunds need transactions.
- Use gRPC instead of REST between services.
`
