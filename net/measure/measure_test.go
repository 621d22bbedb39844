package measure_test

import (
	"math"
	"testing"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

func circle(id reckon.ID, tick float64) measure.Point {
	sin, cos := math.Sincos(tick/40 + float64(id))
	return measure.Point{X: 120 * cos, Y: 120 * sin}
}

// watch has one observer show ten things on circles, late by some ticks and too high by lift.
func watch(ticks int, late, lift float64) *measure.Tally {
	tally, screen := new(measure.Tally), new(measure.Screen)
	for tick := range ticks {
		for id := range reckon.ID(10) {
			shown := circle(id, max(float64(tick)-late, 0))
			shown.Z = lift
			tally.Add(screen, measure.Sighting{ID: id, Tick: reckon.Tick(0).Add(tick - 100), Shown: shown, True: circle(id, float64(tick)), Near: id == 0})
		}
	}
	return tally
}

func TestTheAlignedErrorTakesOutAConstantDelayAndNothingElse(t *testing.T) {
	for _, ticks := range []int{200, 20_000} {
		for _, c := range []struct{ late, lift float64 }{{0, 2}, {6, 0}, {9.5, 2}, {40.25, 1}} {
			s := watch(ticks, c.late, c.lift).Summary(60)
			if math.Abs(s.ShownDelayMS-c.late*1000/60) > 0.01 || math.Abs(s.AlignedError-c.lift) > 0.03 || s.AlignedError > s.MeanError {
				t.Errorf("%d ticks, %+v: %+v", ticks, c, s)
			}
			if math.Abs(s.P99Jump-3) > 0.02 {
				t.Errorf("things move 3 a tick, not %v", s.P99Jump)
			}
		}
	}
}

func TestRespawnsAndGapsAreNotJumps(t *testing.T) {
	var tally measure.Tally
	var screen measure.Screen
	for _, seen := range []measure.Sighting{
		{Tick: 1, Shown: measure.Point{X: 100}},
		{Tick: 2, Shown: measure.Point{X: 104}, Near: true},
		{Tick: 3, Life: 1, Shown: measure.Point{X: 300}},
		{Tick: 9, Life: 1, Shown: measure.Point{X: 496}},
	} {
		tally.Add(&screen, seen)
	}
	if s := tally.Summary(60); tally.Jumps.Count() != 1 || s.P99Jump != 4 || s.MeanError != 250 || s.NearMeanError != 104 || s.MaxError != 496 {
		t.Errorf("%d jumps, %+v", tally.Jumps.Count(), s)
	}
}

func TestQuantilesAreWithinHalfAPercent(t *testing.T) {
	var values measure.Histogram
	for i := 1; i <= 10_000; i++ {
		values.Add(float64(i) / 7)
	}
	for _, q := range []float64{0.01, 0.5, 0.99, 1} {
		if got, want := values.Quantile(q), q*10_000/7; math.Abs(got/want-1) > 0.005 {
			t.Errorf("quantile %v is %v, want %v", q, got, want)
		}
	}
}

func TestTheItemsAddUpToTheTotal(t *testing.T) {
	var bill measure.Bill
	bill.Down.Packet(500, 58)
	before := bill
	bill.Down.Packet(30, 58)
	bill.Down.Itemize(measure.Positions, 20)
	bill.Up.Packet(12, 58)
	bill.Up.Itemize(measure.Inputs, 4)
	r := bill.Since(before).Rates(2)
	if r.Down != 44 || r.Up != 35 || r.Total != 79 || r.Bill["headers"] != 58 || r.Bill["link"] != 9 || r.Bill["positions"] != 10 || r.Bill["inputs"] != 2 {
		t.Errorf("%+v", r)
	}
}

func BenchmarkTally(b *testing.B) {
	var tally measure.Tally
	var screen measure.Screen
	for i := 0; b.Loop(); i++ {
		tally.Add(&screen, measure.Sighting{ID: reckon.ID(i % 64), Tick: reckon.Tick(i / 64), Shown: measure.Point{X: float64(i % 100)}})
	}
}
