package demo

import (
	"cmp"
	"fmt"
	"slices"

	"deadreckon/game/internal/world"
	"deadreckon/net/lab"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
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
type Figures lab.Figures

// BytesPerSecond returns the wire bytes in both directions.
func (f Figures) BytesPerSecond() float64 {
	return float64(f.Bill.Total()) * world.TickRate / float64(max(f.Ticks, 1))
}

// step is what a client believed in one frame.
type step struct {
	copies           []reckon.Copy // by ID
	marks            []reckon.Update
	figures, earlier lab.Figures // under the present settings; the totals of those before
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

	first int // the frame of steps[0]
	steps []*step
	next  int // the frame to play next
	spare *step

	round      *Round
	settings   *Settings
	conditions transport.Conditions
	self       world.ID
	eye        world.Vec
	scene      *reckon.Scene
	stream     *lab.Rerun // nil if it could not be made
	things     []reckon.Thing
	marks      []reckon.Update
	earlier    lab.Figures
	counted    int // the frame from which the stream's figures count
}

func newRerun(d *Demo, viewpoint Viewpoint) rerun {
	return rerun{demo: d, viewpoint: viewpoint, self: world.Nobody}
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
	r.first, r.steps, r.round, r.stream, r.earlier = max(first, 0), nil, nil, nil, lab.Figures{}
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
	config.Move = world.NewTerrain(r.round.Level).SlideOnWalls
	if old := r.stream; old != nil {
		r.earlier = lab.Figures{Ticks: r.earlier.Ticks + old.Ticks, Bill: r.earlier.Bill.Plus(old.Bill), Updates: r.earlier.Updates + old.Updates}
	}
	// After an error the view stays empty; menus and flags offer only what is valid.
	if r.stream, _ = lab.NewRerun(config, r.scene, cmp.Or(r.viewpoint.Rate, r.settings.SendRate), r.conditions, 1); r.stream != nil {
		r.stream.Watch = func(update reckon.Update) { r.marks = append(r.marks, update) }
	}
	r.counted = max(frame+leastWarmUp, r.first)
}

func (r *rerun) play() {
	d, frame := r.demo, r.next
	r.next++
	r.self = r.viewpoint.avatar(d, frame, r.self)
	was := r.conditions
	r.conditions = r.viewpoint.conditions(d, frame, r.self)
	if d.Round(frame) != r.round || d.Settings(frame) != r.settings {
		r.connect(frame)
	}
	r.look(d.Frame(frame))
	s := cmp.Or(r.spare, new(step))
	r.spare, r.marks, s.copies, s.figures = s, s.marks[:0], s.copies[:0], lab.Figures{}
	if r.stream != nil {
		if was != r.conditions {
			r.stream.SetConditions(r.conditions)
		}
		r.scene.Step(world.Tick(frame), r.things)
		r.stream.Step(world.Tick(frame), r.things, r.eye, r.self) // a payload that fails to be read shows as error
		if frame < r.counted {
			r.stream.Figures = lab.Figures{}
		}
		if s.figures = r.stream.Figures; frame >= r.first {
			s.copies = slices.AppendSeq(slices.Grow(s.copies, len(r.things)+len(r.things)/8), r.stream.Receiver().Copies())
		}
	}
	if s.marks, s.earlier = r.marks, r.earlier; frame >= r.first {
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
		if b.Active && moves(b) {
			r.things = append(r.things, thingOf(b))
		}
	}
}

// moves reports whether a body is an avatar or a drone, with an ID to match.
func moves(b *Body) bool {
	return b.Kind == world.Avatar && b.ID < world.MaxAvatars || b.Kind.IsDrone() && b.ID >= world.FirstDrone
}

func thingOf(b *Body) reckon.Thing {
	return reckon.Thing{ID: b.ID, Life: b.Life, Tag: uint8(b.Kind), Pos: b.Pos, Vel: b.Vel, Intent: b.Intent, Width: b.Kind.Spec().Width}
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
	bytes := "–"
	if f.Ticks >= world.TickRate { // a few packets make no rate
		bytes = fmt.Sprintf("%.0f", f.BytesPerSecond())
	}
	return fmt.Sprintf("error %s cells, near %s · %s B/s", mean(f.Errors.All), mean(f.Errors.Near), bytes)
}
