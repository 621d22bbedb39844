//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"deadreckon/game/internal/view/probe"
)

// firefoxPreferences keep Firefox from looking up any name or multicasting, and let it draw in software.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.trr.mode", 5);
user_pref("media.peerconnection.ice.obfuscate_host_addresses", false);
user_pref("webgl.force-enabled", true);
`

// firefox is a Firefox on a display of its own, driven by WebDriver BiDi.
type firefox struct {
	t      *testing.T
	socket *websocket.Conn
	page   string
	calls  int
}

// openFirefox needs a display, since headless it has no WebGL.
func openFirefox(t *testing.T, display *window) *firefox {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		if program, err = exec.LookPath("firefox"); err != nil {
			t.Skip("this test needs firefox-esr or firefox on PATH")
		}
	}
	log, err := os.Create(display.path("log"))
	if err == nil {
		defer log.Close()
		err = os.WriteFile(filepath.Join(display.folder, "user.js"), []byte(firefoxPreferences), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(program, "--no-remote", "--profile", display.folder, "--remote-debugging-port", "0", "--width", "640", "--height", "560", "about:blank")
	cmd.Env, cmd.Stderr = append(os.Environ(), "DISPLAY="+display.display, "HOME="+display.folder), log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		cmd.Wait()
	})
	f := &firefox{t: t}
	for deadline := time.Now().Add(waitLimit); f.socket == nil; time.Sleep(100 * time.Millisecond) {
		if address := regexp.MustCompile(`ws://127\.0\.0\.1:\d+`).FindString(display.log()); address != "" {
			f.socket, _, err = dialHere(t.Context(), address)
		}
		if time.Now().After(deadline) {
			t.Fatalf("Firefox did not start: %v\n%s", err, display.log())
		}
	}
	t.Cleanup(func() { f.socket.CloseNow() })
	f.socket.SetReadLimit(1 << 24)
	f.call("session.new", `{"capabilities": {}}`)
	f.page = f.call("browsingContext.getTree", `{}`).Contexts[0].Context
	return f
}

// dialHere connects from the caller's thread, and so from its network namespace.
func dialHere(ctx context.Context, address string) (*websocket.Conn, *http.Response, error) {
	conn, err := net.Dial("tcp", strings.TrimPrefix(address, "ws://"))
	if err != nil {
		return nil, nil, err
	}
	dialled := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	return websocket.Dial(ctx, address+"/session", &websocket.DialOptions{HTTPClient: &http.Client{Transport: dialled}})
}

// bidiResult has the fields of every result that these tests read.
type bidiResult struct {
	Contexts []struct{ Context string }
	Result   struct{ Value string }
}

func (f *firefox) call(method, params string) bidiResult {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), waitLimit)
	defer cancel()
	f.calls++
	var answer struct {
		Error, Message string
		Result         bidiResult
	}
	err := f.socket.Write(ctx, websocket.MessageText, fmt.Appendf(nil, `{"id": %d, "method": %q, "params": %s}`, f.calls, method, params))
	if err == nil {
		err = wsjson.Read(ctx, f.socket, &answer)
	}
	if err != nil || answer.Error != "" {
		f.t.Fatalf("%s: %v %s", method, err, answer.Message)
	}
	return answer.Result
}

func (f *firefox) text(expression string) string {
	return f.call("script.evaluate", fmt.Sprintf(`{"expression": %q, "target": {"context": %q}, "awaitPromise": false}`, expression, f.page)).Result.Value
}

// keys sends key events, each "keyDown" or "keyUp" and then the key's letter.
func (f *firefox) keys(events ...string) {
	var actions []map[string]string
	for i := 0; i < len(events); i += 2 {
		actions = append(actions, map[string]string{"type": events[i], "value": events[i+1]})
	}
	list, _ := json.Marshal(actions)
	f.call("input.performActions", fmt.Sprintf(`{"context": %q, "actions": [{"type": "key", "id": "keys", "actions": %s}]}`, f.page, list))
}

func (f *firefox) waitFor(what string, ok func(probe.State) bool) probe.State {
	f.t.Helper()
	for deadline := time.Now().Add(waitLimit); ; time.Sleep(100 * time.Millisecond) {
		var s probe.State
		json.Unmarshal([]byte(f.text(`window.deadreckonState?.() ?? "{}"`)), &s)
		if ok(s) {
			return s
		}
		if alert := f.text(`document.querySelector("#message[role=alert]")?.textContent ?? ""`); alert != "" || time.Now().After(deadline) {
			f.t.Fatalf("gave up waiting for %s; the page says %q, and the game shows %+v", what, alert, s)
		}
	}
}

func TestFirefoxJoinsWalksAndComesBack(t *testing.T) {
	s, f := serveEmptyArena(t, "-listen", "127.0.0.1:0"), openFirefox(t, newDisplay(t))
	f.call("browsingContext.navigate", fmt.Sprintf(`{"context": %q, "url": %q, "wait": "complete"}`, f.page, "http://"+s.address+"/?join=1&overlays=none"))
	asked := f.waitFor("to be asked for a name", func(s probe.State) bool { return s.Page == "Your name" })
	f.waitFor("the field to take the keyboard", func(s probe.State) bool { return s.Frame > asked.Frame+2 })
	f.keys("keyDown", "é", "keyUp", "é")
	f.waitFor("the name", func(s probe.State) bool { name, _ := s.Item("Name"); return name.Value == "é" })
	const enter = "\uE006"
	f.keys("keyDown", enter, "keyUp", enter)
	first := f.waitFor("the match", playing)
	if f.text(`String(performance.getEntriesByType("resource").some(e => e.name.endsWith("/rtc")))`) == "true" {
		t.Error("Firefox waited for WebRTC, which it refuses on loopback")
	}

	_, key := inward(first.Self.At)
	f.keys("keyDown", key)
	f.waitFor("a move", func(s probe.State) bool { return math.Abs(s.Self.At.X-first.Self.At.X) > 60 })
	f.keys("keyUp", key)

	f.call("browsingContext.reload", fmt.Sprintf(`{"context": %q, "wait": "complete"}`, f.page))
	if again := f.waitFor("the match again", playing); again.Member != first.Member || again.Self.Name != "é" {
		t.Errorf("player %d came back as %d, %q", first.Member, again.Member, again.Self.Name)
	}
}
