//go:build e2e && linux

package e2e

import (
	"testing"

	"deadreckon/game/internal/view/probe"
)

func TestBrowserAndBotMeetInARoomFromBehindNATs(t *testing.T) {
	n := newInternet(t)
	ann, bob, address := n.home(), n.home(), n.server.public+":7777"
	site := "http://" + address + "/"
	n.server.game("serve", "-rooms", "2", "-listen", ":7777", "-state", t.TempDir())
	ann.await(site + "healthz")
	b := ann.browser()
	meet := func(inBrowser, byBot string) {
		opened := ann.openRoom(site)
		ann.browserJoins(b, opened.Link, inBrowser)
		if byBot == "websocket" { // without HTTPS, the desktop game must be asked to give up its encryption
			opened.Link = "ws://" + address + "/?room=" + string(opened.Code)
		}
		defer bob.botJoins(opened.Link, byBot).stop()
		first := b.waitFor("the bot", func(s probe.State) bool { return len(s.Others) > 0 }).Others[0]
		b.waitFor("the bot to move", func(s probe.State) bool { now, ok := other(s, first.Name); return ok && now.At != first.At })
	}
	meet("webrtc", "udp")

	ann.blockUDP()
	bob.blockUDP()
	meet("websocket", "websocket")
}
