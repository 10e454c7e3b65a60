package github

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// Registration is what GitHub holds about the App.
type Registration struct {
	ID          int64
	Slug        string
	Page        string `json:"html_url"`
	Permissions map[string]string
	Events      []string
}

// Registration asks GitHub about the App.
func (a *App) Registration(ctx context.Context) (Registration, error) {
	var registration Registration
	_, err := a.asApp(ctx, request{"reading the App", http.MethodGet, "app", nil}, &registration)
	return registration, err
}

// InstallURL is the page on which a person installs an App. GitHub's word for
// the App's own page is taken only if that is on this host.
func (h Host) InstallURL(app Registration) string {
	page := app.Page
	if !strings.HasPrefix(page, h.web+"/") {
		page = h.web + "/apps/" + url.PathEscape(app.Slug)
	}
	return page + "/installations/new"
}

// NewApp is an App just made from a manifest.
type NewApp struct {
	Registration
	PrivateKey    string `json:"pem"`
	WebhookSecret string `json:"webhook_secret"` // may be empty
}

// Convert exchanges the code that ends the manifest flow for the App's
// credentials. It works once.
func (h Host) Convert(ctx context.Context, code string) (NewApp, error) {
	network := newNetwork()
	defer network.CloseIdleConnections()
	var made NewApp
	convert := request{"handing over the new App", http.MethodPost, "app-manifests/" + url.PathEscape(code) + "/conversions", nil}
	_, err := h.send(ctx, &transport{network: network, quota: &quota{}}, "", convert, &made)
	return made, err
}

// Installation is the App on one owner's repositories.
type Installation struct {
	ID          int64
	Account     struct{ Login string }
	Permissions map[string]string // those that the owner has accepted
	Suspended   time.Time         `json:"suspended_at"`
}

// Installations lists the App's installations.
func (a *App) Installations(ctx context.Context) ([]Installation, error) {
	var all []Installation
	for number, more := 1, true; more; number++ {
		var found []Installation
		path := fmt.Sprintf("app/installations?per_page=%d&page=%d", pageSize, number)
		answer, err := a.asApp(ctx, request{"listing installations", http.MethodGet, path, nil}, &found)
		if err != nil {
			return nil, err
		}
		all, more = append(all, found...), answer.more
	}
	return all, nil
}
