package sweep

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/bench/sim"
	"deadreckon/net/lab"
	"deadreckon/net/reckon"
)

// Point is a setting and its result for each seed.
type Point struct {
	Setting   Setting
	Algorithm reckon.Algorithm
	Results   []sim.Result
}

// Measure picks one figure out of a result. It is NaN if the match gave nothing to measure.
type Measure func(*sim.Result) float64

// Bytes is the whole bill, both ways.
func Bytes(r *sim.Result) float64 { return r.Total }

// NearError is the mean error of near things.
func NearError(r *sim.Result) float64 { return measured(r.NearMeanError, r.NearSightings) }

// MeanError is the mean error of all things.
func MeanError(r *sim.Result) float64 { return measured(r.MeanError, r.Sightings) }

// AlignedError is the mean error with the best constant delay taken out.
func AlignedError(r *sim.Result) float64 { return measured(r.AlignedError, r.Sightings) }

// EffectDelay is how late near effects are shown, in milliseconds. A result has 0 if none came near.
func EffectDelay(r *sim.Result) float64 { return cmp.Or(r.NearEffectDelayMS, math.NaN()) }

// measured tells the 0 of no sightings from a perfect score.
func measured(figure float64, sightings int) float64 {
	if figure == 0 && sightings == 0 {
		return math.NaN()
	}
	return figure
}

func (p Point) values(m Measure) (values []float64) {
	for i := range p.Results {
		if value := m(&p.Results[i]); !math.IsNaN(value) {
			values = append(values, value)
		}
	}
	return values
}

// Mean returns a figure's mean over the seeds that have it, or NaN if none has.
func (p Point) Mean(m Measure) float64 { return stat.Mean(p.values(m), nil) }

// Of is Point.Mean, for package lab.
func (m Measure) Of(p Point) float64 { return p.Mean(m) }

// Estimate returns the mean with Student's 95% confidence interval. One seed gives none.
func (p Point) Estimate(m Measure) report.Estimate {
	n := float64(len(p.values(m)))
	if n < 2 {
		return report.Estimate{Mean: p.Mean(m)}
	}
	mean, deviation := stat.MeanStdDev(p.values(m), nil)
	return report.Estimate{Mean: mean, Margin: distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)}
}

// Frontier returns, cheapest first, the points that no other beats on both bytes and an error. One without that error is left out.
func Frontier(points []Point, wrong Measure) []Point {
	return lab.Frontier(points, Measure(Bytes).Of, wrong.Of)
}

// Group splits points by a key, keeping the order in which each key first appears.
func Group(points []Point, key func(Point) string) (groups [][]Point) {
	index := map[string]int{}
	for _, p := range points {
		i, seen := index[key(p)]
		if !seen {
			i, groups = len(groups), append(groups, nil)
			index[key(p)] = i
		}
		groups[i] = append(groups[i], p)
	}
	return groups
}

// ByScenario is a key for Group.
func ByScenario(p Point) string { return p.Setting.Scenario().String() }

// ByAlgorithm is a key for Group.
func ByAlgorithm(p Point) string { return string(p.Algorithm) }
