package reckon

// Track is what a predictor knows about one thing. It is valid only during the call.
type Track struct {
	Thing         // the truth on this tick
	Age   int     // ticks since the predictor first saw this life; 0 on the first
	Dt    float64 // the seconds in a tick

	trail *trail
}

// Before returns the thing's position and velocity some ticks ago. It goes back
// no further than Age, or than 31 ticks, and gives the oldest that it has.
func (t Track) Before(ticks int) (pos, vel Vec) {
	then := t.trail[(t.Age-max(0, min(ticks, t.Age, len(t.trail)-1)))%len(t.trail)]
	return then.pos, then.vel
}

// trail holds a thing's latest positions and velocities, by age, in the game's units.
type trail [32]struct{ pos, vel Vec }

// states is a registered predictor's functions, and its State for each ID.
type states interface {
	step(t Track)
	line(t Track, lead float64) (pos, vel Vec)
}

type statesOf[State any] struct {
	spec PredictorSpec[State]
	byID []State
}

func (s *statesOf[State]) step(t Track) {
	if t.Age == 0 {
		s.byID = grown(s.byID, int(t.ID)+1)
		clear(s.byID[t.ID : t.ID+1])
	}
	if s.spec.Step != nil {
		s.spec.Step(&s.byID[t.ID], t)
	}
}

func (s *statesOf[State]) line(t Track, lead float64) (pos, vel Vec) {
	return s.spec.Line(s.byID[t.ID], t, lead)
}

// predictorRun is a registered predictor at work on a tracker's things.
type predictorRun struct {
	tracker *tracker
	name    Predictor
	states  states
	lives   []life // by ID
}

// life is what a predictorRun keeps about one appearance.
type life struct {
	birth   uint32 // as in track; 0 if the predictor has no state for it
	stepped Tick
	age     int
	trail   trail
}

// run returns the tracker's one run of a registered predictor, which begins when it is first asked for.
func (k *tracker) run(name Predictor, newStates func() states) *predictorRun {
	k.scene.lock.Lock()
	defer k.scene.lock.Unlock()
	for _, r := range k.runs {
		if r.name == name {
			return r
		}
	}
	r := &predictorRun{tracker: k, name: name, states: newStates()}
	r.step()
	k.runs = append(k.runs, r)
	return r
}

func (r *predictorRun) step() {
	k := r.tracker
	r.lives = grown(r.lives, len(k.tracks))
	for id := range k.tracks {
		t, l := &k.tracks[id], &r.lives[id]
		switch {
		case !t.present || !(course{t.Pos, t.Vel}).fitsWire(): // one NaN would stay in a filter for good
			l.birth = 0
			continue
		case l.birth != t.birth:
			l.birth, l.age = t.birth, 0
		case l.stepped == k.now: // a paused host steps again on one tick
			continue
		default:
			l.age++
		}
		thing, newest := k.thing(t), &l.trail[l.age%len(l.trail)]
		l.stepped, newest.pos, newest.vel = k.now, thing.Pos, thing.Vel
		r.states.step(r.track(t))
	}
}

func (r *predictorRun) track(t *track) Track {
	l := &r.lives[t.ID]
	return Track{*r.tracker.thing(t), l.age, 1 / float64(r.tracker.units.rate), &l.trail}
}

// course is as in Forecast. It gives the truth for a thing at rest, so that no
// predictor can leave one misplaced.
func (r *predictorRun) course(t *track, lead float64) course {
	u := r.tracker.units
	if r.lives[t.ID].birth != 0 && (int(t.still) < restTime*u.rate || t.nextIn > 0) {
		pos, vel := r.states.line(r.track(t), lead/float64(u.rate))
		if c := (course{pos.Scale(1 / u.cell), r.tracker.velocity(vel)}); c.fitsWire() {
			return c
		}
	}
	return course{t.Pos, t.Vel}
}
