package sim

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// rawClient is a changed one: it uses the wire without the game's client, to send what that never would.
type rawClient struct {
	m       *Match
	pipe    *replayer
	wire    *replicate.Client
	moves   *replicate.Prediction[protocol.Move, protocol.Own]
	shots   *replicate.ActionSender[protocol.Shot]
	flights *replicate.Projectiles
	body    *world.Body
}

// replayer remembers the last datagram sent, and lets a test change each first.
type replayer struct {
	transport.Pipe
	last   []byte
	change func([]byte) []byte
}

func (r *replayer) Send(now time.Duration, datagram []byte) {
	if r.last = slices.Clone(datagram); r.change != nil {
		r.last = r.change(r.last)
	}
	r.Pipe.Send(now, r.last)
}

func joinRaw(m *Match) *rawClient {
	near, far := transport.Loopback()
	m.Host.Admit(far)
	r := &rawClient{m: m, pipe: &replayer{Pipe: near}}
	r.wire, _ = replicate.NewClient(reckon.DefaultConfig(reckon.EPADR), r.pipe)
	r.wire.Hello = protocol.Hello{Version: protocol.Version, Name: "raw", Token: "raw"}.Bytes
	r.moves = replicate.Predict(r.wire, func(own protocol.Own, _ protocol.Move) (protocol.Own, world.Vec) { return own, world.Vec{} })
	r.shots = replicate.SendActions[protocol.Shot](r.wire)
	r.flights = replicate.FlyProjectiles(r.wire)
	replicate.SendStance[protocol.Stance](r.wire)
	replicate.ReceiveStates[protocol.Look](r.wire)
	replicate.ReceiveStates[protocol.Private](r.wire)
	replicate.ReceiveEvents[protocol.Effect](r.wire)
	replicate.ReceiveExtras(r.wire, func([]byte) {})
	for range 10 {
		r.step()
	}
	avatars := m.Host.World().Avatars()
	r.body = avatars[len(avatars)-1]
	return r
}

func (r *rawClient) step() {
	r.wire.Step(r.m.Now)
	r.m.Step()
}

func TestSendingFasterBuysNoSpeedAndNoRateOfFire(t *testing.T) {
	fired, firedStanding := 0, 0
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
	extra := 0
	raw.pipe.change = func(packet []byte) []byte { // numbers its commands ten times too fast
		const at, shift, mask = 4, 2, 0xFFF << 2
		if extra += 2; packet[0]&0xE0 == 0x80 {
			word := int(packet[at])<<8 | int(packet[at+1])
			word = word&^mask | (word+extra<<shift)&mask
			packet[at], packet[at+1] = byte(word>>8), byte(word)
		}
		return packet
	}
	const ticks = 240
	for _, running := range []bool{false, true} {
		for tick := range ticks {
			if running {
				raw.moves.Steer(protocol.MoveToward(world.Vec{X: 1, Y: float64(tick%2) / 30}))
			}
			for range 5 {
				if raw.wire.Hurry(); !running {
					raw.shots.Do(protocol.Shot{Life: raw.body.Life, From: raw.body.Pos, Target: world.Nobody})
				}
				raw.wire.Step(m.Now)
			}
			m.Step()
			if !running {
				firedStanding = fired
			}
		}
	}
	fired = firedStanding
	if moved, honest := raw.body.Pos.X-100, ticks/world.Rifle.Spec().Cooldown; moved > 3*ticks+0.01 || moved < 2*ticks || fired > honest+1 || fired < honest/2 {
		t.Errorf("in %d ticks: moved %.0f cells and fired %d shots", ticks, moved, fired)
	}
}

func TestBadPacketsAreCountedByReasonAndHarmNobody(t *testing.T) {
	m := start(t, options(t, "open"), 1, preset("good"))
	raw := joinRaw(m)
	for _, change := range []func([]byte) []byte{
		func(good []byte) []byte { raw.pipe.Pipe.Send(m.Now, good); return good },
		func(good []byte) []byte { return good[:len(good)-2] },
		func(good []byte) []byte { return append(good, make([]byte, link.MaxDatagram)...) },
		func([]byte) []byte { return []byte{99} },
	} {
		raw.pipe.change = change
		raw.wire.Hurry()
		raw.step()
	}
	raw.pipe.change = nil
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
		m.Host.AdmitLocal(far)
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
		if largest > link.MaxDatagram || largest < 500 {
			t.Errorf("%s: the largest datagram has %d bytes", a, largest)
		}
	}
}

// FuzzHost sends a joined host an input and a message of the fuzzer's choosing.
func FuzzHost(f *testing.F) {
	f.Add([]byte{0x80, 0x10, 0, 0x03, 0x60, 0x20, 0x55, 0xAA}, protocol.Encode(&protocol.Interest{Truth: true, Scheduler: true}))
	o := options(f, "drydock")
	f.Fuzz(func(t *testing.T, payload, message []byte) {
		m := start(t, o, 1, preset("none"))
		raw := joinRaw(m)
		if raw.wire.Send(message) != nil || len(payload) > link.MinPayload {
			t.Skip()
		}
		raw.step()
		raw.pipe.change = func(packet []byte) []byte { return append(packet[:4], payload...) } // behind the link's header
		raw.wire.Hurry()
		raw.step()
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
