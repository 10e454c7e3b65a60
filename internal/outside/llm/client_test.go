package llm

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"adrbot/internal/mining/reading"
	"adrbot/internal/outside/clock"
)

func TestEachDialectsCall(t *testing.T) {
	for _, c := range []struct {
		api, path, body string
		header          map[string]string
		reply           handler
	}{
		{OpenAI, "/v1/chat/completions", `{"model":"m","max_tokens":2000,"temperature":0,
			"messages":[{"role":"system","content":"Point at the reason."},{"role":"user","content":"1. Private words."}],
			"response_format":{"type":"json_schema","json_schema":{"name":"reading","strict":true,"schema":{"type":"object"}}}}`,
			map[string]string{"Authorization": "Bearer " + testKey, "X-Api-Key": ""}, says(`{"a":1}`)},
		{Anthropic, "/v1/messages", `{"model":"m","max_tokens":8000,"system":"Point at the reason.",
			"messages":[{"role":"user","content":"1. Private words."}],
			"output_config":{"format":{"type":"json_schema","schema":{"type":"object"}}}}`,
			map[string]string{"Authorization": "", "X-Api-Key": testKey, "Anthropic-Version": "2026-10-21"},
			sends(200, `{"content":[{"type":"thinking","thinking":"Hm."},{"type":"text","text":"{\"a\":1}"}],"stop_reason":"end_turn",
				"usage":{"input_tokens":5,"cache_read_input_tokens":15,"output_tokens":7}}`)},
	} {
		s := start(t, c.reply)
		got := s.client(t, c.api).Complete(t.Context(), question)
		if want := (Result{Reply: reading.Reply{JSON: `{"a":1}`}, TokensIn: 20, TokensOut: 7}); got != want {
			t.Errorf("%s: got %+v", c.api, got)
		}
		var want object
		if err := json.Unmarshal([]byte(c.body), &want); err != nil {
			t.Fatal(err)
		}
		sent := s.seen()[0]
		if diff := cmp.Diff(want, sent.body); diff != "" || sent.URL.Path != c.path {
			t.Errorf("%s: posted to %s (-want +sent)\n%s", c.api, sent.URL.Path, diff)
		}
		for name, value := range c.header {
			if sent.Header.Get(name) != value {
				t.Errorf("%s: %s is %q", c.api, name, sent.Header.Get(name))
			}
		}
	}
}

func TestEachFailure(t *testing.T) {
	stops := func(reason string) handler {
		return sends(200, `{"content":[{"type":"text","text":"{}"}],"stop_reason":"`+reason+`"}`)
	}
	endless := func(w http.ResponseWriter, _ call) {
		for err := error(nil); err == nil; {
			_, err = fmt.Fprint(w, strings.Repeat(" ", 1<<16))
		}
	}
	for name, c := range map[string]struct {
		api      string
		reply    handler
		kind     string
		stop     bool
		requests int
	}{
		"a wrong key":           {OpenAI, complains(401, "Incorrect key"), Unauthorized, true, 1},
		"a forbidden key":       {Anthropic, complains(403, "permission_error"), Unauthorized, true, 1},
		"Gemini's wrong key":    {OpenAI, sends(400, `[{"error":{"code":400,"message":"API key not valid."}}]`), Unauthorized, true, 1},
		"Gemini's minute":       {OpenAI, sends(429, `[{"error":{"code":429,"message":"Over quota: RequestsPerMinute"}}]`), RateLimit, false, 3},
		"Gemini's day":          {OpenAI, sends(429, `[{"error":{"code":429,"message":"Over quota: RequestsPerDay"}}]`), Quota, true, 1},
		"no quota":              {OpenAI, sends(429, `{"error":{"type":"insufficient_quota"}}`, "Retry-After", "1"), Quota, true, 1},
		"no credit":             {OpenAI, sends(429, `{"error":{"code":"credit_balance_exhausted"}}`), Quota, true, 1},
		"a project's limit":     {OpenAI, complains(429, "project_spend_limit_exceeded"), Quota, true, 1},
		"an owner's limit":      {OpenAI, complains(429, "organization_usage_limit_exceeded"), Quota, true, 1},
		"Anthropic's limit":     {Anthropic, complains(429, "enforced_spend_limit_reached"), Quota, true, 1},
		"payment required":      {OpenAI, sends(402, ""), Quota, true, 1},
		"a lasting rate limit":  {OpenAI, complains(429, "slow_down"), RateLimit, false, 3},
		"a long wait":           {OpenAI, complains(429, "slow_down", "Retry-After", "3600"), RateLimit, true, 1},
		"an absurd wait":        {OpenAI, complains(429, "slow_down", "Retry-After", "1e300"), RateLimit, true, 1},
		"overload":              {Anthropic, complains(529, "overloaded_error"), Server, false, 3},
		"a gateway's page":      {OpenAI, sends(502, "<html>"), Server, false, 3},
		"advice not to retry":   {OpenAI, complains(500, "oops", "X-Should-Retry", "false"), Server, false, 1},
		"a dropped connection":  {OpenAI, func(http.ResponseWriter, call) { panic(http.ErrAbortHandler) }, Server, false, 3},
		"a body that ends soon": {OpenAI, sends(200, "{", "Content-Length", "99"), Server, false, 3},
		"an unknown model":      {OpenAI, sends(404, `{"error":"model m not found"}`), BadRequest, true, 1},
		"an unexplained 400":    {OpenAI, complains(400, "no"), BadRequest, false, 1},
		"a field always wrong":  {OpenAI, complains(400, "bad response_format"), BadRequest, true, 2},
		"no structured output":  {Anthropic, complains(400, "output_config is not supported"), BadRequest, true, 1},
		"a small context":       {OpenAI, complains(400, "max_tokens is beyond the maximum context length"), TooLarge, false, 1},
		"a filtered prompt":     {OpenAI, complains(400, "content_filter"), Refused, false, 1},
		"a refusal":             {OpenAI, chats(`{"content":null,"refusal":"No."}`, "stop", 20), Refused, false, 1},
		"a filtered reply":      {OpenAI, chats(`{"content":"{}"}`, "content_filter", 20), Refused, false, 1},
		"Anthropic's refusal":   {Anthropic, stops("refusal"), Refused, false, 1},
		"a long reply":          {OpenAI, chats(`{"content":"{\"a\":[1,"}`, "length", 20), CutOff, false, 1},
		"endless thinking":      {OpenAI, chats(`{"content":""}`, "length", 20), CutOff, false, 2},
		"Anthropic's long one":  {Anthropic, stops("max_tokens"), CutOff, false, 1},
		"an endless body":       {OpenAI, endless, TooLarge, false, 1},
		"broken JSON":           {OpenAI, says(`{"a":`), Broken, false, 1},
		"prose":                 {OpenAI, says("The reason is 1."), Broken, false, 1},
		"a list":                {OpenAI, says("[1]"), Broken, false, 1},
		"a web page":            {OpenAI, sends(200, "<html>"), Broken, false, 1},
		"no choices":            {OpenAI, sends(200, `{"choices":[]}`), Broken, false, 1},
		"the other dialect":     {Anthropic, says("{}"), Broken, false, 1},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, c.reply)
			got := s.client(t, c.api).Complete(t.Context(), question)
			if got.Kind != c.kind || got.Stop != c.stop || got.JSON != "" || len(s.seen()) != c.requests {
				t.Errorf("got %+v after %d requests", got, len(s.seen()))
			}
			if got.Failure == "" || mentions(got.Failure, testKey, "Private") {
				t.Errorf("the failure is %q", got.Failure)
			}
		})
	}
}

func TestItWaitsAsLongAsItIsAskedTo(t *testing.T) {
	for _, c := range []struct {
		header []string
		want   []time.Duration
	}{
		{nil, []time.Duration{time.Second, 2 * time.Second}},
		{[]string{"Retry-After", "soon"}, []time.Duration{time.Second, 2 * time.Second}},
		{[]string{"Retry-After", "7"}, []time.Duration{7 * time.Second, 7 * time.Second}},
		{[]string{"Retry-After", "7", "Retry-After-Ms", "2500"}, []time.Duration{2500 * time.Millisecond, 2500 * time.Millisecond}},
	} {
		limited := complains(429, "rate_limit_exceeded", c.header...)
		s := start(t, limited, limited, says("{}"))
		if got := s.client(t, OpenAI).Complete(t.Context(), question); got.JSON != "{}" || !slices.Equal(s.waits, c.want) {
			t.Errorf("with %q: got %+v after waits of %v", c.header, got, s.waits)
		}
	}
	now := time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)
	if got := retryAfter(http.Header{"Retry-After": {"Mon, 02 Mar 2026 10:00:30 GMT"}}, now); got != 30*time.Second {
		t.Errorf("a date gave %v", got)
	}
}

func TestItLearnsWhatAServerNeeds(t *testing.T) {
	ollamaThinks := chats(`{"content":"","reasoning":"Hm"}`, "length", 20)
	for name, c := range map[string]struct {
		first []handler
		want  object // nil is an absent field
	}{
		"a reasoning model": {
			[]handler{complains(400, "max_tokens is unsupported"), complains(400, "temperature is unsupported")},
			object{"max_tokens": nil, "max_completion_tokens": 8000.0, "temperature": nil},
		},
		"an error in an array": {
			[]handler{sends(400, `[{"error":{"code":400,"message":"Unknown name temperature"}}]`)},
			object{"max_tokens": 2000.0, "max_completion_tokens": nil, "temperature": nil},
		},
		"no schemas": {[]handler{complains(422, "json_schema is unavailable")}, object{"response_format": object{"type": "json_object"}}},
		"hidden thinking": {
			[]handler{sends(200, `{"choices":[{"message":{"content":"{"},"finish_reason":"length"}],
				"usage":{"prompt_tokens":20,"completion_tokens":1,"total_tokens":1020}}`)},
			object{"max_tokens": 8000.0, "reasoning_effort": nil},
		},
		"Ollama's thinking":    {[]handler{ollamaThinks}, object{"reasoning_effort": "none"}},
		"a model that must so": {[]handler{ollamaThinks, complains(400, "bad reasoning_effort")}, object{"max_tokens": 8000.0, "reasoning_effort": nil}},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, append(c.first, says("{}"))...)
			client := s.client(t, OpenAI)
			for range 2 {
				if got := client.Complete(t.Context(), question); got.JSON != "{}" {
					t.Fatalf("got %+v", got)
				}
			}
			// The second question is right at once.
			sent := s.seen()[len(c.first)+1].body
			for field, want := range c.want {
				if !cmp.Equal(sent[field], want) {
					t.Errorf("%s is %v, want %v", field, sent[field], want)
				}
			}
		})
	}
}

func TestASchemaThatIsRefusedGoesInTheInstructions(t *testing.T) {
	s := start(t, complains(400, "json_schema is unavailable"), says("{}"))
	s.client(t, OpenAI).Complete(t.Context(), question)
	if sent := fmt.Sprint(s.seen()[1].body["messages"]); !strings.Contains(sent, string(question.Schema)) {
		t.Errorf("sent %s", sent)
	}
}

func TestThinkingAndFencesAreDropped(t *testing.T) {
	for _, content := range []string{" {}\n", "```json\n{}\n```", "<think>{no}</think>\n```\n{}\n```"} {
		if got := start(t, says(content)).client(t, OpenAI).Complete(t.Context(), question); got.JSON != "{}" {
			t.Errorf("%q gave %+v", content, got)
		}
	}
}

func TestAPromptThatTheServerCutIsNoticed(t *testing.T) {
	long := question
	long.Text = strings.Repeat("several words ", 1000)
	for tokens, want := range map[int]string{0: "", 100: "", 1500: TooLarge, 2048: TooLarge, 2100: "", 3000: ""} {
		s := start(t, chats(`{"content":"{}"}`, "stop", tokens))
		if got := s.client(t, OpenAI).Complete(t.Context(), long); got.Kind != want {
			t.Errorf("with %d tokens read: got %+v", tokens, got)
		}
	}
}

func TestAReplyGetsTheRoomThatThePromptLeaves(t *testing.T) {
	for promptBytes, want := range map[int]float64{100: 2000, 6000: 2000, 7500: 1500, 9000: 1000, 20000: 1000} {
		q := question
		q.Text = strings.Repeat("a", promptBytes-len(q.Instructions))
		s := start(t, says("{}"))
		s.client(t, OpenAI).Complete(t.Context(), q)
		if got := s.seen()[0].body["max_tokens"]; got != want {
			t.Errorf("a prompt of %d bytes left %v tokens, want %v", promptBytes, got, want)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := start(t, says("{}"))
	for _, api := range []string{OpenAI, Anthropic} {
		got := start(t, sends(307, "", "Location", elsewhere.URL)).client(t, api).Complete(t.Context(), question)
		if !got.Stop || !strings.Contains(got.Failure, "redirects") || len(elsewhere.seen()) > 0 {
			t.Errorf("%s: got %+v, and %d requests went elsewhere", api, got, len(elsewhere.seen()))
		}
	}
}

func TestAServerThatCannotBeReached(t *testing.T) {
	closed, plain := start(t), start(t)
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	closed.Close()
	for url, want := range map[string]string{
		closed.URL: "nothing answers", untrusted.URL: "certificate", strings.Replace(plain.URL, "http", "https", 1): "speaks http",
	} {
		client, err := New(Settings{URL: url + "?key=" + testKey, Model: "m"})
		if err != nil {
			t.Fatal(err)
		}
		got := client.Complete(t.Context(), question)
		if got.Kind != Unreachable || !got.Stop || !strings.Contains(got.Failure, want) || strings.Contains(got.Failure, testKey) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}

func TestASecondHangStops(t *testing.T) {
	hangs := func(_ http.ResponseWriter, c call) { <-c.Context().Done() }
	hangsInTheBody := func(w http.ResponseWriter, c call) {
		w.(http.Flusher).Flush()
		hangs(w, c)
	}
	client := start(t, hangs, hangsInTheBody).client(t, OpenAI)
	client.http.Timeout = 50 * time.Millisecond
	for _, stop := range []bool{false, true} {
		if got := client.Complete(t.Context(), question); got.Kind != Timeout || got.Stop != stop {
			t.Errorf("got %+v, want Stop %t", got, stop)
		}
	}
}

func TestThreeFaultsInARowStop(t *testing.T) {
	fails := sends(500, "", "X-Should-Retry", "false")
	client := start(t, fails, fails, says("{}"), fails).client(t, OpenAI)
	for i, stop := range []bool{false, false, false, false, false, true} {
		if got := client.Complete(t.Context(), question); got.Stop != stop {
			t.Errorf("call %d gave %+v", i+1, got)
		}
	}
}

func TestCancellingEndsAWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := start(t, complains(429, "slow_down", "Retry-After", "60"))
	client := s.client(t, OpenAI)
	client.sleep = func(ctx context.Context, d time.Duration) error {
		cancel()
		return clock.Sleep(ctx, d)
	}
	if got := client.Complete(ctx, question); !got.Stop || len(s.seen()) != 1 {
		t.Errorf("got %+v after %d requests", got, len(s.seen()))
	}
}

func TestTheProbeWantsItsSchemaFollowed(t *testing.T) {
	for content, want := range map[string]string{`{"reason_at":2}`: "", `{"sentence":2}`: Broken, `{"reason_at":"two"}`: Broken} {
		if got := start(t, says(content)).client(t, OpenAI).Probe(t.Context()); got.Kind != want {
			t.Errorf("%s gave %+v", content, got)
		}
	}
}
