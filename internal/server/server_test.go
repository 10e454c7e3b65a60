package server

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func TestBadSettingsAreNamedAndNeverShown(t *testing.T) {
	w := newWorld(t).start()
	file := filepath.Join(t.TempDir(), "file")
	w.must(os.WriteFile(file, nil, 0o600))
	for want, change := range map[string]func(*Config){
		"ADRBOT_GITHUB_URL":             func(c *Config) { c.GitHubURL = "" },
		"ADRBOT_PUBLIC_URL":             func(c *Config) { c.PublicURL = "adrbot.test" },
		"ADRBOT_DATABASE_URL":           func(c *Config) { c.DatabaseURL = "mysql://ada:hunter2@127.0.0.1/x" },
		"ADRBOT_DATA_DIR cannot":        func(c *Config) { c.DataDir = file },
		"another adrbot":                func(c *Config) { c.DataDir = w.config.DataDir },
		"ADRBOT_LISTEN":                 func(c *Config) { c.Listen = w.config.Listen },
		"set ADRBOT_WEBHOOK_SECRET too": func(c *Config) { c.WebhookSecret = "" },
		"not an RSA key":                func(c *Config) { c.PrivateKey = []byte("hunter2") },
		"ADRBOT_PRIVATE_KEY_FILE names": func(c *Config) { c.PrivateKey, c.PrivateKeyFile = nil, "hunter2" },
	} {
		config := w.config
		config.Listen, config.DataDir = "", t.TempDir()
		change(&config)
		if _, err := Start(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("err = %v, want %s", err, want)
		}
	}
}

func TestDeliveriesAreKeptWhileGitHubIsUnreachable(t *testing.T) {
	w := newWorld(t)
	shop := w.repo("acme/shop")
	outage := got(w.gh.Inject(githubtest.Fault{Times: githubtest.Always, Fail: githubtest.Disconnect()}))(w)
	n := w.start().decide(shop)
	w.must(w.gh.Webhooks.Wait(t.Context()))
	w.must(w.server.Close())
	w.start().wantMetric("adrbot_inbox_pending 3") // opened, pushed and closed
	if status, _ := w.get(w.server.URL + "/readyz"); status != http.StatusOK {
		t.Errorf("/readyz: %d", status)
	}
	outage.Remove()
	w.wantTable(shop, n)
	w.wantMetric("adrbot_inbox_pending 0")
}

func TestLogsNameTheDeliveryAndHoldNoSecretOrText(t *testing.T) {
	w := newWorld(t)
	shop := w.repo("acme/shop")
	got(w.gh.Inject(githubtest.Fault{Op: githubtest.OpFetch, Fail: githubtest.ExpiredToken()}))(w)
	got(w.gh.Inject(githubtest.Fault{Op: "issues/create-comment", Fail: githubtest.ServerError(502)}))(w)
	w.wantTable(shop, w.start().decide(shop))
	log := w.log.String()
	for _, private := range []string{githubtest.WebhookSecret, "ghs_", "eC1hY2Nlc3Mt", "eyJ", "PRIVATE KEY", "lib/pq"} {
		if strings.Contains(log, private) {
			t.Errorf("the log holds %q:\n%s", private, log)
		}
	}
	for _, d := range w.gh.Webhooks.Deliveries() {
		if d.Action == "closed" && !strings.Contains(log, `msg="event done" delivery=`+d.GUID) {
			t.Errorf("the log lacks %s:\n%s", d.GUID, log)
		}
	}
}

func TestAFailingCommandIsSetAsideExplainedAndRetried(t *testing.T) {
	w := newWorld(t)
	w.config.Attempts = 1
	shop := w.repo("acme/shop")
	n := w.start().decide(shop)
	w.wantTable(shop, n)
	got(w.gh.Inject(githubtest.Fault{Op: "git/create-tree", Fail: githubtest.ServerError(500)}))(w)
	got(shop.As("ada").Comment(n, "/adr accept"))(w)
	w.waitIdle()
	w.wantMetric("adrbot_inbox_set_aside 1")
	if comments := shop.Comments(n); len(comments) != 3 || comments[2].Author != githubtest.BotLogin {
		t.Errorf("comments = %v", comments)
	}

	db := got(OpenStore(t.Context(), w.config))(w)
	got(db.Retry(t.Context(), got(db.SetAside(t.Context()))(w)[0].Event.Delivery))(w)
	w.must(db.Close())
	w.waitIdle()
	if pulls := shop.Pulls(); len(pulls) != 2 {
		t.Errorf("there is no record pull request:\n%s", w.log.String())
	}
}

func TestADamagedCloneHeals(t *testing.T) {
	w := newWorld(t)
	shop := w.repo("acme/shop")
	n := w.start().decide(shop)
	w.wantTable(shop, n)
	packs := got(filepath.Glob(filepath.Join(w.cloneOf(shop), "objects", "pack", "*.pack")))(w)
	for _, pack := range packs {
		w.must(os.Remove(pack))
		w.must(os.WriteFile(pack, []byte("damaged"), 0o600))
	}
	got(shop.As("ada").Comment(n, "/adr accept"))(w)
	w.waitIdle()
	if len(packs) == 0 || len(shop.Pulls()) != 2 {
		t.Errorf("%d packs were damaged, and there are %d pulls:\n%s", len(packs), len(shop.Pulls()), w.log.String())
	}
}

func TestACloneLargerThanTheCacheIsFetchedOnce(t *testing.T) {
	w := newWorld(t)
	w.config.CacheSize = 1
	shop := w.repo("acme/shop")
	n := w.start().decide(shop)
	w.wantTable(shop, n)
	witness := filepath.Join(w.cloneOf(shop), "witness")
	w.must(os.WriteFile(witness, nil, 0o600))

	got(shop.As("ada").Comment(n, "/adr accept"))(w)
	w.waitIdle()
	got(os.Stat(witness))(w)
	w.wantMetric("adrbot_clone_refetches_total 0")
	if warnings := strings.Count(w.log.String(), "raise ADRBOT_CACHE_MB"); warnings != 1 {
		t.Errorf("%d warnings, want 1:\n%s", warnings, w.log.String())
	}
}
