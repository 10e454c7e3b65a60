package e2e

import (
	"context"
	"encoding/pem"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"adrbot/internal/testkit/githubtest"
)

// The Helm chart and the manual name these two variables. Each program reads its
// own as it starts, so the server runs in a process of its own.
func TestAPrivateCertificateAuthorityIsTrusted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("Go reads SSL_CERT_FILE only where the system has no verifier of its own")
	}
	gh := must(githubtest.Start(githubtest.Options{Dir: t.TempDir()}))
	t.Cleanup(gh.Close)
	front := httptest.NewTLSServer(httputil.NewSingleHostReverseProxy(must(url.Parse(gh.URL))))
	t.Cleanup(front.Close)
	w := &world{TB: t, gh: gh}
	authority := filepath.Join(t.TempDir(), "ca.crt")
	w.ok(os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw}), 0o600))
	t.Setenv("SSL_CERT_FILE", authority)
	t.Setenv("GIT_SSL_CAINFO", authority)

	server := &replica{tb: t, settings: childSettings{DataDir: t.TempDir(), GitHubURL: front.URL, Key: string(gh.PrivateKey), Secret: githubtest.WebhookSecret}}
	server.start()
	t.Cleanup(server.kill)
	gh.Webhooks.SetURL(server.address() + "/webhook")

	w.repo = w.addRepo("acme/shop", githubtest.RepoSpec{Files: files{"README.md": "# Shop\n"}})
	w.ada = w.repo.As("ada")
	must(w.ada.Commit("main", githubtest.Change{Message: "Hand off", Files: files{"handoff/march.md": handoff}}))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	for len(w.botComments(1)) == 0 { // the table needs both a fetch and the API
		if !pause(ctx, 50*time.Millisecond) {
			t.Fatal("no table came")
		}
	}
	w.wantIn(w.table(1).Body, "3 found")
}
