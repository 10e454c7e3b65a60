// Package chromium drives a page in headless Chromium, over its debugging pipe.
// The browser can reach nothing but files and loopback.
package chromium

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// Page is the browser's one tab.
type Page struct {
	tb       testing.TB
	commands *os.File
	pipe     *os.File
	replies  *bufio.Reader
	session  string
	sent     int

	// Requests holds the address of everything that the page has asked for, blocked or not.
	Requests []string
	// Errors holds the scripts' uncaught errors, the browser's complaints and the dialogs that were opened.
	Errors []string
}

// Args are the parameters of a command of the DevTools protocol.
type Args map[string]any

// patience is how long a busy machine may take over one step.
const patience = 2 * time.Minute

// Start starts a browser, which ends with the test. It skips the test if there is no Chromium.
func Start(tb testing.TB) *Page {
	tb.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		tb.Skip("chromium is not installed")
	}
	p := &Page{tb: tb}
	theirCommands, commands, err := os.Pipe()
	p.must(err)
	replies, theirReplies, err := os.Pipe()
	p.must(err)
	profile, err := os.MkdirTemp("", "chromium-")
	p.must(err)
	cmd := exec.CommandContext(tb.Context(), program, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile,
		"--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1280,900", "--disable-background-networking",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	cmd.ExtraFiles = []*os.File{theirCommands, theirReplies}
	cmd.Cancel, cmd.WaitDelay = commands.Close, 10*time.Second // it quits when the pipe closes
	p.must(cmd.Start())
	tb.Cleanup(func() { _, _, _ = cmd.Wait(), replies.Close(), os.RemoveAll(profile) })
	p.must(theirCommands.Close())
	p.must(theirReplies.Close())

	p.commands, p.pipe, p.replies = commands, replies, bufio.NewReader(replies)
	target := p.Call("Target.createTarget", Args{"url": "about:blank"}).TargetID
	p.session = p.Call("Target.attachToTarget", Args{"targetId": target, "flatten": true}).SessionID
	for _, domain := range []string{"Network", "Runtime", "Log", "Page"} {
		p.Call(domain+".enable", Args{})
	}
	p.Call("Emulation.setFocusEmulationEnabled", Args{"enabled": true})
	return p
}

// For makes the page report to another test, such as a subtest.
func (p *Page) For(tb testing.TB) *Page {
	p.tb = tb
	return p
}

func (p *Page) must(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

// Result holds the fields of every reply that is used.
type Result struct {
	TargetID, SessionID string
	Data                []byte
	Result              struct{ Value any }
	Metrics             []struct {
		Name  string
		Value float64
	}
}

// Call sends a command. It gives an empty result for an error, as while a page is loading.
func (p *Page) Call(method string, params Args) Result {
	p.tb.Helper()
	id := p.send(method, params)
	p.must(p.pipe.SetDeadline(time.Now().Add(patience)))
	for {
		var reply struct {
			ID     int
			Result Result
			Method string
			Params json.RawMessage
		}
		text, err := p.replies.ReadBytes(0)
		p.must(err)
		p.must(json.Unmarshal(text[:len(text)-1], &reply))
		if reply.ID == id {
			return reply.Result
		}
		p.onEvent(reply.Method, reply.Params)
	}
}

func (p *Page) send(method string, params Args) (id int) {
	p.sent++
	message := Args{"id": p.sent, "method": method, "params": params}
	if p.session != "" {
		message["sessionId"] = p.session
	}
	text, err := json.Marshal(message)
	p.must(err)
	_, err = p.commands.Write(append(text, 0))
	p.must(err)
	return p.sent
}

func (p *Page) onEvent(method string, params json.RawMessage) {
	var event struct {
		Request struct{ URL string }
		Entry   struct{ Level string }
	}
	switch method {
	case "Network.requestWillBeSent":
		p.must(json.Unmarshal(params, &event))
		p.Requests = append(p.Requests, event.Request.URL)
	case "Log.entryAdded":
		p.must(json.Unmarshal(params, &event))
		if event.Entry.Level == "error" {
			p.Errors = append(p.Errors, string(params))
		}
	case "Page.javascriptDialogOpening":
		p.send("Page.handleJavaScriptDialog", Args{"accept": false})
		fallthrough
	case "Runtime.exceptionThrown":
		p.Errors = append(p.Errors, string(params))
	}
}

// Eval returns the value of an expression, or of the promise that it gives.
func (p *Page) Eval(format string, values ...any) any {
	p.tb.Helper()
	return p.Call("Runtime.evaluate", Args{"expression": fmt.Sprintf(format, values...), "returnByValue": true, "awaitPromise": true}).Result.Value
}

// Open loads an address.
func (p *Page) Open(url string) {
	p.tb.Helper()
	p.Eval("window.isLeft = true")
	p.Call("Page.navigate", Args{"url": url})
	p.Expect("!window.isLeft && document.readyState", "complete")
}

// Expect waits until an expression has a value.
func (p *Page) Expect(expression string, want any) {
	p.tb.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got := p.Eval("%s", expression)
		if fmt.Sprint(got) == fmt.Sprint(want) {
			return
		}
		if time.Since(start) > patience/4 {
			p.tb.Fatalf("%s is %v, want %v; errors: %v", expression, got, want, p.Errors)
		}
	}
}

var keyCodes = map[string]int{"Tab": 9, "Enter": 13, "ArrowUp": 38, "ArrowDown": 40}

// Press presses a key: a character, "Tab", "Enter", "ArrowUp" or "ArrowDown".
func (p *Page) Press(key string) {
	text := key
	if keyCodes[key] != 0 {
		text = map[string]string{"Enter": "\r"}[key]
	}
	p.Call("Input.dispatchKeyEvent", Args{"type": "keyDown", "key": key, "text": text, "windowsVirtualKeyCode": keyCodes[key]})
	p.Call("Input.dispatchKeyEvent", Args{"type": "keyUp", "key": key, "windowsVirtualKeyCode": keyCodes[key]})
}

// Type presses a key for each character of a text.
func (p *Page) Type(text string) {
	for _, character := range text {
		p.Press(string(character))
	}
}

// CPUTime is how long the page's main thread has worked since the first call.
// Unlike time on the clock, it means something on a busy machine.
func (p *Page) CPUTime() time.Duration {
	p.Call("Performance.enable", Args{"timeDomain": "threadTicks"})
	for _, metric := range p.Call("Performance.getMetrics", Args{}).Metrics {
		if metric.Name == "TaskDuration" {
			return time.Duration(metric.Value * float64(time.Second))
		}
	}
	p.tb.Fatal("the browser does not report its time")
	return 0
}

// Photograph takes a picture of the page. With -artifacts, it is kept.
func (p *Page) Photograph(name string) {
	p.tb.Helper()
	p.must(os.WriteFile(filepath.Join(p.tb.ArtifactDir(), name+".png"), p.Call("Page.captureScreenshot", Args{}).Data, 0o600))
}
