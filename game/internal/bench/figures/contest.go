//go:build !js

package main

import (
	"fmt"
	"math"
	"slices"

	"deadreckon/game/internal/bench/sweep"
)

// contest is our algorithm at its defaults, and the best rival, in one scenario. Rates come in steps, so no setting
// lands on the limits. The rival is therefore a blend of up to three settings, on logarithmic axes.
type contest struct {
	ours   sweep.Point
	rivals [3]sweep.Point
	shares [3]float64
	within bool // the blend keeps to the limits
}

const (
	blendSteps = 50 // divides the shares of a blend
	excessCost = 20 // if no blend keeps to the limits, 1% over one counts as this many percent worse
)

func newContest(g goal, own sweep.Point, played []sweep.Point) contest {
	// By point: the logarithm of the figure to be made least, then those of its limits over ours.
	logs := make([][]float64, len(played))
	for i, p := range played {
		logs[i] = []float64{math.Log(p.Mean(g.least))}
		for _, m := range g.limits {
			logs[i] = append(logs[i], math.Log(p.Mean(m)/own.Mean(m)))
		}
	}
	best, least := contest{ours: own}, math.Inf(1)
	try := func(i, j, k int, shares [3]float64) {
		blend := func(n int) float64 { return shares[0]*logs[i][n] + shares[1]*logs[j][n] + shares[2]*logs[k][n] }
		excess := 0.0
		for n := range g.limits {
			excess = max(excess, blend(n+1))
		}
		if within, cost := excess == 0, blend(0)+excessCost*excess; within && !best.within || within == best.within && cost < least {
			best, least = contest{own, [3]sweep.Point{played[i], played[j], played[k]}, shares, within}, cost
		}
	}
	for i := range played {
		for j := range i + 1 {
			for k := range j + 1 {
				for a := 0.0; a <= blendSteps; a++ {
					for b := 0.0; a+b <= blendSteps; b++ {
						try(i, j, k, [3]float64{a / blendSteps, b / blendSteps, (blendSteps - a - b) / blendSteps})
					}
				}
			}
		}
	}
	return best
}

// ratio divides one of our figures by the rival's.
func (c contest) ratio(m sweep.Measure) float64 {
	ratio := c.ours.Mean(m)
	for i, p := range c.rivals {
		ratio /= math.Pow(p.Mean(m), c.shares[i])
	}
	return ratio
}

func (c contest) cells(measures ...sweep.Measure) (cells []string) {
	for _, m := range measures {
		cells = append(cells, fixed(2, c.ratio(m)))
	}
	return cells
}

// rival returns the setting with the largest share of the blend.
func (c contest) rival() sweep.Point {
	return c.rivals[slices.Index(c.shares[:], slices.Max(c.shares[:]))]
}

// name writes the rival's flags, with a mark if it is over a limit.
func (c contest) name() string {
	if !c.within {
		return tuningOf(c.rival().Setting) + " †"
	}
	return tuningOf(c.rival().Setting)
}

func ratios(contests []contest, m sweep.Measure) (all []float64) {
	for _, c := range contests {
		all = append(all, c.ratio(m))
	}
	return all
}

// saving writes the least and the most by which some ratios fall short of 1. A loss comes out negative.
func saving(ratios []float64) string {
	return fmt.Sprintf("%.0f%% to %.0f%%", 100*(1-slices.Max(ratios)), 100*(1-slices.Min(ratios)))
}

// closer writes a ratio of errors in words.
func closer(ratio float64) string {
	if ratio > 1 {
		return fmt.Sprintf("%.0f%% further off", 100*(ratio-1))
	}
	return fmt.Sprintf("%.0f%% closer", 100*(1-ratio))
}
