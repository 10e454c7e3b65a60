package webhook

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"unicode/utf8"

	"adrbot/internal/outside/forge"
	"adrbot/internal/text/lazy"
)

const longestName = 34

var plainWord = lazy.Regexp(`^\w[\w-]{0,199}$`)

// choices are what the person decides about the App.
type choices struct {
	Organisation string // empty for their own account
	Name         string
	Address      string // the public URL
}

func readChoices(r *http.Request) choices {
	get := func(name string) string { return strings.TrimSpace(r.PostFormValue(name)) }
	return choices{
		Organisation: strings.TrimPrefix(get("organisation"), "@"),
		Name:         get("name"),
		Address:      strings.TrimSuffix(strings.TrimRight(get("address"), "/"), "/webhook"),
	}
}

func (c choices) problem() string {
	switch {
	case c.Organisation != "" && !plainWord().MatchString(c.Organisation):
		return "Give the organisation as it appears in its address on GitHub, such as acme."
	case utf8.RuneCountInString(c.Name) > longestName:
		return "GitHub allows a name of at most 34 characters."
	case !forge.IsBaseURL(c.Address):
		return "Give the public URL as a web address, such as https://adrbot.example.com."
	}
	return ""
}

// defaultName is likely to be free: no two Apps on a GitHub may share a name.
func (c choices) defaultName() string {
	name := "adrbot-" + c.Organisation
	if c.Organisation == "" {
		name += strings.ToLower(rand.Text()[:5])
	}
	return name[:min(len(name), longestName)]
}

// Unreachable reports whether the address works only on its own network.
func (c choices) Unreachable() bool { return isLocal(c.Address) }

func isLocal(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	if ip, err := netip.ParseAddr(u.Hostname()); err == nil {
		return !ip.IsGlobalUnicast() || ip.IsPrivate()
	}
	name := strings.ToLower(u.Hostname())
	return !strings.Contains(name, ".") || strings.HasSuffix(name, ".local") || strings.HasSuffix(name, ".localhost")
}

func (c choices) formPath() string {
	if c.Organisation == "" {
		return "/settings/apps/new"
	}
	return "/organizations/" + c.Organisation + "/settings/apps/new"
}

func (c choices) manifest(returnTo string) string {
	permissions := map[string]string{}
	for _, p := range forge.Permissions {
		permissions[p.Name] = p.Level
	}
	text, _ := json.Marshal(map[string]any{ // strings always encode
		"name":                c.Name,
		"description":         "Keeps the decision log. It quotes a reason or asks for one, and never invents it.",
		"url":                 c.Address,
		"hook_attributes":     map[string]string{"url": c.Address + "/webhook"},
		"redirect_url":        returnTo,
		"public":              false,
		"default_permissions": permissions,
		"default_events":      forge.Subscriptions,
	})
	return string(text)
}
