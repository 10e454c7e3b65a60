package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"adrbot/internal/outside/forge"
	"adrbot/internal/outside/github"
)

func (s settings) checkApp(ctx context.Context) []Finding {
	broken := func(text string) []Finding { return []Finding{{"credentials", Broken, text}} }
	creds, err := s.credentials()
	switch {
	case err != nil:
		return broken(err.Error())
	case creds.AppID == 0:
		return broken("there are none; run `adrbot serve` and open the link that it prints")
	}
	app, err := github.New(github.Config{Host: s.host, AppID: creds.AppID, PrivateKey: []byte(creds.PrivateKey)})
	if err != nil {
		return broken(err.Error())
	}
	defer app.Close()
	registration, err := app.Registration(ctx)
	switch {
	case errors.Is(err, github.ErrUnauthorised) || forge.IsMissing(err):
		return broken(fmt.Sprintf("%v; check the App's id, its key, ADRBOT_GITHUB_URL and this machine's clock", err))
	case err != nil:
		return broken(fmt.Sprintf("they cannot be checked with %s: %v", s.host, err))
	}
	return []Finding{
		{"credentials", OK, fmt.Sprintf("App %s (%d) on %s", registration.Slug, creds.AppID, s.host)},
		checkPermissions(registration), checkEvents(registration),
		s.checkWebhookURL(ctx, app), checkDeliveries(ctx, app),
		checkInstallations(ctx, app, s.host.InstallURL(registration)),
	}
}

// lacking lists the permissions in use that are not among those granted.
func lacking(granted map[string]string) string {
	var missing []string
	for _, need := range forge.Permissions {
		if have := granted[need.Name]; have != need.Level && have != "write" {
			missing = append(missing, need.Name+": "+need.Level)
		}
	}
	return strings.Join(missing, ", ")
}

func checkPermissions(app github.Registration) Finding {
	const check = "permissions"
	switch missing := lacking(app.Permissions); {
	case missing != "":
		return Finding{check, Broken, "add these in the App's settings: " + missing}
	case len(app.Permissions) > len(forge.Permissions):
		return Finding{check, Note, "the App has more than adrbot uses"}
	}
	return Finding{check, OK, "all that adrbot uses"}
}

func checkEvents(app github.Registration) Finding {
	missing := slices.DeleteFunc(slices.Clone(forge.Subscriptions), func(event string) bool { return slices.Contains(app.Events, event) })
	if len(missing) > 0 {
		return Finding{"events", Broken, "subscribe to these in the App's settings: " + strings.Join(missing, ", ")}
	}
	return Finding{"events", OK, strings.Join(forge.Subscriptions, ", ")}
}

func (s settings) checkWebhookURL(ctx context.Context, app *github.App) Finding {
	const check = "webhook URL"
	address, err := app.WebhookURL(ctx)
	if parsed, parseErr := url.Parse(address); parseErr == nil {
		address = parsed.Redacted()
	}
	switch want := s.PublicURL + "/webhook"; {
	case forge.IsMissing(err) || err == nil && address == "":
		return Finding{check, Broken, "the App has none; turn the webhook on in its settings"}
	case err != nil:
		return Finding{check, Broken, err.Error()}
	case s.PublicURL != "" && address != want:
		return Finding{check, Broken, fmt.Sprintf("GitHub sends to %s, but ADRBOT_PUBLIC_URL calls for %s", address, want)}
	case !strings.HasSuffix(address, "/webhook"):
		return Finding{check, Note, fmt.Sprintf("GitHub sends to %s, which must lead to this server's /webhook", address)}
	}
	return Finding{check, OK, address}
}

// checkDeliveries goes by GitHub's record, since only GitHub knows whether it
// can reach the server.
func checkDeliveries(ctx context.Context, app *github.App) Finding {
	const check = "deliveries"
	for last, err := range app.Attempts(ctx) {
		switch {
		case err != nil:
			return Finding{check, Broken, err.Error()}
		case last.Succeeded():
			return Finding{check, OK, "the last was acknowledged at " + last.At.Format(time.RFC3339)}
		case last.Code == http.StatusUnauthorized:
			return Finding{check, Broken, "the last was refused; ADRBOT_WEBHOOK_SECRET must be the secret in the App's settings"}
		}
		return Finding{check, Broken, fmt.Sprintf("the last failed (%s); check that the server runs, and that GitHub can reach it", last.Status)}
	}
	return Finding{check, Note, "GitHub has sent none lately"}
}

func checkInstallations(ctx context.Context, app *github.App, installURL string) Finding {
	const check = "installations"
	installations, err := app.Installations(ctx)
	switch {
	case err != nil:
		return Finding{check, Broken, err.Error()}
	case len(installations) == 0:
		return Finding{check, Note, "there are none; install the App at " + installURL}
	}
	verdict, owners := OK, make([]string, len(installations))
	for i, installation := range installations {
		owners[i] = installation.Account.Login
		if missing := lacking(installation.Permissions); missing != "" {
			verdict, owners[i] = Broken, fmt.Sprintf("%s (has yet to accept %s)", owners[i], missing)
		} else if !installation.Suspended.IsZero() {
			verdict, owners[i] = Broken, owners[i]+" (suspended)"
		}
	}
	return Finding{check, verdict, strings.Join(owners, ", ")}
}
