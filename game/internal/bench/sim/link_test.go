package sim

import (
	"fmt"
	"testing"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

func TestAStillClientSendsLittleAndAChangeLeavesAtOnce(t *testing.T) {
	m := start(t, options(t, "open"), 1, preset("none"))
	p := m.Players[0]
	m.holdAll()
	m.Run(2 * time.Second)
	before := p.Stats
	m.Run(10 * time.Second)
	if bill := p.Stats.Since(before).Bill; bill.Up.Packets > 55 || bill.Down.Packets > 55 {
		t.Errorf("in ten idle seconds: %+v", bill)
	}
	for _, intent := range []client.Intent{{Move: world.Vec{X: 1}}, {Move: world.Vec{X: 1}, Aim: world.Middle(), Fire: true}, {Move: world.Vec{X: 1}, Use: true}, {}} {
		sent := p.Stats.Bill.Up.Packets
		p.hold(intent)
		if m.Step(); p.Stats.Bill.Up.Packets != sent+1 {
			t.Errorf("%+v waits", intent)
		}
	}
}

func TestALostTurnCostsItsPlayerNoCorrection(t *testing.T) {
	network := transport.Conditions{RTT: 90 * time.Millisecond}
	m := start(t, options(t, "open"), 1, network)
	p := m.Players[0]
	m.Host.World().Teleport(m.avatar(p), world.Vec{X: 100, Y: 400})
	p.hold(client.Intent{})
	m.Run(3 * time.Second)
	before := p.Stats
	for _, move := range []world.Vec{{X: 1}, {Y: 1}, {X: -1}, {}} {
		p.SetConditions(outage)
		p.hold(client.Intent{Move: move})
		m.Step()
		p.SetConditions(network)
		m.Run(400 * time.Millisecond)
	}
	m.Run(2 * time.Second)
	if corrected, at := p.Stats.Since(before).Corrected, m.avatar(p).Pos; corrected > 0.2 || at.Dist(world.Vec{X: 100, Y: 475}) > 0.01 {
		t.Errorf("corrected by %.1f cells, and ends at %v", corrected, at)
	}
}

func TestTheScreenIsRightSoonAfterAnOutage(t *testing.T) {
	for i, a := range some(reckon.Algorithms()) {
		for j, length := range []time.Duration{time.Second, 4 * time.Second, 9900 * time.Millisecond} {
			rtt := [...]time.Duration{40 * time.Millisecond, 200 * time.Millisecond}[(i+j)%2]
			t.Run(fmt.Sprint(a, length, rtt), func(t *testing.T) {
				network := transport.Conditions{RTT: rtt}
				m := start(t, options(t, "open", algorithm(a)), 6, network)
				for _, p := range m.Players {
					p.pacify()
				}
				m.Run(3 * time.Second)
				p := m.Players[0]
				p.SetConditions(outage)
				m.Run(length - 400*time.Millisecond)
				m.holdAll() // so that right means exact, whatever the algorithm
				m.Run(400 * time.Millisecond)
				wrong := m.worstError(p)
				p.SetConditions(network)
				m.Run(rtt + 200*time.Millisecond)
				own := p.Thing(p.Setup.You).Pos.Dist(m.avatar(p).Pos)
				if worst := m.worstError(p); wrong < 30 || worst > 15 || own > 25 || p.Stats.Disconnects > 0 {
					t.Errorf("from %.0f cells off to %.0f, the own avatar %.0f; %d disconnects", wrong, worst, own, p.Stats.Disconnects)
				}
			})
		}
	}
}

func TestANarrowLinkBuildsNoQueue(t *testing.T) {
	for _, a := range some([]reckon.Algorithm{reckon.EPADR, reckon.Snapshot, reckon.Foresight}) {
		network := preset("average")
		network.Capacity = 3000
		result, err := Trial{Host: options(t, "open", horde(300), algorithm(a)), Clients: 1, Network: network, Length: 40 * time.Second}.Run(t.Context())
		if err != nil || result.QueueP95MS > 100 || result.Disconnects > 0 || result.UnseenShare > 0.2 {
			t.Errorf("%s: %+v, %v", a, result, err)
		}
	}
}

func TestAnOutageTowardsTheClientAloneHealsToo(t *testing.T) {
	m, deaf := start(t, options(t, "open"), 5, preset("none")), false
	for _, p := range m.Players {
		p.pacify()
	}
	c := tapped(m, func(datagram []byte) []byte {
		if deaf {
			return nil
		}
		return datagram
	})
	m.runWith(c, 2*time.Second)
	deaf = true
	m.runWith(c, 9*time.Second)
	m.holdAll()
	m.runWith(c, 500*time.Millisecond)
	deaf = false
	if m.runWith(c, 200*time.Millisecond); m.worstError(&Player{Client: c}) > 1 || c.Stats.Disconnects > 0 {
		t.Errorf("%.0f cells off, after %d disconnects", m.worstError(&Player{Client: c}), c.Stats.Disconnects)
	}
}
