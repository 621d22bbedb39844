package sim

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/host"
	"deadreckon/game/internal/match"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/view/overlay/choice"
	"deadreckon/game/internal/world"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/transport"
)

func bots(count int) func(*match.Options) { return func(m *match.Options) { m.Bots = count } }

func TestTheDefaultOverlaysCostLittleAndChangeNoPlay(t *testing.T) {
	for _, c := range some([]struct {
		pilot   PilotStyle
		network string
		o       host.Options
	}{
		{Keys, "good", options(t, "", bots(2))},
		{Twitch, "average", options(t, "", bots(13), algorithm(reckon.Foresight))},
		{Keys, "poor", options(t, "", horde(300), algorithm(reckon.Foresight))},
	}) {
		play := func(overlays Overlays) Result {
			r, err := Trial{Host: c.o, Clients: 3, Pilot: c.pilot, Network: preset(c.network), Length: 10 * time.Second, Overlays: overlays}.Run(context.Background())
			if err != nil {
				t.Fatal(err)
			}
			return r
		}
		with, without := play(Overlays{}), play(Showing(choice.None))
		if with.Total > 1.2*without.Total || with.Bill["debug"] < 30 || without.Bill["debug"] != 0 {
			t.Errorf("%s: %v with overlays, and %v without", c.network, with.Bill, without.Bill)
		}
		if with.PacketsPerS != without.PacketsPerS || with.Summary != without.Summary {
			t.Errorf("%s: %.1f packets and %+v with overlays; %.1f and %+v without", c.network, with.PacketsPerS, with.Summary, without.PacketsPerS, without.Summary)
		}
	}
}

func TestOnANarrowLinkTheOverlaysGiveWay(t *testing.T) {
	network := preset("average")
	network.Capacity = 1500
	r, err := Trial{Host: options(t, "", horde(100)), Clients: 1, Network: network, Length: 20 * time.Second}.Run(context.Background())
	if err != nil || r.Bill["debug"] > 0.02*r.Down || r.Down < 1000 {
		t.Errorf("%.0f debug bytes of %.0f; %v", r.Bill["debug"], r.Down, err)
	}
}

// sighted is a thing on a tick.
type sighted struct {
	id   world.ID
	tick world.Tick
}

// A guest's samples are the very sightings that a trial counts, only later.
func TestAGuestsSamplesAreTrueAndLossLeavesNoGaps(t *testing.T) {
	for _, network := range some([]string{"good", "average", "poor"}) {
		o := options(t, "", bots(8))
		o.KeepBots, o.Rules.Endless = true, true
		m := start(t, o, 3, preset(network))
		m.Run(time.Second)
		p, w, truth := m.Players[0], m.Host.World(), map[sighted]world.Vec{}
		var actual, told measure.Errors
		var age measure.Histogram
		newest := w.Tick
		for tick := range 32 * world.TickRate {
			m.Step()
			for _, thing := range p.Things() {
				if b := w.Body(thing.ID); tick < 30*world.TickRate && thing.Copy != nil && b.Active && b.Life == thing.Life {
					truth[sighted{b.ID, w.Tick}] = b.Pos
					actual.Add(thing.Pos.Dist(b.Pos), measure.Near(b.Pos.Dist(m.avatar(p).Pos), o.Reckon.Radius))
				}
			}
			for _, s := range p.Debug.Samples {
				if was, ok := truth[sighted{s.ID, s.Tick}]; ok {
					told.Add(s.True.Dist(s.Shown), measure.Near(s.Distance, o.Reckon.Radius))
					if was.Dist(s.True) > protocol.PathError+0.001 {
						t.Fatalf("%s: %+v was truly at %v", network, s, was)
					}
				}
				newest = max(newest, s.Tick)
			}
			age.Add(float64(w.Tick.Since(newest)))
		}
		t.Logf("%s: %d of %d sightings; mean %.2f for %.2f; near %.2f for %.2f; the newest is %.0f ticks old, or at p99 %.0f", network, told.All.Count(), actual.All.Count(),
			told.All.Value(), actual.All.Value(), told.Near.Value(), actual.Near.Value(), age.Quantile(0.5), age.Quantile(0.99))
		if told.All.Count() < actual.All.Count()*98/100 || age.Quantile(0.5) > world.TickRate/2 ||
			math.Abs(told.All.Value()/actual.All.Value()-1) > 0.05 || math.Abs(told.Near.Value()/actual.Near.Value()-1) > 0.05 {
			t.Fail()
		}
	}
}

func TestEachOverlayGetsWhatItNeedsAndNoMoreUnlessTheHostRefuses(t *testing.T) {
	type got struct{ samples, marks, motions, reports bool }
	for _, refuse := range []bool{false, true} {
		for set, want := range map[choice.Set]got{
			choice.Of(choice.Rings):     {},
			choice.Default:              {samples: true},
			choice.Of(choice.Updates):   {samples: true, marks: true},
			choice.Of(choice.Scheduler): {reports: true},
			choice.Of(choice.Rivals):    {samples: true, motions: true},
		} {
			o := options(t, "open", horde(50))
			o.NoDebug = refuse
			m := start(t, o, 1, preset("good"))
			m.Overlays = Showing(set)
			p, subject := m.Join(client.Options{}, preset("average")), m.Players[0].Setup.You
			m.await(t)
			var have got
			var moved []world.Tick
			for range 3 * world.TickRate {
				m.Step()
				d := &p.Debug
				have = got{have.samples || len(d.Samples) > 0, have.marks || len(d.Updates) > 0, have.motions || len(d.Motions) > 0, have.reports || len(d.Report) > 0}
				for _, motion := range d.Motions {
					if moved = append(moved, motion.Tick); motion.ID != subject || motion.Tick != moved[0].Add(len(moved)-1) {
						t.Fatalf("%v: after %v a guest is sent %+v", set, moved, motion)
					}
				}
			}
			if refuse {
				want = got{}
			}
			if billed := p.Stats.Bill.Of(measure.Debug); have != want || (billed > 0) != (want != got{}) {
				t.Errorf("overlays %v, refused %v: got %+v for %d bytes", set, refuse, have, billed)
			}
		}
	}
}

func TestAGuestIsToldTheTruthOfTheNearest(t *testing.T) {
	m := start(t, options(t, "open", horde(200)), 1, preset("none"))
	p, w := m.Players[0], m.Host.World()
	m.holdAll()
	m.Run(time.Second)
	var told []world.ID
	m.until(t, time.Second, "a sample of this tick", func() bool {
		for _, s := range p.Debug.Samples {
			if s.Tick == w.Tick {
				told = append(told, s.ID)
			}
		}
		return told != nil
	})
	furthest, nearestUntold := 0.0, math.Inf(1)
	for _, drone := range w.Drones() {
		if distance := drone.Pos.Dist(m.avatar(p).Pos); slices.Contains(told, drone.ID) {
			furthest = max(furthest, distance)
		} else {
			nearestUntold = min(nearestUntold, distance)
		}
	}
	if len(told) != 16 || furthest > 1.26*nearestUntold {
		t.Errorf("told of %d up to %.0f cells away, but not of one at %.0f", len(told), furthest, nearestUntold)
	}
}

func TestTheOwnersBillIsAGuests(t *testing.T) {
	bill := func(join func(*Match, client.Options, transport.Conditions) *Player, set choice.Set) (debug, total float64) {
		m := start(t, options(t, "", bots(6)), 0, preset("none"))
		m.Overlays = Showing(set)
		p := join(m, client.Options{}, preset("none"))
		interest := set.Ask(p.Interest, world.Nobody, world.Nobody)
		interest.Truth, interest.Standby = true, !interest.Truth
		p.SetInterest(interest)
		m.Run(10 * time.Second)
		return float64(p.Stats.Bill.Of(measure.Debug)), float64(p.Stats.Bill.Total())
	}
	for _, set := range []choice.Set{choice.None, choice.Default} {
		debug, total := bill((*Match).JoinAsLocal, set)
		guestDebug, guestTotal := bill((*Match).Join, set)
		if math.Abs(debug-guestDebug) > 0.02*guestDebug || math.Abs(total/guestTotal-1) > 0.02 {
			t.Errorf("overlays %v: the owner pays %.0f of %.0f bytes for them, and a guest %.0f of %.0f", set, debug, total, guestDebug, guestTotal)
		}
	}
}

// Each truth is coded against the last, so one that went astray would spoil all that follow.
func TestSamplesStayTrueThroughAnyNetworkSlowFramesAndChanges(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		o := options(r, "foundry", bots(6), func(m *match.Options) { m.Seed = rapid.Uint64().Draw(r, "seed") })
		o.KeepBots = true
		m := start(r, o, 0, preset("none"))
		m.Overlays = Showing(choice.Of(choice.Network, choice.Rivals))
		p, owner := m.Join(client.Options{}, preset("average")), m.JoinAsLocal(client.Options{}, preset("none"))
		m.await(r)
		truth, random := map[sighted]world.Vec{}, rand.New(rand.NewPCG(o.Seed, 0))
		play := func(ticks, frameEvery int) (samples int) {
			for range ticks {
				p.Asleep = random.IntN(frameEvery) > 0
				m.Step()
				w := m.Host.World()
				for _, b := range w.Avatars() {
					truth[sighted{b.ID, w.Tick}] = b.Pos
				}
				for _, s := range p.Debug.Samples {
					if was := truth[sighted{s.ID, s.Tick}]; was != (world.Vec{}) && was.Dist(s.True) > protocol.PathError+0.001 {
						r.Fatalf("%+v was truly at %v", s, was)
					}
				}
				samples += len(p.Debug.Samples)
			}
			return samples
		}
		for range 6 {
			switch rapid.IntRange(0, 5).Draw(r, "change") {
			case 0:
				owner.Tune(protocol.Tune{Reckon: new(owner.Setup.Reckon.Switch(rapid.SampledFrom(reckon.Algorithms()).Draw(r, "algorithm")))})
			case 1:
				m.Host.StartRound()
			case 2:
				p.SetConditions(anyNetwork(r))
			default:
				p.SetConditions(preset("poor"))
			}
			play(rapid.IntRange(1, 200).Draw(r, "ticks"), rapid.IntRange(1, 12).Draw(r, "ticks to a frame"))
		}
		p.SetConditions(preset("good"))
		play(2*world.TickRate, 1)
		for deadline := m.Now + time.Minute; play(10, 1) == 0; {
			if m.Now > deadline {
				r.Fatalf("the samples have stopped")
			}
		}
		if p.Stats.Dropped["malformed"] > 0 {
			r.Fatalf("dropped: %v", p.Stats.Dropped)
		}
	})
}
