package server

import (
	"slices"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
)

func TestDiagnose(t *testing.T) {
	for want, harm := range map[string]func(*world){
		"": func(*world) {},
		"credentials: there are none": func(w *world) {
			w.config.AppID, w.config.PrivateKey, w.config.WebhookSecret = 0, nil, ""
		},
		"credentials: reading the App: GitHub rejected":                     func(w *world) { w.config.AppID++ },
		"credentials: they cannot be checked":                               func(w *world) { w.gh.Close() },
		"permissions: add these in the App's settings: checks: write":       func(w *world) { w.gh.Grant("checks", githubtest.Read) },
		"events: subscribe to these in the App's settings: issue_comment, ": func(w *world) { w.gh.Subscribe("push") },
		"webhook URL: GitHub sends to":                                      func(w *world) { w.config.PublicURL = "https://moved.test" },
		"deliveries: the last failed":                                       func(w *world) { w.must(w.server.Close()) },
		"deliveries: the last was refused": func(w *world) {
			w.must(w.server.Close())
			w.config.WebhookSecret = "another"
			w.start()
		},
		"installations: acme (suspended)": func(w *world) { w.must(w.gh.SetSuspended("acme", true)) },
		"database: ":                      func(w *world) { w.config.DatabaseURL = "postgres://127.0.0.1:no-port/x" },
	} {
		t.Run(want, func(t *testing.T) {
			w := newWorld(t)
			w.repo("acme/shop")
			harm(w.start())
			w.gh.Webhooks.Send("ping", []byte("{}"))
			_ = w.gh.Webhooks.Wait(t.Context()) // fails where GitHub was closed
			var problems []string
			for _, f := range got(Diagnose(t.Context(), w.config))(w) {
				if f.Verdict == Broken || f.Verdict == Note && want == "" {
					problems = append(problems, f.Check+": "+f.Text)
				}
			}
			if (len(problems) == 0) != (want == "") || want != "" && !slices.ContainsFunc(problems, func(p string) bool { return strings.HasPrefix(p, want) }) {
				t.Errorf("problems = %q", problems)
			}
		})
	}
}
