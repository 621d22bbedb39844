package lab

import (
	"cmp"
	"math"
	"slices"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	// margin is about how far another seed moves a figure. Less is no difference.
	margin = 1.05
	// noticeable is a difference that is worth a sentence, or that settles a tie.
	noticeable = 1.15
	// unfelt is an error, in cells, too small to tell settings apart by.
	unfelt = 0.05
)

// candidate is one setting, averaged over traces.
type candidate struct {
	setting                           Setting
	wire, payload, errors, near, jump measure.Mean
	// felt is the error that matters most: the near one or, if nobody comes
	// near, the mean. It is infinite if others showed somebody near and this did not.
	felt float64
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
			c.felt = c.errors.Value()
		case c.near.Count() < mostNear:
			c.felt = math.Inf(1)
		default:
			c.felt = c.near.Value()
		}
	}
	return all, mostNear > 0
}

func cheaper(a, b candidate) int {
	return cmp.Or(cmp.Compare(a.wire.Value(), b.wire.Value()), cmp.Compare(a.payload.Value(), b.payload.Value()))
}

// blur weighs both errors alike, as their geometric mean.
func (c candidate) blur() float64 { return math.Sqrt((c.felt + unfelt) * (c.errors.Value() + unfelt)) }

func (c candidate) beats(other candidate) bool {
	return c.wire.Value() <= other.wire.Value() && c.felt < other.felt && c.errors.Value() <= other.errors.Value()
}

// goal is the accuracy that a setting should have.
type goal struct {
	limit     float64 // on the felt error; if 0, the goal is both errors of the reference
	reference candidate
}

// miss is a setting's error as a multiple of the goal's, so 1 or less meets it.
func (g goal) miss(c candidate) float64 {
	if g.limit > 0 {
		return c.felt / g.limit
	}
	if math.IsInf(c.felt, 1) {
		return c.felt
	}
	return max((c.felt+unfelt)/(g.reference.felt+unfelt), (c.errors.Value()+unfelt)/(g.reference.errors.Value()+unfelt))
}

// offer is where one algorithm's frontier meets a goal.
type offer struct {
	bytes, blur float64
	candidate   candidate // the measured setting to use for it
}

// offers returns one for each algorithm that comes within slack times the
// goal, cheapest first. The candidates must be cheapest first too.
func (g goal) offers(all []candidate, slack float64) (offers []offer) {
	short := map[reckon.Algorithm]candidate{} // each one's closest miss so far
	met := map[reckon.Algorithm]bool{}
	for _, c := range all {
		algorithm := c.setting.Algorithm
		before, missed := short[algorithm]
		switch miss := g.miss(c); {
		case met[algorithm] || math.IsInf(miss, 1):
		case miss <= slack:
			o := offer{c.wire.Value(), c.blur(), c}
			// A limit must hold for the setting itself. The default's accuracy is only a place
			// to compare at, so it must not matter where an algorithm's steps happen to fall.
			if missed && g.limit == 0 {
				back := (slack - miss) / (g.miss(before) - miss)
				o.bytes += back * (before.wire.Value() - o.bytes)
				o.blur += back * (before.blur() - o.blur)
				if g.miss(before) <= margin {
					o.candidate = before
				}
			}
			offers, met[algorithm] = append(offers, o), true
		case !missed || miss < g.miss(before):
			short[algorithm] = c
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(a.bytes, b.bytes) })
	return offers
}

// choose takes the cheapest offer, unless one at about its cost is clearly more accurate.
func choose(offers []offer, all []candidate) offer {
	best := offers[0]
	for _, o := range offers {
		if o.bytes <= margin*offers[0].bytes && noticeable*o.blur < best.blur {
			best = o
		}
	}
	// An algorithm with long steps can have the best frontier and no good setting on it.
	for _, c := range all {
		if c.beats(best.candidate) {
			best = offer{c.wire.Value(), c.blur(), c}
		}
	}
	return best
}
