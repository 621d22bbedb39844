package sim

import (
	"context"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// fataler is what the helpers need of a test, a benchmark or a property.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func preset(name string) transport.Conditions {
	conditions, _ := transport.Preset(name)
	return conditions
}

var outage = transport.Conditions{Loss: 1}

// options returns a match with no bots that stays on one level, after any changes.
func options(t fataler, level string, changes ...func(*match.Options)) host.Options {
	t.Helper()
	match := match.Default()
	match.Level, match.Stay, match.Bots, match.Skill = level, true, 0, "mixed"
	for _, change := range changes {
		change(&match)
	}
	o, err := match.HostOptions()
	if err != nil {
		t.Fatalf("%v", err)
	}
	return o
}

// start returns a match that some autopilots have joined.
func start(t fataler, o host.Options, clients int, conditions transport.Conditions) *Match {
	t.Helper()
	m, err := NewMatch(o)
	if err != nil {
		t.Fatalf("%v", err)
	}
	for range clients {
		m.Join(client.Options{}, conditions)
	}
	m.await(t)
	return m
}

func (m *Match) await(t fataler) {
	t.Helper()
	if err := m.AwaitJoins(); err != nil {
		t.Fatalf("%v", err)
	}
}

func (m *Match) until(t fataler, limit time.Duration, what string, done func() bool) {
	t.Helper()
	for deadline := m.Now + limit; !done(); m.Step() {
		if m.Now > deadline {
			t.Fatalf("after %v: %s has not happened", limit, what)
		}
	}
}

func (m *Match) avatar(p *Player) *world.Body { return m.Host.World().Body(p.Setup.You) }

func (p *Player) hold(intent client.Intent) {
	p.Play = func(time.Duration, *client.Client) client.Intent { return intent }
}

// pacify keeps an autopilot moving, but stops its fire.
func (p *Player) pacify() {
	play := p.Play
	p.Play = func(now time.Duration, c *client.Client) client.Intent { return client.Intent{Move: play(now, c).Move} }
}

func (m *Match) holdAll() {
	for _, p := range m.Players {
		p.hold(client.Intent{})
	}
}

func measured(t fataler, o host.Options, clients int, network string, length time.Duration) Result {
	t.Helper()
	result, err := Trial{Host: o, Clients: clients, Network: preset(network), Length: length}.Run(context.Background())
	if err != nil {
		t.Fatalf("%v", err)
	}
	return result
}

// agrees fails unless a client shows every living avatar, no other, and the host's scores.
func (m *Match) agrees(t fataler, p *Player) {
	t.Helper()
	avatars := m.Host.World().Avatars()
	if got := len(p.Players()); got != len(avatars) {
		t.Fatalf("a client lists %d players, and the host has %d", got, len(avatars))
	}
	for _, b := range avatars {
		if got := p.Player(b.ID); got.Name != b.Name || got.Tally != b.Tally || (p.Thing(b.ID) != nil) != b.Active {
			t.Fatalf("a client has %+v, shown %v; the host has %s with %+v, alive %v", got, p.Thing(b.ID) != nil, b.Name, b.Tally, b.Active)
		}
	}
	for _, thing := range p.Things() {
		if thing.Kind == world.Avatar && m.Host.World().Body(thing.ID) == nil {
			t.Fatalf("a client shows the ghost of avatar %d", thing.ID)
		}
	}
}

// helloDatagram returns a hello as every version sends it.
func helloDatagram(hello protocol.Hello) []byte { return append([]byte{0}, hello.Bytes()...) }
