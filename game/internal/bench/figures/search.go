//go:build !js

package main

import (
	"cmp"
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

// excessCost weighs the square of a limit's excess, on logarithmic axes, against the figure to be made least.
const excessCost = 25

// cost ranks a point, given the value of each limit. Unlike a hard limit, it has no corner for a descent to stick in.
func (g goal) cost(p sweep.Point, limits []float64) float64 {
	cost := math.Log(p.Mean(g.least))
	for i, m := range g.limits {
		excess := max(0, math.Log(p.Mean(m)/limits[i]))
		cost += excessCost * excess * excess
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
					if !(g.cost(next, c.limits) < g.cost(c.at, c.limits)-leastGain) {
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
	all, err := each(rivalSpecs(a.algorithms), func(spec reckon.Spec) (c *candidate, err error) {
		isFixed := func(flag, _ string) bool { return slices.Contains(a.fixed, flag) }
		c = &candidate{arena: a, limits: g.limitsOf(own), tried: map[string]sweep.Point{},
			axes: slices.DeleteFunc(axesOf(spec, a.tickRate), func(x axis) bool { return isFixed(x.flag, "") })}
		start := startOf(spec, rate)
		maps.DeleteFunc(start, isFixed)
		if c.at, err = c.screen(start); err != nil {
			return nil, err
		}
		return c, c.descend(g, 2)
	})
	if err == nil {
		slices.SortStableFunc(all, func(a, b *candidate) int { return cmp.Compare(g.cost(a.at, a.limits), g.cost(b.at, b.limits)) })
	}
	return all, err
}

// refine tunes a candidate finely and plays it, once for each aim. An aim is a factor on the limits,
// so that the matches fall on both sides of them.
func (c *candidate) refine(g goal, aims []float64) (played []sweep.Point, err error) {
	limits := g.limitsOf(c.arena.ours)
	for _, aim := range aims {
		if len(played) > 0 {
			last := played[len(played)-1]
			for i, m := range g.limits {
				// The descent stops a little over a limit that binds, and would do so again.
				over := max(1, c.at.Mean(m)/c.limits[i])
				c.limits[i] = aim * limits[i] * c.at.Mean(m) / last.Mean(m) / min(over, 1.1)
			}
		}
		if err := cmp.Or(c.descend(g, 1.4), c.descend(g, 1.15)); err != nil {
			return nil, err
		}
		if len(played) > 0 && maps.Equal(played[len(played)-1].Setting.Tuning(), c.at.Setting) {
			continue
		}
		p, err := c.arena.play(c.at.Setting)
		if err != nil {
			return nil, err
		}
		played = append(played, p)
	}
	return played, nil
}

// limitedRate is the packets a second at which a search begins.
const limitedRate = 15

// usualAims are for refine.
var usualAims = []float64{1, 1.02, 0.96}

// bestRival searches from two starts, and plays so many finalists of each. A rival does best either with fine thresholds
// and a limit on packets, or with no limit and thresholds that choose the packets, and no descent leads from one to the other.
func (a *arena) bestRival(g goal, finalists int) (contest, error) {
	var chosen []*candidate
	for _, rate := range []int{limitedRate, a.tickRate} {
		all, err := a.candidates(g, rate)
		if err != nil {
			return contest{}, err
		}
		chosen = append(chosen, all[:finalists]...)
	}
	played, err := each(chosen, func(c *candidate) ([]sweep.Point, error) { return c.refine(g, usualAims) })
	return newContest(g, a.ours, slices.Concat(played...)), err
}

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
