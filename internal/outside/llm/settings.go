package llm

import (
	"errors"
	"net/netip"
	"net/url"
	"strings"
	"unicode"
)

// DefaultBudget is the budget of an admin who names none.
const DefaultBudget = 500

// Settings name a model. The zero value names none.
type Settings struct {
	// URL is the API's base. An empty API means [OpenAI].
	URL, Model, Key, API string
	// Budget is the most calls that may be made; 0 allows none. Whoever uses a
	// [Client] keeps to it.
	Budget int
}

// Enabled reports whether a model is named.
func (s Settings) Enabled() bool { return s.URL != "" && s.Model != "" }

// Check finds settings that cannot work. Its errors repeat no value, since a
// key may have been put in the wrong place.
func (s Settings) Check() error {
	switch {
	case s.URL != "" && s.Model == "":
		return errors.New("ADRBOT_MODEL (--model) must name a model, since ADRBOT_MODEL_URL is set")
	case s.URL == "" && s.Model != "":
		return errors.New("ADRBOT_MODEL_URL (--model-url) must give the API's base, since ADRBOT_MODEL is set")
	case s.API != "" && dialects[s.API] == nil:
		return errors.New("ADRBOT_MODEL_API (--model-api) must be openai or anthropic")
	case s.Budget < 0:
		return errors.New("ADRBOT_MODEL_BUDGET (--model-budget) must be a number of calls, 0 or more")
	case strings.ContainsFunc(strings.TrimSpace(s.Key), unicode.IsControl):
		return errors.New("ADRBOT_MODEL_KEY (--model-key) must be one line")
	case s.URL == "":
		return nil
	}
	_, err := s.base()
	return err
}

// OnThisMachine reports whether the model's address is a loopback one.
func (s Settings) OnThisMachine() bool {
	base, err := s.base()
	if err != nil {
		return false
	}
	address, _ := netip.ParseAddr(base.Hostname()) // a name gives the zero address
	return address.IsLoopback() || base.Hostname() == "localhost"
}

func (s Settings) base() (*url.URL, error) {
	base, err := url.Parse(strings.TrimSpace(s.URL))
	switch {
	case err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https":
		return nil, errors.New("ADRBOT_MODEL_URL (--model-url) must be an http or https URL, such as http://localhost:11434/v1")
	case base.User != nil:
		return nil, errors.New("ADRBOT_MODEL_URL (--model-url) must hold no user or password; the key goes in ADRBOT_MODEL_KEY")
	}
	return base, nil
}
