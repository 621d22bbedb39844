// Package session gives hosts and clients what the core leaves out: real time
// and goroutines. A Server steps a host on its own clock; a Session is one
// player's client, joined to a Server in this process or to a host elsewhere.
// Either way the two talk only in encoded packets, through the network simulator.
package session

import (
	"cmp"
	"crypto/rand"
	"sync/atomic"
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/room"
	"deadreckon/game/internal/world"
	"deadreckon/net/transport"
)

// The range of SetSpeed.
const (
	minSpeed = 1.0 / 16
	maxSpeed = 4
)

// Player says who plays, and over what simulated network.
type Player struct {
	Name     string
	Emblem   room.Emblem
	Password string
	// PlainPassword is offered along with Password. See dial.Address.
	PlainPassword string
	// Token is the secret by which a host knows the player again. "" makes one up.
	Token string
	// Identity is the one by which it knows the person, in any tab.
	Identity   string
	Memory     client.Memory
	Spectate   bool
	Room       room.Code // on a server of rooms
	Conditions transport.Conditions
	Seed       uint64 // of the simulated network
}

// Session is one player in one match. It is for one goroutine.
type Session struct {
	Client *client.Client
	Server *Server // nil when the host is elsewhere

	clock   *clock
	player  Player
	network *transport.Impaired
	shared  atomic.Bool
	paused  bool
	speed   float64
}

// Host starts a match in this process, with the player as its local one.
func Host(options host.Options, player Player) (*Session, error) {
	server, err := Serve(options)
	if err != nil {
		return nil, err
	}
	s := &Session{Server: server, clock: server.clock}
	s.start(player, func() transport.Pipe {
		near, far := loopbackPipes(s.impair)
		server.admit(far, (*host.Host).AdmitLocal)
		return near
	})
	return s, nil
}

// Join dials a host elsewhere.
func Join(dial func() transport.Pipe, player Player) *Session {
	s := &Session{clock: newClock()}
	s.start(player, func() transport.Pipe { return s.impair(dial()) })
	return s
}

func (s *Session) start(player Player, dial func() transport.Pipe) {
	s.player, s.speed = player, 1
	s.Client = client.New(client.Options{Dial: dial, Name: player.Name, Password: player.Password, OtherPassword: player.PlainPassword,
		Token: cmp.Or(player.Token, rand.Text()), Identity: player.Identity, Spectate: player.Spectate, Room: player.Room, Memory: player.Memory})
	s.Client.SetEmblem(player.Emblem)
}

func (s *Session) impair(pipe transport.Pipe) transport.Pipe {
	s.player.Seed++
	s.network = transport.Impair(pipe, s.player.Conditions, s.player.Seed)
	return s.network
}

// Now returns the match time, which stands still in a solo pause and follows SetSpeed.
func (s *Session) Now() time.Duration {
	now, _ := s.clock.read()
	return now
}

// Update runs the client for one frame.
func (s *Session) Update(intent client.Intent) {
	if s.paused && s.IsSolo() {
		intent.Fire = false // clicking on the inspector is no shot
	}
	s.Client.Update(s.Now(), intent)
}

// Conditions returns the simulated network.
func (s *Session) Conditions() transport.Conditions { return s.player.Conditions }

// SetConditions changes it in mid-match.
func (s *Session) SetConditions(conditions transport.Conditions) {
	if s.player.Conditions = conditions; s.network != nil {
		s.network.SetConditions(conditions)
	}
}

// Share declares that guests may join, so that time runs as it does for them.
func (s *Session) Share() {
	s.SetPaused(false)
	s.SetSpeed(1)
	s.SetHidden(false)
	s.shared.Store(true)
}

// IsSolo reports whether this is solo play, where Step and SetSpeed work.
func (s *Session) IsSolo() bool { return s.Server != nil && !s.shared.Load() }

// Paused reports whether the match is paused, here or by its owner.
func (s *Session) Paused() bool { return s.IsSolo() && s.paused || s.Client.Paused }

// SetPaused pauses or resumes the match, if this player owns it.
func (s *Session) SetPaused(paused bool) {
	if s.IsSolo() {
		s.setTime(s.speed, paused, 0)
	} else if s.Client.Owns() {
		s.Client.Tune(protocol.Tune{Paused: &paused})
	}
}

// SetHidden holds solo play while nobody can see it, apart from any pause. Any goroutine may call it.
func (s *Session) SetHidden(hidden bool) {
	if s.IsSolo() {
		s.clock.setHidden(hidden)
		s.Server.wakeUp()
	}
}

// NextRound cuts the end screen short, and ends a pause, if this player owns the match.
func (s *Session) NextRound() {
	if s.Server != nil {
		s.Server.Do((*host.Host).SkipIntermission)
		s.SetPaused(false)
	}
}

// EndRound runs the round's clock out, in a match of one's own.
func (s *Session) EndRound() {
	if s.Server != nil {
		s.Server.Do(func(h *host.Host) { h.World().RunOutClock() })
		s.SetPaused(false)
	}
}

// Step pauses solo play and advances it by one tick.
func (s *Session) Step() { s.setTime(s.speed, true, world.Duration(1)+time.Nanosecond) } // a tick, rounded up

// Speed returns how fast match time runs when it is not paused.
func (s *Session) Speed() float64 { return s.speed }

// SetSpeed slows or speeds solo play.
func (s *Session) SetSpeed(speed float64) {
	s.setTime(min(max(speed, minSpeed), maxSpeed), s.paused, 0)
}

func (s *Session) setTime(speed float64, paused bool, skip time.Duration) {
	if s.IsSolo() {
		s.speed, s.paused = speed, paused
		s.clock.set(speed, paused, skip)
		s.Server.wakeUp()
	}
}

// Close leaves the match, and ends it if it runs in this process.
func (s *Session) Close() {
	s.Client.Close()
	if s.Server != nil {
		s.Server.Close()
	}
}
