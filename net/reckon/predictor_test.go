package reckon

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// registerPredictor adds a predictor for one test.
func registerPredictor[State any](t *testing.T, s PredictorSpec[State]) Predictor {
	RegisterPredictor(s)
	t.Cleanup(func() { delete(predictors, s.Name) })
	return s.Name
}

// registerLine adds a predictor that has no state.
func registerLine(t *testing.T, line func(Track, float64) (pos, vel Vec)) Predictor {
	return registerPredictor(t, PredictorSpec[struct{}]{Name: "stateless",
		Line: func(_ struct{}, track Track, lead float64) (pos, vel Vec) { return line(track, lead) }})
}

func forEachPredicting(t *testing.T, test func(*testing.T, Config)) {
	for _, a := range builtIn {
		if a != Snapshot {
			t.Run(string(a), func(t *testing.T) { test(t, DefaultConfig(a)) })
		}
	}
}

// queuedTurn runs a thing at one velocity, and then at another which is known four ticks
// early. It returns the ticks of the updates, counted from the turn, and the sum of the errors.
func queuedTurn(t *testing.T, c Config, from, to Vec) (ticks []int, errors float64) {
	r, thing := newRig(t, c), Thing{Width: 30}
	r.weather.delay = 3
	r.drive(&thing, from, 3*TickRate+10)
	for tick := -4; tick < 30; tick++ {
		if thing.Next, thing.NextIn = to, max(0, -tick); tick == 0 {
			thing.Vel = to
		}
		thing.Pos = thing.Pos.Add(thing.Vel.Scale(1.0 / TickRate))
		if len(r.step(thing)) > 0 {
			ticks = append(ticks, tick)
		}
		errors += r.copyOf(0).Shown.Dist(thing.Pos)
	}
	return ticks, errors
}

func TestAQueuedChangeIsSentEarlyAndOnce(t *testing.T) {
	east := Vec{180, 0}
	for name, change := range map[string][2]Vec{"turn": {east, {0, 180}}, "stop": {east, {}}, "start": {{}, east}} {
		for _, a := range []Algorithm{EPADR, SDR, SDR2, Bands, PVB, Exact} {
			c := quiet(a, 2)
			c.Converge = 0
			late, plainErrors := queuedTurn(t, c, change[0], change[1])
			c.Predict = PredictAhead
			early, errors := queuedTurn(t, c, change[0], change[1])
			if !slices.Equal(late, []int{0}) || !slices.Equal(early, []int{-4}) || errors > plainErrors/4 {
				t.Errorf("%s, %s: sent on ticks %v with errors of %.1f; with none, on %v with %.1f", a, name, early, errors, late, plainErrors)
			}
		}
	}
}

func TestForesightCanDoWithoutItsPredictor(t *testing.T) {
	c := quiet(Foresight, 2)
	early, _ := queuedTurn(t, c, Vec{180, 0}, Vec{0, 180})
	c.Predict = PredictNone
	if late, _ := queuedTurn(t, c, Vec{180, 0}, Vec{0, 180}); len(early) == 0 || early[0] >= 0 || len(late) == 0 || late[0] < 0 {
		t.Errorf("sent on ticks %v by default, and on %v with none", early, late)
	}
}

func TestALineOffTheTruthIsSentOnceAndPutRightAtRest(t *testing.T) {
	aside := Vec{0, 100}
	name := registerLine(t, func(track Track, _ float64) (pos, vel Vec) { return track.Pos.Add(aside), track.Vel })
	check := func(t *testing.T, c Config) {
		c.Predict, c.Heartbeat = name, 0
		r, thing, updates := newRig(t, c), Thing{Width: 30, Vel: Vec{180, 0}}, 0
		for range TickRate {
			thing.Pos.X += 3
			updates += len(r.step(thing))
		}
		if shown := r.copyOf(0).Shown; updates > 3 || shown.Dist(thing.Pos.Add(aside)) > 2 {
			t.Errorf("%d updates show %v at %v", updates, thing.Pos, shown)
		}
		r.drive(&thing, Vec{}, 4*TickRate)
		if shown := r.copyOf(0).Shown; shown.Dist(thing.Pos) > 1 {
			t.Errorf("at rest, %v is shown at %v", thing.Pos, shown)
		}
	}
	forEachPredicting(t, check)
	t.Run("Send", func(t *testing.T) {
		check(t, register(t, Spec{Name: "picky", Send: func(s Situation) bool { return s.Thing.Pos.Dist(s.Believed) > 5 }}))
	})
}

func TestAWildLineGivesWayToTheTruth(t *testing.T) {
	wild := []Vec{{math.NaN(), 0}, {0, math.Inf(-1)}, {1e300, 0}}
	name := registerLine(t, func(track Track, _ float64) (pos, vel Vec) {
		if track.Age%2 == 0 {
			return wild[track.Age%3], track.Vel
		}
		return track.Pos, wild[track.Age%3]
	})
	forEachPredicting(t, func(t *testing.T, c Config) {
		c.Predict = PredictNone
		want := newRig(t, c).meanError(newCrowd(10, 1), 5*TickRate)
		c.Predict = name
		if got := newRig(t, c).meanError(newCrowd(10, 1), 5*TickRate); !(math.Abs(got-want) <= want/20) {
			t.Errorf("the mean error is %v, and %v with none", got, want)
		}
	})
}

func TestAStateIsSteppedOnceATickAndLastsOneLife(t *testing.T) {
	var steps []int
	c, scene := DefaultConfig(SDR), NewScene()
	c.Predict = registerPredictor(t, PredictorSpec[int]{Name: "counter",
		Step: func(count *int, track Track) {
			if steps = append(steps, *count); *count != track.Age {
				t.Errorf("stepped %d times by the age of %d", *count, track.Age)
			}
			*count++
		},
		Line: func(_ int, track Track, _ float64) (pos, vel Vec) { return track.Pos, track.Vel }})
	var senders []Sender
	for _, a := range []Algorithm{SDR, EPADR, Foresight} {
		s, err := NewSender(c.Switch(a), scene)
		if err != nil {
			t.Fatal(err)
		}
		senders = append(senders, s)
	}
	first, second, lost := []Thing{{Width: 30}}, []Thing{{Width: 30, Life: 1}}, []Thing{{Width: 30, Life: 1, Pos: Vec{math.NaN(), 0}}}
	for i, things := range [][]Thing{first, first, first, second, second, nil, second, second, lost, second} {
		for range 2 { // as in a pause
			scene.Step(Tick(i), things)
			for _, s := range senders {
				s.Step(Vec{}, Nobody)
			}
		}
	}
	if want := []int{0, 1, 2, 0, 1, 0, 1, 0}; !slices.Equal(steps, want) {
		t.Errorf("got %v, want %v", steps, want)
	}
}

func TestAPredictorWorksInTheGamesUnits(t *testing.T) {
	var dt, lead float64
	var oldest Vec
	c := DefaultConfig(SDR).InUnits(0.6)
	c.TickRate, c.Heartbeat = 20, 0
	c.Predict = registerLine(t, func(track Track, l float64) (pos, vel Vec) {
		before, _ := track.Before(2)
		dt, lead = track.Dt, l
		oldest, _ = track.Before(1000)
		return track.Pos, track.Pos.Sub(before).Scale(1 / (2 * track.Dt))
	})
	r := newRig(t, c)
	r.weather.delay = 2
	for tick := range 50 { // 5 metres a second, though it reports no velocity
		r.step(Thing{Width: 0.6, Pos: Vec{float64(tick) / 4, 0}})
	}
	if vel := r.copyOf(0).Line.Vel; vel.Dist(Vec{5, 0}) > 0.01 || dt != 0.05 || lead != 0.1 || oldest.X != (49-31)/4.0 {
		t.Errorf("the velocity is %v, a tick %v s, the lead %v s, and the oldest place %v", vel, dt, lead, oldest)
	}
}

func TestAPredictedStepAllocatesNothing(t *testing.T) {
	mean := registerPredictor(t, PredictorSpec[Vec]{Name: "mean",
		Step: func(vel *Vec, track Track) { *vel = vel.Lerp(track.Vel, 0.5) },
		Line: func(vel Vec, track Track, _ float64) (Vec, Vec) { return track.Pos, vel }})
	for _, a := range []Algorithm{EPADR, Foresight} {
		for _, name := range []Predictor{PredictAhead, mean} {
			c := DefaultConfig(a)
			c.Predict = name
			if allocations := min(stepAllocations(t, c), stepAllocations(t, c), stepAllocations(t, c)); allocations > 0 {
				t.Errorf("%s, %s: %v allocations", a, name, allocations)
			}
		}
	}
}

func TestOnlyTheHostNeedsThePredictor(t *testing.T) {
	c := DefaultConfig(SDR)
	c.Predict = "psychic"
	if _, err := NewSender(c, NewScene()); err == nil || !strings.Contains(err.Error(), "[none ahead") {
		t.Errorf("NewSender gave %v", err)
	}
	if _, err := NewReceiver(c); err != nil || c.WithoutUnknownPredictor().Validate() != nil {
		t.Errorf("NewReceiver gave %v, and Validate %v", err, c.WithoutUnknownPredictor().Validate())
	}
	if c.Predict = "\x1b[2J"; c.WithoutUnknownPredictor().Validate() == nil {
		t.Error("a malformed name was let through")
	}
}

func TestAChosenPredictorOutlastsASwitch(t *testing.T) {
	c := DefaultConfig(EPADR)
	if got := c.Switch(Foresight); got.Predictor() != PredictAhead || got.Switch(SDR).Predictor() != PredictNone {
		t.Error("a default went to another algorithm")
	}
	c.Predict = PredictAhead
	var flags []string
	for _, a := range []Algorithm{SDR, Snapshot, Foresight, EPADR} {
		c = c.Switch(a)
		flags = append(flags, c.Flags()[1:]...)
	}
	if got, want := strings.Join(flags, " "), "sdr -predict ahead snapshot foresight epadr -predict ahead"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnOwnSenderOptsIn(t *testing.T) {
	sdr, _ := Lookup(SDR)
	for _, c := range []struct {
		spec Spec
		want Vec
	}{
		{Spec{Name: "out", NewSender: sdr.NewSender}, Vec{}},
		{Spec{Name: "in", NewSender: sdr.NewSender, Predict: PredictNone}, Vec{60, 0}},
	} {
		config, scene := register(t, c.spec), NewScene()
		config.Predict, config.Hidden = PredictAhead, func(id ID) bool { return id == 1 }
		scene.Step(7, []Thing{{Width: 30, Next: Vec{60, 0}, NextIn: 3}, {ID: 1, Width: 30}})
		forecast, err := NewForecast(config, scene)
		if err != nil {
			t.Fatal(err)
		}
		line, _ := forecast.Line(0, 2.0/TickRate)
		tooSoon, _ := forecast.Line(0, 1.0/TickRate)
		if _, shown := forecast.Line(1, 0); line.Vel != c.want || line.PosAt(9).Len() > 1e-9 || tooSoon.Vel != (Vec{}) || shown {
			t.Errorf("%s: got %+v and %+v; the hidden thing is shown: %v", c.spec.Name, line, tooSoon, shown)
		}
	}
}

func TestABadPredictorSpecPanics(t *testing.T) {
	line := func(int, Track, float64) (pos, vel Vec) { return pos, vel }
	for want, spec := range map[string]PredictorSpec[int]{
		"in use": {Name: PredictAhead, Line: line}, "a name is": {Name: "a,b", Line: line}, "needs a Line": {Name: "x"},
	} {
		func() {
			defer func() {
				if got, _ := recover().(string); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			RegisterPredictor(spec)
		}()
	}
}
