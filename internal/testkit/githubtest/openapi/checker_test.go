package openapi_test

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest/openapi"
)

func TestChecker(t *testing.T) {
	const blobs, blob = "/api/v3/repos/acme/shop/git/blobs", `{"sha": "1", "url": "u"}`
	for name, c := range map[string]struct {
		path, request string
		status        int
		response      string
		violation     string
	}{
		"sound":               {blobs, `{"content": "x"}`, 201, blob, ""},
		"by id":               {"/api/v3/repositories/7/git/blobs", `{"content": "x"}`, 201, blob, ""},
		"undescribed error":   {blobs, `{"content": "x"}`, 429, `{}`, ""},
		"bad request":         {blobs, `{}`, 201, blob, `"content" is missing`},
		"bad response":        {blobs, `{"content": "x"}`, 201, `{"sha": "1"}`, `"url" is missing`},
		"undescribed success": {blobs, `{"content": "x"}`, 200, blob, "status is not supported"},
		"unknown route":       {"/api/v3/nowhere", `{}`, 404, `{}`, "no matching operation"},
	} {
		t.Run(name, func(t *testing.T) {
			checker, err := openapi.NewChecker()
			if errors.Is(err, fs.ErrNotExist) {
				t.Skip("GitHub's API description is absent")
			} else if err != nil {
				t.Fatal(err)
			}
			req := httptest.NewRequestWithContext(t.Context(), http.MethodPost, c.path, strings.NewReader(c.request))
			req.Header.Set("Content-Type", "application/json")
			resp := httptest.NewRecorder()
			checker.Wrap(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/json")
				w.WriteHeader(c.status)
				fmt.Fprint(w, c.response)
			})).ServeHTTP(resp, req)

			if resp.Code != c.status || resp.Body.String() != c.response {
				t.Errorf("the response became %d %s", resp.Code, resp.Body)
			}
			got := errors.Join(checker.Violations()...)
			if (got == nil) != (c.violation == "") || got != nil && !strings.Contains(got.Error(), c.violation) {
				t.Errorf("got violations %v, want %q", got, c.violation)
			}
		})
	}
}
