package reckon

// Thing is the truth about something that moves. Positions and velocities are
// sent to a quarter of a cell, and clamped to ±268 million.
type Thing struct {
	ID ID
	// A change of Life (a respawn, a teleport, a reused ID) places the thing
	// outright, as does one of Tag or Width. Tag is the game's own kind.
	Life, Tag uint8
	Pos, Vel  Vec
	Width     float64
}

// Scene holds the truth, and whatever about it is the same for every observer.
// Its Senders only read it.
type Scene struct {
	now    Tick
	count  int
	tracks []track // by ID
	pasts  []past  // by ID; apart, since Senders' inner loops do not read them
}

// track is a Thing with what the Scene has worked out about it.
type track struct {
	Thing
	heading Vec     // of length 1, or zero at rest
	speed   float64 // zero at rest
	birth   uint32  // counts this ID's appearances; never zero once it has appeared
	present bool
	toggled bool // it started or stopped on this tick
	swerved bool // its direction moved by more than steadyAngle on this tick

	habit            habit
	wirePos, wireVel point
}

// past holds a thing's latest velocities, by tick.
type past [16]Vec

func (p *past) at(t Tick) *Vec { return &p[t%Tick(len(p))] }

// NewScene returns an empty Scene.
func NewScene() *Scene { return &Scene{} }

// Step records the truth; call it once a tick. A thing left out is gone, and so
// is one whose ID is not below MaxThings. The Scene does not keep the slice.
func (s *Scene) Step(now Tick, things []Thing) {
	s.now, s.count = now, len(things)
	var listed [MaxThings]bool
	steadyCos := cosDegrees(steadyAngle) - slack
	for i := range things {
		thing := &things[i]
		if thing.ID >= MaxThings {
			continue
		}
		listed[thing.ID] = true
		s.tracks = grown(s.tracks, int(thing.ID)+1)
		s.pasts = grown(s.pasts, int(thing.ID)+1)
		s.follow(thing, steadyCos)
	}
	for id := range s.tracks {
		s.tracks[id].present = listed[id]
	}
}

func (s *Scene) follow(thing *Thing, steadyCos float64) {
	t, past := &s.tracks[thing.ID], &s.pasts[thing.ID]
	heading, speed := Vec{}, 0.0
	if length := thing.Vel.Len(); length >= restSpeed {
		heading, speed = thing.Vel.Scale(1/length), length
	}
	if !t.present || t.Life != thing.Life || t.Tag != thing.Tag || toGrain(t.Width) != toGrain(thing.Width) {
		t.birth++
		t.heading, t.speed = heading, speed
		for i := range past {
			past[i] = thing.Vel
		}
	}
	t.toggled = (speed == 0) != (t.speed == 0)
	t.swerved = heading.Dot(t.heading) < steadyCos
	t.Thing, t.heading, t.speed = *thing, heading, speed
	if speed == 0 {
		t.Vel = Vec{}
	}
	t.wirePos, t.wireVel = quantise(t.Pos), quantise(t.Vel)
	*past.at(s.now) = t.Vel
	t.habit.learn(t, *past.at(s.now.Add(-1)), *past.at(s.now.Add(-trendTicks)))
}

// acceleration estimates from two successive spans and trusts only what both
// show, so that an instant turn is not taken for a huge acceleration.
func (s *Scene) acceleration(id ID) Vec {
	const span = 4
	past := &s.pasts[id]
	middle := *past.at(s.now.Add(-span))
	late, early := past.at(s.now).Sub(middle), middle.Sub(*past.at(s.now.Add(-2 * span)))
	switch {
	case s.tracks[id].speed == 0 || late.Dot(early) <= 0:
		return Vec{}
	case early.Len() < late.Len():
		late = late.Unit().Scale(early.Len())
	}
	return late.Scale(TickRate / span)
}

// grown extends a table to n rows, with less spare than append would leave.
func grown[T any](table []T, n int) []T {
	if n <= len(table) {
		return table
	}
	if n > cap(table) {
		table = append(make([]T, 0, max(n, cap(table)+cap(table)/8)), table...)
	}
	return table[:n]
}
