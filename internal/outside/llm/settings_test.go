package llm

import (
	"strings"
	"testing"
)

func TestSettingsThatCannotWorkNameTheirVariable(t *testing.T) {
	const url = "http://localhost/v1"
	for s, want := range map[Settings]string{
		{URL: url}:                           "ADRBOT_MODEL ",
		{Model: "m"}:                         "ADRBOT_MODEL_URL ",
		{URL: "localhost:11434", Model: "m"}: "ADRBOT_MODEL_URL ",
		{URL: testKey, Model: "m"}:           "ADRBOT_MODEL_URL ",
		{URL: "http://a:" + testKey + "@b", Model: "m"}:  "ADRBOT_MODEL_URL ",
		{URL: url, Model: "m", API: testKey}:             "ADRBOT_MODEL_API ",
		{URL: url, Model: "m", Budget: -1}:               "ADRBOT_MODEL_BUDGET ",
		{URL: url, Model: "m", Key: testKey + "\nother"}: "ADRBOT_MODEL_KEY ",
	} {
		if _, err := New(s); err == nil || !strings.HasPrefix(err.Error(), want) || strings.Contains(err.Error(), testKey) {
			t.Errorf("%+v gave %v", s, err)
		}
	}
	if none := (Settings{Key: testKey + "\n"}); none.Enabled() || none.Check() != nil {
		t.Errorf("a key alone: enabled %t, %v", none.Enabled(), none.Check())
	}
}

func TestTheEndpointIsFoundFromEachFormOfBase(t *testing.T) {
	for _, c := range []struct{ api, base, want string }{
		{"", "/v1", "/v1/chat/completions"},
		{OpenAI, "/v1beta/openai/", "/v1beta/openai/chat/completions"},
		{OpenAI, "/x/chat/completions?api-version=1", "/x/chat/completions?api-version=1"},
		{Anthropic, "", "/v1/messages"},
		{Anthropic, "/v1/", "/v1/messages"},
		{Anthropic, "/proxy/v1/messages", "/proxy/v1/messages"},
	} {
		const host = "https://model.example"
		if client, err := New(Settings{URL: host + c.base, Model: "m", API: c.api}); err != nil || client.url != host+c.want {
			t.Errorf("%q gave %+v, %v", c.base, client, err)
		}
	}
}

func TestOnThisMachine(t *testing.T) {
	for url, want := range map[string]bool{"http://localhost:1": true, "http://127.0.0.1": true, "http://[::1]:1/v1": true, "http://ollama:1": false, "": false} {
		if got := (Settings{URL: url}).OnThisMachine(); got != want {
			t.Errorf("%q gave %t", url, got)
		}
	}
}
