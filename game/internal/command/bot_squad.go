//go:build !js

package command

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"deadreckon/game/internal/bench/sim"
	"deadreckon/game/internal/display"
	"deadreckon/game/internal/session"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/transport"
)

// ceasefire is how long, beyond a round trip, the host's word on the last shots is awaited.
const ceasefire = 250 * time.Millisecond

type botClient struct {
	*session.Session
	pilot    *sim.Autopilot
	overlays sim.Overlays
	joined   bool
	before   display.Stats // when the measuring began
	screen   measure.Screen
}

type squad []*botClient

func (s squad) anyIs(statuses ...display.Status) bool {
	return slices.ContainsFunc(s, func(b *botClient) bool { return slices.Contains(statuses, b.Client.Status) })
}

// play joins, plays and leaves. Its error is the first client's that failed for good.
func (s squad) play(ctx context.Context, length time.Duration, network transport.Conditions) (report botReport, failure error) {
	frames := time.NewTicker(world.Duration(1))
	defer frames.Stop()
	var roundTrip measure.Mean
	var jumps measure.Histogram
	frame := func(firing bool) {
		<-frames.C
		for _, b := range s {
			intent := b.pilot.Intent(b.Now(), b.Client)
			intent.Fire = intent.Fire && firing
			if b.Update(intent); b.Client.Status != display.Playing {
				continue
			}
			if b.overlays.Follow(b.Client); !b.joined {
				setup := b.Client.Setup
				b.joined, report.Transport = true, b.Client.Stats.Transport
				report.Conditions = sim.Describe(b.Client.Level.Name, setup.Rules, setup.Reckon, network)
			}
			roundTrip.Add(b.Client.Stats.RTT.Seconds())
			b.noteJumps(&jumps)
		}
	}
	playFor := func(length time.Duration, firing bool) (seconds float64) {
		began := time.Now()
		for ctx.Err() == nil && time.Since(began) < length && s.anyIs(display.Playing, display.Reconnecting) {
			frame(firing)
		}
		return time.Since(began).Seconds()
	}

	for ctx.Err() == nil && s.anyIs(display.Connecting) {
		frame(false)
	}
	for _, b := range s {
		b.before = b.Client.Stats
	}
	seconds := playFor(length, true)
	s.countTraffic(&report, seconds)
	playFor(ceasefire+time.Duration(roundTrip.Value()*float64(time.Second)), false)
	s.countHits(&report)
	tenths := func(x float64) float64 { return math.Round(10*x) / 10 }
	report.Seconds, report.RTT, report.P99Jump = tenths(seconds), tenths(1000*roundTrip.Value()), jumps.Quantile(0.99)

	for _, b := range s {
		if b.Client.Status == display.Failed {
			failure = cmp.Or(failure, b.Client.Err)
		}
		report.Disconnects += b.Client.Stats.Disconnects
		b.Close()
	}
	return report, failure
}

func (b *botClient) noteJumps(jumps *measure.Histogram) {
	tick := b.Client.Tick
	for _, thing := range b.Client.Things() {
		if thing.Copy == nil || b.Client.Round.Over {
			continue
		}
		// The copy is as of a whole tick, so the pace of real frames does not show as jumps.
		if jump, ok := b.screen.Move(measure.Sighting{ID: thing.ID, Life: thing.Life, Tick: tick, Shown: measure.Flat(thing.Copy.Shown)}); ok {
			jumps.Add(jump)
		}
	}
}

func (s squad) countTraffic(report *botReport, seconds float64) {
	var bill measure.Bill
	var joined []display.Stats
	updates := 0
	for _, b := range s {
		if stats := b.Client.Stats.Since(b.before); b.joined {
			joined, bill, updates = append(joined, stats), bill.Plus(stats.Bill), updates+stats.Updates
		}
	}
	report.Joined, report.Responsiveness = len(joined), feel(joined, seconds)
	report.Traffic = sim.CountTraffic(bill, updates, seconds*float64(report.Joined))
}

// feel pools the clients' delays, so that one that has measured none does not count as 0.
func feel(clients []display.Stats, seconds float64) sim.Responsiveness {
	var effectDelay, inputDelay, corrected measure.Mean
	for _, stats := range clients {
		effectDelay, inputDelay = effectDelay.Plus(stats.EffectDelay), inputDelay.Plus(stats.InputDelay)
		corrected.Add(stats.Corrected / max(seconds, 1.0/world.TickRate))
	}
	return sim.Responsiveness{NearEffectDelayMS: effectDelay.Value(), InputDelayMS: inputDelay.Value(), OwnCorrection: corrected.Value()}
}

func (s squad) countHits(report *botReport) {
	var verdicts [world.VerdictCount]int
	shown := 0
	for _, b := range s {
		stats := b.Client.Stats
		shown += stats.HitsShown
		verdicts[world.Counted] += stats.HitsCounted
		for cause, count := range stats.HitsRefused {
			verdicts[cause] += count
		}
	}
	report.Hits = sim.CountHits(shown, verdicts)
}
