package lab

import (
	"cmp"
	"math"
	"slices"

	"deadreckon/net/lab/trace"
	"deadreckon/net/reckon"
)

// trial is one pass over a trace.
type trial struct {
	trace  *trace.Trace
	config reckon.Config
	setup  Setup

	post        *reckon.Vec    // where a fixed observer stands; nil if the players watch each other
	sampleEvery int            // ticks between measurements of the error
	witness     func(sighting) // if set, sees every pair on every tick

	origin reckon.Vec // the trace's corner, in whole cells so that moving it there changes no rounding
	scene  *reckon.Scene
	seats  []seat         // by the ID used on the wire
	things []reckon.Thing // this tick's, under those IDs
	links  uint64         // how many observers there have been
	tally  tally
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
	sender   reckon.Sender
	receiver reckon.Receiver
	channel  channel
	last     []lastShown // by seat
}

type lastShown struct {
	until   int // the frame after the one in which it was shown
	life    uint8
	pos     reckon.Vec
	updated bool // an update left on this tick
}

// sighting is one player as another saw it on one tick.
type sighting struct {
	PathPoint
	frame     int
	pair      [2]reckon.ID // the observer and the player seen, as in the trace
	near      bool
	continues bool // it follows a sighting of the same life on the tick before
}

// PathPoint is one tick of a path, in the trace's cells.
type PathPoint struct {
	True, Shown reckon.Vec
	Updated     bool // an update was sent
}

func newTrial(t *trace.Trace, config reckon.Config, setup Setup) *trial {
	trial := &trial{trace: t, config: config, setup: setup, sampleEvery: 1, scene: reckon.NewScene(), seats: make([]seat, t.Present)}
	trial.origin = reckon.Vec{X: math.Floor(t.Min.X), Y: math.Floor(t.Min.Y)}
	if t.Present < 2 {
		middle := t.Min.Lerp(t.Max, 0.5)
		trial.post = &middle
	}
	return trial
}

func (t *trial) run() (Score, error) {
	if err := cmp.Or(measurable(t.config), t.setup.Network.Validate()); err != nil {
		return Score{}, err
	}
	t.tally = newTally(t.config)
	cursor := t.trace.Cursor()
	var onlooker *observer
	for frame := range t.trace.Frames {
		t.seat(cursor.At(frame))
		t.scene.Step(reckon.Tick(frame), t.things)
		if t.post != nil {
			if err := t.observe(&onlooker, frame, reckon.Nobody, t.post.Sub(t.origin)); err != nil {
				return Score{}, err
			}
		} else {
			for _, self := range t.things {
				if err := t.observe(&t.seats[self.ID].observer, frame, self.ID, self.Pos); err != nil {
					return Score{}, err
				}
			}
		}
		if t.setup.Progress != nil && frame%64 == 0 {
			t.setup.Progress(float64(frame) / float64(t.trace.Frames))
		}
	}
	return t.tally.score()
}

// seat fills t.things with the players, moved so that the trace starts at the origin.
func (t *trial) seat(players []reckon.Thing) {
	var seated [trace.MaxPresent]bool
	for i := range t.seats {
		s := &t.seats[i]
		at, found := slices.BinarySearchFunc(players, s.player.ID, func(p reckon.Thing, id reckon.ID) int { return int(p.ID) - int(id) })
		if s.taken = s.taken && found && players[at].Life == s.player.Life; s.taken {
			s.player, seated[at] = players[at], true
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
	sender, err := reckon.NewSender(t.config, t.scene)
	if err != nil {
		return nil, err
	}
	receiver, err := reckon.NewReceiver(t.config)
	if err != nil {
		return nil, err
	}
	t.links++
	o := &observer{sender, receiver, newChannel(t.setup.Network, t.setup.Seed<<32+t.links), make([]lastShown, len(t.seats))}
	sender.Watch(func(update reckon.Update) {
		if !update.Lost {
			t.tally.update(update)
			o.last[update.ID].updated = true
		}
	})
	return o, nil
}

// observe runs one tick of the observer at *slot, making it first if need be.
func (t *trial) observe(slot **observer, frame int, self reckon.ID, eye reckon.Vec) (err error) {
	if *slot == nil {
		if *slot, err = t.newObserver(); err != nil {
			return err
		}
	}
	o, now := *slot, reckon.Tick(frame)
	o.sender.Step(eye, self)
	if err := o.channel.carry(now, o.sender, o.receiver, &t.tally.traffic); err != nil {
		return err
	}
	o.receiver.Step(now)
	t.tally.observerTicks++
	for i := range t.things {
		if thing := &t.things[i]; thing.ID != self {
			t.look(o, frame, self, eye, thing)
		}
	}
	return nil
}

func (t *trial) look(o *observer, frame int, self reckon.ID, eye reckon.Vec, thing *reckon.Thing) {
	band, near := t.tally.pair(thing.Pos.Dist(eye))
	believed, known := o.receiver.Copy(thing.ID)
	if !known || believed.Life != thing.Life {
		t.tally.unseenTicks++
		return
	}
	if frame%t.sampleEvery == 0 {
		t.tally.miss(believed.Shown.Dist(thing.Pos), band, near)
	}
	last := &o.last[thing.ID]
	continues := last.until == frame && last.life == thing.Life
	if continues {
		t.tally.jumps.add(believed.Shown.Dist(last.pos))
		t.tally.trueJumps.add(thing.Vel.Len() / reckon.TickRate)
	}
	if t.witness != nil {
		observer := reckon.Nobody
		if self != reckon.Nobody {
			observer = t.seats[self].player.ID
		}
		target := t.seats[thing.ID].player
		point := PathPoint{target.Pos, believed.Shown.Add(t.origin), last.updated}
		t.witness(sighting{point, frame, [2]reckon.ID{observer, target.ID}, near, continues})
	}
	*last = lastShown{until: frame + 1, life: thing.Life, pos: believed.Shown}
}
