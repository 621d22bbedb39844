//go:build unix

package command

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/lobby"
)

// ask makes one request, with headers given as name and value in turn.
func (p *process) ask(method, path, body string, headers ...string) (status int, answer string) {
	p.t.Helper()
	request, _ := http.NewRequest(method, "http://"+p.address+path, strings.NewReader(body))
	request.Close = true
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func (p *process) openRoom(body string, headers ...string) (opened lobby.Opened) {
	p.t.Helper()
	status, answer := p.ask("POST", "/rooms", body, headers...)
	if err := json.Unmarshal([]byte(answer), &opened); err != nil || status != http.StatusOK {
		p.t.Fatalf("%d: %s", status, answer)
	}
	return opened
}

func runCommand(args ...string) (code int, printed string) {
	var out strings.Builder
	locked := cli.Locked(&out)
	return Main(args, locked, locked), out.String()
}

func TestRoomsFromOpeningThroughARestart(t *testing.T) {
	const key = "a long phrase of my own"
	state, demos := t.TempDir(), t.TempDir()
	flags := []string{"-rooms", "2", "-state", state, "-demos", demos, "-admin-key", key, "-round", "1s"}
	p := startProcess(t, nil, append(flags, "-listen", "127.0.0.1:0")...)
	private, public := p.openRoom(""), p.openRoom("\ufeff"+`{"mode": "teams", "level": "warren", "bots": 2, "public": true}`)
	ann, bob := p.join(private.Link, "Ann"), p.join(strings.Replace(strings.Split(public.Link, "&")[0], "http", "ws", 1), "Bob")
	mustPlay(t, ann)
	mustPlay(t, bob)
	p.await(`"name":"Ann".*"room":1}`)
	p.await(fmt.Sprintf(`"name":"Bob".*"room":2,"code":"%s"}`, public.Code))

	for _, c := range []struct {
		method, path, body string
		status             int
		holds              string
	}{
		{"GET", "/rooms", "", 200, `"mode": "teams"`},
		{"GET", "/status", "", 200, `"rooms": 2`},
		{"GET", "/metrics", "", 200, `deadreckon_rooms{access="private"} 1`},
		{"GET", "/healthz", "", 200, "ok"},
		{"POST", "/rooms/quick", "", 200, string(public.Code)},
		{"GET", "/status?room=tiger-maple-radio-482", "", 404, "has closed"},
		{"POST", "/rooms", "{}", 503, "the server is full"},
		{"POST", "/rooms", `{"bots": "3"}`, 400, "bots cannot"},
		{"POST", "/rooms", `{"levle": "open"}`, 400, "levle"},
		{"POST", "/rooms", `mode=horde`, 400, "should be JSON"},
	} {
		status, answer := p.ask(c.method, c.path, c.body)
		if status != c.status || !strings.Contains(answer, c.holds) || strings.Contains(answer, string(private.Code)) || strings.Contains(answer, "Ann") {
			t.Errorf("%s %s: %d, %s", c.method, c.path, status, answer)
		}
	}
	if _, answer := p.ask("GET", "/status?room="+strings.ToUpper(string(private.Code)), ""); !strings.Contains(answer, "Ann") || strings.Contains(answer, "Bob") {
		t.Error(answer)
	}
	if status, _ := p.ask("POST", "/rooms", "", "Origin", "https://other.example"); status != http.StatusForbidden {
		t.Errorf("another site's page gets %d", status)
	}
	if code, printed := runCommand("admin", "-join", p.address, "-admin-key", key, "status"); code != 0 || !strings.Contains(printed, string(private.Code)) {
		t.Error(printed)
	}
	if code, printed := runCommand("admin", "-join", p.address, "-admin-key", key, "room", string(private.Code), "say", "hello"); code != 0 || printed != "said\n" {
		t.Error(printed)
	}
	if code, printed := runCommand("admin", "-join", p.address, "-room", string(private.Code), "-admin-key", key, "status"); code != 0 || !strings.Contains(printed, "Ann") {
		t.Error(printed)
	}

	p.stop()
	p.play(ann, "the goodbye", func() bool { return ann.Client.Status == display.Reconnecting })
	recorded, _ := filepath.Glob(filepath.Join(demos, "*-room[12]-round001.demo"))
	if len(recorded) != 2 || strings.Contains(p.output(), string(private.Code)) {
		t.Errorf("demos: %v\n%s", recorded, p.output())
	}
	p = startProcess(t, nil, append(flags, "-listen", p.address)...)
	p.play(ann, "her room", func() bool { return ann.Client.Status == display.Playing && ann.Client.Owns() })
	if code, printed := runCommand("bot", "-join", p.address, "-room", strings.ToUpper(string(private.Code)), "-for", "100ms"); code != 0 {
		t.Error(printed)
	}
	p.await(`msg=joined room=1 name=Autopilot`)
	p.stop()
}

func TestBehindAProxyARoomsLinkIsTheProxys(t *testing.T) {
	p := startProcess(t, nil, "-rooms", "2", "-machine", "4", "-proxy", "-state", t.TempDir(), "-listen", "127.0.0.1:0")
	opened := p.openRoom("", "X-Forwarded-Proto", "https", "X-Forwarded-Host", "example.com", "X-Forwarded-Prefix", "/game")
	if opened.Link != "https://example.com/game/?room="+string(opened.Code) || !strings.HasSuffix(opened.Link, "4") {
		t.Errorf("%+v", opened)
	}
}

func TestOneMatchHasNoRooms(t *testing.T) {
	p := startProcess(t, nil, "-listen", "127.0.0.1:0")
	if status, _ := p.ask("GET", "/rooms", ""); status != http.StatusNotFound {
		t.Errorf("GET /rooms gives %d", status)
	}
	mustBeRefused(t, p.join(p.link+"&room=tiger-maple-radio-482", "Ann"), "this host has no rooms")
}

func TestWrongFlagsForRoomsAreNamed(t *testing.T) {
	for flags, want := range map[string]string{
		"-rooms -1": "-rooms must", "-rooms 1001": "-rooms must", "-machine 1": "go with -rooms", "-rooms 2 -machine 10": "digit",
		"-rooms 2 -rooms-per-address 0": "-rooms-per-address", "-rooms 2 -demo x.demo": "-demos", "-rooms 2 -bots 30": "a room's bots",
		"-rooms 2 -mode horde -drones 2000": "a room's drones", "-acme https://127.0.0.1/": "-domain",
	} {
		if _, err := configure(strings.Fields(flags), io.Discard); cli.ExitCode(err) != 2 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", flags, err)
		}
	}
}
