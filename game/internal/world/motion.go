package world

import (
	"math"
	"slices"
)

// The bounds on what a mode can do to a body's movement, in cells a second at arena pace.
const (
	MaxSpeed = 600
	MaxPush  = 1200
)

const (
	// PushTicks is how long a push lasts.
	PushTicks = TickRate / 4
	maxPushes = 4 // on one body at once
	// longestNudge is the furthest that a body can be put and still count as having moved there.
	longestNudge = 60
)

// Motion is what a mode has changed about how a body moves. Its speeds are whole cells
// a second at arena pace, so that a client has exactly the host's. The zero Motion is no change.
type Motion struct {
	Faster int16    // than its kind's top speed
	Push   [2]int16 // on top of its steering
	Lasts  uint8    // the ticks for which the push goes on; 0 is until it is changed
}

// Pushed reports whether m moves a body that does not steer.
func (m Motion) Pushed() bool { return m.Push != [2]int16{} }

// Next returns m one tick later.
func (m Motion) Next() Motion {
	if m.Lasts == 1 {
		return Motion{Faster: m.Faster}
	}
	m.Lasts -= min(m.Lasts, 1)
	return m
}

// Cause tells one pusher from another.
type Cause int

type push struct {
	cause  Cause
	vel    Vec
	until  Tick
	steady bool // it has been renewed, so it probably will be again
}

// TopSpeed returns the cells that b can steer in a second at arena pace.
func (b *Body) TopSpeed() float64 { return b.Spec().Speed + float64(b.faster) }

// SetSpeed changes the top speed of a body that moves, for this life and the next.
func (w *World) SetSpeed(b *Body, speed float64) {
	b.faster = int16(math.Round(min(max(speed, 0), MaxSpeed) - b.Spec().Speed))
}

// Push moves a living body at a velocity for PushTicks. It replaces a push of an earlier tick with the same cause, and adds to all others.
func (w *World) Push(b *Body, cause Cause, vel Vec) { w.push(b, cause, vel, false) }

// Knock is a Push that adds to what is left of the last, as the pellets of one shot should.
func (w *World) Knock(b *Body, cause Cause, vel Vec) { w.push(b, cause, vel, true) }

func (w *World) push(b *Body, cause Cause, vel Vec, adds bool) {
	if !b.Active || !Finite(vel) {
		return
	}
	b.pushes = slices.DeleteFunc(b.pushes, func(p push) bool { return p.until.Since(w.Tick) < 0 })
	next := push{cause: cause, vel: shortened(vel, MaxPush), until: w.Tick.Add(PushTicks)}
	if i := slices.IndexFunc(b.pushes, func(p push) bool { return p.cause == cause }); i >= 0 {
		if last := b.pushes[i]; adds || last.until == next.until {
			next.vel, next.steady = shortened(next.vel.Add(last.vel.Scale(float64(last.until.Since(w.Tick))/PushTicks)), MaxPush), last.steady
		} else {
			next.steady = true
		}
		b.pushes = slices.Delete(b.pushes, i, i+1)
	}
	b.pushes = append(slices.Delete(b.pushes, 0, max(len(b.pushes)+1-maxPushes, 0)), next)
}

func shortened(v Vec, most float64) Vec {
	if length := v.Len(); length > most {
		return v.Scale(most / length)
	}
	return v
}

// MotionOf returns how the mode wants a body to move in the coming step.
func (w *World) MotionOf(b *Body) Motion { return w.motionAt(b, w.Tick) }

// motionAt is MotionOf for the step after a tick.
func (w *World) motionAt(b *Body, now Tick) Motion {
	if w.Round.Phase == Countdown {
		return Motion{Faster: -int16(math.Ceil(b.Spec().Speed))}
	}
	motion := Motion{Faster: b.faster}
	if len(b.pushes) == 0 || !b.Active {
		return motion
	}
	var sum Vec
	count, lasts := 0, 0
	for _, p := range b.pushes {
		if left := p.until.Since(now); left > 0 {
			if sum, count, lasts = sum.Add(p.vel), count+1, left; p.steady || count > 1 {
				lasts = 0
			}
		}
	}
	sum = shortened(sum, MaxPush)
	if motion.Push = [2]int16{int16(math.Round(sum.X)), int16(math.Round(sum.Y))}; motion.Pushed() {
		motion.Lasts = uint8(lasts)
	}
	return motion
}

// Drive has a player's avatar take the coming step with the motion that its client predicts, which may lag behind MotionOf.
func (w *World) Drive(b *Body, motion Motion) { b.driven, b.drivenFor = motion, w.Tick+1 }

// Relocate puts a body at the nearest place where it fits. A short way is a move like any other, so that shots
// at the body still count. Otherwise it begins a new life there, with the health and weapons that it had.
func (w *World) Relocate(b *Body, to Vec) {
	to = w.Terrain.Nearest(to, b.Spec().Width)
	if b.Pos.Dist(to) <= longestNudge && w.Terrain.Sees(b.Pos, to) {
		b.Pos, b.placed = to, to
		return
	}
	was := *b
	w.beginLife(b, to)
	b.Health, b.Weapon, b.Ammo, b.readyAt, b.entry = was.Health, was.Weapon, was.Ammo, was.readyAt, was.entry
}
