//go:build !js

package main

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/net/reckon"
)

func point(setting sweep.Setting, bytes, near, jump float64) sweep.Point {
	var r sim.Result
	r.Total, r.NearMeanError, r.MeanError, r.P99Jump = bytes, near, near, jump
	return sweep.Point{Setting: setting, Results: []sim.Result{r}}
}

func TestEveryFlagOfEveryRivalCanMove(t *testing.T) {
	for _, spec := range rivalSpecs(reckon.Algorithms()) {
		want := []string{"rate"}
		for _, p := range spec.Params {
			want = append(want, p.Name)
		}
		if spec.Has("scale") {
			want = append(want, "bands")
		}
		if spec.Predict != "" {
			want = append(want, "predict")
		}
		start := startOf(spec, limitedRate)
		for _, a := range axesOf(spec, 60) {
			for _, move := range a.moves {
				setting := start
				for range 20 { // to the end of its range
					setting = setting.With(a.flag, move(setting[a.flag], coarse))
					if _, err := setting.Simulation(); err != nil {
						t.Fatalf("%v: %v", setting, err)
					}
				}
				if setting[a.flag] != start[a.flag] {
					want = slices.DeleteFunc(want, func(flag string) bool { return flag == a.flag })
				}
			}
		}
		if len(want) > 0 {
			t.Errorf("%s is never given another %v", spec.Name, want)
		}
	}
}

// In this made-up game the best that keeps to the limits is a rate of 20 and a T of 100 ms, with a near error of 5.
// Its screen is wrong about bytes and jumps, by more for rivals than for ours.
func TestTheSearchFindsTheBestSettingWithinTheLimits(t *testing.T) {
	measurer := func(bias float64) func(sweep.Setting) (sweep.Point, error) {
		return func(setting sweep.Setting) (sweep.Point, error) {
			if setting["algo"] == string(ours) {
				return point(setting, 2000, 2.5, 10), nil
			}
			tuned, err := setting.Simulation()
			config := tuned.Match.Reckoning()
			rate, _ := strconv.ParseFloat(setting["rate"], 64)
			glide, handicap := 1+10*config.Converge.Seconds(), 1.0
			if config.Algorithm != reckon.PVB || config.Predict != reckon.PredictAhead {
				handicap = 1.5
			}
			return point(setting, bias*100*rate, handicap*50/rate*glide, bias*20/glide), err
		}
	}
	a := &arena{screen: measurer(0.7), play: measurer(1), algorithms: []reckon.Algorithm{reckon.SDR, reckon.PVB, ours}, tickRate: 60}
	a.ours, _ = a.play(sweep.Setting{"algo": string(ours)})
	c, err := a.bestRival(leastError, 1, a.bothRates()...)
	if err != nil {
		t.Fatal(err)
	}
	if near := c.ratio(sweep.NearError); !c.within || math.Abs(near-0.5) > 0.01 || c.rival().Setting["algo"] != "pvb" {
		t.Errorf("the rival is %s, with a ratio of %.3f; want pvb and 0.5", c.name(), near)
	}
}

func TestABlendKeepsToTheLimits(t *testing.T) {
	own, name := point(nil, 2000, 3, 8), sweep.Setting{"algo": "sdr"}
	cheap, dear, jumpy := point(name, 1000, 8, 8), point(name, 4000, 2, 8), point(name, 2000, 1, 800)
	if c := newContest(leastError, own, []sweep.Point{cheap, dear, jumpy}); !c.within || math.Abs(c.ratio(sweep.NearError)-0.75) > 0.03 {
		t.Errorf("halfway between errors of 8 and 2, the ratio is %.2f", c.ratio(sweep.NearError))
	}
	if c := newContest(leastError, own, []sweep.Point{dear, jumpy}); c.name() != "`sdr` †" {
		t.Errorf("with no setting within the limits, the rival is %s", c.name())
	}
}
