package githubtest_test

import (
	"net/http"
	"strings"
	"testing"

	"adrbot/internal/testkit/githubtest"
	"adrbot/internal/testkit/githubtest/openapi"
)

func TestAWorkflowsTokenHasItsLimits(t *testing.T) {
	gh := openapi.Start(t)
	spec := githubtest.RepoSpec{Files: map[string]string{"README.md": "Hello\n"}, Hidden: true}
	repo, err := gh.CreateRepo("acme/shop", spec)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := gh.CreateRepo("acme/other", spec); err != nil {
		t.Fatal(err)
	}
	token, revoke := repo.WorkflowToken(githubtest.Grants{"issues": githubtest.Write, "pull_requests": githubtest.Write})
	call := func(method, path, body string) (status int, limit string) {
		request, err := http.NewRequestWithContext(t.Context(), method, gh.URL+githubtest.APIPath+path, strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		return response.StatusCode, response.Header.Get("X-Ratelimit-Limit")
	}
	status := func(method, path, body string) int {
		status, _ := call(method, path, body)
		return status
	}

	opened, limit := call(http.MethodPost, "/repos/acme/shop/issues", `{"title": "Log"}`)
	equal(t, []any{opened, limit, repo.Issues()[0].Author}, []any{http.StatusCreated, "1000", githubtest.WorkflowLogin})
	equal(t, status(http.MethodGet, "/app", ""), http.StatusUnauthorized)
	equal(t, status(http.MethodGet, "/repos/acme/other", ""), http.StatusNotFound)
	equal(t, status(http.MethodGet, "/repos/acme/shop/contents/README.md", ""), http.StatusForbidden)
	equal(t, status(http.MethodPost, "/repos/acme/shop/pulls", `{"title": "Log", "head": "x", "base": "main"}`), http.StatusForbidden)
	revoke()
	equal(t, status(http.MethodGet, "/repos/acme/shop", ""), http.StatusUnauthorized)
}
