//go:build !js

package server

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"deadreckon/game/internal/host"
)

func openState(t *testing.T, folder string) *State {
	t.Helper()
	state, err := OpenState(folder, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	return state
}

func bannedAddresses(t *testing.T, state *State) (addresses []string) {
	t.Helper()
	bans, err := state.Bans()
	if err != nil {
		t.Fatal(err)
	}
	for _, ban := range bans {
		addresses = append(addresses, ban.Address)
	}
	return addresses
}

func TestHostsThatShareAFolderKeepOneKeyAndEachOthersBans(t *testing.T) {
	folder := t.TempDir()
	stored, _ := os.ReadFile("testdata/bans1.json")
	if err := os.WriteFile(filepath.Join(folder, bansFile), stored, 0o600); err != nil {
		t.Fatal(err)
	}
	a, b := openState(t, folder), openState(t, folder)
	if bans, _ := a.Bans(); len(bans) != 2 || bans[0] != (host.Ban{Address: "192.0.2.7", Name: "Mallory", Reason: "spawn camping"}) || bans[1].Until.Year() != 2999 {
		t.Errorf("version 1 reads as %+v", bans)
	}
	a.SaveBan(host.Ban{Address: "192.0.2.1"}, false)
	a.SaveBan(host.Ban{Address: "192.0.2.7"}, true)
	a.Close()
	b.SaveBan(host.Ban{Address: "192.0.2.2"}, false)
	b.Close()
	if got := bannedAddresses(t, openState(t, folder)); !slices.Equal(got, []string{"2001:db8::/64", "192.0.2.1", "192.0.2.2"}) || !a.Key.Equal(b.Key) {
		t.Errorf("bans %q; the same key: %v", got, a.Key.Equal(b.Key))
	}
}

func TestADamagedStateFileIsNamedAndLeftAlone(t *testing.T) {
	for _, c := range [][3]string{
		{keyFile, "my notes", "not an ECDSA key"},
		{bansFile, `{"version": 1, "bans": [`, "mend it"},
		{bansFile, `{"version": 2}`, "newer release"},
		{bansFile, `{"version": 1, "bans": [{"address": "Mallory"}]}`, "ban 1"},
	} {
		path := filepath.Join(t.TempDir(), c[0])
		if err := os.WriteFile(path, []byte(c[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		var problem error
		if state, err := OpenState(filepath.Dir(path), func(err error) { problem = err }); err != nil {
			problem = err
		} else {
			state.SaveBan(host.Ban{Address: "192.0.2.1"}, false)
			state.Close()
		}
		if now, _ := os.ReadFile(path); problem == nil || !strings.Contains(problem.Error(), path) || !strings.Contains(problem.Error(), c[2]) || string(now) != c[1] {
			t.Errorf("%s: %v; the file is now %q", c[1], problem, now)
		}
	}
}

func TestHealthFailsWhileTheTickIsStuck(t *testing.T) {
	m := serveMatch(t, "")
	healthIs := func(code int) func() bool {
		return func() bool {
			response, _ := ask(t, m.Server, "GET", "/healthz", "")
			return response.StatusCode == code
		}
	}
	until(t, "it is healthy", healthIs(http.StatusOK))
	m.match.Do(func(*host.Host) { until(t, "it is not", healthIs(http.StatusServiceUnavailable)) })
	until(t, "it is again", healthIs(http.StatusOK))
}

func TestMetricsFollowTheMatchAndPrometheusConventions(t *testing.T) {
	m := serveMatch(t, "")
	m.joinBothWays(t)
	_, page := ask(t, m.Server, "GET", "/metrics", "")
	for _, want := range []string{`deadreckon_clients{transport="udp"} 1`, `deadreckon_clients{transport="websocket"} 1`, `level="open"`, "go_goroutines"} {
		if !strings.Contains(page, want) {
			t.Errorf("no %s in\n%s", want, page)
		}
	}
	for _, name := range []string{"ticks_total", "step_seconds_count", "sent_bytes_total", "received_bytes_total"} {
		if _, value, found := strings.Cut(page, "\ndeadreckon_"+name+" "); !found || strings.HasPrefix(value, "0\n") {
			t.Errorf("%s is missing or 0", name)
		}
	}
	if problems, err := promlint.New(strings.NewReader(page)).Lint(); err != nil || len(problems) > 0 {
		t.Errorf("%v, %v", problems, err)
	}
}
