//go:build !js

package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/bench/sweep"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

// The matches. Of two values for one flag, the later counts.
const (
	deathmatch = "-clients 16 -bots 0 -for 30s"
	horde      = "-clients 16 -mode horde -drones 300 -for 20s"
)

var (
	deathmatchExcerpt = excerpt{seconds: 10, observers: 8}
	hordeExcerpt      = excerpt{seconds: 2, observers: 3}

	// leastError is the goal where packets make the bill, and leastBytes where positions do.
	leastError = goal{sweep.NearError, []sweep.Measure{sweep.Bytes, p99Jump}}
	leastBytes = goal{sweep.Bytes, []sweep.Measure{sweep.NearError, sweep.MeanError, p99Jump}}
)

// deathmatch holds our algorithm against the best rival on no more bytes and no larger jumps.
func (s *study) deathmatch() error {
	own := newTable(2, "Pilot | Network | Bytes | Near error | Mean error | p99 jump | Floor")
	against := newTable(3, "Pilot | Network | Best rival | Near error | Within 100 | Within 250 | Mean error | p99 jump | Effect delay | Input delay")
	var contests []contest
	for _, pilot := range sim.PilotStyles() {
		for _, network := range []string{"good", "average", "poor"} {
			a, err := s.matchArena(fmt.Sprintf("%s -pilot %s -net %s", deathmatch, pilot, network), deathmatchExcerpt)
			if err != nil {
				return err
			}
			c, err := a.bestRival(leastError, 2, a.bothRates()...)
			if err != nil {
				return err
			}
			floor, err := a.play(grid("-algo exact -predict ahead -rate 60 -threshold 0.001 -heartbeat 1ms -converge 0")[0])
			if err != nil {
				return err
			}
			contests = append(contests, c)
			own.row(code(string(pilot)), code(network), whole(c.ours.Mean(sweep.Bytes)), c.ours.Estimate(sweep.NearError).String(),
				fixed(2, c.ours.Mean(sweep.MeanError)), fixed(1, c.ours.Mean(p99Jump)), fixed(2, floor.Mean(sweep.NearError)))
			against.row(append([]string{code(string(pilot)), code(network), c.name()},
				c.cells(sweep.NearError, tightError, wideError, sweep.MeanError, p99Jump, sweep.EffectDelay, inputDelay)...)...)
		}
	}
	mean := ratios(contests, sweep.MeanError)
	return cmp.Or(s.pages.fill("own", own.String()), s.pages.fill("ratios", against.String()),
		s.pages.fill("headline-deathmatch", fmt.Sprintf(
			"- In a simulated 16-player match, `foresight` draws nearby players **%s** closer to their true positions than the best rival that is as cheap and as smooth. "+
				"Counting distant players too, it ranges from %s to %s.\n",
			saving(ratios(contests, sweep.NearError)), closer(slices.Max(mean)), closer(slices.Min(mean)))))
}

// algorithms lists each one at its defaults and at its best, and plots its frontier.
func (s *study) algorithms() error {
	const scenario = deathmatch + " -net average"
	a, err := s.matchArena(scenario, deathmatchExcerpt)
	if err != nil {
		return err
	}
	// Each is tuned from a limited rate, so that other rates give it a frontier.
	candidates, err := a.candidates(leastError, limitedRate)
	if err != nil {
		return err
	}
	if _, err := each(candidates, func(c *candidate) (*candidate, error) { return c.refine(leastError) }); err != nil {
		return err
	}
	var best []sweep.Point
	tunings := grid("-algo " + string(ours) + " -price 0.03,0.1,0.25,0.5,default,2,4,8,16")
	for _, c := range candidates {
		p := c.played
		best = append(best, p)
		for _, rate := range []string{"6", "10", "20", "60"} {
			tunings = append(tunings, p.Setting.Tuning().With("rate", rate))
		}
	}
	// Interpolation is at its best in aligned error, which the search does not weigh.
	for _, rate := range []int{6, 20, 60, 12} {
		tunings = append(tunings, grid(fmt.Sprintf("-algo snapshot -rate %d -interval %dms -delay %[2]dms", rate, 1000/rate))...)
	}
	// With no glide at all, what is left of our lead is the choice of packets and their size.
	leader := slices.MinFunc(best, func(a, b sweep.Point) int { return cmp.Compare(a.Mean(sweep.NearError), b.Mean(sweep.NearError)) })
	tunings = append(tunings, leader.Setting.Tuning().With("converge", "0s"), sweep.Setting{"algo": string(ours), "converge": "0s"})
	points, err := s.play(scenario, s.seeds, tunings)
	if err != nil {
		return err
	}
	usual, err := s.play(scenario, s.seeds, grid("-algo all"))
	if err != nil {
		return err
	}
	place := func(a reckon.Algorithm) int { return slices.Index(reckon.Algorithms(), a) }
	slices.SortFunc(best, func(a, b sweep.Point) int { return place(a.Algorithm) - place(b.Algorithm) })
	return cmp.Or(s.pages.fill("defaults", listing(usual)), s.pages.fill("tuned", listing(slices.Concat(best, points[len(points)-3:]))),
		s.pages.fill("bill", bill(usual[place(ours)], usual[place(reckon.EPADR)], usual[place(reckon.Snapshot)])),
		savePlot("deathmatch", sweep.Report(slices.Concat(best, points[:len(points)-2])).Plots[0]))
}

func listing(points []sweep.Point) string {
	t := newTable(1, "Flags | Bytes | Near error | Mean error | Aligned error | Shown delay | p99 jump | Effect delay")
	for _, p := range points {
		t.row(flagsOf(p), whole(p.Mean(sweep.Bytes)), fixed(2, p.Mean(sweep.NearError)), fixed(2, p.Mean(sweep.MeanError)), fixed(2, p.Mean(sweep.AlignedError)),
			fixed(0, p.Mean(func(r *sim.Result) float64 { return r.ShownDelayMS })), fixed(1, p.Mean(p99Jump)), fixed(0, p.Mean(sweep.EffectDelay)))
	}
	return t.String()
}

func bill(points ...sweep.Point) string {
	headings := "Item"
	for _, p := range points {
		headings += " | " + flagsOf(p)
	}
	t := newTable(1, headings)
	add := func(name string, m sweep.Measure) {
		row := []string{name}
		for _, p := range points {
			row = append(row, whole(p.Mean(m)))
		}
		t.row(row...)
	}
	for _, item := range measure.Items() {
		add(strings.ReplaceAll(item.String(), "_", " "), func(r *sim.Result) float64 { return r.Bill[item.String()] })
	}
	add("**all received**", func(r *sim.Result) float64 { return r.Down })
	add("**all sent**", func(r *sim.Result) float64 { return r.Up })
	return t.String()
}

// horde holds our algorithm against the cheapest rival that is as accurate and as smooth, and once against one that may jump.
func (s *study) horde() error {
	t := newTable(3, "Pilot | Rival's jumps | Best rival | Our bytes | Our near error | Our mean error | Bytes | Near error | Within 100 | Within 250 | Mean error | p99 jump")
	add := func(pilot sim.PilotStyle, jumps string, c contest) {
		t.row(append([]string{code(string(pilot)), jumps, c.name(),
			whole(c.ours.Mean(sweep.Bytes)), c.ours.Estimate(sweep.NearError).String(), fixed(1, c.ours.Mean(sweep.MeanError))},
			c.cells(sweep.Bytes, sweep.NearError, tightError, wideError, sweep.MeanError, p99Jump)...)...)
	}
	var smooth []contest
	var jumpy contest
	for i, pilot := range sim.PilotStyles() {
		a, err := s.matchArena(horde+" -net average -pilot "+string(pilot), hordeExcerpt)
		if err != nil {
			return err
		}
		c, err := a.bestRival(leastBytes, 1, a.bothRates()...)
		if err != nil {
			return err
		}
		smooth = append(smooth, c)
		if add(pilot, "as ours", c); i == 0 {
			if jumpy, err = a.bestRival(goal{sweep.Bytes, []sweep.Measure{sweep.NearError, sweep.MeanError}}, 1, a.bothRates()...); err != nil {
				return err
			}
			add(pilot, "any", jumpy)
		}
	}
	return cmp.Or(s.pages.fill("horde", t.String()), s.pages.fill("headline-horde", fmt.Sprintf(
		"- Against 300 drones, `foresight` needs **%s** less bandwidth than the best rival that is as accurate and as smooth, and %.0f%% less than one whose drones jump.\n",
		saving(ratios(smooth, sweep.Bytes)), 100*(1-jumpy.ratio(sweep.Bytes)))))
}
