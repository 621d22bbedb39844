package measure

import "deadreckon/net/reckon"

const (
	// pathTicks bounds the delays that are tried: just over a second at 60 Hz.
	pathTicks = 64
	// delaySteps divides a tick, since a delay is seldom a whole number of them.
	delaySteps = 4

	// Trying every delay costs as much as a hundred plain sightings. So the
	// first sightings are all tried, and then fewer, down to one in maxStride.
	sightingsPerStride = 512
	maxStride          = 256
)

// path is where one life of a thing was on each of the last ticks. Before the
// life began, it counts as standing where it began.
type path struct {
	places  [pathTicks]Point // by tick
	newest  reckon.Tick
	life    uint8
	started bool
}

func (p *path) at(tick reckon.Tick) *Point { return &p.places[tick%pathTicks] }

func (p *path) was(ticksAgo int) (Point, bool) { return *p.at(p.newest.Add(-ticksAgo)), true }

// add fills the ticks since the last call along a straight line.
func (p *path) add(life uint8, tick reckon.Tick, at Point) {
	gap := tick.Since(p.newest)
	if !p.started || p.life != life || gap < 0 || gap > pathTicks {
		for i := range p.places {
			p.places[i] = at
		}
	} else if gap == 0 {
		return
	}
	from := *p.at(p.newest)
	for i := 1; i < min(gap, pathTicks); i++ {
		*p.at(p.newest.Add(i)) = from.lerp(at, float64(i)/float64(gap))
	}
	*p.at(tick), p.newest, p.life, p.started = at, tick, life, true
}

// Alignment finds the constant delay that best explains what was shown. A
// [Tally] has one; use it alone where the true paths are kept elsewhere. The
// zero value is empty, and it takes 2 KB.
type Alignment struct {
	sums   [(pathTicks - 1) * delaySteps]float64 // of errors, by delay
	skip   int                                   // sightings to pass over before the next is tried
	count  int
	random uint32 // varies the stride, which must not keep landing on one pair
}

// Add counts a sighting. was returns where the thing truly was some ticks
// before it, from 0 to 63; where it cannot tell, the last place that it gave serves.
func (a *Alignment) Add(shown Point, was func(ticksAgo int) (Point, bool)) {
	if a.count++; a.skip > 0 {
		a.skip--
		return
	}
	later, ok := was(0)
	if !ok {
		return
	}
	stride := min(1+a.count/sightingsPerStride, maxStride)
	a.random = a.random*1664525 + 1013904223
	a.skip = int(a.random>>16) % (2*stride - 1)
	for back := range pathTicks - 1 {
		earlier, ok := was(back + 1)
		if !ok {
			earlier = later
		}
		for step := range delaySteps {
			a.sums[back*delaySteps+step] += float64(stride) * shown.Dist(later.lerp(earlier, float64(step)/delaySteps))
		}
		later = earlier
	}
}

// Best returns the delay, in ticks, that leaves the least error, and the share
// that it leaves. Scaling the exact mean by that share keeps the luck of the
// sample from ever putting the aligned error above the mean error.
func (a *Alignment) Best() (share, delay float64) {
	least := 0
	for i, sum := range &a.sums {
		if sum < a.sums[least] {
			least = i
		}
	}
	if least == 0 {
		return 1, 0
	}
	return a.sums[least] / a.sums[0], float64(least) / delaySteps
}
