//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/mod"
	"deadreckon/game/internal/mod/modtest"
	"deadreckon/game/internal/room"
)

// twoBehindNginx runs docs/deploy/nginx.conf before two processes. It returns those
// by the last digit of their codes, nginx's folder, and the certificate.
func twoBehindNginx(t *testing.T, server *machine, rooms int) (processes map[string]program, folder, certificate string) {
	file, err := os.ReadFile("../../docs/deploy/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	processes, folder = map[string]program{}, t.TempDir()
	certificate = borrowCertificate(t, folder)
	config := strings.NewReplacer("/etc/letsencrypt/live/"+siteName+"/fullchain.pem", "cert.pem",
		"/etc/letsencrypt/live/"+siteName+"/privkey.pem", "key.pem", "/var/log/nginx", folder).Replace(string(file))
	for _, digit := range []string{"1", "2"} {
		port := ":777" + digit
		config = strings.ReplaceAll(config, "10.0.0.1"+digit+":7777", "127.0.0.1"+port)
		processes[digit] = server.game("serve", "-rooms", fmt.Sprint(rooms), "-machine", digit, "-proxy", "-listen", port, "-public", server.public, "-state", t.TempDir())
		server.await("http://127.0.0.1" + port + "/healthz")
	}
	server.start(nginxCommand(t, folder, config)...)
	server.await(secureSite + "healthz")
	return processes, folder, certificate
}

func machineOf(code room.Code) string { return string(code[len(code)-1:]) }

func TestALinkReachesItsRoomThroughNginx(t *testing.T) {
	n := newInternet(t)
	processes, folder, certificate := twoBehindNginx(t, n.server, 1)
	home := n.home()
	home.env = []string{"SSL_CERT_FILE=" + certificate}

	// The second room finds this visitor's machine full.
	rooms := []lobby.Opened{home.openRoom(secureSite), home.openRoom(secureSite)}
	if machineOf(rooms[0].Code) == machineOf(rooms[1].Code) || !strings.HasPrefix(rooms[0].Link, secureSite) {
		t.Fatalf("the rooms are %+v", rooms)
	}
	if response, body := home.ask("POST", secureSite+lobby.RoomsRoute, "{}"); response.StatusCode != http.StatusServiceUnavailable || !strings.Contains(body, `"error"`) {
		t.Errorf("with both full: %d %s", response.StatusCode, body)
	}
	b := home.browser()
	for _, opened := range rooms {
		home.botJoins(opened.Link, "udp").stop()
		home.browserJoins(b, opened.Link, "webrtc")
	}
	home.blockUDP()
	for _, opened := range rooms {
		home.botJoins(opened.Link, "websocket").stop()
		home.browserJoins(b, opened.Link, "websocket")
	}

	for _, path := range []string{"metrics", "/metrics", "%6detrics?room=" + string(rooms[0].Code)} {
		if response, _ := home.ask("GET", secureSite+path, ""); response.StatusCode != http.StatusNotFound {
			t.Errorf("%s answers %d", path, response.StatusCode)
		}
	}
	processes[machineOf(rooms[0].Code)].stop()
	home.await(rooms[0].Link)
	home.ask("GET", secureSite+"status?room="+string(rooms[0].Code), "")
	var logs string
	home.until("the failure to be logged", func() bool {
		requests, _ := os.ReadFile(filepath.Join(folder, "deadreckon.log"))
		failures, _ := os.ReadFile(filepath.Join(folder, "deadreckon-error.log"))
		logs = string(requests) + string(failures)
		return strings.Contains(logs, "/status 502")
	})
	if strings.Contains(logs, string(rooms[0].Code)) || strings.Contains(logs, string(rooms[1].Code)) {
		t.Errorf("a code is in nginx's logs:\n%s", logs)
	}
}

func TestNginxGivesEachVisitorOneMachinesListAndQuickPlay(t *testing.T) {
	n := newInternet(t)
	processes, _, _ := twoBehindNginx(t, n.server, 4)
	quickPlay := func(m *machine) room.Code {
		return askJSON[lobby.Opened](m, "POST", secureSite+lobby.QuickRoute, "{}").Code
	}
	visitors := map[string]*machine{}
	for homes := 0; len(visitors) < 2; homes++ {
		if homes == 12 {
			t.Fatal("every visitor gets the same machine")
		}
		home := n.home()
		code := quickPlay(home)
		visitors[machineOf(code)] = home
		for range 3 {
			if list := askJSON[lobby.List](home, "GET", secureSite+lobby.RoomsRoute, "").Rooms; len(list) != 1 || list[0].Code != code {
				t.Fatalf("Quick play leads to %s, and the list is %+v", code, list)
			}
		}
	}
	processes["1"].stop()
	if quick, own := quickPlay(visitors["1"]), visitors["1"].openRoom(secureSite).Code; machineOf(quick) != "2" || machineOf(own) != "2" {
		t.Errorf("with machine 1 down, its visitor gets %s and %s", quick, own)
	}
}

func TestAModPassesThroughNginx(t *testing.T) {
	n := newInternet(t)
	twoBehindNginx(t, n.server, 1)
	home := n.home()
	largest := &lobby.Mod{Name: "duel", Zip: modtest.Duel(7)}
	largest.Zip = append(make([]byte, mod.MaxPacked-len(largest.Zip)), largest.Zip...)
	opening, _ := json.Marshal(lobby.Request{Mod: largest})
	changing, _ := json.Marshal(lobby.ModChange{Ticket: "guessed", Mod: largest})
	for range 2 { // the second finds this visitor's machine full
		query := "?room=" + string(askJSON[lobby.Opened](home, "POST", secureSite+lobby.RoomsRoute, string(opening)).Code)
		if _, status := home.ask("GET", secureSite+"status"+query, ""); !strings.Contains(status, `"mode": "duel"`) {
			t.Errorf("the room's status is %s", status)
		}
		if response, body := home.ask("POST", secureSite+lobby.ModRoute+query, string(changing)); !strings.Contains(body, "only whoever runs this room") {
			t.Errorf("a stranger's change gives %d %s", response.StatusCode, body)
		}
	}
}
