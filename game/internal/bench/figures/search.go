//go:build !js

package main

import (
	"cmp"
	"log"
	"maps"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"deadreckon/game/internal/bench/sweep"
	"deadreckon/net/reckon"
)

// The best rival is found in two ways at once. A screen measures a setting quickly, on recorded paths, so that all
// settings meet the same luck; each algorithm descends on it, one flag at a time. The best are then played in full.
// What those matches show corrects the screen, and they descend again.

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
}

// candidate is one algorithm on its way down.
type candidate struct {
	arena  *arena
	axes   []axis
	at     sweep.Point // on the screen
	limits []float64   // likewise
	tried  map[string]sweep.Point
	played []sweep.Point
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
	screened := all[0].at
	if err := all[0].play(); err != nil {
		return nil, err
	}
	played := all[0].played[0]
	for _, c := range all {
		c.aimAt(g, 1, screened, played)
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

// aimAt sets the limits on the screen to a share of ours, given how one setting did both there and when played.
func (c *candidate) aimAt(g goal, share float64, screened, played sweep.Point) {
	for i, m := range g.limits {
		c.limits[i] = share * c.arena.ours.Mean(m) * screened.Mean(m) / played.Mean(m)
	}
}

// play plays the candidate where it stands, and makes that the last of its matches.
func (c *candidate) play() (err error) {
	var p sweep.Point
	if i := slices.IndexFunc(c.played, func(p sweep.Point) bool { return maps.Equal(p.Setting.Tuning(), c.at.Setting) }); i >= 0 {
		p = c.played[i]
		c.played = slices.Delete(c.played, i, i+1)
	} else if p, err = c.arena.play(c.at.Setting); err != nil {
		return err
	}
	c.played = append(c.played, p)
	return nil
}

// refine tunes a candidate finely and plays it. It does so again for each share of the limits, to fall on both sides of them.
func (c *candidate) refine(g goal, shares ...float64) error {
	if err := cmp.Or(c.descend(g, fine), c.play()); err != nil || len(shares) == 0 {
		return err
	}
	c.aimAt(g, shares[0], c.at, c.played[len(c.played)-1])
	return cmp.Or(c.descend(g, medium), c.refine(g, shares[1:]...))
}

// limitedRate is the packets a second at which a search begins.
const limitedRate = 15

// bestRival begins a search at each of some rates, and refines so many finalists of each.
func (a *arena) bestRival(g goal, finalists int, rates ...int) (contest, error) {
	var all, chosen []*candidate
	for _, rate := range rates {
		ranked, err := a.candidates(g, rate)
		if err != nil {
			return contest{}, err
		}
		all, chosen = append(all, ranked...), append(chosen, ranked[:finalists]...)
	}
	judge := func() contest {
		var played []sweep.Point
		for _, c := range all {
			played = append(played, c.played...)
		}
		return newContest(g, a.ours, played)
	}
	if _, err := each(chosen, func(c *candidate) (*candidate, error) { return c, c.refine(g, 0.96) }); err != nil {
		return contest{}, err
	}
	// The leader has further turns: one beyond the limits, and then ever further within them until the blend is too.
	for turn, share := range []float64{1.03, 0.9, 0.8} {
		result := judge()
		if turn > 0 && result.within {
			break
		}
		leader := all[slices.IndexFunc(all, func(c *candidate) bool {
			return slices.ContainsFunc(c.played, func(p sweep.Point) bool { return maps.Equal(p.Setting, result.rival().Setting) })
		})]
		if err := leader.refine(g, share); err != nil {
			return contest{}, err
		}
	}
	result := judge()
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
