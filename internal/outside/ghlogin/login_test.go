package ghlogin

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Like the real gh, this one prefers a variable to its own logins, whatever the host.
const (
	fakeGH = `#!/bin/sh
token="$GH_ENTERPRISE_TOKEN$GITHUB_ENTERPRISE_TOKEN$GH_TOKEN$GITHUB_TOKEN"
[ "$1 $2 $3 $4" = "auth token --hostname $LOGGED_IN" ] && token="${token:-stored}"
[ -n "$token" ] && echo "$token"
`
	fakeSSH = `#!/bin/sh
echo "user git"
if [ "$2" = work ]; then echo "hostname ssh.github.com"; else echo "hostname $2"; fi
`
)

// pairs reads "a=b c=d".
func pairs(text string) map[string]string {
	all := map[string]string{}
	for pair := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(pair, "=")
		all[name] = value
	}
	return all
}

func useEnvironment(t *testing.T, variables string) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-ins for gh and ssh are shell scripts")
	}
	bin := t.TempDir()
	for name, script := range map[string]string{"gh": fakeGH, "ssh": fakeSSH} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte(script), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	for _, name := range slices.Concat(plainVariables, enterpriseVariables, []string{"GH_HOST", "GITHUB_SERVER_URL", "GITHUB_API_URL", "LOGGED_IN"}) {
		t.Setenv(name, "")
	}
	for name, value := range pairs(variables) {
		t.Setenv(name, value)
	}
}

func TestEachFormOfRemote(t *testing.T) {
	useEnvironment(t, "GITHUB_TOKEN=plain")
	for _, address := range []string{
		"https://github.com/acme/shop.js", "https://ada:secret@GitHub.com:443/acme/shop.js.git/", "http://www.github.com/acme/shop.js",
		"git@github.com:acme/shop.js.git", "github.com:/acme/shop.js", "ssh://git@ssh.github.com:443/acme/shop.js.git",
		"git://github.com/acme/shop.js.git", "git@work:acme/shop.js.git",
	} {
		login, err := Find(t.Context(), map[string]string{"origin": address})
		if got := fmt.Sprint(login.Host, " ", login.Owner, " ", login.Name); err != nil || got != "https://github.com acme shop.js" {
			t.Errorf("%s gave %s: %v", address, got, err)
		}
	}
	for _, address := range []string{
		"", "/srv/acme/shop", "../acme/shop", "file:///acme/shop", `C:\acme\shop`, "https://github.com/acme", "https://github.com/acme/..",
		"https://github.com/acme/shop/tree/main", "ssh://-oProxyCommand/acme/shop", "https://github.com/acme/a%3Fb",
	} {
		if login, err := Find(t.Context(), map[string]string{"origin": address}); err == nil || !strings.Contains(err.Error(), "git remote add") {
			t.Errorf("%s gave %v: %v", address, login, err)
		}
	}
}

func TestATokenIsGivenOnlyForItsHost(t *testing.T) {
	const (
		all      = "GH_TOKEN=gh GITHUB_TOKEN=plain GH_ENTERPRISE_TOKEN=corporate "
		onDotCom = "origin=https://github.com/acme/shop"
		onServer = "origin=git@git.example:acme/shop"
		onTenant = "origin=https://acme.ghe.com/acme/shop"
	)
	for _, c := range []struct{ variables, remotes, want string }{
		{all, onDotCom, "gh to https://github.com for acme"},
		{"GITHUB_TOKEN=plain LOGGED_IN=github.com", onDotCom, "plain to https://github.com for acme"},
		{"LOGGED_IN=github.com", onDotCom, "stored to https://github.com for acme"},
		{"GH_ENTERPRISE_TOKEN=corporate", onDotCom, "set GH_TOKEN or GITHUB_TOKEN to one that can read acme/shop, or run `gh auth login --hostname github.com`"},

		{all, onServer, "set GH_ENTERPRISE_TOKEN with GH_HOST=git.example"},
		{all, "origin=https://ada:secret@github.com.example/acme/shop", "no token is meant for that host"},
		{all, "origin=https://github.com@git.example/acme/shop", "no token is meant for that host"},
		{all, "origin=https://github.com:8443/acme/shop", "no token is meant for that host"},
		{all + "GH_HOST=other.example", onServer, "no token is meant for that host"},
		{all + "GH_HOST=git.example", "origin=https://git.example:8443/acme/shop", "no token is meant for that host"},
		{all + "GH_HOST=git.example", onServer, "corporate to https://git.example for acme"},
		{all + "GH_HOST=git.example", "origin=http://git.example/acme/shop", "corporate to https://git.example for acme"},
		{all + "GH_HOST=git.example:8443", "origin=ssh://git@git.example:2222/acme/shop", "corporate to https://git.example:8443 for acme"},
		{all + "GH_HOST=git.example", onDotCom, "gh to https://github.com for acme"},
		{"GH_TOKEN=gh GH_HOST=git.example", onServer, "set GH_ENTERPRISE_TOKEN or"},
		{all + "LOGGED_IN=git.example", onServer, "stored to https://git.example for acme"},

		{"GITHUB_TOKEN=plain GITHUB_SERVER_URL=https://git.example", onServer, "plain to https://git.example for acme"},
		{"GITHUB_TOKEN=plain GITHUB_API_URL=https://git.example/api/v3/", onServer, "plain to https://git.example for acme"},
		{all + "GITHUB_SERVER_URL=https://git.example", onDotCom, "no token is meant for that host"},
		{all + "GITHUB_API_URL=https://git.example/api/v3", onDotCom, "no token is meant for that host"},
		{all + "GITHUB_API_URL=https://api.github.com", onDotCom, "gh to https://github.com for acme"},

		{all, onTenant, "GITHUB_SERVER_URL=https://acme.ghe.com"},
		{all + "GH_HOST=acme.ghe.com", onTenant, "gh to https://acme.ghe.com for acme"},
		{all + "GH_HOST=acme.ghe.com", onDotCom, "no token is meant for that host"},
		{all + "GITHUB_API_URL=https://api.acme.ghe.com", onTenant, "gh to https://acme.ghe.com for acme"},

		{all, "origin=git@github.com:ada/shop upstream=git@github.com:acme/shop bo=git@github.com:bo/shop", "gh to https://github.com for acme"},
		{all, "upstream=git@git.example:other/shop " + onDotCom, "gh to https://github.com for acme"},
		{"", "upstream=git@git.example:other/shop " + onDotCom, "there is no token for github.com"},

		{"GH_TOKEN=naïve", onDotCom, "the token in GH_TOKEN holds characters that no token has"},
		{all + "GH_HOST=git.example/acme", onDotCom, "GH_HOST must be"},
		{all + "GITHUB_SERVER_URL=git.example", onDotCom, "GITHUB_SERVER_URL is wrong"},
		{all + "GITHUB_API_URL=git.example", onDotCom, "GITHUB_API_URL is wrong"},
	} {
		useEnvironment(t, c.variables)
		login, err := Find(t.Context(), pairs(c.remotes))
		got := fmt.Sprintf("%s to %s for %s", login.Token, login.Host, login.Owner)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) || strings.Contains(got, "secret") {
			t.Errorf("%s, with %s:\n got %s\nwant %s", c.remotes, c.variables, got, c.want)
		}
	}
}

func TestWithoutGHAnErrorStillNamesTheRemedy(t *testing.T) {
	useEnvironment(t, "PATH="+t.TempDir())
	if _, err := Find(t.Context(), pairs("origin=git@github.com:acme/shop")); err == nil || !strings.Contains(err.Error(), "set GH_TOKEN") {
		t.Errorf("got %v", err)
	}
}

func TestWhichRemotesAreKnownToBeOnGitHub(t *testing.T) {
	useEnvironment(t, "GH_HOST=git.example")
	for host, want := range map[string]bool{"github.com": true, "acme.ghe.com": true, "git.example": true, "other.example": false} {
		if got := OnGitHub(pairs("origin=git@" + host + ":acme/shop")); got != want {
			t.Errorf("%s: %v", host, got)
		}
	}
}
