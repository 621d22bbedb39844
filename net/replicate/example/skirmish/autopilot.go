package main

import (
	"math"
	"math/rand/v2"
	"time"

	"deadreckon/net/transport"
)

// autopilot plays from what its own screen shows. It holds each pair of keys for a quarter of a second to a second, and shoots at the nearest body with either weapon.
type autopilot struct {
	*player
	random *rand.Rand
	keys   Keys
	turnAt time.Duration
	angle  float64
	weapon weapon
	wobble float64 // radians off its target, until it next turns
}

// addAutopilots joins some to a server, each over a simulated network.
func addAutopilots(s *server, count int, network transport.Conditions, seed uint64) (pilots []*autopilot, err error) {
	for i := range uint64(count) {
		near, far := transport.Loopback()
		p, err := newPlayer(transport.Impair(near, network, seed<<16+i))
		if err != nil {
			return nil, err
		}
		if _, err := s.Join(far); err != nil {
			return nil, err
		}
		pilots = append(pilots, &autopilot{player: p, random: rand.New(rand.NewPCG(seed, i+1))})
	}
	return pilots, nil
}

func (a *autopilot) play(now time.Duration, mayFire bool) error {
	at, _ := a.moves.Shown()
	if now >= a.turnAt {
		a.turn(now, at)
	}
	nearest := math.Inf(1)
	for other := range a.Copies() {
		if distance := other.Shown.Dist(at); distance < nearest && canHit(at, other.Shown) {
			nearest, a.angle = distance, angleOf(other.Shown.Sub(at))+a.wobble
		}
	}
	if !mayFire || nearest > shotRange {
		return a.frame(now, a.keys, a.angle, noWeapon)
	}
	return a.frame(now, a.keys, a.angle, a.weapon)
}

// turn heads for a random place, so that it keeps off the walls, or now and then stands.
func (a *autopilot) turn(now time.Duration, at vec) {
	way := vec{X: a.random.Float64() * arenaWidth, Y: a.random.Float64() * arenaHeight}.Sub(at).Unit()
	const held = 0.38 // the sine of 22.5°
	if a.keys = (Keys{way.Y < -held, way.Y > held, way.X < -held, way.X > held}); a.random.IntN(8) == 0 {
		a.keys = Keys{}
	}
	a.turnAt, a.wobble = now+time.Duration(250+a.random.IntN(750))*time.Millisecond, a.random.NormFloat64()*0.2
	a.weapon = rifle + weapon(a.random.IntN(2))
}
