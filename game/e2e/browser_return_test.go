//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

func onPage(title string) func(probe.State) bool {
	return func(s probe.State) bool { return s.Page == title }
}

func showing(label, value string) func(probe.State) bool {
	return func(s probe.State) bool {
		item, ok := s.Item(label)
		return ok && item.Value == value
	}
}

func TestBrowserPlayerComesBackAsTheSame(t *testing.T) {
	s, b := serveEmptyArena(t, "-listen", "127.0.0.1:0", "-password", "sesame"), openBrowser(t, withoutUDP)
	b.do(chromedp.Navigate("http://" + s.address + "/"))
	b.click("Join")
	b.click("Name")
	b.write("Ann")
	b.click("Password")
	b.write("wrong")
	b.press("Enter")
	b.waitFor("the refusal", func(s probe.State) bool { return len(s.Texts) > 0 && showing("Password", "")(s) })
	b.write("sesame")
	b.press("Enter")
	first := b.waitFor("the match", playing)

	same := func(after string) {
		t.Helper()
		again := b.waitFor("the match after "+after, playing)
		if clients := s.status().Clients; again.Member != first.Member || again.Self.Name != "Ann" || clients != 1 {
			t.Fatalf("after %s, player %d is %d, %q, and the host has %d clients", after, first.Member, again.Member, again.Self.Name, clients)
		}
	}
	b.reload()
	same("a reload")
	b.press("Escape")
	b.click("Leave")
	b.click("Join")
	b.click("Password")
	b.write("sesame")
	b.press("Enter")
	same("Leave and Join")

	// The player follows the tab in front.
	second := b.openCopy("/?join=1&name=Bob#password=sesame")
	if other := second.waitFor("the second tab's match", playing); other.Member != first.Member || s.status().Clients != 1 {
		t.Errorf("player %d is %d in a second tab", first.Member, other.Member)
	}
}

func TestBrowserKeepsALoginAMuteAndItsPlayer(t *testing.T) {
	const key = "a key that is long enough"
	s, b := serveEmptyArena(t, "-listen", "127.0.0.1:0", "-admin-key", key), openBrowser(t, withoutUDP)
	s.addDummy()
	link := "http://" + s.address + "/?join=1&name=Bob"
	say := func(line, answer string) {
		t.Helper()
		b.press("Enter")
		b.write(line)
		b.screenshot("chat")
		b.press("Enter")
		b.waitFor(answer, func(s probe.State) bool { return strings.Contains(strings.Join(s.Chat, "\n"), answer) })
		b.press("Escape") // a command leaves the chat open
	}
	first := b.play(link)
	say("/mute Dummy", "Dummy is muted")
	say("/login "+key, "You are an admin")
	b.frames(2)
	if kept := b.text(`JSON.stringify([localStorage, sessionStorage])`); strings.Contains(kept, key) {
		t.Errorf("the browser keeps the key: %s", kept)
	}
	b.reload()
	b.waitFor("the match again", playing)
	say("/say still here", "still here")

	b.text(`sessionStorage.clear(), Storage.prototype.setItem = () => {}, ""`) // as closing the tab does
	b.do(chromedp.Navigate("about:blank"))
	if again := b.play(link); again.Member != first.Member || again.Self.Name != "Bob" || s.status().Clients != 2 {
		t.Errorf("player %d came back as %d, %q, among %+v", first.Member, again.Member, again.Self.Name, s.status().Players)
	}
	b.press("Escape")
	b.click("Players")
	b.waitFor("the mute", showing("Mute Dummy", "on"))
}

func TestBrowserLinkAsksForANameOnceAndTakesAPasswordLater(t *testing.T) {
	s, b := serveEmptyArena(t, "-listen", "127.0.0.1:0", "-password", "a+b&c"), openBrowser(t, withoutUDP)
	b.do(chromedp.Navigate("http://" + s.address + "/?join=1&spectate"))
	b.waitFor("a spectator's question", onPage("Your name"))
	b.do(chromedp.Navigate("http://" + s.address + "/?join=1"))
	b.waitFor("the question", onPage("Your name"))
	b.screenshot("name")

	// A dead key and an input method both reach a page as a composition.
	b.write("Zo")
	for _, steps := range [][]string{{"¨", "ë"}, {"z", "zh", "张"}} {
		for _, text := range steps[:len(steps)-1] {
			call(b, input.ImeSetComposition, input.ImeSetCompositionParams{Text: text, SelectionStart: 1, SelectionEnd: 1})
			b.frames(2)
		}
		call(b, input.InsertText, input.InsertTextParams{Text: steps[len(steps)-1]})
	}
	b.waitFor("the composed name", showing("Name", "Zoë张"))
	b.press("Backspace")
	b.press("Enter")
	b.waitFor("the password form", onPage("Join a match"))

	b.text(`window.stayed = "yes", location.hash = "password=a+b&c"`)
	if s := b.waitFor("the match", playing); s.Self.Name != "Zoë" || b.text(`window.stayed + location.hash`) != "yes" {
		t.Errorf("%q joined, or the page was reloaded, or its address keeps the password", s.Self.Name)
	}

	b.press("Escape")
	b.click("Settings")
	b.click("Name")
	b.command("KeyA")
	b.command("KeyC")
	b.write("Dr ")
	b.command("KeyV")
	b.waitFor("the pasted name", showing("Name", "Dr Zoë"))
	b.click("Done")
	b.waitFor("the new name", func(s probe.State) bool { return s.Self.Name == "Dr Zoë" })
	if s := b.play("http://" + s.address + "/?join#password=a%2Bb%26c"); s.Self.Name != "Dr Zoë" {
		t.Errorf("the next visit is as %q", s.Self.Name)
	}
}

func TestBrowserHidesALinksPasswordAndTypesNoHeldKeyAfterAKick(t *testing.T) {
	const key = "a key that is long enough"
	s := serveEmptyArena(t, "-listen", "127.0.0.1:0", "-password", "sesame", "-admin-key", key, "-state", t.TempDir())
	b, page := openBrowser(t, withoutUDP), "http://"+s.address+"/"
	for _, link := range [][2]string{{"#password=sesame", ""}, {"?join=1&password=sesame", "?join=1"}, {"?join=1&mute#password=sesame", "?join=1&mute"}} {
		b.do(chromedp.Navigate(page + link[0]))
		if shown := b.text("location.href"); shown != page+link[1] {
			t.Errorf("%s shows as %s", link[0], shown)
		}
		b.reload() // before the host has let us in
		if b.waitFor("the game", func(s probe.State) bool { return s.Page == "Your name" || s.Scene == "match" }).Page != "" {
			b.press("Enter")
		}
		b.waitFor("the match", playing)
	}
	member := b.state().Member
	b.reload()
	if again := b.waitFor("the match again", playing); again.Member != member || b.text(`String(JSON.stringify(localStorage).includes("sesame"))`) != "false" {
		t.Errorf("player %d came back as %d, or localStorage has the password", member, again.Member)
	}

	strike := func(repeat bool) {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Code: "KeyW", Key: "w", Text: "w", AutoRepeat: new(repeat)})
	}
	strike(false)
	b.frames(2)
	_, binary := webBuild(t)
	kick := exec.Command(binary, "admin", "-join", s.address, "kick", fmt.Sprint("#", member))
	kick.Env = append(os.Environ(), "DEADRECKON_ADMIN_KEY="+key)
	if out, err := kick.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	b.waitFor("the kick", func(s probe.State) bool { strike(true); return s.Page == "Join a match" && !s.Settling })
	strike(true)
	b.frames(3)
	b.screenshot("kicked")
	strike(false)
	strike(true)
	if host, _ := b.frames(3).Item("Host"); host.Value != s.address+"ww" {
		t.Errorf("a held key, and then one that was meant, gave %q", host.Value)
	}
}

func TestBrowserPausesInAHiddenTabAndTwoTabsShareSettings(t *testing.T) {
	b := openBrowser(t)
	b.play(staticSite(t) + "/games/dr/?bots=0&overlays=none")

	other := b.openCopy("?mute")
	b.until("the first tab to be hidden", func() bool { return b.text("document.visibilityState") == "hidden" })
	before, hiddenAt := b.state().Tick, time.Now()
	other.waitFor("the second match", playing)
	other.press("Escape")
	other.click("Settings")
	other.click("Name")
	other.write("Ann")
	other.click("Color")
	time.Sleep(time.Until(hiddenAt.Add(8 * time.Second)))
	hidden := time.Since(hiddenAt)
	other.text(`setTimeout(close), ""`) // with Settings still open

	after := b.frames(2)
	if ticks := after.Tick - before; float64(ticks) > 60*hidden.Seconds()/2 {
		t.Errorf("%d ticks passed in %v out of sight", ticks, hidden)
	}
	b.waitFor("the match to go on", func(s probe.State) bool { return s.Tick > after.Tick+30 })
	b.press("KeyM")
	if saved := b.text(`(s => [s.name, s.color, s.muted].join())(JSON.parse(localStorage["deadreckon.settings"]))`); saved != "Ann,orange,true" {
		t.Errorf("the two tabs saved %s", saved)
	}
}

func TestBrowserKeepsItsOwnKeys(t *testing.T) {
	b := openBrowser(t)
	b.play(staticSite(t) + "/games/dr/?bots=0")
	for event, want := range map[string]string{
		`{key: "F5", code: "F5"}`: "true", `{key: "F11", code: "F11"}`: "true", `{key: "r", code: "KeyR", ctrlKey: true}`: "true",
		`{key: "r", code: "KeyR", metaKey: true}`: "true", `{key: "Tab", code: "Tab"}`: "false", `{key: " ", code: "Space"}`: "false",
	} {
		if got := b.text(`String(document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", {bubbles: true, cancelable: true, ...` + event + `})))`); got != want {
			t.Errorf("%s reaches the browser: %s", event, got)
		}
	}
}

// fakeGamepad gives the page a standard gamepad, whose buttons the test sets.
const fakeGamepad = `{
	window.pad = {id: "Test", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0],
		buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
	navigator.getGamepads = () => [pad];
	delete Element.prototype.requestFullscreen;
	delete Element.prototype.webkitRequestFullscreen;
}`

func TestBrowserTakesAGamepadAndOffersNoFullScreenThatItLacks(t *testing.T) {
	b := openBrowser(t)
	b.inject(fakeGamepad)
	b.do(chromedp.Navigate(staticSite(t) + "/games/dr/"))
	b.waitFor("the title", func(s probe.State) bool { return len(s.Items) > 0 })
	push := func(button string) probe.State {
		// The page lets go after one frame, so that a slow machine sees no repeat.
		b.text(`{ const b = pad.buttons[` + button + `]; requestAnimationFrame(() => {
			b.pressed = true, b.value = 1;
			requestAnimationFrame(() => requestAnimationFrame(() => { b.pressed = false, b.value = 0 }));
		}) }; ""`)
		return b.frames(6)
	}
	const a, back, up = "0", "1", "12"
	b.press("ShiftLeft") // a gamepad counts only in a page that has the focus
	push(up)
	s := push(a)
	if _, offered := s.Item("Full screen"); s.Page != "Settings" || offered {
		t.Fatalf("up and A led to %+v", s)
	}
	push(back)
	if s := b.press("KeyU"); !slices.Contains(s.Notices, "This browser has no full screen") {
		t.Errorf("U said %q", s.Notices)
	}
}

func TestBrowserLetsGoOfACancelledTouch(t *testing.T) {
	b := openBrowser(t)
	b.do(chromedp.EmulateViewport(390, 664, chromedp.EmulateScale(0.5), chromedp.EmulateMobile, chromedp.EmulateTouch))
	from := b.play(staticSite(t) + "/games/dr/?bots=0&level=open&pace=paper&overlays=none").Self.At
	thumb := probe.Point{X: 100, Y: 620}
	b.touch(input.DispatchTouchEventTypeTouchStart, thumb)
	if thumb.X += 40; from.X > 500 {
		thumb.X -= 80
	}
	b.touch(input.DispatchTouchEventTypeTouchMove, thumb)
	b.waitFor("a move", func(s probe.State) bool { return distance(s.Self.At, from) > 10 })
	b.touch(input.DispatchTouchEventTypeTouchCancel)
	stopped := b.waitFor("the player to stop", func(s probe.State) bool { return b.frames(6).Self.At == s.Self.At })
	if x := stopped.Self.At.X; x < 60 || x > 940 {
		t.Errorf("the stick stuck, and only the wall at %v stopped the player", x)
	}
}
