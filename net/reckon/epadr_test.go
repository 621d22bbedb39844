package reckon

import (
	"math"
	"slices"
	"testing"
	"time"
)

var east, north = Vec{30, 0}, Vec{0, -30}

// cruising returns a rig whose observer knows a thing that is going east.
func cruising(t *testing.T, c Config) (*rig, *Thing) {
	r, thing := newRig(t, c), &Thing{Pos: Vec{100, 600}, Width: 30}
	if tick, u := r.drive(thing, east, 20); tick != 1 || u.Cause != FirstSight {
		t.Fatalf("first sight: %v on tick %d", u.Cause, tick)
	}
	return r, thing
}

func TestWorkedCase(t *testing.T) {
	for _, want := range []struct {
		algorithm Algorithm
		tick      int
		cause     Cause
	}{{SDR, 64, Deviation}, {EPADR, 8, MediumTurn}} {
		r, thing := cruising(t, quiet(want.algorithm, 45))
		if tick, u := r.drive(thing, north, 100); tick != want.tick || u.Cause != want.cause {
			t.Errorf("got %v on tick %d, want %v", u.Cause, tick, want)
		}
	}
}

func TestTurnBoundaries(t *testing.T) {
	for angle, want := range map[float64]Cause{
		0: noCause, 39.99: noCause, 40: SmallTurn, 80: SmallTurn, 80.01: MediumTurn,
		120: MediumTurn, 120.01: LargeTurn, 180: LargeTurn,
	} {
		for _, side := range []float64{1, -1} {
			r, thing := cruising(t, quiet(EPADR, 45))
			if _, u := r.drive(thing, polar(side*angle, 30), 8); u.Cause != want {
				t.Errorf("a turn of %v° gave %v, want %v", side*angle, u.Cause, want)
			}
		}
	}
}

func TestStartAndStopAtOneCellASecond(t *testing.T) {
	r, thing := cruising(t, quiet(EPADR, 45))
	for _, step := range []struct {
		speed float64
		want  Cause
	}{{1, noCause}, {0.99, StartStop}, {0, noCause}, {-0.99, noCause}, {-1, StartStop}} {
		if _, u := r.drive(thing, Vec{step.speed, 0}, 1); u.Cause != step.want {
			t.Errorf("at speed %v got %v, want %v", step.speed, u.Cause, step.want)
		}
	}
}

func TestSettling(t *testing.T) {
	for name, test := range map[string]struct {
		headings []float64 // one a tick; the last is then held
		want     int
	}{
		"five degrees is steady":     {[]float64{90, 95, 100, 105}, 8},
		"more restarts the timer":    {[]float64{90, 90, 90, 95.1}, 11},
		"a new class restarts it":    {[]float64{79, 79, 81}, 10},
		"a slow turn counts as well": {[]float64{5, 10, 15, 20, 25, 30, 35, 40, 45}, 15},
		"turning back cancels":       {[]float64{90, 90, 90, 90, 90, 90, 90, 0}, 0},
	} {
		r, thing := cruising(t, quiet(EPADR, 45))
		got := 0
		for i := 0; i < 30 && got == 0; i++ {
			if sent, _ := r.drive(thing, polar(test.headings[min(i, len(test.headings)-1)], 30), 1); sent > 0 {
				got = i + 1
			}
		}
		if got != test.want {
			t.Errorf("%s: sent on tick %d, want %d", name, got, test.want)
		}
	}
}

var bandEdges = []struct {
	distance, threshold float64
	band                int
}{{0, 15, 0}, {81.25, 15, 0}, {81.5, 21, 1}, {162.5, 21, 1}, {162.75, 30, 2}, {325, 30, 2}, {325.25, 60, 3}, {1e6, 60, 3}}

func TestThresholdsByDistanceAndWidth(t *testing.T) {
	for _, algorithm := range []Algorithm{EPADR, Bands} {
		for _, edge := range bandEdges {
			for _, width := range []float64{30, 15} {
				r, threshold := newRig(t, quiet(algorithm, 0)), edge.threshold*width/30
				r.step(Thing{Width: width})
				for _, miss := range []float64{threshold, threshold + 0.25} {
					r.eye = Vec{miss, edge.distance}
					got := r.step(Thing{Pos: Vec{miss, 0}, Width: width})
					want := []Update{{Pos: Vec{miss, 0}, Cause: Deviation, Band: edge.band}}
					if miss == threshold && got != nil || miss > threshold && !slices.Equal(got, want) {
						t.Errorf("%s, %+v, width %v, off by %v: sent %v", algorithm, edge, width, miss, got)
					}
				}
			}
		}
	}
}

// reacts reports whether a change of velocity is sent within 8 ticks to an
// observer who keeps a distance.
func reacts(t *testing.T, c Config, distance float64, vel Vec) bool {
	r, thing := cruising(t, c)
	for range 8 {
		thing.Vel, thing.Pos = vel, quantise(thing.Pos.Add(vel.Scale(1.0/TickRate))).cells()
		r.eye = thing.Pos.Add(Vec{distance, 0})
		if len(r.step(*thing)) > 0 {
			return true
		}
	}
	return false
}

func TestEPFactorByDistance(t *testing.T) {
	for _, edge := range bandEdges {
		for epFactor, vel := range []Vec{east, polar(60, 30), north, polar(180, 30), {}} {
			if got := reacts(t, quiet(EPADR, 0), edge.distance, vel); got != (epFactor > edge.band) {
				t.Errorf("EPFactor %d at %v cells: sent is %v", epFactor, edge.distance, got)
			}
			if got := reacts(t, quiet(EPADR, 45), edge.distance, vel); got != (epFactor > 0) {
				t.Errorf("with the policy off, EPFactor %d at %v cells: sent is %v", epFactor, edge.distance, got)
			}
		}
	}
}

func TestTheLowerOfRegionAndBandApplies(t *testing.T) {
	for _, test := range []struct {
		region   Region
		distance float64
		want     bool
	}{
		{Region{Vec{0, 0}, Vec{200, 700}, 2}, 900, true},
		{Region{Vec{0, 0}, Vec{200, 700}, 3}, 900, false},
		{Region{Vec{0, 0}, Vec{200, 700}, 4}, 10, true},
		{Region{Vec{0, 0}, Vec{110, 700}, 1}, 900, true},
		{Region{Vec{0, 0}, Vec{109, 700}, 1}, 900, false},
	} {
		c := quiet(EPADR, 0)
		c.Regions = []Region{test.region}
		if got := reacts(t, c, test.distance, north); got != test.want {
			t.Errorf("%+v: sent is %v", test, got)
		}
	}
}

func TestUsersAddMotions(t *testing.T) {
	c := quiet(EPADR, 45)
	c.Motions = append(c.Motions,
		Motion{Name: "sprint", EPFactor: 2, Measure: SpeedChange, Min: 2, Max: 10},
		Motion{Name: "veer", EPFactor: 1, Measure: Turn, Min: 20, Max: 40, Cause: SmallTurn},
		Motion{Name: "crawl", EPFactor: 4, Measure: Custom, Match: func(truth Thing, reckoned Line) bool {
			return truth.Vel.Len() < reckoned.Vel.Len()/2
		}})
	for _, want := range []struct {
		vel   Vec
		tick  int
		cause Cause
	}{{Vec{60, 0}, 8, OtherMotion}, {Vec{59, 0}, 0, noCause}, {polar(25, 30), 8, SmallTurn}, {Vec{10, 0}, 1, OtherMotion}} {
		r, thing := cruising(t, c)
		if tick, u := r.drive(thing, want.vel, 10); tick != want.tick || u.Cause != want.cause {
			t.Errorf("got %v on tick %d, want %v", u.Cause, tick, want)
		}
	}
}

func atPaperPace(a Algorithm) Config {
	c := quiet(a, 45)
	c.Converge = time.Second
	return c
}

func TestGradedConvergence(t *testing.T) {
	for algorithm, durations := range map[Algorithm][]int{EPADR: {60, 30, 15, 0, 60}, SDR: {60, 60, 60, 60, 60}} {
		for updates, want := range durations {
			r, thing := cruising(t, atPaperPace(algorithm))
			for range updates + 1 {
				thing.Pos.Y += 50
				r.drive(thing, east, 1)
			}
			start := r.copyOf(0)
			if algorithm == EPADR && start.Level != updates%4 {
				t.Errorf("update %d has level %d", updates, start.Level)
			}
			for tick := range want {
				if c := r.copyOf(0); !c.Converging || c.Shown.Dist(start.From.Lerp(start.To, float64(tick)/float64(want))) > 1e-9 {
					t.Fatalf("%s, update %d: off the segment after %d ticks: %+v", algorithm, updates, tick, c)
				}
				r.drive(thing, east, 1)
			}
			if c := r.copyOf(0); c.Converging || c.Shown.Dist(thing.Pos) > 1e-9 || c.Shown.Dist(start.To) > 1e-9 {
				t.Errorf("%s, update %d: not on the line after %d ticks: %+v", algorithm, updates, want, c)
			}
		}
	}
}

func TestRepairsAndHeartbeatsKeepTheLevel(t *testing.T) {
	c := atPaperPace(EPADR)
	c.Heartbeat = time.Second / 4
	r, thing := cruising(t, c)
	r.weather.falseLoss = 1
	r.drive(thing, Vec{}, 1)
	r.weather.falseLoss = 0
	for _, want := range []struct {
		ticks int
		cause Cause
	}{{1, Repair}, {15, Heartbeat}} {
		if tick, u := r.drive(thing, Vec{}, want.ticks); tick != want.ticks || u.Cause != want.cause {
			t.Fatalf("got %v on tick %d, want %v", u.Cause, tick, want)
		}
		if got := r.copyOf(0); !got.Converging || got.Level != 0 {
			t.Errorf("after a %v: %+v", want.cause, got)
		}
	}
	if r.drive(thing, east, 1); r.copyOf(0).Level != 1 {
		t.Errorf("a start while converging gave %+v", r.copyOf(0))
	}
}

func TestDelayIsCompensated(t *testing.T) {
	r, thing := newRig(t, quiet(EPADR, 0)), &Thing{Width: 30}
	r.weather = weather{delay: 12, jitter: 6}
	r.drive(thing, Vec{180, -60}, 19)
	if miss := r.copyOf(0).Shown.Dist(thing.Pos); miss > 1e-9 {
		t.Errorf("the copy is %v cells from the truth", miss)
	}
}

func TestRings(t *testing.T) {
	inf := math.Inf(1)
	for _, test := range []struct {
		config Config
		want   []Ring
	}{
		{quiet(EPADR, 0), []Ring{{81.25, 15, 1}, {162.5, 21, 2}, {325, 30, 3}, {inf, 60, 4}}},
		{quiet(Bands, 0), []Ring{{81.25, 15, 0}, {162.5, 21, 0}, {325, 30, 0}, {inf, 60, 0}}},
		{quiet(EPADR, 45), []Ring{{inf, 45, 1}}},
		{quiet(SDR, 0), []Ring{{inf, 30, 0}}},
		{quiet(Snapshot, 45), []Ring{{inf, 0, 0}}},
	} {
		if got := test.config.Rings(); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.config.Algorithm, got, test.want)
		}
	}
}

func TestTheScreenChangesNothingThatIsSent(t *testing.T) {
	for _, a := range []Algorithm{EPADR, SDR, Bands} {
		with, without := newRig(t, DefaultConfig(a)), newRig(t, DefaultConfig(a))
		without.sender.(*sender).screened = false
		people, absent, random := newCrowd(60, 1), make([]bool, 60), newCrowd(0, 2).random
		for tick := range 20 * TickRate {
			things := churn(people, absent, random, false)
			for _, r := range []*rig{with, without} {
				r.weather, r.self = weather{loss: 0.2, delay: 3}, ID(tick/100)
				r.eye = people.things[r.self].Pos
			}
			if got, want := with.step(things...), without.step(things...); !slices.Equal(got, want) {
				t.Fatalf("%s, tick %d: sent %v, not %v", a, tick, got, want)
			}
		}
	}
}
