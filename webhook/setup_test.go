package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func setupRoutes(register func(context.Context, string) (string, error)) http.Handler {
	return New(Config{Inbox: &inbox{}, Setup: &Setup{Token: "T", GitHubURL: "https://git.test", PublicURL: "https://bot.test/adr", Register: register}})
}

func choose(h http.Handler, root string, form url.Values) (status int, page string) {
	r := request(http.MethodPost, root+"/setup?token=T", form.Encode())
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	w := serve(h, r)
	return w.Code, w.Body.String()
}

func attribute(page, pattern string) string {
	return html.UnescapeString(regexp.MustCompile(pattern + `="([^"]*)"`).FindStringSubmatch(page)[1])
}

func TestSetupNeedsItsSecrets(t *testing.T) {
	open, never := setupRoutes(nil), routes(&inbox{}, secret)
	for _, target := range []string{"/setup", "/setup?token=", "/setup?token=t", "/setup/done?code=c", "/setup/done?code=c&state=T"} {
		for _, h := range []http.Handler{open, never} {
			if w := serve(h, request(http.MethodGet, target, "")); w.Code != http.StatusForbidden {
				t.Errorf("%s: status %d", target, w.Code)
			}
		}
	}
	if w := serve(open, request(http.MethodPost, "/setup", "address=https://bot.test")); w.Code != http.StatusForbidden {
		t.Errorf("POST: status %d", w.Code)
	}
}

func TestSetupExplainsBadChoices(t *testing.T) {
	for field, c := range map[string][2]string{
		"organisation": {"../<b>", "Give the organisation"},
		"name":         {strings.Repeat("<b>", 12), "at most 34"},
		"address":      {"javascript:<b>", "Give the public URL"},
	} {
		form := url.Values{"address": {"https://bot.test"}}
		form.Set(field, c[0])
		if status, page := choose(setupRoutes(nil), "", form); status != http.StatusBadRequest || !strings.Contains(page, c[1]) || strings.Contains(page, "<b>") {
			t.Errorf("%s: %d\n%s", field, status, page)
		}
	}
}

func TestSetupReturnsToWhereTheBrowserIs(t *testing.T) {
	for root, want := range map[string]string{"http://localhost:9000": "http://localhost:9000", "http://bot.test": "https://bot.test/adr"} {
		_, page := choose(setupRoutes(nil), root, url.Values{"address": {"https://bot.test/adr/webhook/"}})
		var manifest struct {
			Redirect string               `json:"redirect_url"`
			Hook     struct{ URL string } `json:"hook_attributes"`
		}
		err := json.Unmarshal([]byte(attribute(page, `name="manifest" value`)), &manifest)
		if err != nil || manifest.Redirect != want+"/setup/done" || manifest.Hook.URL != "https://bot.test/adr/webhook" {
			t.Errorf("from %s: %+v, %v", root, manifest, err)
		}
		if action := attribute(page, "action"); !strings.HasPrefix(action, "https://git.test/settings/apps/new?state=") {
			t.Errorf("a person's App is made at %s", action)
		}
	}
}

func TestSetupStaysOpenAfterAFailureAndClosesAfterSuccess(t *testing.T) {
	results := []error{errors.New("the disk is full"), nil}
	h := setupRoutes(func(context.Context, string) (_ string, err error) {
		err, results = results[0], results[1:]
		return "https://git.test/install", err
	})
	_, page := choose(h, "", url.Values{"address": {"https://bot.test"}})
	_, state, _ := strings.Cut(attribute(page, "action"), "?")
	for _, step := range [][2]string{
		{"/setup/done?code=../x&" + state, "GitHub sent no code"},
		{"/setup/done?code=c&" + state, "the disk is full"},
		{"/setup/done?code=c&" + state, "https://git.test/install"},
		{"/setup/done?code=c&" + state, "Setup is closed"},
		{"/setup?token=T", "Setup is closed"},
	} {
		if w := serve(h, request(http.MethodGet, step[0], "")); !strings.Contains(w.Body.String(), step[1]) {
			t.Errorf("%s lacks %q", step[0], step[1])
		}
	}
}
