package paper

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Spread is the mean and the standard deviation of a figure over some paths.
type Spread struct {
	Mean  float64 `json:"mean"`
	SD    float64 `json:"sd"`
	Count int     `json:"paths"`
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// spreadOf leaves out the paths on which the figure does not exist.
func spreadOf(values []float64) Spread {
	values = slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return !finite(x) })
	s := Spread{Count: len(values)}
	if s.Count > 0 {
		s.Mean = stat.Mean(values, nil)
	}
	if s.Count > 1 {
		s.SD = stat.StdDev(values, nil)
	}
	return s
}

// margin is half the width of the mean's 95% confidence interval.
func (s Spread) margin() float64 {
	if s.Count < 2 {
		return math.Inf(1)
	}
	n := float64(s.Count)
	return distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * s.SD / math.Sqrt(n)
}
