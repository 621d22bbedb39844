//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

var buildWeb = sync.OnceValue(func() error {
	build := exec.Command("make", "-C", "../..", "build", "BINARY="+filepath.Join(scratch, "with-client"), "WEB="+filepath.Join(scratch, "web"))
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("make build: %v\n%s", err, out)
	}
	return nil
})

// webBuild returns the static folder and the binary that embeds it, built once.
func webBuild(t testing.TB) (folder, binary string) {
	t.Helper()
	if err := buildWeb(); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(scratch, "web"), filepath.Join(scratch, "with-client")
}

// tab is a page in a headless Chromium of its own.
type tab struct {
	t     testing.TB
	ctx   context.Context
	frame string // the JavaScript for the window that holds the game

	mu      sync.Mutex
	console strings.Builder
}

// openBrowser starts Chromium, until the test ends.
func openBrowser(t testing.TB, extra ...chromedp.ExecAllocatorOption) *tab {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("these tests need chromium on PATH")
	}
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(program), chromedp.Headless, chromedp.NoFirstRun, chromedp.IgnoreCertErrors, chromedp.WindowSize(800, 700),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("force-device-scale-factor", "0.5"),                           // drawing in software is most of a test's time
		chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns,MediaRouter"), // both would multicast
	}
	for flag := range strings.FieldsSeq("enable-unsafe-swiftshader disable-quic disable-background-networking disable-component-update disable-sync disable-extensions disable-dev-shm-usage no-proxy-server") {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(options, extra...)...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &tab{t: t, ctx: ctx, frame: "window"}
	b.do()
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			b.mu.Lock()
			fmt.Fprintln(&b.console, message.Text)
			b.mu.Unlock()
		}
	}()
	return b
}

func (b *tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.t.Fatalf("%v\nconsole:\n%s", err, b.console.String())
	}
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.check(chromedp.Do(b.ctx, steps...))
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) R {
	b.t.Helper()
	result, err := chromedp.Call(b.ctx, command, params)
	b.check(err)
	return result
}

// text evaluates JavaScript that gives a string.
func (b *tab) text(expression string) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, waitLimit)
	defer cancel()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string](expression))
	b.check(err)
	return text
}

// alert returns what the page says has gone wrong, if anything.
func (b *tab) alert() string {
	return b.text(b.frame + `.document.querySelector("#message[role=alert]")?.textContent ?? ""`)
}

func (b *tab) until(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(waitLimit); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.screenshot("failure")
			b.check(fmt.Errorf("gave up waiting for %s; the game shows %+v", what, b.state()))
		}
	}
}

func (b *tab) state() (s probe.State) {
	b.t.Helper()
	b.check(json.Unmarshal([]byte(b.text(b.frame+`.deadreckonState?.() ?? "{}"`)), &s))
	return s
}

// waitFor returns the first state that is ok.
func (b *tab) waitFor(what string, ok func(probe.State) bool) (s probe.State) {
	b.t.Helper()
	b.until(what, func() bool {
		if alert := b.alert(); alert != "" {
			b.check(fmt.Errorf("waiting for %s, the page says: %s", what, alert))
		}
		s = b.state()
		return ok(s)
	})
	return s
}

func (b *tab) frames(n int) probe.State {
	b.t.Helper()
	until := b.state().Frame + n
	return b.waitFor("more frames", func(s probe.State) bool { return s.Frame >= until })
}

// play opens a link and waits to be in the match.
func (b *tab) play(link string) probe.State {
	b.t.Helper()
	b.do(chromedp.Navigate(link))
	return b.waitFor("the match", func(s probe.State) bool { return s.Playing && s.Self.Alive })
}

// key presses or releases the key with that KeyboardEvent code.
func (b *tab) key(code string, event input.DispatchKeyEventType) {
	b.t.Helper()
	call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: code})
}

func (b *tab) hold(code, what string, ok func(probe.State) bool) probe.State {
	b.t.Helper()
	b.key(code, input.DispatchKeyEventTypeKeyDown)
	defer b.key(code, input.DispatchKeyEventTypeKeyUp)
	return b.waitFor(what, ok)
}

// screenshot returns a PNG, which is kept if E2E_SHOTS names a folder.
func (b *tab) screenshot(name string) []byte {
	b.t.Helper()
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	b.check(err)
	if folder := os.Getenv("E2E_SHOTS"); folder != "" {
		b.check(os.WriteFile(filepath.Join(folder, "browser-"+name+".png"), picture, 0o644))
	}
	return picture
}
