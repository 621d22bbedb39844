//go:build !js

package server

import (
	"cmp"
	"flag"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/dial"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

var churn = flag.Int("churn", 64, "how many connections TestChurnLeavesNothingBehind makes")

// liveMatch is a real host behind real sockets.
type liveMatch struct {
	*Server
	match *session.Server
}

func serveMatch(t testing.TB, address string) liveMatch {
	t.Helper()
	settings := match.Default()
	settings.Bots, settings.Level = 0, "open"
	options, err := settings.HostOptions()
	if err != nil {
		t.Fatal(err)
	}
	match, err := session.Serve(options)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Open(Config{Listen: cmp.Or(address, "127.0.0.1:0"), StateFolder: t.TempDir()}, match)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		match.Close()
		s.Close()
	})
	return liveMatch{s, match}
}

// dialler reaches the match by UDP if the scheme is http, and by WebSocket if it is ws.
func (m liveMatch) dialler(scheme string) func() transport.Pipe {
	address, _ := dial.Parse(scheme + "://" + m.Address().String())
	return address.Dial
}

type party []*session.Session

func (p party) until(t testing.TB, what string, done func() bool) {
	t.Helper()
	until(t, what, func() bool {
		for _, s := range p {
			s.Update(client.Intent{})
		}
		return done()
	})
}

func (p party) allAre(status display.Status) func() bool {
	return func() bool {
		return !slices.ContainsFunc(p, func(s *session.Session) bool { return s.Client.Status != status })
	}
}

func (m liveMatch) joinBothWays(t testing.TB) party {
	t.Helper()
	p := party{session.Join(m.dialler("http"), session.Player{Name: "udp"}), session.Join(m.dialler("ws"), session.Player{Name: "websocket"})}
	t.Cleanup(func() { p[0].Close(); p[1].Close() })
	p.until(t, "both play", p.allAre(display.Playing))
	return p
}

func TestAStoppedHostTellsItsClientsAndIsRejoinedOnceRestarted(t *testing.T) {
	m := serveMatch(t, "")
	p := m.joinBothWays(t)
	m.match.Close()
	m.Close()
	for _, s := range p {
		party{s}.until(t, "it notices", party{s}.allAre(display.Reconnecting))
		if err := s.Client.Err; err.Error() != "the host has stopped" {
			t.Errorf("the client says %q", err)
		}
	}
	m = serveMatch(t, m.Address().String())
	p.until(t, "both play again", p.allAre(display.Playing))
	for _, player := range m.match.Status().Players {
		if player.Transport != player.Name {
			t.Errorf("%+v", player)
		}
	}
}

func TestABrokenConnectionResumesWithTheScoreOnEitherTransport(t *testing.T) {
	m := serveMatch(t, "")
	var pipe transport.Pipe
	scheme := "http"
	p := party{session.Join(func() transport.Pipe { pipe = m.dialler(scheme)(); return pipe }, session.Player{Name: "Zoë"})}
	defer p[0].Close()
	p.until(t, "it plays", p.allAre(display.Playing))
	m.match.Do(func(h *host.Host) {
		for _, avatar := range h.World().Avatars() {
			avatar.Tally = world.Tally{Score: 7, Kills: 7}
		}
	})
	for _, next := range [][2]string{{"ws", "websocket"}, {"http", "udp"}} {
		scheme = next[0]
		pipe.Close()
		p.until(t, "it notices", p.allAre(display.Reconnecting))
		p.until(t, "it plays again", p.allAre(display.Playing))
		if players := m.match.Status().Players; len(players) != 1 || players[0].Name != "Zoë" || players[0].Score != 7 || players[0].Transport != next[1] {
			t.Errorf("after coming back by %s: %+v", next[1], players)
		}
	}
}

func TestNamesStayTextInTheStatus(t *testing.T) {
	m := serveMatch(t, "")
	p := party{session.Join(m.dialler("http"), session.Player{Name: "<b>\"\x1b[2J"})}
	defer p[0].Close()
	p.until(t, "it plays", p.allAre(display.Playing))
	response, body := ask(t, m.Server, "GET", "/status", "")
	if !strings.Contains(body, `"\u003cb\u003e\"[2J"`) || response.Header.Get("X-Content-Type-Options") != "nosniff" {
		t.Errorf("%v\n%s", response.Header, body)
	}
}

// descriptors returns how many files the process has open, where the system tells.
func descriptors() int {
	entries, _ := os.ReadDir("/dev/fd")
	return len(entries)
}

func TestChurnLeavesNothingBehind(t *testing.T) {
	m := serveMatch(t, "")
	goroutines, files := runtime.NumGoroutine(), descriptors()
	const wave = 32
	for made := 0; made < *churn; made += wave {
		var p party
		var pipes []transport.Pipe
		for i := range min(wave, *churn-made) {
			dial := m.dialler([]string{"http", "ws"}[i%2])
			p = append(p, session.Join(func() transport.Pipe { pipes = append(pipes, dial()); return pipes[len(pipes)-1] }, session.Player{}))
		}
		p.until(t, "a wave plays", p.allAre(display.Playing))
		for i, s := range p {
			if i%4 < 2 {
				pipes[i].Close() // without a goodbye
			}
			s.Close()
		}
		until(t, "the wave is gone", func() bool { return len(m.match.Status().Players) == 0 })
	}
	defer func() {
		t.Logf("%d connections: %d goroutines before and %d after, %d descriptors before and %d after", *churn, goroutines, runtime.NumGoroutine(), files, descriptors())
		if t.Failed() {
			pprof.Lookup("goroutine").WriteTo(t.Output(), 1)
		}
	}()
	until(t, "all is released", func() bool { return runtime.NumGoroutine() <= goroutines && descriptors() <= files })
}
