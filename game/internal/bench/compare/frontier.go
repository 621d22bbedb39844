package compare

import (
	"cmp"
	"math"
	"slices"

	"deadreckon/net/lab"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	// seedNoise is about how far another seed moves a figure. Less is no difference.
	seedNoise = 1.05
	// noticeable is a difference that is worth a sentence, or that settles a tie.
	noticeable = 1.15
	// negligible is an error, in cells, too small to tell settings apart by.
	negligible = 0.05
)

// candidate is one setting, averaged over traces.
type candidate struct {
	setting                           Setting
	wire, payload, errors, near, jump measure.Mean
	// mainError is the one that matters most: the near error or, if nobody comes
	// near, the mean. It is infinite if others showed somebody near and this did not.
	mainError float64
}

// candidates returns every setting in the order of the curves, and whether any has a near error.
func candidates(comparisons []Comparison) (all []candidate, near bool) {
	mostNear := 0
	for _, comparison := range comparisons {
		at := 0
		for _, curve := range comparison.Curves {
			for _, p := range curve.All() {
				if at == len(all) {
					all = append(all, candidate{setting: p.Setting})
				}
				c := &all[at]
				c.wire.Add(p.Total)
				c.payload.Add(p.BytesPerSecond)
				c.errors.Add(p.MeanError)
				c.jump.Add(p.P99Jump)
				if p.NearSeen {
					c.near.Add(p.NearMeanError)
				}
				mostNear = max(mostNear, c.near.Count())
				at++
			}
		}
	}
	for i := range all {
		switch c := &all[i]; {
		case mostNear == 0:
			c.mainError = c.errors.Value()
		case c.near.Count() < mostNear:
			c.mainError = math.Inf(1)
		default:
			c.mainError = c.near.Value()
		}
	}
	return all, mostNear > 0
}

func cheaper(a, b candidate) int {
	return cmp.Or(cmp.Compare(a.wire.Value(), b.wire.Value()), cmp.Compare(a.payload.Value(), b.payload.Value()))
}

// combinedError weighs both errors alike, as their geometric mean.
func (c candidate) combinedError() float64 {
	return math.Sqrt((c.mainError + negligible) * (c.errors.Value() + negligible))
}

func (c candidate) beats(other candidate) bool {
	return c.wire.Value() <= other.wire.Value() && c.mainError < other.mainError && c.errors.Value() <= other.errors.Value()
}

// goal is the accuracy that a setting should have.
type goal struct {
	limit     float64 // on the main error; if 0, the goal is both errors of the reference
	reference candidate
}

// errorRatio is a setting's error as a multiple of the goal's, so 1 or less meets it.
func (g goal) errorRatio(c candidate) float64 {
	if g.limit > 0 {
		return c.mainError / g.limit
	}
	if math.IsInf(c.mainError, 1) {
		return c.mainError
	}
	return max((c.mainError+negligible)/(g.reference.mainError+negligible), (c.errors.Value()+negligible)/(g.reference.errors.Value()+negligible))
}

// crossing is where one algorithm's frontier meets a goal.
type crossing struct {
	bytes, combinedError float64
	candidate            candidate // the measured setting to use for it
}

// crossings returns one for each algorithm that comes within slack times the
// goal, cheapest first.
func (g goal) crossings(all []candidate, slack float64) (crossings []crossing) {
	for _, algorithm := range reckon.Algorithms() {
		own := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.setting.Algorithm != algorithm })
		way := lab.Cheapest(own, func(c candidate) float64 { return c.wire.Value() }, g.errorRatio, slack)
		if way == nil {
			continue
		}
		c := way[len(way)-1]
		o := crossing{c.wire.Value(), c.combinedError(), c}
		// A limit must hold for the setting itself. The default's accuracy is only a place
		// to compare at, so it must not matter where an algorithm's steps happen to fall.
		if len(way) > 1 && g.limit == 0 {
			before := way[len(way)-2]
			back := (slack - g.errorRatio(c)) / (g.errorRatio(before) - g.errorRatio(c))
			o.bytes += back * (before.wire.Value() - o.bytes)
			o.combinedError += back * (before.combinedError() - o.combinedError)
			if g.errorRatio(before) <= seedNoise {
				o.candidate = before
			}
		}
		crossings = append(crossings, o)
	}
	slices.SortStableFunc(crossings, func(a, b crossing) int { return cmp.Compare(a.bytes, b.bytes) })
	return crossings
}

// choose takes the cheapest crossing, unless one at about its cost is clearly more accurate.
func choose(crossings []crossing, all []candidate) crossing {
	best := crossings[0]
	for _, o := range crossings {
		if o.bytes <= seedNoise*crossings[0].bytes && noticeable*o.combinedError < best.combinedError {
			best = o
		}
	}
	// An algorithm with long steps can have the best frontier and no good setting on it.
	for _, c := range all {
		if c.beats(best.candidate) {
			best = crossing{c.wire.Value(), c.combinedError(), c}
		}
	}
	return best
}
