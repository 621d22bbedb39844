package demo

import (
	"cmp"
	"fmt"
	"slices"

	"deadreckon/game/internal/host"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

const (
	// seekWork is the frames, times the bodies in each, that one part of a seek may play.
	seekWork = 12_000
	// A rerun plays some frames before any is shown or counted, so that a seek does not show first sights.
	leastWarmUp, mostWarmUp = world.TickRate / 3, 2 * world.TickRate
	// mostReach is the most frames that a rerun plays to catch up, and goes back by when it is played backward.
	mostReach = 15 * world.TickRate

	// A rerun keeps its latest steps, for trails and for playing backward: as many as hold keptCopies, within these bounds.
	keptCopies          = 200_000
	leastKept, mostKept = 4 * world.TickRate, 60 * world.TickRate
)

// Figures are what a computed view was worth and what it cost, since it last started afresh.
type Figures struct {
	Frames  int
	Errors  measure.Errors // in cells, against the host's present
	Bill    measure.Bill   // of the positions' own stream, with its headers and acks
	Updates int
	Carried int // packets with positions in them
}

// BytesPerSecond returns the wire bytes in both directions.
func (f Figures) BytesPerSecond() float64 {
	return float64(f.Bill.Total()) * world.TickRate / float64(max(f.Frames, 1))
}

// step is what a client believed in one frame.
type step struct {
	copies  []reckon.Copy // by ID
	marks   []reckon.Update
	figures Figures
}

func (s *step) copy(id world.ID) *reckon.Copy {
	if i, found := slices.BinarySearchFunc(s.copies, id, func(c reckon.Copy, id world.ID) int { return cmp.Compare(c.ID, id) }); found {
		return &s.copies[i]
	}
	return nil
}

// rerun sends a demo's truth to one observer again.
type rerun struct {
	demo      *Demo
	viewpoint Viewpoint
	only      world.ID // the one thing to send, or Nobody for all

	first int // the frame of steps[0]
	steps []*step
	next  int // the frame to play next
	spare *step

	round      *Round
	settings   *Settings
	conditions transport.Conditions
	self       world.ID
	eye        world.Vec
	radius     float64
	scene      *reckon.Scene
	pair       *replicate.Pair // nil if it could not be made
	things     []reckon.Thing
	marks      []reckon.Update
	figures    Figures

	// Of only, up to the latest step, with the aligned error.
	tally  *measure.Tally
	screen measure.Screen
}

func newRerun(d *Demo, viewpoint Viewpoint, only world.ID) rerun {
	return rerun{demo: d, viewpoint: viewpoint, only: only, self: world.Nobody}
}

// at returns the step of a frame. It is valid until a later call starts afresh, or goes leastKept frames on.
func (r *rerun) at(frame int) *step {
	frame = min(max(frame, 0), r.demo.Frames-1)
	if len(r.steps) == 0 || frame < r.first || frame > r.next {
		switch reach := 2 * FramesPerSeek(r.demo, frame, leastWarmUp, mostReach/2); {
		case len(r.steps) > 0 && frame < r.first && frame >= r.first-reach:
			r.restart(frame - min(reach, r.room()-mostWarmUp-world.TickRate)) // it is playing backward, and will want those next
		case len(r.steps) == 0 || frame < r.first || frame > r.next+reach:
			r.restart(frame)
		}
	}
	for r.next <= frame {
		r.play()
	}
	return r.steps[frame-r.first]
}

func (r *rerun) restart(first int) {
	r.first, r.steps, r.round, r.figures = max(first, 0), nil, nil, Figures{}
	r.next = max(r.first-FramesPerSeek(r.demo, r.first, leastWarmUp, mostWarmUp), r.demo.Round(r.first).First)
}

// FramesPerSeek returns how many frames like one of a demo's a seek has time to play, within two bounds.
func FramesPerSeek(d *Demo, frame, least, most int) int {
	bodies := len(d.Frame(frame).Bodies)
	return min(max(seekWork/(bodies+1), least), most)
}

// connect starts a stream, as a host does for a new round or new settings.
func (r *rerun) connect(frame int) {
	d := r.demo
	r.round, r.settings, r.scene = d.Round(frame), d.Settings(frame), reckon.NewScene()
	config := r.viewpoint.Config(d, frame)
	config.Move, r.radius = world.NewTerrain(r.round.Level).SlideOnWalls, config.Radius
	var err error
	if r.pair, err = replicate.NewPair(config, r.scene, r.conditions, 1); err != nil {
		return // the view stays empty; menus and flags offer only what is valid
	}
	r.pair.Rate = cmp.Or(r.viewpoint.Rate, r.settings.SendRate)
	if spec, _ := reckon.Lookup(config.Algorithm); r.pair.Rate == 0 && !spec.Has("price") {
		r.pair.Rate = host.DefaultSendRate
	}
	r.pair.Sender.Watch(func(update reckon.Update) { r.marks = append(r.marks, update) })
}

func (r *rerun) play() {
	d, frame := r.demo, r.next
	r.next++
	r.self = r.viewpoint.avatar(d, frame, r.self)
	was := r.conditions
	r.conditions = r.viewpoint.conditions(d, frame, r.self)
	// A pair that began on a perfect network has no pipes to impair.
	if d.Round(frame) != r.round || d.Settings(frame) != r.settings || was != r.conditions && was == (transport.Conditions{}) {
		r.connect(frame)
	}
	truth := d.Frame(frame)
	r.look(truth)
	s := cmp.Or(r.spare, new(step))
	r.spare, r.marks, s.copies = s, s.marks[:0], s.copies[:0]
	if r.pair != nil {
		if was != r.conditions {
			r.pair.SetConditions(r.conditions)
		}
		bill, carried := r.pair.Bill(), r.pair.Carried()
		r.scene.Step(world.Tick(frame), r.things)
		r.pair.Step(world.Tick(frame), r.eye, r.self) // a payload that fails to be read shows as error
		if frame >= r.first {
			s.copies = slices.AppendSeq(slices.Grow(s.copies, len(r.things)+len(r.things)/8), r.pair.Receiver.Copies())
			r.count(truth, s.copies, r.pair.Bill().Since(bill), r.pair.Carried()-carried)
		}
	}
	if s.marks, s.figures = r.marks, r.figures; frame >= r.first {
		r.keep(s)
	}
}

// look finds the observer's place, and the things to send.
func (r *rerun) look(truth *Frame) {
	r.things, r.eye = r.things[:0], world.Middle()
	for i := range truth.Bodies {
		b := &truth.Bodies[i]
		if b.ID == r.self {
			r.eye = b.Pos
		}
		if b.Active && moves(b) && (r.only == world.Nobody || r.only == b.ID) {
			r.things = append(r.things, reckon.Thing{ID: b.ID, Life: b.Life, Tag: uint8(b.Kind), Pos: b.Pos, Vel: b.Vel, Intent: b.Intent, Width: b.Kind.Spec().Width})
		}
	}
}

// moves reports whether a body is an avatar or a drone, with an ID to match.
func moves(b *Body) bool {
	return b.Kind == world.Avatar && b.ID < world.MaxAvatars || b.Kind.IsDrone() && b.ID >= world.FirstDrone
}

func (r *rerun) count(truth *Frame, copies []reckon.Copy, bill measure.Bill, carried int) {
	f := &r.figures
	f.Frames, f.Bill, f.Carried = f.Frames+1, f.Bill.Plus(bill), f.Carried+carried
	for _, mark := range r.marks {
		if !mark.Lost {
			f.Updates++
		}
	}
	for i := range copies {
		if b := truth.Body(copies[i].ID); b != nil && b.Active && b.Life == copies[i].Life {
			near := measure.Near(b.Pos.Dist(r.eye), r.radius)
			if f.Errors.Add(copies[i].Shown.Dist(b.Pos), near); r.tally != nil {
				r.tally.Add(&r.screen, measure.Sighting{ID: b.ID, Life: b.Life, Tick: truth.Tick, Shown: measure.Flat(copies[i].Shown), True: measure.Flat(b.Pos), Near: near})
			}
		}
	}
}

func (r *rerun) keep(s *step) {
	r.steps, r.spare = append(r.steps, s), nil
	for len(r.steps) > r.room() {
		r.spare, r.steps, r.first = r.steps[0], r.steps[1:], r.first+1
	}
}

// room returns how many steps are kept. It rests on the truth alone, so that two views side by side start afresh together.
func (r *rerun) room() int { return min(max(keptCopies/(len(r.things)+1), leastKept), mostKept) }

// String gives the mean error, the mean error within R/2, and the bytes.
func (f Figures) String() string {
	mean := func(m measure.Mean) string {
		if m.Count() == 0 {
			return "–"
		}
		return fmt.Sprintf("%.1f", m.Value())
	}
	return fmt.Sprintf("error %s cells, near %s · %.0f B/s", mean(f.Errors.All), mean(f.Errors.Near), f.BytesPerSecond())
}
