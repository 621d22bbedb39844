package lab

import (
	"cmp"
	"math"
	"slices"

	"deadreckon/net/lab/trace"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// trial is one pass over a trace.
type trial struct {
	trace    *trace.Trace
	config   reckon.Config
	setup    Setup
	tickRate int

	origin reckon.Vec // the trace's corner, in whole cells so that moving it there changes no rounding
	scene  *reckon.Scene
	seats  []seat         // by the ID used on the wire
	things []reckon.Thing // this tick's, under those IDs
	links  uint64         // how many observers there have been

	spectator *observer // the one at Setup.Observer
	counting  bool      // the warm-up is over
	tally     *tally
}

// seat is an ID on the wire. Players take the lowest free one, as in a match,
// so that a trace's many comings and goings cost neither bits nor time.
type seat struct {
	taken    bool
	player   reckon.Thing // as the trace has it
	life     uint8
	observer *observer
}

// observer is both ends of one player's stream of positions.
type observer struct {
	*Rerun
	screen  measure.Screen
	updated []bool // by seat: an update has left since it was last seen
	self    reckon.ID
	eye     reckon.Vec
}

func newTrial(t *trace.Trace, config reckon.Config, setup Setup) *trial {
	config.Height = t.Height
	setup.ErrorEvery = max(setup.ErrorEvery, 1)
	if setup.Observer == nil && t.Present < 2 {
		setup.Observer = new(t.Min.Lerp(t.Max, 0.5))
	}
	return &trial{
		trace: t, config: config, setup: setup, tickRate: cmp.Or(config.TickRate, reckon.TickRate),
		origin: reckon.Vec{X: math.Floor(t.Min.X), Y: math.Floor(t.Min.Y)}, tally: newTally(config),
	}
}

func (t *trial) run() (Score, error) {
	stretches := SampleOf(t.trace, t.setup.Budget).stretches(t.trace.FramesAt(t.tickRate), t.tickRate)
	cursor := t.trace.CursorAt(t.tickRate)
	for i, s := range stretches {
		t.scene, t.seats = reckon.NewScene(), make([]seat, t.trace.Present)
		for frame := s.from; frame < s.to; frame++ {
			t.counting = frame >= s.counted
			if err := t.step(s, frame, cursor.At(frame)); err != nil {
				return Score{}, err
			}
			if t.setup.Progress != nil && frame%16 == 0 {
				t.setup.Progress((float64(i) + float64(frame-s.from)/float64(s.to-s.from)) / float64(len(stretches)))
			}
		}
		t.retire(&t.spectator)
		for i := range t.seats {
			t.retire(&t.seats[i].observer)
		}
	}
	return t.tally.score(float64(t.tickRate))
}

func (t *trial) step(s stretch, frame int, players []reckon.Thing) error {
	t.seat(players)
	t.scene.Step(reckon.Tick(frame), t.things)
	if t.setup.Observer != nil {
		return t.observe(&t.spectator, frame, reckon.Nobody, t.setup.Observer.Sub(t.origin))
	}
	for i := range t.things {
		if self := &t.things[i]; s.observes(int(self.ID)) {
			if err := t.observe(&t.seats[self.ID].observer, frame, self.ID, self.Pos); err != nil {
				return err
			}
		}
	}
	return nil
}

// retire adds an observer's traffic to the tally, and forgets the observer.
func (t *trial) retire(slot **observer) {
	if o := *slot; o != nil {
		t.tally.bill = t.tally.bill.Plus(o.Bill)
		t.tally.carried += o.Carried
		t.tally.observerTicks += o.Ticks
		*slot = nil
	}
}

// seat fills t.things with the players, moved so that the trace starts at the origin.
func (t *trial) seat(players []reckon.Thing) {
	var seated [trace.MaxPresent]bool
	for i := range t.seats {
		s := &t.seats[i]
		at, found := slices.BinarySearchFunc(players, s.player.ID, func(p reckon.Thing, id reckon.ID) int { return int(p.ID) - int(id) })
		if s.taken = s.taken && found && players[at].Life == s.player.Life; s.taken {
			s.player, seated[at] = players[at], true
		} else {
			t.retire(&s.observer)
		}
	}
	free := 0
	for at, player := range players {
		if !seated[at] {
			for t.seats[free].taken {
				free++
			}
			t.seats[free] = seat{taken: true, player: player, life: t.seats[free].life + 1}
		}
	}
	t.things = t.things[:0]
	for id := range t.seats {
		if s := &t.seats[id]; s.taken {
			thing := s.player
			thing.ID, thing.Life, thing.Pos = reckon.ID(id), s.life, thing.Pos.Sub(t.origin)
			t.things = append(t.things, thing)
		}
	}
}

func (t *trial) newObserver() (*observer, error) {
	t.links++
	rerun, err := NewRerun(t.config, t.scene, cmp.Or(t.setup.Rate, t.tickRate), t.setup.Network, t.setup.Seed<<32+t.links)
	if err != nil {
		return nil, err
	}
	rerun.radius = cmp.Or(2*t.setup.Near, rerun.radius)
	o := &observer{Rerun: rerun, updated: make([]bool, len(t.seats))}
	o.See = func(thing *reckon.Thing, seen measure.Sighting, shown bool) {
		if t.counting {
			t.countPair(o, thing, seen, shown)
		} else {
			t.tally.Truth(seen.ID, seen.Life, seen.Tick, seen.True)
		}
	}
	o.Watch = func(update reckon.Update) {
		if t.counting && !update.Lost && int(update.ID) < len(o.updated) {
			t.tally.update(update)
			o.updated[update.ID] = true
		}
	}
	return o, nil
}

// observe runs one tick of the observer at *slot, making it first if need be.
func (t *trial) observe(slot **observer, frame int, self reckon.ID, eye reckon.Vec) (err error) {
	if *slot == nil {
		if *slot, err = t.newObserver(); err != nil {
			return err
		}
	}
	o := *slot
	o.self, o.eye = self, eye
	if err = o.Step(reckon.Tick(frame), t.things, eye, self); !t.counting {
		o.Figures = Figures{}
	}
	return err
}

// countPair tallies one player as one observer shows it.
func (t *trial) countPair(o *observer, thing *reckon.Thing, seen measure.Sighting, shown bool) {
	frame, self, band := int(seen.Tick), o.self, t.tally.pair(thing.Pos.Dist(o.eye), seen.Near)
	if !shown {
		t.tally.unseenTicks++
		return
	}
	if frame%t.setup.ErrorEvery == 0 {
		band.errors.Add(t.tally.Add(nil, seen))
	}
	jump, continues := o.screen.Move(seen)
	if continues {
		t.tally.Jumps.Add(jump)
		t.tally.trueJumps.Add(pointOf(thing.Vel, thing.Climb).Dist(measure.Point{}) / float64(t.tickRate))
	}
	if t.setup.Watch != nil {
		observer := reckon.Nobody
		if self != reckon.Nobody {
			observer = t.seats[self].player.ID
		}
		player := t.seats[thing.ID].player
		t.setup.Watch(Sighting{Frame: frame, Observer: observer, Player: player.ID, True: player.Pos, Shown: t.origin.Add(reckon.Vec{X: seen.Shown.X, Y: seen.Shown.Y}),
			Updated: o.updated[thing.ID], Near: seen.Near, Continues: continues})
		o.updated[thing.ID] = false
	}
}
