package server

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// browser is a page in headless Chromium, driven over its debugging pipe.
type browser struct {
	*world
	commands *os.File
	replies  *bufio.Reader
	session  string
	sent     int
}

// newBrowser skips the test if there is no Chromium.
func (w *world) newBrowser() *browser {
	program, err := exec.LookPath("chromium")
	if err != nil {
		w.Skip("chromium is not installed")
	}
	theirCommands, commands, err := os.Pipe()
	w.must(err)
	replies, theirReplies, err := os.Pipe()
	w.must(err)
	w.must(replies.SetDeadline(time.Now().Add(2 * time.Minute)))
	profile := got(os.MkdirTemp("", "chromium-"))(w)
	cmd := exec.CommandContext(w.Context(), program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile,
		"--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=900,1000",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1") // nothing leaves loopback
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	cmd.Cancel, cmd.WaitDelay = commands.Close, 10*time.Second // it quits when the pipe closes
	w.must(cmd.Start())
	w.Cleanup(func() { _, _, _ = cmd.Wait(), replies.Close(), os.RemoveAll(profile) })
	w.must(theirCommands.Close())
	w.must(theirReplies.Close())

	b := &browser{world: w, commands: commands, replies: bufio.NewReader(replies)}
	target := b.call("Target.createTarget", args{"url": "about:blank"}).TargetID
	b.session = b.call("Target.attachToTarget", args{"targetId": target, "flatten": true}).SessionID
	return b
}

type args map[string]any

// result holds the fields of every reply that is used.
type result struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value any }
}

// call gives an empty result for an error, as while a page is loading.
func (b *browser) call(method string, params args) result {
	b.sent++
	message := args{"id": b.sent, "method": method, "params": params}
	if b.session != "" {
		message["sessionId"] = b.session
	}
	got(b.commands.Write(append(got(json.Marshal(message))(b.world), 0)))(b.world)
	for {
		var reply struct {
			ID     int
			Result result
		}
		text := got(b.replies.ReadBytes(0))(b.world)
		if b.must(json.Unmarshal(text[:len(text)-1], &reply)); reply.ID == b.sent {
			return reply.Result
		}
	}
}

func (b *browser) eval(format string, values ...any) any {
	return b.call("Runtime.evaluate", args{"expression": fmt.Sprintf(format, values...)}).Result.Value
}

func (b *browser) open(url string)       { b.call("Page.navigate", args{"url": url}) }
func (b *browser) click(selector string) { b.eval("document.querySelector(%q).click()", selector) }

func (b *browser) fill(selector, text string) {
	b.eval("document.querySelector(%q).select()", selector)
	b.call("Input.insertText", args{"text": text})
}

// see waits for a page with some text. With -artifacts, its picture is kept.
func (b *browser) see(text string) {
	b.Helper()
	b.eventually(text, func() bool {
		return b.eval("document.readyState == 'complete' && document.body.innerText.includes(%q)", text) == true
	})
	picture := b.call("Page.captureScreenshot", args{}).Data
	b.must(os.WriteFile(filepath.Join(b.ArtifactDir(), fmt.Sprintf("%03d.png", b.sent)), picture, 0o600))
}
