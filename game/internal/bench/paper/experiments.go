package paper

import (
	"math"
	"time"

	"deadreckon/game/internal/bench/compare"
	"deadreckon/net/reckon"
)

// design is an experiment as the paper reports it.
type design struct {
	title, setting string
	manoeuvre      func(*walker)
	contenders     []contender // EPADR first
	claims         []claim
	finer          []float64 // ours: more thresholds for SDR, to match EPADR's count of updates
}

type contender struct {
	name    string
	setting compare.Setting
	paper   outcome
}

// outcome is a contender's figures: overall and then, if the experiment has an observer, by band.
type outcome []Figure

// claim says on which side of a limit the change from a rival's figure to EPADR's lies.
type claim struct {
	text   string
	change func([]outcome) float64
	side   float64 // above or below
	limit  float64
}

const (
	above = 1
	below = -1
)

func updatesAgainst(rival int) func([]outcome) float64 {
	return func(o []outcome) float64 { return o[0][0].Updates/o[rival][0].Updates - 1 }
}

func deviationAgainst(rival int) func([]outcome) float64 {
	return func(o []outcome) float64 { return o[0][0].Deviation/o[rival][0].Deviation - 1 }
}

func deviationAgainstBest(band int) func([]outcome) float64 {
	return func(o []outcome) float64 {
		best := math.Inf(1)
		for _, rival := range o[1:] {
			best = min(best, rival[1+band].Deviation)
		}
		return o[0][1+band].Deviation/best - 1
	}
}

func nearShareAgainstBest(o []outcome) float64 {
	share := func(o outcome) float64 { return (o[1].Updates + o[2].Updates) / o[0].Updates }
	best := 0.0
	for _, rival := range o[1:] {
		best = max(best, share(rival))
	}
	return share(o[0])/best - 1
}

// designs returns the paper's sections 3.1 to 3.3, with its tables 2, 3 and 5.
// Table 5 is printed with its two column heads swapped.
func designs() []design {
	const T = time.Second
	epadr := func(threshold float64, converge time.Duration) compare.Setting {
		return compare.Setting{Algorithm: reckon.EPADR, Threshold: threshold, Converge: converge}
	}
	sdr := func(threshold float64, converge time.Duration) compare.Setting {
		return compare.Setting{Algorithm: reckon.SDR, Threshold: threshold, Converge: converge}
	}
	return []design{{
		"Error prediction", "A broken line. Threshold 45, no convergence, policy off. The paper's Table 2.", brokenLine,
		[]contender{{"EPADR", epadr(45, 0), outcome{{54, 4.391}}}, {"SDR 45", sdr(45, 0), outcome{{47, 11.277}}}},
		[]claim{
			{"Markedly less deviation than SDR 45 (by over a third)", deviationAgainst(1), below, -1.0 / 3},
			{"Only a few more updates (under a quarter)", updatesAgainst(1), below, 0.25},
		},
		[]float64{30, 20, 10},
	}, {
		"Graded convergence", "Continual turning. Threshold 45, T = 1 s, K = 3, policy off. The paper's Table 3.", continualTurning,
		[]contender{{"EPADR", epadr(45, T), outcome{{45, 14.632}}}, {"SDR 45", sdr(45, T), outcome{{33, 25.151}}}},
		[]claim{
			{"Less deviation than SDR 45", deviationAgainst(1), below, 0},
			{"More updates than SDR 45", updatesAgainst(1), above, 0},
		},
		[]float64{8, 5, 3},
	}, {
		"Policy by distance", "Wandering round an observer. R = 325, T = 1 s, K = 3. The paper's Table 5.", wandering,
		[]contender{
			{"EPADR", epadr(0, T), outcome{{98, 12.948}, {11, 3.668}, {18, 4.536}, {39, 8.319}, {30, 22.496}}},
			{"SDR 15", sdr(15, T), outcome{{116, 5.959}, {10, 9.240}, {19, 5.447}, {40, 4.624}, {47, 6.962}}},
			{"SDR 30", sdr(30, T), outcome{{102, 13.011}, {9, 15.648}, {16, 13.694}, {35, 11.151}, {42, 14.187}}},
			{"SDR 45", sdr(45, T), outcome{{87, 20.410}, {6, 23.621}, {15, 20.151}, {31, 18.323}, {35, 22.089}}},
		},
		[]claim{
			{"Fewer updates than SDR 15", updatesAgainst(1), below, 0},
			{"More deviation than SDR 15", deviationAgainst(1), above, 0},
			{"Fewer updates than SDR 30", updatesAgainst(2), below, 0},
			{"Less deviation than SDR 30", deviationAgainst(2), below, 0},
			{"More updates than SDR 45", updatesAgainst(3), above, 0},
			{"Less deviation than SDR 45", deviationAgainst(3), below, 0},
			{"The least deviation of the four within R/4", deviationAgainstBest(0), below, 0},
			{"The least deviation of the four from R/4 to R/2", deviationAgainstBest(1), below, 0},
			{"The largest share of its updates within R/2", nearShareAgainstBest, above, 0},
		},
		nil,
	}}
}
