package reckon

import (
	"fmt"
	"iter"
	"slices"
	"sync"
)

// Thing is the truth about something that moves. Positions and velocities are
// sent in steps of Config.Grain, and clamped to about a thousand million steps.
type Thing struct {
	ID ID
	// A change of Life (a respawn, a teleport, a reused ID) places the thing
	// outright, as does one of Tag or Width. Tag is the game's own kind.
	Life, Tag uint8
	Pos, Vel  Vec
	Width     float64

	// The rest is optional.

	Height, Climb float64 // the third coordinate and its velocity, for Config.Height
	Heading       float64 // radians, for Config.Heading

	// Intent is the velocity that the thing tried to move at on this tick, before
	// any wall stopped it. Exact and Foresight predict slides with it.
	Intent Vec
	// If NextIn is above 0, Intent will become Next in that many ticks. A host
	// knows this from inputs that it has queued. PredictAhead tells of it early.
	Next   Vec
	NextIn int
}

// Scene holds the truth. Its Senders only read it.
type Scene struct {
	now      Tick
	things   []Thing // by ID
	present  []bool  // by ID
	count    int
	err      error
	trackers []*tracker // one for each set of units that a Sender has asked for
	lock     sync.Mutex // guards trackers and their runs while Senders are made

	// A Sender with Config.Hidden gets a Scene that has only these two.
	whole  *Scene
	hidden func(ID) bool
}

// NewScene returns an empty Scene.
func NewScene() *Scene { return &Scene{} }

func (s *Scene) root() *Scene {
	if s.whole != nil {
		return s.whole
	}
	return s
}

// without returns the scene as an observer may know it.
func (s *Scene) without(hidden func(ID) bool) *Scene {
	if hidden == nil {
		return s
	}
	if also := s.hidden; also != nil {
		return &Scene{whole: s.whole, hidden: func(id ID) bool { return hidden(id) || also(id) }}
	}
	return &Scene{whole: s, hidden: hidden}
}

// Step records the truth; call it once a tick. A thing left out is gone. So is
// one whose ID is not below MaxThings, which Err reports. The Scene does not
// keep the slice.
func (s *Scene) Step(now Tick, things []Thing) {
	s.now, s.count, s.err = now, len(things), nil
	clear(s.present)
	for i := range things {
		id := things[i].ID
		if id >= MaxThings {
			s.fail(fmt.Errorf("thing %d is left out: an ID must be below %d", id, MaxThings))
			continue
		}
		s.things, s.present = grown(s.things, int(id)+1), grown(s.present, int(id)+1)
		if s.present[id] {
			s.fail(fmt.Errorf("two things have ID %d: only the last is kept", id))
		}
		s.things[id], s.present[id] = things[i], true
	}
	if s.trackers == nil { // so that a Sender who comes later finds the recent past
		s.trackers = []*tracker{{scene: s, units: usualUnits}}
	}
	for _, t := range s.trackers {
		t.step()
	}
}

func (s *Scene) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// Err reports the first fault in what the last Step was given: an ID that is out
// of range or used twice, or a body too small for a Sender's Config.Grain.
func (s *Scene) Err() error { return s.root().err }

// Now returns the tick of the last Step.
func (s *Scene) Now() Tick { return s.root().now }

// Thing returns the truth about one thing.
func (s *Scene) Thing(id ID) (Thing, bool) {
	root := s.root()
	if int(id) >= len(root.things) || !root.present[id] || s.hidden != nil && s.hidden(id) {
		return Thing{}, false
	}
	return root.things[id], true
}

// Things yields every thing, by rising ID.
func (s *Scene) Things() iter.Seq[Thing] {
	return func(yield func(Thing) bool) {
		for id := range s.root().things {
			if thing, ok := s.Thing(ID(id)); ok && !yield(thing) {
				return
			}
		}
	}
}

// tracker returns the one for a Sender's units.
func (s *Scene) tracker(u units) *tracker {
	s = s.root()
	s.lock.Lock()
	defer s.lock.Unlock()
	s.trackers = slices.DeleteFunc(s.trackers, func(t *tracker) bool { return !t.used && t.units != u })
	for _, t := range s.trackers {
		if t.units == u {
			t.used = true
			return t
		}
	}
	t := &tracker{scene: s, units: u, used: true}
	t.step()
	s.trackers = append(s.trackers, t)
	return t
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
