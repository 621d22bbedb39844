//go:build e2e

package e2e

import (
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/view/probe"
)

func TestDesktopLearnsItsServerAndJoinsByCode(t *testing.T) {
	server := serve(t, gameBinary(t), "-rooms", "5", "-listen", "127.0.0.1:0", "-state", t.TempDir()).address
	w := openWindow(t, "play", "-join", server, "-room", goneCode)
	w.click("Open a new room")
	code := w.waitFor("the invitation", onPage("Invite friends")).Room
	w.screenshot("room-invite")
	w.press("Escape", "Escape")
	w.click("Room")
	w.click("Public")
	w.press("Escape", "Escape")

	friend := openWindow(t)
	friend.click("Join")
	friend.click("Choose a server of rooms")
	friend.write(server)
	friend.press("Return")
	friend.waitFor("the room in the list", func(s probe.State) bool {
		return slices.ContainsFunc(s.Items, func(item probe.Item) bool { return strings.HasPrefix(item.Label, "deathmatch on ") })
	})
	friend.screenshot("room-list")
	friend.click("Code")
	friend.write(strings.ToUpper(strings.ReplaceAll(code, "-", " ")))
	friend.press("Return")
	friend.waitFor("the room", inRoom(code))

	w.game.Process.Kill()
	<-w.exited
	w.launch("play", "-room", code)
	w.waitFor("the room, on the server that it has learnt", inRoom(code))
}
