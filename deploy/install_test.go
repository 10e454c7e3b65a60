package deploy_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// install runs the action's script on a runner that has no Go. It returns what the
// script printed, and the program that it gave to the next step.
func install(t *testing.T, variables ...string) (printed, installed string, _ error) {
	t.Helper()
	tools, temp := t.TempDir(), t.TempDir()
	for _, name := range []string{"curl", "cut", "env", "gzip", "mktemp", "sed", "sha256sum", "tar", "tr", "uname"} {
		if err := os.Symlink(program(t, name), filepath.Join(tools, name)); err != nil {
			t.Fatal(err)
		}
	}
	outputs := filepath.Join(temp, "outputs")
	write(t, outputs, "")
	cmd := exec.CommandContext(t.Context(), program(t, "bash"), "action/install.sh")
	cmd.Env = append([]string{
		"PATH=" + tools, "RUNNER_TEMP=" + temp, "GITHUB_OUTPUT=" + outputs,
		"GITHUB_ACTION_PATH=" + must(filepath.Abs("action")), "ARCHIVE=", "SHA256=",
	}, variables...)
	out, err := cmd.CombinedOutput()
	return string(out), strings.TrimPrefix(strings.TrimSpace(read(t, outputs)), "program="), err
}

// archiveOf packs a script where `make dist` puts a program.
func archiveOf(t *testing.T, name, script string) []byte {
	t.Helper()
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	tree := fstest.MapFS{"adrbot_v1/" + name: {Data: []byte(script), Mode: 0o755}}
	if err := errors.Join(archive.AddFS(tree), archive.Close(), zipper.Close()); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// serveFile returns the inputs that name a file, which is behind a redirect as a release's is.
func serveFile(t *testing.T, file []byte) (archive, sum string) {
	t.Helper()
	routes := http.NewServeMux()
	routes.Handle("/release", http.RedirectHandler("/file", http.StatusFound))
	routes.HandleFunc("/file", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.Copy(w, bytes.NewReader(file)) })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	return "ARCHIVE=" + server.URL + "/release", fmt.Sprintf("SHA256=%x", sha256.Sum256(file))
}

const saysItRan = "#!/bin/sh\necho the program ran\n"

func TestAnArchiveIsInstalledWithNoGo(t *testing.T) {
	archive, sum := serveFile(t, archiveOf(t, "adrbot", saysItRan))
	printed, installed, err := install(t, archive, strings.ToUpper(sum))
	if err != nil || read(t, installed) != saysItRan {
		t.Errorf("it installed %q, with %v:\n%s", installed, err, printed)
	}
}

func TestAFailedInstallNamesItsCauseAndRunsNothing(t *testing.T) {
	archive, sum := serveFile(t, archiveOf(t, "adrbot", saysItRan))
	forWindows, windowsSum := serveFile(t, archiveOf(t, "adrbot.exe", saysItRan))
	page, pageSum := serveFile(t, []byte("<h1>Sign in</h1>"))
	for want, variables := range map[string][]string{
		"has no Go, which builds adrbot. Install Go 1.": nil,
		"source is not beside the action":               {"GITHUB_ACTION_PATH=" + t.TempDir()},
		"needs the input sha256":                        {archive},
		"64 hexadecimal digits":                         {archive, sum + "  adrbot.tar.gz"},
		"Give both, or neither":                         {sum},
		"could not be downloaded":                       {archive + "-that-is-missing", sum},
		"so it was not run":                             {archive, pageSum},
		"could not be unpacked":                         {page, pageSum},
		"holds no adrbot that runs here":                {forWindows, windowsSum},
	} {
		printed, installed, err := install(t, variables...)
		_, annotation, _ := strings.Cut(printed, "::error::")
		if err == nil || !strings.Contains(annotation, want) {
			t.Errorf("with %q: got %v, and no %q in\n%s", variables, err, want, printed)
		}
		if installed != "" || strings.Contains(printed, "the program ran") {
			t.Errorf("with %q, it installed %q and printed\n%s", variables, installed, printed)
		}
	}
}
