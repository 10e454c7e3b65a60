package server

import (
	"database/sql"
	"io"
	"net"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"adrbot/internal/outside/store"
	"adrbot/internal/outside/store/storetest"
)

func TestDeliveriesMissedWhileDownAreAskedForOnce(t *testing.T) {
	w := newWorld(t)
	shop := w.repo("acme/shop")
	w.start().gh.Webhooks.Send("push", []byte("malformed"))
	w.waitIdle()
	w.must(w.server.Close())
	n := w.decide(shop)
	w.must(w.gh.Webhooks.Wait(t.Context()))
	w.start().wantTable(shop, n)
	w.must(w.server.Close())
	w.start().wantTable(shop, n)
	for _, d := range w.gh.Webhooks.Deliveries() {
		if want := map[bool]int{true: 2, false: 1}[d.Statuses[0] == 0]; len(d.Statuses) != want {
			t.Errorf("%s %s: %v", d.Event, d.Action, d.Statuses)
		}
	}
}

func TestMergesTooOldToRedeliverAreCaughtUp(t *testing.T) {
	w := newWorld(t)
	shop := w.repo("acme/shop")
	w.must(w.start().gh.Install(shop))
	w.waitIdle()
	w.must(w.server.Close())
	w.gh.Webhooks.SetURL("")
	n := w.decide(shop)
	w.start().wantTable(shop, n)
}

func TestCatchingUpIsSpreadOverTheDay(t *testing.T) {
	const repos, step = 1000, 5 * time.Minute
	total := 0
	for at := time.Unix(0, 0); at.Unix() < 24*60*60; at = at.Add(step) {
		due := 0
		for repo := range int64(repos) {
			due += int(catchUpRound(repo, at.Add(step)) - catchUpRound(repo, at))
		}
		if total += due; due > repos/20 {
			t.Errorf("%d are due at once", due)
		}
	}
	if total != 4*repos {
		t.Errorf("%d in a day", total)
	}
}

// testOutage checks that deliveries fail while the database does, and are
// recovered afterwards with no restart.
func testOutage(w *world, begin, end func()) {
	w.config.RecoverEvery = 200 * time.Millisecond
	shop := w.repo("acme/shop")
	w.start().waitIdle()
	begin()
	n := w.decide(shop)
	w.must(w.gh.Webhooks.Wait(w.Context()))
	for _, d := range w.gh.Webhooks.Deliveries() {
		if d.Event == "pull_request" && d.Statuses[0] != http.StatusServiceUnavailable {
			w.Errorf("%s: %v", d.Action, d.Statuses)
		}
	}
	if status, _ := w.get(w.server.URL + "/readyz"); status != http.StatusServiceUnavailable {
		w.Errorf("/readyz: %d", status)
	}
	end()
	w.eventually("the table", func() bool { return len(shop.Comments(n)) > 0 })
	w.wantTable(shop, n)
}

func TestSQLiteRefusingWrites(t *testing.T) {
	w := newWorld(t)
	db := got(sql.Open("sqlite", filepath.Join(w.config.DataDir, store.FileName)+"?_pragma=busy_timeout(10000)"))(w)
	defer func() { w.must(db.Close()) }()
	onTables := func(statement string) func() {
		return func() {
			for _, table := range []string{"inbox", "documents"} {
				got(db.ExecContext(t.Context(), strings.ReplaceAll(statement, "TABLE", table)))(w)
			}
		}
	}
	testOutage(w, onTables(`CREATE TRIGGER full_TABLE BEFORE INSERT ON TABLE BEGIN SELECT RAISE(FAIL, 'full'); END`), onTables(`DROP TRIGGER full_TABLE`))
}

func TestPostgresGoingDown(t *testing.T) {
	w := newWorld(t)
	address := got(url.Parse(storetest.Postgres(t)))(w)
	if address.Port() == "" {
		t.Skip("the database's URL names no port")
	}
	listener := got(new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0"))(w)
	link := &cable{to: address.Host}
	go link.serve(listener)
	t.Cleanup(func() { w.must(listener.Close()) })
	address.Host = listener.Addr().String()
	w.config.DatabaseURL = address.String()
	testOutage(w, func() { link.setCut(true) }, func() { link.setCut(false) })
}

// cable carries connections to the database until it is cut.
type cable struct {
	to string

	mu    sync.Mutex
	cut   bool
	conns []io.Closer
}

func (c *cable) serve(listener net.Listener) {
	for {
		near, err := listener.Accept()
		if err != nil {
			return
		}
		c.mu.Lock()
		if far, err := net.Dial("tcp", c.to); err == nil { //nolint:noctx // on loopback
			c.conns = append(c.conns, near, far)
			for _, ends := range [][2]io.ReadWriteCloser{{near, far}, {far, near}} {
				go func() { _, _ = io.Copy(ends[0], ends[1]); _ = ends[0].Close() }()
			}
		}
		c.dropIfCut()
		c.mu.Unlock()
	}
}

func (c *cable) setCut(cut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.cut = cut
	c.dropIfCut()
}

func (c *cable) dropIfCut() {
	c.conns = slices.DeleteFunc(c.conns, func(conn io.Closer) bool {
		if c.cut {
			conn.Close()
		}
		return c.cut
	})
}

func TestReplicasShareTheWork(t *testing.T) {
	w := newWorld(t)
	w.config.DatabaseURL = storetest.Postgres(t)
	shop := w.repo("acme/shop")
	var urls []string
	for range 3 {
		w.config.Listen, w.config.DataDir = "", t.TempDir()
		urls = append(urls, w.start().server.URL)
	}
	w.gh.Webhooks.Hold()
	n := w.decide(shop)
	held := w.gh.Webhooks.Held()
	w.gh.Webhooks.Resume()
	for _, url := range urls {
		w.gh.Webhooks.SetURL(url + "/webhook")
		for _, d := range held {
			w.must(w.gh.Webhooks.Redeliver(d.GUID))
		}
		w.must(w.gh.Webhooks.Wait(t.Context()))
	}
	w.wantTable(shop, n)
	if strings.Count(w.log.String(), `msg="event done" delivery=`+held[len(held)-1].GUID) != 1 {
		t.Errorf("the merge was not worked exactly once:\n%s", w.log.String())
	}
}
