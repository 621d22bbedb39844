package paper

import (
	"math"
	"testing"
)

func TestThePapersTablesGiveItsPercentages(t *testing.T) {
	// As its text states them.
	want := [][]float64{{-61.1, 14.9}, {-41.8, 36.4}, {-15.5, 117.3, -3.9, -0.5, 12.6, -36.6}}
	for i, d := range designs() {
		for j, f := range d.findings(nil) {
			if j < len(want[i]) && math.Abs(100*f.Paper-want[i][j]) > 0.05 {
				t.Errorf("%s: got %.2f%%, want %v%%", f.Claim, 100*f.Paper, want[i][j])
			}
			if c := d.claims[j]; (f.Paper-c.limit)*c.side <= 0 {
				t.Errorf("%s: the paper's own figures deny it", f.Claim)
			}
		}
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		changes []float64
		want    Verdict
	}{
		{[]float64{-0.3, -0.2, -0.25, math.NaN()}, Holds},
		{[]float64{-0.8, -0.7, -0.75}, DirectionOnly},
		{[]float64{-0.1, -0.11, -0.12}, DirectionOnly},
		{[]float64{0.3, 0.2, 0.25}, Fails},
		{[]float64{-0.3, 0.1, -0.05}, Unclear},
		{[]float64{-0.3, math.NaN()}, Unclear},
	} {
		if got := (claim{side: below}).judge(-0.3, c.changes).Verdict; got != c.want {
			t.Errorf("%v: got %s, want %s", c.changes, got, c.want)
		}
	}
}

func TestWalksKeepToThePapersWorldAndPace(t *testing.T) {
	for _, d := range designs() {
		for seed := range uint64(10) {
			path, err := walk(seed, d.manoeuvre)
			if err != nil || path.Duration() != walkLength || !inWorld(path.Min, 0) || !inWorld(path.Max, 0) {
				t.Fatalf("%s, seed %d: error %v, or it leaves the world", d.title, seed, err)
			}
			cursor := path.Cursor()
			for frame := range path.Frames {
				if speed := cursor.At(frame)[0].Vel.Len(); speed > 0.01 && math.Abs(speed-walkSpeed) > 0.01 {
					t.Fatalf("%s, seed %d: speed %v", d.title, seed, speed)
				}
			}
		}
	}
}

func TestErrorPredictionPaysOnABrokenLine(t *testing.T) {
	experiments, err := Run(1, 6, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range experiments[0].Findings {
		if !f.SameDirection {
			t.Errorf("%+v", f)
		}
	}
	byBand := 0.0
	for _, r := range experiments[2].Results[1:] {
		if r.Algorithm == "EPADR" {
			byBand += r.Updates.Mean
		}
	}
	if overall := experiments[2].Results[0].Updates.Mean; math.Abs(byBand-overall) > 1e-9 {
		t.Errorf("the bands have %v updates, the whole %v", byBand, overall)
	}
}

func TestChangeAtEqualUpdates(t *testing.T) {
	sdrs := []outcome{{{10, 40}}, {{20, 20}}, {{80, 5}}}
	if got := changeAtEqualUpdates(append([]outcome{{{40, 12}}}, sdrs...)); math.Abs(got-0.2) > 1e-9 {
		t.Errorf("got %v, want 0.2", got)
	}
	if got := changeAtEqualUpdates(append([]outcome{{{90, 1}}}, sdrs...)); !math.IsNaN(got) {
		t.Errorf("got %v beyond the finest SDR", got)
	}
}
