package demo

import (
	"slices"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/world"
)

const (
	maxFlights    = 4096
	longestFlight = 15 * world.TickRate // a rocket's at the paper's pace is a little less
)

// shots flies projectiles from their recorded starts, by the weapons' recorded constants.
type shots struct {
	flights []flight
	flying  []client.Projectile
}

type flight struct {
	fired         world.Event
	heading       world.Vec
	start         int     // frame
	speed, length float64 // cells a frame; cells
}

// recall finds the projectiles that are in flight after a jump.
func (sh *shots) recall(s *Screen) {
	longest := 0.0
	for w := range world.WeaponCount {
		if weapon := s.demo.Weapon(w); weapon.Speed > 0 {
			longest = max(longest, weapon.Range/(weapon.Speed*s.round.Rules.Pace.Scale())*world.TickRate)
		}
	}
	sh.flights = sh.flights[:0]
	for frame := max(s.frame-int(min(longest, longestFlight)), s.round.First); frame <= s.frame; frame++ {
		s.hear(frame, func(e *world.Event, age int) { sh.take(s, e, frame-age) })
	}
	sh.flights = slices.DeleteFunc(sh.flights, func(f flight) bool { return f.flown(s) >= f.length })
}

func (sh *shots) take(s *Screen, e *world.Event, frame int) {
	switch weapon := s.demo.Weapon(e.Weapon); {
	case e.Kind == world.Landed:
		sh.flights = slices.DeleteFunc(sh.flights, func(f flight) bool {
			return f.fired.Actor == e.Actor && f.fired.Shot == e.Shot && f.fired.Pellet == e.Pellet
		})
	case e.Kind == world.Fired && weapon.Speed > 0:
		for pellet := range min(weapon.Pellets, maxFlights-len(sh.flights)) {
			f := flight{fired: *e, start: frame, speed: weapon.Speed * s.round.Rules.Pace.Scale() / world.TickRate,
				heading: world.Heading(e.Aim + weapon.Spread*(float64(pellet)-float64(weapon.Pellets-1)/2))}
			f.fired.Pellet, f.length = uint8(pellet), s.terrain.WallRay(e.At, f.heading, weapon.Range)
			sh.flights = append(sh.flights, f)
		}
	}
}

func (f *flight) flown(s *Screen) float64 {
	return max(float64(s.frame-f.start)+s.fraction, 0) * f.speed
}

func (sh *shots) fly(s *Screen) {
	sh.flying = sh.flying[:0]
	sh.flights = slices.DeleteFunc(sh.flights, func(f flight) bool {
		flown := f.flown(s)
		at := f.fired.At.Add(f.heading.Scale(min(flown, f.length)))
		if flown < f.length {
			sh.flying = append(sh.flying, client.Projectile{Owner: f.fired.Actor, Weapon: f.fired.Weapon, Pos: at, Heading: f.heading, Flown: flown})
		} else if s.demo.Origin != FromGuest { // a host records no end at a wall, and a guest does
			f.fired.Kind, f.fired.At = world.Landed, at
			s.effects = append(s.effects, f.fired)
		}
		return flown >= f.length
	})
}
