package sim

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

// rawClient speaks the protocol by hand, to send what a real client never would.
type rawClient struct {
	m    *Match
	pipe transport.Pipe
	link *link.Conn
	body *world.Body
}

func joinRaw(m *Match) *rawClient {
	near, far := transport.Loopback()
	m.Host.Admit(far)
	near.Send(m.Now, protocol.Hello{Version: protocol.Version, Name: "raw", Token: "raw"}.Datagram())
	m.Step()
	avatars := m.Host.World().Avatars()
	return &rawClient{m: m, pipe: near, link: protocol.NewLink(), body: avatars[len(avatars)-1]}
}

func (r *rawClient) send(payload []byte) []byte {
	datagram, _ := r.link.Begin(r.m.Now, nil)
	datagram = append(datagram, payload...)
	r.pipe.Send(r.m.Now, datagram)
	return datagram
}

func TestSendingFasterBuysNoSpeedAndNoRateOfFire(t *testing.T) {
	fired := 0
	o := options(t, "open")
	o.Observe = func(h *host.Host) {
		w := h.World()
		for _, e := range w.Events() {
			if e.Kind == world.Fired {
				fired++
			}
		}
	}
	m := start(t, o, 0, preset("none"))
	raw := joinRaw(m)
	m.Host.World().Teleport(raw.body, world.Vec{X: 100, Y: 400})
	east := protocol.MoveToward(world.Vec{X: 1})
	in := protocol.Input{HasEpoch: true, Epoch: 1, Sample: protocol.Sample{ID: world.Nobody}}
	const ticks = 240
	for range ticks {
		for range 5 {
			in.Newest += 2
			in.Changes = []protocol.Change{{Command: in.Newest, Move: east}}
			in.Shots = []protocol.Shot{{Command: in.Newest, Shot: world.Shot{Number: world.ShotNumber(fired + 1), Life: raw.body.Life, From: raw.body.Pos, Target: world.Nobody}}}
			raw.send(in.Append(nil))
		}
		m.Step()
	}
	if moved, honest := raw.body.Pos.X-100, ticks/world.Rifle.Spec().Cooldown; moved > 3*ticks+0.01 || moved < 2*ticks || fired > honest+1 || fired < honest/2 {
		t.Errorf("in %d ticks: moved %.0f cells and fired %d shots", ticks, moved, fired)
	}
}

func TestBadPacketsAreCountedByReasonAndHarmNobody(t *testing.T) {
	m := start(t, options(t, "open"), 1, preset("good"))
	raw := joinRaw(m)
	good := raw.send((&protocol.Input{Sample: protocol.Sample{ID: world.Nobody}}).Append(nil))
	raw.pipe.Send(m.Now, good)
	raw.send([]byte{1})
	raw.send(make([]byte, link.MaxDatagram))
	raw.pipe.Send(m.Now, []byte{99})
	m.Step()
	for _, reason := range []string{"duplicate", "malformed", "oversized", "unknown channel"} {
		if dropped := m.Host.Status().Dropped; dropped[reason] != 1 {
			t.Errorf("%s: dropped %v", reason, dropped)
		}
	}
	random := rand.NewChaCha8([32]byte{})
	for i := range 20000 {
		junk := make([]byte, i%80)
		random.Read(junk)
		if raw.pipe.Send(m.Now, append([]byte{byte(i%5 + i%2*0x80)}, junk...)); i%50 == 0 {
			m.Step()
		}
	}
	if p := m.Players[0]; p.Status != display.Playing || p.Stats.Disconnects != 0 {
		t.Errorf("the honest client has status %d", p.Status)
	}
}

func TestNonFiniteAimIsRefused(t *testing.T) {
	m, a, _ := face(t, "none")
	for _, bad := range []float64{math.NaN(), math.Inf(1)} {
		a.hold(client.Intent{Move: world.Vec{X: bad}, Aim: world.Vec{X: bad}, Fire: true})
		for range 30 {
			if m.Step(); len(a.Effects) > 0 || math.IsNaN(a.Thing(a.Setup.You).Aim) || m.avatar(a).Pos != (world.Vec{X: 200, Y: 400}) {
				t.Fatalf("with %v: effects %v, at %v", bad, a.Effects, m.avatar(a).Pos)
			}
		}
	}
}

// tap lets a test see and replace what a client receives.
type tap struct {
	transport.Pipe
	each func([]byte) []byte
}

func (t tap) Receive(now time.Duration) ([]byte, bool) {
	datagram, ok := t.Pipe.Receive(now)
	if ok {
		datagram = t.each(datagram)
	}
	return datagram, ok
}

func tapped(m *Match, each func([]byte) []byte) *client.Client {
	c := client.New(client.Options{Token: "tapped", Dial: func() transport.Pipe {
		near, far := transport.Loopback()
		m.Host.AdmitOwner(far)
		return tap{near, each}
	}})
	c.SetInterest(protocol.Interest{Eye: world.Nobody, Truth: true, Rivals: 0, Scheduler: true, Inspect: world.FirstDrone})
	return c
}

// runWith steps a match, and beside it an idle client that is not one of its players.
func (m *Match) runWith(c *client.Client, length time.Duration) {
	for range world.Ticks(length) {
		m.Step()
		c.Update(m.Now, client.Intent{})
	}
}

func TestNoPacketOutgrowsADatagramHoweverLargeTheHorde(t *testing.T) {
	for _, a := range some([]reckon.Algorithm{reckon.EPADR, reckon.Snapshot, reckon.Foresight}) {
		m := start(t, options(t, "open", horde(world.MaxDrones), algorithm(a)), 1, preset("none"))
		m.Run(3500 * time.Millisecond)
		largest := 0
		c := tapped(m, func(datagram []byte) []byte {
			largest = max(largest, len(datagram))
			return datagram
		})
		for range 30 {
			m.Step()
			c.Update(m.Now, client.Intent{})
		}
		if largest > 1+link.MaxDatagram || largest < 500 {
			t.Errorf("%s: the largest datagram has %d bytes", a, largest)
		}
	}
}

// FuzzHost sends a joined host an input and a message of the fuzzer's choosing.
func FuzzHost(f *testing.F) {
	shot := protocol.Shot{Shot: world.Shot{Number: 1, Life: 1, Target: 0}}
	f.Add((&protocol.Input{HasEpoch: true, Epoch: 1, Changes: []protocol.Change{{Move: 9}}, Shots: []protocol.Shot{shot}}).Append(nil), protocol.Encode(&protocol.Interest{Truth: true, Scheduler: true}))
	o := options(f, "drydock")
	f.Fuzz(func(t *testing.T, payload, message []byte) {
		m := start(t, o, 1, preset("none"))
		raw := joinRaw(m)
		if raw.link.Queue(message) != nil || len(payload) > link.MinPayload {
			t.Skip()
		}
		raw.send(payload)
		m.Run(300 * time.Millisecond)
		if b := raw.body; !m.Host.World().Terrain.Fits(b.Pos, 30) || m.Players[0].Status != display.Playing {
			t.Errorf("the sender is at %v, and the other client has status %d", b.Pos, m.Players[0].Status)
		}
	})
}

// FuzzClient damages one of the host's datagrams on its way to a client.
func FuzzClient(f *testing.F) {
	f.Add(uint8(0), uint8(0), uint16(40), []byte{1})
	f.Add(uint8(8), uint8(9), uint16(12), []byte{0xFF, 0x80})
	o := options(f, "drydock", horde(5))
	f.Fuzz(func(t *testing.T, a, victim uint8, at uint16, damage []byte) {
		o.Reckon = reckon.DefaultConfig(reckon.Algorithms()[int(a)%len(reckon.Algorithms())])
		m := start(t, o, 1, preset("none"))
		c := tapped(m, func(datagram []byte) []byte {
			if victim--; victim%64 == 63 {
				for i, b := range damage {
					datagram[(int(at)+i)%len(datagram)] ^= b
				}
			}
			return datagram
		})
		for range 40 {
			m.Step()
			c.Update(m.Now, client.Intent{Fire: true, Move: world.Vec{X: 1}})
			for _, thing := range c.Things() {
				if !world.Finite(thing.Pos) || !thing.Kind.Valid() {
					t.Fatalf("shows %+v", thing)
				}
			}
		}
	})
}
