package lab

import (
	"cmp"
	"math"
	"slices"

	"deadreckon/net/reckon"
)

// This file is the search for a best setting. A point is one setting, measured in any way.

// Stops returns the values of a parameter that are worth trying, in rising order. It leaves out a 0 that has a special meaning.
func Stops(param reckon.Param) []float64 {
	return slices.DeleteFunc(slices.Clone(param.Stops), func(v float64) bool { return v == 0 && param.Zero != "" })
}

// CappedRates returns the limits on packets a second that are worth trying. An algorithm that times its own packets has none.
func CappedRates(config reckon.Config) []int {
	if spec, _ := reckon.Lookup(config.Algorithm); spec.Has("interval") || spec.Has("price") {
		return nil
	}
	return slices.DeleteFunc([]int{20, 15, 10, 6}, func(rate int) bool { return rate >= cmp.Or(config.TickRate, reckon.TickRate) })
}

// Frontier returns, cheapest first, the points that no other beats on both cost and error. One whose error is not finite is left out.
func Frontier[P any](points []P, cost, wrong func(P) float64) (frontier []P) {
	byCost := slices.SortedStableFunc(slices.Values(points), func(a, b P) int {
		return cmp.Or(cmp.Compare(cost(a), cost(b)), cmp.Compare(wrong(a), wrong(b)))
	})
	least := math.Inf(1)
	for _, p := range byCost {
		if off := wrong(p); off < least {
			frontier, least = append(frontier, p), off
		}
	}
	return frontier
}

// Cheapest returns the frontier as far as its cheapest point whose error is within a limit, or nil if it has none.
func Cheapest[P any](points []P, cost, wrong func(P) float64, limit float64) []P {
	frontier := Frontier(points, cost, wrong)
	if i := slices.IndexFunc(frontier, func(p P) bool { return wrong(p) <= limit }); i >= 0 {
		return frontier[:i+1]
	}
	return nil
}

// At returns what a figure would be at the place on a frontier where another has
// some value, on a straight line between the two nearest points on logarithmic
// axes. It is false if the frontier does not reach that value.
func At[P any](frontier []P, given func(P) float64, value float64, wanted func(P) float64) (float64, bool) {
	for i, b := range frontier {
		a := frontier[max(i-1, 0)]
		from, to := given(a), given(b)
		if to == value {
			return wanted(b), true
		}
		if min(from, to) < value && value < max(from, to) {
			share := math.Log(value/from) / math.Log(to/from)
			return math.Pow(wanted(a), 1-share) * math.Pow(wanted(b), share), true
		}
	}
	return 0, false
}
