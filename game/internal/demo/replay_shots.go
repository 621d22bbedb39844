package demo

import (
	"slices"

	"deadreckon/game/internal/display"
	"deadreckon/game/internal/world"
)

const (
	maxFlights    = 4096
	longestFlight = 15 * world.TickRate // a rocket's at the paper's pace is a little less
)

// flight is a projectile, flown from its recorded start by its weapon's recorded constants.
type flight struct {
	fired         world.Event
	heading       world.Vec
	start         int     // frame
	speed, length float64 // cells a frame; cells
}

// findFlights finds the projectiles that are in flight after a jump.
func (s *Replay) findFlights() {
	longest := 0.0
	for w := range world.WeaponCount {
		if weapon := s.demo.Weapon(w); weapon.Speed > 0 {
			longest = max(longest, weapon.Range/(weapon.Speed*s.round.Rules.Pace.Scale())*world.TickRate)
		}
	}
	s.flights = s.flights[:0]
	for frame := max(s.frame-int(min(longest, longestFlight)), s.round.First); frame <= s.frame; frame++ {
		s.hear(frame, func(e *world.Event, age int) { s.trackShot(e, frame-age) })
	}
	s.flights = slices.DeleteFunc(s.flights, func(f flight) bool { return f.flown(s) >= f.length })
}

// trackShot starts or ends the flights of an event, if it has any.
func (s *Replay) trackShot(e *world.Event, frame int) {
	switch weapon := s.demo.Weapon(e.Weapon); {
	case e.Kind == world.Landed:
		s.flights = slices.DeleteFunc(s.flights, func(f flight) bool {
			return f.fired.Actor == e.Actor && f.fired.Shot == e.Shot && f.fired.Pellet == e.Pellet
		})
	case e.Kind == world.Fired && weapon.Speed > 0:
		for pellet := range min(weapon.Pellets, maxFlights-len(s.flights)) {
			f := flight{fired: *e, start: frame, speed: weapon.Speed * s.round.Rules.Pace.Scale() / world.TickRate,
				heading: world.Heading(e.Aim + weapon.Spread*(float64(pellet)-float64(weapon.Pellets-1)/2))}
			f.fired.Pellet, f.length = uint8(pellet), s.Terrain.WallRay(e.At, f.heading, weapon.Range)
			s.flights = append(s.flights, f)
		}
	}
}

// trackHit lists a hit by the viewpoint's player. A demo has no record of when a projectile's was shown, so its wound stands in.
func (s *Replay) trackHit(e *world.Event) {
	switch {
	case e.Actor != s.Setup.You || e.Actor == world.Nobody || e.Target == world.Nobody || e.Target == e.Actor:
	case e.Kind == world.Fired:
		s.Hits = append(s.Hits, display.Hit{Blow: e.Blow(), Target: e.Target, At: e.To})
	case e.Kind == world.Hurt && !e.Weapon.Instant():
		s.Hits = append(s.Hits, display.Hit{Blow: e.Blow(), Target: e.Target, At: e.At})
	}
}

func (f *flight) flown(s *Replay) float64 {
	return max(float64(s.frame-f.start)+s.Fraction, 0) * f.speed
}

func (s *Replay) flyProjectiles() {
	s.Projectiles = s.Projectiles[:0]
	s.flights = slices.DeleteFunc(s.flights, func(f flight) bool {
		flown := f.flown(s)
		at := f.fired.At.Add(f.heading.Scale(min(flown, f.length)))
		if flown < f.length {
			s.Projectiles = append(s.Projectiles, display.Projectile{Owner: f.fired.Actor, Blow: f.fired.Blow(), Pos: at, Heading: f.heading, Flown: flown})
		} else if s.demo.Origin != FromGuest { // a host records no end at a wall, and a guest does
			f.fired.Kind, f.fired.At = world.Landed, at
			s.Effects = append(s.Effects, f.fired)
		}
		return flown >= f.length
	})
}
