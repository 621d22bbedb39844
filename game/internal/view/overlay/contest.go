package overlay

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

// contest finds, for each algorithm, the setting that could have shown the end of
// the round for the fewest wire bytes, with no more error than the match's own.
type contest struct {
	own     entrant
	best    []entrant // of each algorithm that matched it, cheapest first
	pending []search
	seconds float64
}

type entrant struct {
	config     reckon.Config
	rate       int
	mean, near float64
	wire       float64 // bytes a second, both ways
}

// search halves a range of one algorithm's stops, of which the lower ones make less error.
type search struct {
	config reckon.Config
	rate   int
	knob   reckon.Param
	stops  []float64
}

// runContest does a few milliseconds of the work on each frame of the end screen.
func (o *Overlays) runContest() {
	const shortest, slice = 5, 4 * time.Millisecond // seconds of history; of each frame
	if o.contest == nil {
		o.contest = &contest{seconds: o.history.seconds()}
		if o.Recorded || o.source.Setup.You == world.Nobody || o.contest.seconds < shortest ||
			slices.ContainsFunc(o.history.ticks, func(t pastTick) bool { return t.crowded }) {
			return
		}
		if own, ok := o.enter(o.basis.config, usualRate(o.basis.config)); ok {
			o.contest.own, o.contest.pending = own, slices.Collect(searches(o.basis.config))
		}
	}
	for k, began := o.contest, time.Now(); len(k.pending) > 0 && time.Since(began) < slice; {
		s := &k.pending[0]
		config, middle := s.config, len(s.stops)/2
		if s.knob.Name != "" {
			s.knob.Set(&config, s.stops[middle])
		}
		if e, ok := o.enter(config, s.rate); ok && e.mean <= k.own.mean && e.near <= k.own.near {
			k.admit(e)
			s.stops = s.stops[middle+1:]
		} else {
			s.stops = s.stops[:middle]
		}
		if len(s.stops) == 0 {
			k.pending = k.pending[1:]
		}
	}
}

// quickGlide is the rivals' convergence time: short, but still no jump.
const quickGlide = 80 * time.Millisecond

func searches(own reckon.Config) iter.Seq[search] {
	return func(yield func(search) bool) {
		for _, algorithm := range reckon.Algorithms() {
			spec, _ := reckon.Lookup(algorithm)
			config := own.Switch(algorithm)
			if spec.Has("converge") {
				config.Converge = min(config.Converge, quickGlide)
			}
			knob, _ := spec.Knob()
			stops := slices.DeleteFunc(slices.Clone(knob.Stops), func(stop float64) bool { return stop == 0 })
			if len(stops) == 0 {
				knob, stops = reckon.Param{}, []float64{0}
			}
			for _, rate := range [...]int{usualRate(config), 15, 10} {
				if !yield(search{config, rate, knob, stops}) {
					return
				}
			}
		}
	}
}

func (o *Overlays) enter(config reckon.Config, rate int) (entrant, bool) {
	run := o.replay(config, rate, world.Nobody)
	wire := float64(run.wire) / o.history.seconds()
	return entrant{config, rate, run.tally.Errors.Mean(), run.tally.Near.Value(), wire}, run.tally.Errors.Count() > 0
}

func (k *contest) admit(e entrant) {
	switch i := slices.IndexFunc(k.best, func(b entrant) bool { return b.config.Algorithm == e.config.Algorithm }); {
	case e.config.Algorithm == k.own.config.Algorithm && e.wire >= k.own.wire: // it is listed already
	case i < 0:
		k.best = append(k.best, e)
	case e.wire < k.best[i].wire:
		k.best[i] = e
	}
	slices.SortStableFunc(k.best, func(a, b entrant) int { return cmp.Compare(a.wire, b.wire) })
}
