package lab

import (
	"math"
	"strings"
	"testing"
	"time"

	"deadreckon/net/reckon"
)

// chord is exact for a constant acceleration, if it is told the right lead.
func init() {
	reckon.RegisterPredictor(reckon.PredictorSpec[struct{}]{Name: "chord",
		Line: func(_ struct{}, t reckon.Track, lead float64) (pos, vel reckon.Vec) {
			_, before := t.Before(1)
			return t.Pos, t.Vel.Add(t.Vel.Sub(before).Scale((lead/t.Dt + 1) / 2))
		}})
}

func TestErrorsOnAConstantAcceleration(t *testing.T) {
	const accel = 120.0
	var path []*reckon.Vec
	for tick := range 241 {
		path = append(path, &reckon.Vec{X: accel / 2 * math.Pow(float64(tick)/60, 2), Y: 5e5})
	}
	for _, rate := range []int{60, 20} {
		setup := PredictSetup{TickRate: rate, Horizons: []time.Duration{400 * time.Millisecond, 100 * time.Millisecond, 101 * time.Millisecond}}
		scores, err := MeasurePredictors(traceOf(t, [][]*reckon.Vec{path}), setup)
		if err != nil {
			t.Fatal(err)
		}
		if want := 31*rate/10 + 1; scores.Samples != want || len(scores.Predictors) != 3 || len(scores.Predictors[0].Horizons) != 2 {
			t.Fatalf("at %d Hz, want %d samples: %+v", rate, want, scores)
		}
		for i, h := range []float64{0.1, 0.4} {
			none, ahead, chord := scores.Predictors[0].Horizons[i], scores.Predictors[1].Horizons[i], scores.Predictors[2].Horizons[i]
			want := accel / 2 * h * (h + 1/float64(rate)) // a velocity is half a tick old
			if none.MS != 1000*h || math.Abs(none.MeanError-want) > 0.01 || math.Abs(none.P99Error-want) > 0.02*want ||
				math.Abs(ahead.MeanError-(want-accel*0.04*h)) > 0.01 || chord.MeanError > 0.01 {
				t.Errorf("at %d Hz, want %.3f for none: %+v, %+v, %+v", rate, want, none, ahead, chord)
			}
		}
	}
}

func TestNoHorizonReachesIntoAnotherLife(t *testing.T) {
	path := make([]*reckon.Vec, 140)
	for tick := range 60 {
		path[tick], path[80+tick] = &reckon.Vec{X: float64(tick)}, &reckon.Vec{X: 900, Y: float64(tick)}
	}
	made := traceOf(t, [][]*reckon.Vec{path})
	scores, err := MeasurePredictors(made, PredictSetup{Predictors: []reckon.Predictor{reckon.PredictNone}})
	if err != nil || scores.Samples != 2*(60-30-24) || scores.Predictors[0].Horizons[3].P99Error > 0.01 {
		t.Errorf("got %+v, %v", scores, err)
	}
	if _, err := MeasurePredictors(made, PredictSetup{Horizons: []time.Duration{time.Second}}); err == nil || !strings.Contains(err.Error(), "longest horizon") {
		t.Errorf("got %v", err)
	}
}
