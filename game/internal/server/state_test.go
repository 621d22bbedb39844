//go:build !js

package server

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/prometheus/client_golang/prometheus/testutil/promlint"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
)

// openIn starts a host that keeps its state in a folder.
func openIn(t *testing.T, folder string) (*Server, error) {
	t.Helper()
	options, err := match.Default().HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	match, err := session.Serve(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(match.Close)
	return Open(Config{Listen: "127.0.0.1:0", StateFolder: folder}, match)
}

func mustOpenIn(t *testing.T, folder string) *Server {
	t.Helper()
	s, err := openIn(t, folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return s
}

func (s *Server) command(line string) room.Reply {
	return s.match.(*session.Server).Command("test", line).Wait()
}

func TestHostsThatShareAFolderKeepOneKeyAndEachOthersBans(t *testing.T) {
	folder := t.TempDir()
	stored, _ := os.ReadFile("testdata/bans1.json")
	if err := os.WriteFile(filepath.Join(folder, bansFile), stored, 0o600); err != nil {
		t.Fatal(err)
	}
	a, b := mustOpenIn(t, folder), mustOpenIn(t, folder)
	if got := a.command("bans").Text; !strings.HasPrefix(got, "bans: 2\nMallory at 192.0.2.7 for good (spawn camping)\n2001:db8::/64 for ") {
		t.Errorf("version 1 reads as\n%s", got)
	}
	a.command("unban Mallory")
	var both sync.WaitGroup
	for n, s := range []*Server{a, b} {
		both.Go(func() {
			for i := range 20 {
				if reply := s.command(fmt.Sprintf("ban 10.0.%d.%d", n, i)); reply.Outcome != room.Done {
					t.Error(reply.Text)
				}
			}
		})
	}
	both.Wait()
	if got := mustOpenIn(t, folder).command("bans").Text; !strings.HasPrefix(got, "bans: 41\n2001:db8::/64") || a.listener.Fingerprint() != b.listener.Fingerprint() {
		t.Errorf("the keys are %s and %s, and\n%s", a.listener.Fingerprint(), b.listener.Fingerprint(), got)
	}
}

func TestABanThatIsNotSavedIsSaidSoAndTriedAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), bansFile)
	s := mustOpenIn(t, filepath.Dir(path))
	const damaged = `{"version": 1, "bans": [`
	ban := func(address string) {
		t.Helper()
		if err := os.WriteFile(path, []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		reply := s.command("ban " + address)
		if now, _ := os.ReadFile(path); reply.Outcome != room.Failed || !strings.Contains(reply.Text, "not saved") || string(now) != damaged {
			t.Fatalf("%+v; the file is now %q", reply, now)
		}
	}
	ban("192.0.2.1")
	os.Remove(path)
	until(t, "it is saved", func() bool {
		saved, _ := os.ReadFile(path)
		return strings.Contains(string(saved), "192.0.2.1")
	})
	ban("192.0.2.2")
	if err := s.Close(); err == nil || !strings.Contains(err.Error(), "not saved") {
		t.Errorf("closing gives %v", err)
	}
}

func TestADamagedStateFileIsNamedAndLeftAlone(t *testing.T) {
	for _, c := range [][3]string{
		{keyFile, "my notes", "not an ECDSA key"},
		{bansFile, `{"version": 1, "bans": [`, "correct it"},
		{bansFile, `{"version": 2}`, "newer release"},
		{bansFile, `{"version": 1, "bans": [{"address": "Mallory"}]}`, "ban 1"},
		{bansFile, `{"version": 1, "bans": [` + strings.Repeat(" ", 16<<20) + `]}`, "too large: the limit is 16 MiB"},
	} {
		path := filepath.Join(t.TempDir(), c[0])
		if err := os.WriteFile(path, []byte(c[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		_, problem := openIn(t, filepath.Dir(path))
		if now, _ := os.ReadFile(path); problem == nil || !strings.Contains(problem.Error(), path) || !strings.Contains(problem.Error(), c[2]) || string(now) != c[1] {
			t.Errorf("%.50s: %v; the file is now %.50q", c[1], problem, now)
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
