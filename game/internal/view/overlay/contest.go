package overlay

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/lab"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// contest finds, for each algorithm, the setting that could have shown the end of
// the round for the fewest wire bytes, with no more error than the match's own.
type contest struct {
	own     entrant
	tried   []entrant
	pending []search
	seconds float64
}

type entrant struct {
	label      string
	config     reckon.Config
	rate       int // 0 is what suits the algorithm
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
		if own, ok := o.enter(o.basis.config, o.basis.rate); ok {
			o.contest.own, o.contest.pending = own, slices.Collect(searches(o.basis.config))
		}
	}
	for k, began := o.contest, time.Now(); len(k.pending) > 0 && time.Since(began) < slice; {
		s := &k.pending[0]
		config, middle := s.config, len(s.stops)/2
		if s.knob.Name != "" {
			s.knob.Set(&config, s.stops[middle])
		}
		if e, ok := o.enter(config, s.rate); ok && k.errorRatio(e) <= 1 {
			if e.label = string(config.Algorithm); s.knob.Name != "" {
				e.label += " -" + s.knob.Name + " " + s.knob.Format(s.stops[middle])
			}
			if s.rate != 0 {
				e.label += " -rate " + strconv.Itoa(s.rate)
			}
			k.tried = append(k.tried, e)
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
			stops := lab.Stops(knob)
			if len(stops) == 0 {
				knob, stops = reckon.Param{}, []float64{0}
			}
			for _, rate := range append([]int{0}, lab.CappedRates(config)...) {
				if !yield(search{config, rate, knob, stops}) {
					return
				}
			}
		}
	}
}

// newsPatience is about how many ticks the host lets other news wait for a packet of positions.
const newsPatience = 6

// enter reruns the history. The whole bill adds what the client really sent and the other
// news that it really got, with a packet of its own for news that finds none to ride in.
func (o *Overlays) enter(config reckon.Config, rate int) (entrant, bool) {
	scene := reckon.NewScene()
	run, err := o.newRerun(config, rate, scene)
	if err != nil {
		return entrant{}, false
	}
	wire, waited, packets := 0, 0, 0
	for _, past := range o.history.ticks {
		scene.Step(past.tick, past.things)
		before := run.Bill.Down.Packets
		if run.Step(past.tick, past.things, past.eye, world.Nobody) != nil {
			return entrant{}, false
		}
		if wire += past.news + past.sent; past.news > 0 || waited > 0 {
			waited++
		}
		if run.Bill.Down.Packets > before {
			waited = 0
		} else if waited > newsPatience {
			packets, waited = packets+1, 0
		}
	}
	wire += run.Bill.Of(measure.Positions) + (packets+run.Bill.Down.Packets)*o.packetCost()
	return entrant{config: config, rate: rate, mean: run.Errors.All.Value(), near: run.Errors.Near.Value(), wire: float64(wire) / o.history.seconds()}, run.Errors.All.Count() > 0
}

// errorRatio is an entrant's error as a multiple of the match's own, by the worse of the two errors.
func (k *contest) errorRatio(e entrant) float64 {
	const tiny = math.SmallestNonzeroFloat32
	return max((e.mean+tiny)/(k.own.mean+tiny), (e.near+tiny)/(k.own.near+tiny))
}

// best returns each algorithm's cheapest setting so far that has no more error than the match's own, cheapest first.
func (k *contest) best() (best []entrant) {
	for _, algorithm := range reckon.Algorithms() {
		own := slices.DeleteFunc(slices.Clone(k.tried), func(e entrant) bool {
			return e.config.Algorithm != algorithm || algorithm == k.own.config.Algorithm && e.wire >= k.own.wire // that is listed already
		})
		if way := lab.Cheapest(own, func(e entrant) float64 { return e.wire }, k.errorRatio, 1); way != nil {
			best = append(best, way[len(way)-1])
		}
	}
	slices.SortStableFunc(best, func(a, b entrant) int { return cmp.Compare(a.wire, b.wire) })
	return best
}
