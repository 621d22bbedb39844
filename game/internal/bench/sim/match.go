// Package sim runs a host and its clients in virtual time. They are the real
// ones, joined by loopback pipes through the network simulator, so an hour's
// match on a bad network takes seconds and repeats exactly from its seed.
package sim

import (
	"fmt"
	"slices"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// Match is a host and its clients on one virtual clock.
type Match struct {
	Host    *host.Host
	Players []*Player
	Now     time.Duration

	// HostTime is the real time that the host took in the last step.
	HostTime time.Duration

	// Pilot, Overlays and WatchQueue apply to those who join later.
	Overlays   Overlays
	Pilot      PilotStyle
	WatchQueue func(transport.Wait)

	seed   uint64
	ticks  int
	joined int
}

// Player is a client in a Match.
type Player struct {
	*client.Client
	// Play gives each frame's intent. It starts as an autopilot.
	Play func(now time.Duration, c *client.Client) client.Intent
	// Asleep stops the client's frames, as in a hidden tab.
	Asleep bool
	// Drift makes the client's clock run fast by this fraction.
	Drift float64

	overlays   Overlays
	conditions transport.Conditions
	network    *transport.Impaired
}

// NewMatch starts a host with no clients.
func NewMatch(options host.Options) (*Match, error) {
	h, err := host.New(options)
	return &Match{Host: h, seed: options.Seed}, err
}

// Join adds a guest, who dials in the next step. A name and a token are made up if options has none.
func (m *Match) Join(options client.Options, conditions transport.Conditions) *Player {
	p := m.join(options, conditions, (*host.Host).Admit)
	p.overlays = m.Overlays
	p.overlays.Ask(p.Client)
	return p
}

// JoinAsLocal is Join for the host's own player.
func (m *Match) JoinAsLocal(options client.Options, conditions transport.Conditions) *Player {
	return m.join(options, conditions, (*host.Host).AdmitLocal)
}

func (m *Match) join(options client.Options, conditions transport.Conditions, admit func(*host.Host, transport.Pipe)) *Player {
	m.joined++
	seed := m.seed<<32 ^ uint64(m.joined)<<12
	if options.Name == "" {
		options.Name = fmt.Sprint("Pilot ", m.joined)
	}
	if options.Token == "" {
		options.Token = fmt.Sprint(m.joined)
	}
	p := &Player{Play: m.Pilot.New(seed).Intent, conditions: conditions}
	options.Dial = func() transport.Pipe {
		near, far := transport.Loopback()
		admit(m.Host, far)
		seed++
		p.network = transport.Impair(near, p.conditions, seed)
		p.network.WatchQueue(m.WatchQueue)
		return p.network
	}
	p.Client = client.New(options)
	m.Players = append(m.Players, p)
	return p
}

// SetConditions changes a player's network.
func (p *Player) SetConditions(conditions transport.Conditions) {
	if p.conditions = conditions; p.network != nil {
		p.network.SetConditions(conditions)
	}
}

// Remove stops running a player. Unless it was closed first, the host only hears it fall silent.
func (m *Match) Remove(p *Player) {
	m.Players = slices.DeleteFunc(m.Players, func(other *Player) bool { return other == p })
}

// Step runs one tick of the host, then one frame of every client.
func (m *Match) Step() {
	m.ticks++
	m.Now = world.Duration(m.ticks)
	began := time.Now()
	m.Host.Step(m.Now)
	m.HostTime = time.Since(began)
	for _, p := range m.Players {
		if !p.Asleep {
			now := m.Now + time.Duration(float64(m.Now)*p.Drift)
			p.Update(now, p.Play(now, p.Client))
			p.overlays.Follow(p.Client)
		}
	}
	// A packet is stamped when it arrives, not when the next step gets to it.
	began = time.Now()
	m.Host.Receive(m.Now)
	m.HostTime += time.Since(began)
}

// Run steps for a length of virtual time.
func (m *Match) Run(length time.Duration) {
	for range world.Ticks(length) {
		m.Step()
	}
}
