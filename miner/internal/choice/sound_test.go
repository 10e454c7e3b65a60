package choice

import "testing"

func TestAnOptionIsCutRightOrRefused(t *testing.T) {
	for option, want := range map[string]string{
		"Avro back":                          "Avro",
		"from jshint":                        "jshint",
		"keeping out icons in the same repo": "keeping icons in the same repo",
		"keeping remnants of Bower":          "keeping Bower",
		"keeping rayon completely":           "keeping rayon",
		"rolling everything back":            "rolling everything back",
		"`map[string]{`":                     "`map[string]{`",
		"the default theme":                  "the default theme",
		"Deno's":                             "",
		"net::{Dial":                         "",
		"icons with those":                   "",
		"the cached page with it":            "",
		"various other options":              "",
		"keeping stuff":                      "",
	} {
		if got := Sound(option); got != want {
			t.Errorf("%q gives %q, want %q", option, got, want)
		}
	}
}

func TestATitleLosesItsChoresAndChatter(t *testing.T) {
	const want = "split the mailer into two services"
	for _, title := range []string{
		want + ", clean up old helpers", want + ", reformat everything", want + " and perform minor refactors", want + " ;)",
		"WIP " + want, "Let's " + want, "Bump tokio, " + want, "Various tweaks to logging, " + want,
	} {
		if got, _ := Gist(title); got != want {
			t.Errorf("%q gives %q", title, got)
		}
	}
}
