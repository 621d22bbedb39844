//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"deadreckon/game/internal/view/probe"
)

const goneCode = "tiger-maple-radio-482"

// roomsSite runs a server of rooms with the page inside, and returns the link to that.
func roomsSite(t *testing.T, args ...string) string {
	_, binary := webBuild(t)
	return "http://" + serve(t, binary, append([]string{"-rooms", "5", "-listen", "127.0.0.1:0", "-state", t.TempDir()}, args...)...).address + "/"
}

// scan returns the text of the QR code in a picture.
func scan(t *testing.T, picture []byte) string {
	t.Helper()
	zbar := exec.Command("zbarimg", "--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", "png:-")
	zbar.Stdin = bytes.NewReader(picture)
	text, err := zbar.Output()
	if err != nil {
		t.Fatal("zbarimg finds no QR code:", err)
	}
	return strings.TrimSpace(string(text))
}

func inRoom(code string) func(probe.State) bool {
	return func(s probe.State) bool { return s.Playing && s.Room == code }
}

func TestBrowserOpensARoomAndKeepsItThroughAReload(t *testing.T) {
	site, b := roomsSite(t), openBrowser(t, chromedp.Flag("force-device-scale-factor", "1"))
	gameBinary(t) // built first, while no page is drawing
	began := time.Now()
	b.do(chromedp.Navigate(site))
	if _, offered := b.waitFor("the title", func(s probe.State) bool { return len(s.Items) > 0 }).Item("Quick play"); !offered {
		t.Error("the title opened without its rooms")
	}
	b.click("Play with friends")
	code := b.waitFor("the invitation", onPage("Invite friends")).Room
	t.Logf("in a private match %.1f s after opening the page", time.Since(began).Seconds())
	link := site + "?room=" + code
	b.frames(2)
	if scanned, bar := scan(t, b.screenshot("room-invite")), b.text("location.href"); !strings.HasPrefix(scanned, link) || bar != link {
		t.Errorf("the QR code says %q and the address bar %q, not %q", scanned, bar, link)
	}
	if s := b.click("Copy link"); !slices.Contains(s.Notices, "Copied the link") {
		t.Errorf("after Copy the game says %q", s.Notices)
	}

	friend := openWindow(t, "play", "-name", "Bob", "-join", link)
	friend.waitFor("the room", inRoom(code))
	b.do(chromedp.Navigate(link + "&net=good&name=Ann"))
	b.waitFor("the room by its link", inRoom(code))
	b.reload()
	if s, bar := b.waitFor("the room again", inRoom(code)), b.text("location.href"); s.Network != "good" || bar != link+"&net=good" {
		t.Errorf("after a reload the network is %s, and the address bar says %q", s.Network, bar)
	}
	b.press("Escape")
	b.click("Room")
	b.waitFor("still to run the room", saying("You run this room"))
	b.screenshot("room-owner")
	b.click("Paused")
	friend.waitFor("the pause", func(s probe.State) bool { return s.Paused })

	b.click("Back")
	b.click("Leave")
	b.screenshot("room-title")
	if bar := b.text("location.href"); bar != site {
		t.Errorf("after leaving, the address bar says %q", bar)
	}
	friend.press("Escape")
	friend.click("Room")
	friend.waitFor("the room to pass on", saying("You run this room"))
}

func TestPhoneFollowsADeadLinkToANewRoomAndSharesIt(t *testing.T) {
	const density = 1.25
	site, b := roomsSite(t), openBrowser(t, chromedp.Flag("force-device-scale-factor", fmt.Sprint(density)))
	turn := func(width, height int64) {
		b.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(density), chromedp.EmulateMobile, chromedp.EmulateTouch))
	}
	turn(360, 640)
	b.inject(`navigator.share = async ({url}) => { window.shared = url + " in " + event?.type }`)
	b.do(chromedp.Navigate(site + "?name=Ann&room=" + strings.ToUpper(goneCode)))
	b.waitFor("the news", onPage("That room has gone"))
	b.screenshot("room-gone")
	b.tap("Open a new room")
	link := site + "?room=" + b.waitFor("the invitation", onPage("Invite friends")).Room
	b.tap("Share")
	upright := scan(t, b.screenshot("room-invite-upright"))
	if shared := b.text("String(window.shared)"); shared != upright+" in touchend" {
		t.Errorf("shared %s", shared)
	}
	turn(740, 340)
	b.frames(5)
	if sideways := scan(t, b.screenshot("room-invite-sideways")); !strings.HasPrefix(upright, link) || sideways != upright {
		t.Errorf("the QR codes say %q and %q", upright, sideways)
	}
}

func TestStaticFolderPlaysOnItsServer(t *testing.T) {
	webBuild(t)
	folder := t.TempDir()
	files := http.FileServer(http.Dir(folder))
	welcome, stranger := httptest.NewServer(files), httptest.NewServer(files)
	defer welcome.Close()
	defer stranger.Close()
	server := roomsSite(t, "-origin", welcome.URL)
	if out, err := exec.Command("make", "-C", "../..", "web", "WEB="+folder, "SERVER="+server).CombinedOutput(); err != nil {
		t.Fatalf("make web: %v\n%s", err, out)
	}
	b := openBrowser(t)
	b.do(chromedp.Navigate(stranger.URL))
	b.click("Quick play")
	b.waitFor("the reason", saying("-origin"))
	b.screenshot("room-origin")

	b.do(chromedp.Navigate(welcome.URL))
	b.click("Quick play")
	code := b.waitFor("a public room", func(s probe.State) bool { return s.Playing && s.Room != "" }).Room
	link := b.text("location.href")
	if link != welcome.URL+"/?room="+code {
		t.Errorf("the address bar says %q", link)
	}
	b.do(chromedp.Navigate("about:blank"))
	if s := b.play(link + "&name=Bob"); s.Room != code {
		t.Errorf("that link leads to %q, not %q", s.Room, code)
	}
}

func TestBrowserOffersOnlyWhatItCanDo(t *testing.T) {
	page, b := staticSite(t)+"/games/dr/", openBrowser(t)
	b.do(chromedp.Navigate(page))
	b.find("Play")
	for _, label := range []string{"Host", "Quick play"} {
		if _, offered := b.state().Item(label); offered {
			t.Errorf("a static page offers %s", label)
		}
	}
	for _, query := range []string{"mode=x.yhv", "level=x.tmj", "scripts=mine", "uplink=cell.txt", "listen=:7777", "demo=x.demo"} {
		b.do(chromedp.Navigate(page + "?" + query))
		if b.until("a refusal of "+query, func() bool { return b.alert() != "" }); !strings.Contains(b.alert(), "needs the desktop game") {
			t.Errorf("?%s gives %q", query, b.alert())
		}
	}
}
