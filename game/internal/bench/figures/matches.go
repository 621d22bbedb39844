//go:build !js

package main

import (
	"cmp"
	"fmt"
	"math"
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

// deathmatch holds our algorithm against the best rival at equal bytes.
func (s *study) deathmatch() error {
	own := newTable(2, "Pilot | Network | Bytes | Near error | Mean error | Floor | Instant hits counted | Of those on the living")
	ratios := newTable(3, "Pilot | Network | Best rival | Near error | Mean error | p99 jump | Effect delay | Input delay")
	var near, mean, hits []float64
	onLiving := 1.0
	for _, pilot := range sim.PilotStyles() {
		for _, network := range []string{"good", "average", "poor"} {
			scenario := fmt.Sprintf("%s -pilot %s -net %s", deathmatch, pilot, network)
			c, err := s.hold(scenario, search{"-for 8s", rivals([]int{10, 12, 15, 20, 30}, "0.5,3", "0.03,0.15", "0,80ms"), sweep.Bytes, 1.25, 1.1})
			if err != nil {
				return err
			}
			floor, err := s.play(scenario, s.seeds, grid("-algo exact -rate 60 -threshold 0.001 -heartbeat 1ms -converge 0"))
			if err != nil {
				return err
			}
			counted := c.ours.Mean(func(r *sim.Result) float64 { return r.RawHitAgreement })
			living := c.ours.Mean(func(r *sim.Result) float64 { return r.HitAgreement })
			onLiving = min(onLiving, living)
			own.row(code(string(pilot)), code(network), whole(c.ours.Mean(sweep.Bytes)), c.ours.Estimate(sweep.NearError).String(),
				fixed(2, c.ours.Mean(sweep.MeanError)), fixed(2, floor[0].Mean(sweep.NearError)),
				percent(counted), percent(living))
			row := []string{code(string(pilot)), code(network), flagsOf(c.nearest(sweep.Bytes))}
			for _, m := range []sweep.Measure{sweep.NearError, sweep.MeanError, p99Jump, sweep.EffectDelay, inputDelay} {
				row = append(row, c.cell(sweep.Bytes, m))
			}
			ratios.row(row...)
			nearRatio, _ := c.ratio(sweep.Bytes, sweep.NearError)
			meanRatio, _ := c.ratio(sweep.Bytes, sweep.MeanError)
			near, mean, hits = append(near, nearRatio), append(mean, meanRatio), append(hits, counted)
		}
	}
	return cmp.Or(s.pages.fill("own", own.String()), s.pages.fill("ratios", ratios.String()),
		s.pages.fill("headline-deathmatch", fmt.Sprintf(
			"- In a simulated 16-player match, `foresight` draws nearby players **%s** closer to their true positions than the best rival does on the same bandwidth. "+
				"Counting distant players too, it ranges from %s to %s.\n"+
				"- In those matches the host counts **%.0f%% to %.0f%%** of the rifle and rail hits that players see, and at least %.1f%% when both players were still alive. "+
				"The other three weapons have no lag compensation, and are not measured.\n",
			saving(near), closer(slices.Min(mean)), closer(slices.Max(mean)), 100*slices.Min(hits), 100*slices.Max(hits), math.Floor(1000*onLiving)/10)))
}

// algorithms plots each one's frontier, and lists each at its defaults and at its best.
func (s *study) algorithms() error {
	const scenario = deathmatch + " -net average"
	tried, err := s.play(scenario+" -clients 8 -for 10s", s.seeds[:1], rivals([]int{6, 10, 12, 15, 20, 60}, "0.5,3", "0.03,0.15", "0,80ms"))
	if err != nil {
		return err
	}
	tunings := grid("-algo " + string(ours) + " -price 0.03,0.1,0.25,0.5,default,2,4,8,16")
	for _, group := range sweep.Group(tried, sweep.ByAlgorithm) {
		for _, tuning := range slices.Concat(shortlist(group, sweep.NearError, 1), shortlist(group, sweep.AlignedError, 1)) {
			if !slices.ContainsFunc(tunings, func(t sweep.Setting) bool { return t.String() == tuning.String() }) {
				tunings = append(tunings, tuning)
			}
		}
	}
	points, err := s.play(scenario, s.seeds, tunings)
	if err != nil {
		return err
	}
	usual, err := s.play(scenario, s.seeds, grid("-algo all"))
	if err != nil {
		return err
	}
	find := func(a reckon.Algorithm) sweep.Point { return usual[slices.Index(reckon.Algorithms(), a)] }
	budget := find(ours).Mean(sweep.Bytes)

	const headings = "Flags | Bytes | Near error | Mean error | Aligned error | Shown delay | p99 jump | Effect delay"
	defaults, tuned := newTable(1, headings), newTable(1, headings)
	add := func(t *table, p sweep.Point) {
		t.row(flagsOf(p), whole(p.Mean(sweep.Bytes)), fixed(2, p.Mean(sweep.NearError)), fixed(2, p.Mean(sweep.MeanError)), fixed(2, p.Mean(sweep.AlignedError)),
			fixed(0, p.Mean(func(r *sim.Result) float64 { return r.ShownDelayMS })), fixed(1, p.Mean(p99Jump)), fixed(0, p.Mean(sweep.EffectDelay)))
	}
	for _, p := range usual {
		add(defaults, p)
	}
	// A rival may spend a little more than we do, since its rates are steps.
	best := func(a reckon.Algorithm, wrong sweep.Measure) sweep.Point {
		frontier := sweep.Frontier(slices.DeleteFunc(slices.Clone(points), func(p sweep.Point) bool { return p.Algorithm != a }), wrong)
		i, _ := slices.BinarySearchFunc(frontier, 1.1*budget, func(p sweep.Point, limit float64) int { return cmp.Compare(p.Mean(sweep.Bytes), limit) })
		return frontier[max(i-1, 0)]
	}
	for _, a := range reckon.Algorithms() {
		if a != ours {
			add(tuned, best(a, sweep.NearError))
		}
	}
	add(tuned, best(reckon.Snapshot, sweep.AlignedError))
	return cmp.Or(s.pages.fill("defaults", defaults.String()), s.pages.fill("tuned", tuned.String()),
		s.pages.fill("bill", bill(find(ours), find(reckon.EPADR), find(reckon.Snapshot))), savePlot("deathmatch", sweep.Report(points).Plots[0]))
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

// horde holds our algorithm against the best rival at equal near error.
func (s *study) horde() error {
	t := newTable(2, "Pilot | Best rival | Our bytes | Our near error | Bytes | Mean error | p99 jump")
	var ratios []float64
	// A crowd rewards bands that are tight nearby and very loose far off, which no one scale gives.
	candidates := append(rivals([]int{10, 15, 20, 30}, "2,5", "0.1,0.2,0.35,0.6", "0"),
		grid("-algo bands -converge 0 -rate 15,20,30 -bands 0.05/0.05/0.5/4,0.1/0.1/0.5/4,0.15/0.15/0.5/4")...)
	for _, pilot := range sim.PilotStyles() {
		scenario := horde + " -net average -pilot " + string(pilot)
		c, err := s.hold(scenario, search{"-clients 4 -for 6s", candidates, sweep.NearError, 1.5, 1})
		if err != nil {
			return err
		}
		t.row(code(string(pilot)), flagsOf(c.nearest(sweep.NearError)), whole(c.ours.Mean(sweep.Bytes)), c.ours.Estimate(sweep.NearError).String(),
			c.cell(sweep.NearError, sweep.Bytes), c.cell(sweep.NearError, sweep.MeanError), c.cell(sweep.NearError, p99Jump))
		ratio, _ := c.ratio(sweep.NearError, sweep.Bytes)
		ratios = append(ratios, ratio)
	}
	return cmp.Or(s.pages.fill("horde", t.String()),
		s.pages.fill("headline-horde", fmt.Sprintf("- Against 300 drones, `foresight` needs **%s** less bandwidth than the best rival for the same accuracy nearby.\n", saving(ratios))))
}
