//go:build e2e && linux

package e2e

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/room"
	"deadreckon/game/internal/view/probe"
)

// The two ends of the cable between the namespaces.
const hostIP, guestIP = "10.77.0.1", "10.77.0.2"

// twoMachines moves the test into a network namespace of its own, cabled to a
// second one. Programs that the test's goroutine starts from then on run in the
// first, and the option it returns starts Chromium in the second.
func twoMachines(t *testing.T) chromedp.ExecAllocatorOption {
	t.Helper()
	nsenter, err := exec.LookPath("nsenter")
	if _, ipErr := exec.LookPath("ip"); err != nil || ipErr != nil {
		t.Skip("WebRTC needs two network namespaces, and those need ip and nsenter on PATH")
	}
	runtime.LockOSThread() // for good: the thread ends with the test, and the namespace with it
	if err := syscall.Unshare(syscall.CLONE_NEWNET); err != nil {
		t.Skip("WebRTC needs two network namespaces, and making one needs root: ", err)
	}
	holder := exec.Command("cat")
	holder.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	hold, err := holder.StdinPipe()
	if err == nil {
		err = holder.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		hold.Close()
		holder.Wait()
	})
	there := fmt.Sprintf("nsenter --net=/proc/%d/ns/net", holder.Process.Pid)
	for _, line := range []string{
		fmt.Sprint("ip link add cable type veth peer name cable netns ", holder.Process.Pid),
		"ip address add " + hostIP + "/24 dev cable", "ip link set cable up", "ip link set lo up",
		there + " ip address add " + guestIP + "/24 dev cable", there + " ip link set cable up", there + " ip link set lo up",
		there + " ip route add default via " + hostIP, // without one, Chromium finds no address of its own
	} {
		words := strings.Fields(line)
		if out, err := exec.Command(words[0], words[1:]...).CombinedOutput(); err != nil {
			t.Skipf("WebRTC needs two network namespaces, and %q fails: %v %s", line, err, out)
		}
	}
	return chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
		cmd.Path, cmd.Args = nsenter, append(strings.Fields(there), cmd.Args...)
	})
}

func other(s probe.State, name string) (probe.Avatar, bool) {
	if i := slices.IndexFunc(s.Others, func(a probe.Avatar) bool { return a.Name == name }); i >= 0 {
		return s.Others[i], true
	}
	return probe.Avatar{}, false
}

// seeEachOtherMove joins a browser and the desktop game to one match, and has each walk while the other watches.
func seeEachOtherMove(t *testing.T, b *tab, link string, w *window, address, transport string) {
	inBrowser := b.play(link + "?join=1&name=Zo%C3%AB&overlays=4#password=s%26same")
	w.launch("play", "-join", address, "-name", "Desk", "-password", "s&same")
	w.resize(500, 375)
	onDesk := w.waitFor("the browser's player", func(s probe.State) bool { _, ok := other(s, "Zoë"); return ok && s.Self.Alive })
	if inBrowser.Transport != transport || onDesk.Transport != "udp" {
		t.Fatalf("the browser uses %s and the desktop %s", inBrowser.Transport, onDesk.Transport)
	}
	sees := func(name string, from probe.Point, truth func() probe.State) func(probe.State) bool {
		return func(s probe.State) bool {
			shown, ok := other(s, name)
			at := truth().Self.At
			return ok && math.Abs(shown.At.X-from.X) > 30 && math.Hypot(shown.At.X-at.X, shown.At.Y-at.Y) < 20
		}
	}
	b.walk()
	w.waitFor("the browser's player to arrive", sees("Zoë", inBrowser.Self.At, b.state))
	_, key := inward(onDesk.Self.At)
	w.hold(key, "the desktop's player to move", func(s probe.State) bool { return math.Abs(s.Self.At.X-onDesk.Self.At.X) > 60 })
	b.waitFor("the desktop's player to arrive", sees("Desk", onDesk.Self.At, w.state))
	b.screenshot(transport)
}

func TestBrowserAndDesktopMeetOverWebRTC(t *testing.T) {
	webBuild(t)
	gameBinary(t)
	w := newDisplay(t) // first, as X picks a display by what its own namespace has in use
	guest := twoMachines(t)
	s := serveEmptyArena(t, "-listen", hostIP+":0", "-password", "s&same")
	seeEachOtherMove(t, openBrowser(t, guest), "http://"+s.address+"/", w, s.address, "webrtc")
}

func TestFirefoxPlaysOverWebRTC(t *testing.T) {
	webBuild(t)
	display := newDisplay(t)
	twoMachines(t) // for an address other than loopback
	s, f := serveEmptyArena(t, "-listen", hostIP+":0"), openFirefox(t, display)
	f.call("browsingContext.navigate", fmt.Sprintf(`{"context": %q, "url": %q, "wait": "complete"}`, f.page, "http://"+s.address+"/?join=1&name=Ann&overlays=none"))
	first := f.waitFor("the match", playing)
	later := f.waitFor("ten seconds of news", func(s probe.State) bool { return s.Bill.Down.Packets > first.Bill.Down.Packets+45 })
	if first.Transport != "webrtc" || later.Transport != "webrtc" {
		t.Errorf("Firefox uses %s, and then %s", first.Transport, later.Transport)
	}
}

// withoutUDP makes Chromium act as on a network that blocks UDP.
var withoutUDP = chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp")

func TestBrowserFallsBackToWebSocketBehindAnHTTPSProxy(t *testing.T) {
	s := serveEmptyArena(t, "-listen", "127.0.0.1:0", "-password", "s&same")
	proxy := httptest.NewTLSServer(http.StripPrefix("/games/dr", httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: s.address})))
	t.Cleanup(proxy.Close)
	seeEachOtherMove(t, openBrowser(t, withoutUDP), proxy.URL+"/games/dr/", newDisplay(t), s.address, "websocket")
}

func TestBrowserJoinsFromAnotherSiteOnlyIfTheHostAllows(t *testing.T) {
	site, b := staticSite(t), openBrowser(t, withoutUDP)
	b.do(chromedp.Navigate(site + "/games/dr/?name=Ann&join=" + serveEmptyArena(t, "-listen", "127.0.0.1:0").address))
	b.waitFor("the refusal", func(s probe.State) bool { return s.Page == "Join a match" })
	b.screenshot("foreign-origin")
	b.play(site + "/games/dr/?name=Ann&join=" + serveEmptyArena(t, "-listen", "127.0.0.1:0", "-origin", site).address)
}

func TestBrowserTabComesBackAfterBeingHidden(t *testing.T) {
	s, b := serveEmptyArena(t, "-listen", "127.0.0.1:0"), openBrowser(t)
	b.play("http://" + s.address + "/?join=1&name=Zo%C3%AB")
	window := call(b, browser.GetWindowForTarget, browser.GetWindowForTargetParams{}).WindowID
	show := func(state browser.WindowState, visibility string) {
		call(b, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window, Bounds: &browser.Bounds{WindowState: state}})
		b.until("the tab to be "+visibility, func() bool { return b.text("document.visibilityState") == visibility })
	}
	show(browser.WindowStateMinimized, "hidden")
	b.until("the host to drop the silent tab", func() bool { return len(s.status().Players) == 0 })
	show(browser.WindowStateNormal, "visible")
	b.until("the player to be back, once", func() bool {
		return slices.EqualFunc(s.status().Players, []string{"Zoë"}, func(p room.PlayerStatus, name string) bool { return p.Name == name })
	})
	b.waitFor("the match", func(s probe.State) bool { return s.Playing && s.Self.Alive })
	if s := b.walk(); len(s.Others) > 0 {
		t.Errorf("a ghost is left: %+v", s.Others)
	}
}
