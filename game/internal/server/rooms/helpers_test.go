package rooms

import (
	"bytes"
	"cmp"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"deadreckon/game/internal/cli"
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/demo"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/lobby"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// rig is a server of rooms and its players, on pipes in memory and in virtual time.
type rig struct {
	*Rooms
	t       *testing.T
	folder  string
	log     bytes.Buffer
	saved   []room.Ban
	players []*session.Session
}

func inRig(t *testing.T, adjust func(*Config), test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		g := &rig{t: t, folder: t.TempDir()}
		if err := g.start(adjust); err != nil {
			t.Fatal(err)
		}
		defer func() { g.Close() }()
		test(g)
	})
}

func (g *rig) start(adjust func(*Config)) (err error) {
	m := match.Default()
	m.Bots, m.Level = 1, "open"
	options, err := m.HostOptions()
	if err != nil {
		return err
	}
	options.MaxClients = 3
	config := Config{Limit: 4, PerAddress: 2, Machine: room.AnyMachine, Template: Template{m, options}, Log: slog.New(slog.NewTextHandler(cli.Locked(&g.log), &slog.HandlerOptions{ReplaceAttr: room.HideCodes})),
		Finished: func(Number, room.Code, room.Result) {}, Record: func(Number) *demo.Recorder { return nil }}
	if adjust != nil {
		adjust(&config)
	}
	if g.Rooms, err = New(config); err != nil {
		return err
	}
	g.SetBans(func() []room.Ban { return nil }, func(ban room.Ban, _ bool) room.Pending {
		g.saved = append(g.saved, ban)
		return nil
	})
	return g.Start(g.folder, 7777)
}

func (g *rig) mustOpen(request lobby.Request, from string) room.Code {
	g.t.Helper()
	code, err := g.Open(request, from)
	if err != nil {
		g.t.Fatal(err)
	}
	return code
}

func (g *rig) mustRefuse(want Cause, err error) {
	g.t.Helper()
	if refusal, _ := errors.AsType[Refusal](err); refusal.Cause != want {
		g.t.Fatalf("the refusal should be %q, and is %q: %v", want, refusal.Cause, err)
	}
}

// far is a pipe from an address.
type far struct {
	transport.Pipe
	from string
}

func (p far) Info() transport.Info { return transport.Info{Kind: "udp", Remote: p.from} }

// dial starts to join. The name serves as the player's secret too.
func (g *rig) dial(name string, code room.Code, from string) *session.Session {
	s := session.Join(func() transport.Pipe {
		near, other := transport.Loopback()
		g.Admit(far{other, from})
		return near
	}, session.Player{Name: name, Token: name, Room: code})
	g.players = append(g.players, s)
	return s
}

func (g *rig) join(name string, code room.Code, from string) *session.Session {
	g.t.Helper()
	s := g.dial(name, code, from)
	g.run(time.Second)
	g.mustPlay(s)
	return s
}

func (g *rig) run(length time.Duration) {
	for end := time.Now().Add(length); time.Now().Before(end); time.Sleep(world.Duration(1)) {
		for _, s := range g.players {
			s.Update(client.Intent{})
		}
	}
	synctest.Wait()
}

func (g *rig) mustPlay(players ...*session.Session) {
	g.t.Helper()
	for _, s := range players {
		if s.Client.Status != display.Playing {
			g.t.Fatalf("%s is not playing: %v", s.Client.Name(), s.Client.Err)
		}
	}
}

func (g *rig) mustBeOut(s *session.Session, want room.Reason, words string) {
	g.t.Helper()
	g.run(time.Second)
	if goodbye, _ := errors.AsType[protocol.Goodbye](s.Client.Err); goodbye.Reason != want || !strings.Contains(goodbye.Text, words) {
		g.t.Fatalf("%s should be out for %q, and is told %q: %v", s.Client.Name(), want, goodbye.Reason, s.Client.Err)
	}
}

func (g *rig) command(line string) string {
	g.t.Helper()
	reply := g.Command("test", line).Wait()
	if reply.Outcome != room.Done {
		g.t.Fatalf("%s: %+v", line, reply)
	}
	return reply.Text
}

// inRoom runs a function between two of a room's steps.
func (g *rig) inRoom(code room.Code, f func(*host.Host)) {
	g.t.Helper()
	e, err := g.find(string(code), "tester")
	if err = cmp.Or(err, e.await()); err != nil {
		g.t.Fatal(err)
	}
	e.match.Do(f)
}
