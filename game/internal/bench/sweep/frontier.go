package sweep

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"deadreckon/game/internal/bench/report"
	"deadreckon/game/internal/bench/sim"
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
func Frontier(points []Point, wrong Measure) (frontier []Point) {
	byCost := slices.SortedStableFunc(slices.Values(points), func(a, b Point) int {
		return cmp.Or(cmp.Compare(a.Mean(Bytes), b.Mean(Bytes)), cmp.Compare(a.Mean(wrong), b.Mean(wrong)))
	})
	least := math.Inf(1)
	for _, p := range byCost {
		if off := p.Mean(wrong); off < least {
			frontier, least = append(frontier, p), off
		}
	}
	return frontier
}

// At returns what a figure would be at the place on a frontier where another has
// some value, on a straight line between the two nearest points on logarithmic
// axes. It is false if the frontier does not reach that value.
func At(frontier []Point, given Measure, value float64, wanted Measure) (float64, bool) {
	for i, b := range frontier {
		a := frontier[max(i-1, 0)]
		from, to := a.Mean(given), b.Mean(given)
		if to == value {
			return b.Mean(wanted), true
		}
		if min(from, to) < value && value < max(from, to) {
			share := math.Log(value/from) / math.Log(to/from)
			return math.Pow(a.Mean(wanted), 1-share) * math.Pow(b.Mean(wanted), share), true
		}
	}
	return 0, false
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
