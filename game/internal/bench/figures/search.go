//go:build !js

package main

import (
	"cmp"
	"log"
	"maps"
	"math"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"deadreckon/game/internal/bench/sweep"
	"deadreckon/net/reckon"
)

// The best rival is found in two ways at once. A screen measures a setting quickly, on recorded paths, so that all
// settings meet the same luck; each algorithm descends on it, one flag at a time. The best are then played in full.
// What those matches show corrects the screen, and they descend again. Last, the leader is played on both sides of each limit.

// ours is the algorithm that the rivals are held against.
const ours = reckon.Foresight

// goal is what a rival must do: have the least of one figure, and no more of some others than ours has.
type goal struct {
	least  sweep.Measure
	limits []sweep.Measure
}

// The factors by which a descent changes a flag.
const coarse, medium, fine = 2, 1.4, 1.15

// cost ranks a point, given the value of each limit. It adds the square of each limit's excess, on logarithmic axes.
// A hard limit would have a corner for a descent to stick in, so the larger the descent's factor, the softer the limit.
func (g goal) cost(p sweep.Point, limits []float64, factor float64) float64 {
	const stiffness = 6
	cost := math.Log(p.Mean(g.least))
	for i, m := range g.limits {
		excess := max(0, math.Log(p.Mean(m)/limits[i]))
		cost += stiffness / math.Log(factor) * excess * excess
	}
	if math.IsNaN(cost) {
		return math.Inf(1)
	}
	return cost
}

func (g goal) limitsOf(p sweep.Point) (limits []float64) {
	for _, m := range g.limits {
		limits = append(limits, p.Mean(m))
	}
	return limits
}

// arena is one scenario, in which settings can be measured. Its functions are called on several goroutines.
type arena struct {
	screen, play func(sweep.Setting) (sweep.Point, error)
	ours         sweep.Point // as played
	algorithms   []reckon.Algorithm
	tickRate     int
	fixed        []string // flags that it cannot vary

	lock    sync.Mutex
	matches map[string]func() (sweep.Point, error) // by setting, so that none is played twice
}

// playOnce plays a rival's setting, unless that has been done.
func (a *arena) playOnce(setting sweep.Setting) (sweep.Point, error) {
	a.lock.Lock()
	if a.matches == nil {
		a.matches = map[string]func() (sweep.Point, error){}
	}
	key := setting.String()
	if a.matches[key] == nil {
		a.matches[key] = sync.OnceValues(func() (sweep.Point, error) { return a.play(setting) })
	}
	match := a.matches[key]
	a.lock.Unlock()
	return match()
}

// judge holds ours against all that has been played.
func (a *arena) judge(g goal) contest {
	var played []sweep.Point
	for _, key := range slices.Sorted(maps.Keys(a.matches)) {
		p, _ := a.matches[key]() // an error has ended the search
		played = append(played, p)
	}
	return newContest(g, a.ours, played)
}

// candidate is one algorithm on its way down.
type candidate struct {
	arena  *arena
	axes   []axis
	at     sweep.Point // on the screen
	limits []float64   // likewise
	played sweep.Point // its last match
	tried  map[string]sweep.Point
}

// descend changes one flag at a time by a factor, for as long as that lowers the cost.
func (c *candidate) descend(g goal, factor float64) error {
	const mostPasses, leastGain = 3, 0.002
	for pass, moved := 0, true; moved && pass < mostPasses; pass++ {
		moved = false
		for _, a := range c.axes {
			for _, move := range a.moves {
				for {
					next, err := c.screen(c.at.Setting.With(a.flag, move(c.at.Setting[a.flag], factor)))
					if err != nil {
						return err
					}
					if !(g.cost(next, c.limits, factor) < g.cost(c.at, c.limits, factor)-leastGain) {
						break
					}
					c.at, moved = next, true
				}
			}
		}
	}
	return nil
}

func (c *candidate) screen(setting sweep.Setting) (p sweep.Point, err error) {
	p, known := c.tried[setting.String()]
	if !known {
		p, err = c.arena.screen(setting)
		c.tried[setting.String()] = p
	}
	return p, err
}

// candidates returns every rival, begun at a rate and roughly tuned, the best first.
func (a *arena) candidates(g goal, rate int) ([]*candidate, error) {
	own, err := a.screen(a.ours.Setting.Tuning())
	if err != nil {
		return nil, err
	}
	var all []*candidate
	isFixed := func(flag, _ string) bool { return slices.Contains(a.fixed, flag) }
	for _, spec := range rivalSpecs(a.algorithms) {
		c := &candidate{arena: a, limits: g.limitsOf(own), tried: map[string]sweep.Point{},
			axes: slices.DeleteFunc(axesOf(spec, a.tickRate), func(x axis) bool { return isFixed(x.flag, "") })}
		start := startOf(spec, rate)
		maps.DeleteFunc(start, isFixed)
		if c.at, err = c.screen(start); err != nil {
			return nil, err
		}
		all = append(all, c)
	}
	if err := descendAll(g, all, coarse); err != nil {
		return nil, err
	}
	// The screen errs alike for all rivals, but otherwise for ours. So one rival's match corrects it for all.
	played, err := a.playOnce(all[0].at.Setting)
	if err != nil {
		return nil, err
	}
	for _, c := range all {
		c.correct(g, all[0].at, played)
	}
	return all, descendAll(g, all, medium)
}

// descendAll moves some candidates down, and puts the best first.
func descendAll(g goal, all []*candidate, factor float64) error {
	_, err := each(all, func(c *candidate) (*candidate, error) { return c, c.descend(g, factor) })
	slices.SortStableFunc(all, func(a, b *candidate) int {
		return cmp.Compare(g.cost(a.at, a.limits, factor), g.cost(b.at, b.limits, factor))
	})
	return err
}

// correct sets the limits on the screen, given how one setting did both there and when played.
func (c *candidate) correct(g goal, screened, played sweep.Point) {
	for i, m := range g.limits {
		c.limits[i] = c.arena.ours.Mean(m) * screened.Mean(m) / played.Mean(m)
	}
}

// refine tunes a candidate finely, plays it, and corrects its screen.
func (c *candidate) refine(g goal) (_ *candidate, err error) {
	if err = c.descend(g, fine); err != nil {
		return nil, err
	}
	if c.played, err = c.arena.playOnce(c.at.Setting); err == nil {
		c.correct(g, c.at, c.played)
	}
	return c, err
}

// across returns the best setting, one flag away from a played candidate's, that is on the other side of a limit. If the candidate
// is over it, or under by less than a margin, that setting is under by the margin, so that a blend has room for the other limits.
func (c *candidate) across(g goal, limit int, margin float64) (best sweep.Setting, err error) {
	m, least := g.limits[limit], math.Inf(1)
	over := margin * c.at.Mean(m) / c.limits[limit]
	for _, a := range c.axes {
		for _, move := range a.moves {
			next := c.at
			for _, factor := range []float64{fine, fine, fine, medium, coarse} {
				if next, err = c.screen(next.Setting.With(a.flag, move(next.Setting[a.flag], factor))); err != nil {
					return nil, err
				}
				share := next.Mean(m) / c.limits[limit]
				if over > 1 && share*margin < 0.98 || over <= 1 && share > 1 && next.Mean(g.least) < c.at.Mean(g.least) {
					if cost := g.cost(next, c.limits, fine); cost < least {
						best, least = next.Setting, cost
					}
					break
				}
			}
		}
	}
	return best, nil
}

// bracket plays a setting across each limit, where there is one.
func (c *candidate) bracket(g goal, margin float64) error {
	for limit := range g.limits {
		setting, err := c.across(g, limit, margin)
		if err == nil && setting != nil {
			_, err = c.arena.playOnce(setting)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// limitedRate is the packets a second at which a search begins.
const limitedRate = 15

// bestRival begins a search at each of some rates, and refines so many finalists of each.
func (a *arena) bestRival(g goal, finalists int, rates ...int) (contest, error) {
	var chosen []*candidate
	for _, rate := range rates {
		ranked, err := a.candidates(g, rate)
		if err != nil {
			return contest{}, err
		}
		chosen = append(chosen, ranked[:finalists]...)
	}
	if _, err := each(chosen, func(c *candidate) (*candidate, error) { return c.refine(g) }); err != nil {
		return contest{}, err
	}
	limits := g.limitsOf(a.ours)
	leader := slices.MinFunc(chosen, func(a, b *candidate) int {
		return cmp.Compare(g.cost(a.played, limits, fine), g.cost(b.played, limits, fine))
	})
	if _, err := leader.refine(g); err != nil {
		return contest{}, err
	}
	// A blend that is far worse than the leader rests on some distant setting, so the leader looks further.
	var result contest
	for _, margin := range []float64{1, 1.07, 1.15} {
		if err := leader.bracket(g, margin); err != nil {
			return contest{}, err
		}
		if result = a.judge(g); result.within && a.ours.Mean(g.least)/result.ratio(g.least) < 1.25*leader.played.Mean(g.least) {
			break
		}
	}
	log.Printf("against %s: bytes, near error, mean error and p99 jump of %v", result.name(), result.cells(sweep.Bytes, sweep.NearError, sweep.MeanError, p99Jump))
	return result, nil
}

// bothRates are where a thorough search begins. A rival does best either with fine thresholds and a limit on packets,
// or with no limit and thresholds that choose the packets, and a descent seldom leads from one to the other.
func (a *arena) bothRates() []int { return []int{limitedRate, a.tickRate} }

// each maps a list, on a goroutine for each item.
func each[In, Out any](list []In, do func(In) (Out, error)) ([]Out, error) {
	var group errgroup.Group
	results := make([]Out, len(list))
	for i, item := range list {
		group.Go(func() (err error) {
			results[i], err = do(item)
			return err
		})
	}
	return results, group.Wait()
}
