package reckon

import (
	"fmt"
	"math"
)

// tracker is a Scene in cells, with whatever about it is the same for every observer.
type tracker struct {
	scene *Scene
	units units
	used  bool // by a Sender

	now    Tick
	tracks []track // by ID
	pasts  []past  // by ID; apart, since Senders' inner loops do not read them
	runs   []*predictorRun
}

// track is a Thing, in cells, with what has been worked out about it.
type track struct {
	ID        ID
	Life, Tag uint8
	birth     uint32 // counts this ID's appearances; never zero once it has appeared
	Pos, Vel  Vec
	Width     float64

	heading Vec     // of length 1, or zero at rest
	speed   float64 // zero at rest
	still   uint16  // ticks for which it has stood in one place
	nextIn  uint8   // as in Thing
	blocked bool    // a wall may have changed its velocity on this tick
	present bool
	toggled bool // it started or stopped on this tick
	swerved bool // its direction moved faster than steadyTurn on this tick

	predicted bool // this is a Sender's copy, which moves as its predictor says

	profile          profile
	wirePos, wireVel point
}

// past holds a thing's latest velocities, by tick.
type past [16]Vec

func (p *past) at(t Tick) *Vec { return &p[t%Tick(len(p))] }

// fewestGrains is the width below which rounding spoils a body's position.
const fewestGrains = 8

func (k *tracker) step() {
	s := k.scene
	k.now, k.tracks, k.pasts = s.now, grown(k.tracks, len(s.things)), grown(k.pasts, len(s.things))
	steadyCos := cosDegrees(min(90, steadyTurn/float64(k.units.rate))) - slack
	for id := range k.tracks {
		t := &k.tracks[id]
		if s.present[id] {
			k.follow(t, &s.things[id], steadyCos)
			if k.used && s.err == nil && t.Width > 0 && t.Width*grain < fewestGrains {
				s.fail(fmt.Errorf("thing %d is %g wide, but positions are sent in steps of %g: set Config.Grain to about a hundredth of a body's width",
					id, s.things[id].Width, k.units.cell/grain))
			}
		}
		t.present = s.present[id]
	}
	for _, r := range k.runs {
		r.step()
	}
}

func (k *tracker) follow(t *track, thing *Thing, steadyCos float64) {
	past := &k.pasts[thing.ID]
	pos, vel, width := thing.Pos.Scale(1/k.units.cell), k.velocity(thing.Vel), thing.Width/k.units.cell
	heading, speed := k.units.direction(vel)
	if !t.present || t.Life != thing.Life || t.Tag != thing.Tag || toGrain(t.Width) != toGrain(width) {
		t.birth++
		t.heading, t.speed = heading, speed
		for i := range past {
			past[i] = vel
		}
	}
	if speed == 0 {
		vel = Vec{}
	}
	t.toggled = (speed == 0) != (t.speed == 0)
	t.swerved = heading.Dot(t.heading) < steadyCos
	t.ID, t.Life, t.Tag, t.Pos, t.Vel, t.Width, t.heading, t.speed = thing.ID, thing.Life, thing.Tag, pos, vel, width, heading, speed
	wirePos := quantise(pos)
	if t.still = min(t.still, math.MaxUint16-1) + 1; speed > 0 || wirePos != t.wirePos {
		t.still = 0
	}
	t.wirePos, t.wireVel = wirePos, quantise(vel)
	*past.at(k.now) = vel
	t.nextIn = uint8(max(0, min(math.MaxUint8, thing.NextIn)))
	deflected := thing.Intent != (Vec{}) && k.velocity(thing.Intent).Dist(vel) > 1
	t.blocked = deflected || thing.Intent == Vec{}
	trend := Vec{}
	if !deflected { // the curve round a corner does not last
		trend = k.acceleration(thing.ID, 1.0/30)
	}
	t.profile.learn(t, trend, k.units)
}

// direction splits a velocity in cells. Both parts are zero at rest.
func (u units) direction(vel Vec) (heading Vec, speed float64) {
	if speed = vel.Len(); speed >= restSpeed/u.span(1) {
		return vel.Scale(1 / speed), speed
	}
	return Vec{}, 0
}

// velocity converts from the game's units.
func (k *tracker) velocity(v Vec) Vec { return v.Scale(1 / k.units.speed()) }

// thing returns a track's Thing, in the game's units.
func (k *tracker) thing(t *track) *Thing { return &k.scene.things[t.ID] }

// acceleration estimates from two successive spans of some seconds, and trusts only
// what both show, so that an instant turn is not taken for a huge acceleration.
func (k *tracker) acceleration(id ID, seconds float64) Vec {
	past := &k.pasts[id]
	span := max(1, min(len(past)/2-1, int(k.units.ticks(seconds)+0.5)))
	middle := *past.at(k.now.Add(-span))
	late, early := past.at(k.now).Sub(middle), middle.Sub(*past.at(k.now.Add(-2 * span)))
	switch {
	case k.tracks[id].speed == 0 || late.Dot(early) <= 0:
		return Vec{}
	case early.Len() < late.Len():
		late = late.Unit().Scale(early.Len())
	}
	return late.Scale(TickRate / float64(span))
}
