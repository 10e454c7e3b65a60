package server

import (
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func (w *world) withoutCredentials() *world {
	w.config.AppID, w.config.PrivateKey, w.config.WebhookSecret = 0, nil, ""
	return w
}

func TestSetupInABrowser(t *testing.T) {
	w := newWorld(t).withoutCredentials()
	b, shop := w.newBrowser(), w.repo("acme/shop")
	b.open(w.start().server.SetupURL)
	b.see("GitHub cannot reach localhost")
	b.fill("#organisation", "Acme Ltd")
	b.fill("#address", w.server.URL)
	b.click("button")
	b.see("Give the organisation as it appears")
	b.fill("#organisation", "acme")
	b.click("button")
	b.see("is a local address")
	b.click("button")
	b.see("Register adrbot-acme")
	b.click("#confirm")
	b.see("The App is ready")
	b.click("a.go")
	b.see("Install adrbot")
	b.open(w.server.SetupURL)
	b.see("Setup is closed")

	if m := w.gh.Registered(); m.Organisation != "acme" || m.Public {
		t.Errorf("manifest = %+v", m)
	}
	// The stand-in now gives the App only what the manifest asked for.
	n := w.decide(shop)
	w.wantTable(shop, n)
	got(shop.As("ada").Comment(n, "/adr accept"))(w)
	w.waitIdle()
	if len(shop.Pulls()) != 2 || len(shop.CheckRuns()) == 0 {
		t.Errorf("%d pulls and %d check runs\n%s", len(shop.Pulls()), len(shop.CheckRuns()), w.log.String())
	}
}

// register goes through setup as far as GitHub's link back to the server.
func (w *world) register() string {
	submit := func(target string, form url.Values) string {
		req := got(http.NewRequestWithContext(w.Context(), http.MethodPost, target, strings.NewReader(form.Encode())))(w)
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		resp, err := http.DefaultClient.Do(req)
		w.must(err)
		defer resp.Body.Close()
		return string(got(io.ReadAll(resp.Body))(w))
	}
	find := func(page, name string) string {
		return html.UnescapeString(regexp.MustCompile(name + `="([^"]*)"`).FindStringSubmatch(page)[1])
	}
	page := submit(w.server.SetupURL, url.Values{"address": {w.server.URL}})
	return find(submit(find(page, "action"), url.Values{"manifest": {find(page, `name="manifest" value`)}}), "href")
}

func TestCredentialsSurviveAFailedSaveAndARestart(t *testing.T) {
	w := newWorld(t).withoutCredentials()
	shop, back := w.repo("acme/shop"), w.start().register()
	dir := w.server.settings.credentialsDir()
	w.must(os.WriteFile(dir, nil, 0o600))
	if _, page := w.get(back); !strings.Contains(page, "saving the credentials") {
		t.Fatal(page)
	}
	w.must(os.Remove(dir))
	if status, page := w.get(back); status != http.StatusOK || strings.Contains(page+w.log.String(), githubtest.WebhookSecret) {
		t.Fatal(status, page)
	}
	for _, path := range []string{dir, filepath.Join(dir, keyFile), filepath.Join(dir, variablesFile)} {
		if mode := got(os.Stat(path))(w).Mode(); mode&0o077 != 0 {
			t.Errorf("%s has mode %v", path, mode)
		}
	}
	w.must(w.server.Close())

	elsewhere := w.config
	elsewhere.GitHubURL = w.server.URL
	if _, err := Start(t.Context(), elsewhere); err == nil || !strings.Contains(err.Error(), "are for "+w.gh.URL) {
		t.Errorf("with another GitHub: %v", err)
	}
	if w.start().server.SetupURL != "" {
		t.Error("setup opened again")
	}
	w.wantTable(shop, w.decide(shop))
}

func TestAnAppWithNoWebhookSecretIsGivenOne(t *testing.T) {
	w := newWorld(t).withoutCredentials()
	shop, back := w.repo("acme/shop"), got(url.Parse(w.start().register()))(w)
	w.must(w.server.Close())
	w.start()
	r := registrar{server: w.server, made: got(w.server.settings.host.Convert(t.Context(), back.Query().Get("code")))(w)}
	r.made.WebhookSecret = ""
	got(r.register(t.Context(), ""))(w)
	w.wantTable(shop, w.decide(shop))
	if saved := got(w.server.settings.savedCredentials())(w); saved.WebhookSecret == githubtest.WebhookSecret {
		t.Error("the secret is still the stand-in's own")
	}
}
