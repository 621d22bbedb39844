package replicate_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

var tickRates = []int{10, 20, 30, 60, 128}

// wander changes each player's move about twice a second.
func (g *game) wander(seed uint64) func() {
	random := rand.New(rand.NewPCG(seed, 0))
	return func() {
		for _, p := range g.players {
			if random.IntN(g.config.TickRate) < 2 {
				p.moves.Steer(push{int8(random.IntN(3) - 1), int8(random.IntN(3) - 1)})
			}
		}
	}
}

func TestAMoveShowsAtOnceAndASteadyNetworkCorrectsLittle(t *testing.T) {
	for _, rate := range tickRates {
		g := newGame(t, reckon.EPADR, rate)
		p := g.join(transport.Conditions{RTT: 200 * time.Millisecond}, 1)
		g.run(5 * time.Second)
		p.moves.Steer(push{X: 1})
		g.run(time.Second / time.Duration(rate))
		if own, _ := p.moves.Body(); own.Pos.X <= 0 || p.body.Pos.X != 0 {
			t.Errorf("%d Hz: after a tick the client has %v, and the host %v", rate, own.Pos, p.body.Pos)
		}
		g.run(20*time.Second, g.wander(1))
		p.moves.Steer(push{})
		g.run(3 * time.Second)
		if shown, _ := p.moves.Shown(); p.corrected > width || shown.Dist(p.body.Pos) > width/100 || p.body.Pos.Len() < width {
			t.Errorf("%d Hz: corrected by %.3f; shown at %v, and truly at %v", rate, p.corrected, shown, p.body.Pos)
		}
	}
}

func TestALostMoveIsPlayedFromItsOwnTick(t *testing.T) {
	network := transport.Conditions{RTT: 60 * time.Millisecond}
	g := newGame(t, reckon.EPADR, 30)
	p := g.join(network, 1)
	g.run(5 * time.Second)
	for _, move := range []push{{X: 1}, {Y: 1}, {}} {
		p.network.SetConditions(outage)
		p.moves.Steer(move)
		g.step()
		p.network.SetConditions(network)
		g.run(time.Second)
	}
	if p.corrected > width/100 || p.body.Pos.X < 5*width {
		t.Errorf("corrected by %.2f, at %v", p.corrected, p.body.Pos)
	}
}

func TestAShoveIsFadedInAndARespawnJumps(t *testing.T) {
	g := newGame(t, reckon.EPADR, 60)
	p := g.join(preset("good"), 1)
	g.run(3 * time.Second)
	longestStep := func() (longest float64) {
		was, _ := p.moves.Shown()
		g.run(time.Second, func() {
			at, _ := p.moves.Shown()
			longest, was = max(longest, at.Dist(was)), at
		})
		if was.Dist(p.body.Pos) > width/100 {
			t.Errorf("shown at %v, and truly at %v", was, p.body.Pos)
		}
		return longest
	}
	p.body.Pos.X += width
	if step := longestStep(); step > width/4 {
		t.Errorf("a shove shows as a step of %.2f", step)
	}
	p.body.Pos.X, p.body.Life = p.body.Pos.X+width, 1
	if step := longestStep(); step < 0.99*width {
		t.Errorf("a respawn shows as a step of %.2f", step)
	}
}

func TestOthersHearOfAQueuedTurn(t *testing.T) {
	g := newGame(t, reckon.Foresight, 60)
	g.join(preset("poor"), 1)
	queued, intents := 0, 0
	g.run(30*time.Second, g.wander(1), func() {
		thing, _ := g.Thing(0)
		if queued += min(thing.NextIn, 1); thing.Intent != (reckon.Vec{}) {
			intents++
		}
	})
	if queued < 20 || intents < 1000 || g.things[0].Intent != (reckon.Vec{}) {
		t.Errorf("a turn was queued on %d ticks, and there was an intent on %d; the game's own thing is %+v", queued, intents, g.things[0])
	}
}

func TestActionsArePlayedOnceAndInOrder(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g := newGame(r, reckon.SDR, rapid.SampledFrom(tickRates).Draw(r, "rate"))
		seed := rapid.Uint64().Draw(r, "seed")
		p := g.join(transport.Conditions{RTT: 120 * time.Millisecond, Jitter: 50 * time.Millisecond, Loss: 0.1, Dup: 0.1}, seed)
		for g.run(2 * time.Second); !p.Streaming(); {
			g.step()
		}
		var done, played []int
		g.onPoke = func(_ *player, action poke) { played = append(played, action.Serial) }
		random := rand.New(rand.NewPCG(seed, 0))
		g.run(5*time.Second, func() {
			for n := random.IntN(g.config.TickRate / 5); n < 2; n++ {
				if _, err := p.pokes.Do(poke{Serial: len(done)}); err == nil {
					done = append(done, len(done))
				}
			}
		})
		p.aim.Set(aim{1.234})
		if g.run(3 * time.Second); !slices.Equal(played, done) || len(done) < 10 || math.Abs(g.aims.Of(p.peer).Angle-1.23) > 1e-9 {
			r.Fatalf("of %d actions it played %v; the stance is %v", len(done), played, g.aims.Of(p.peer))
		}
	})
}

func TestActionsGoOnAfterTheirNumbersWrapInAnOutage(t *testing.T) {
	g := newGame(t, reckon.SDR, 60)
	p := g.join(preset("good"), 1)
	g.run(2 * time.Second)
	p.pokes.Do(poke{})
	g.run(time.Second)
	p.network.SetConditions(outage)
	refused := 0
	g.run(8*time.Second, func() {
		if _, err := p.pokes.Do(poke{}); errors.Is(err, replicate.ErrTooManyActions) {
			refused++
		}
	})
	g.run(2 * time.Second)
	p.network.SetConditions(preset("good"))
	g.run(time.Second)
	played := 0
	g.onPoke = func(*player, poke) { played++ }
	number, _ := p.pokes.Do(poke{})
	if g.run(time.Second); played != 1 || refused == 0 || number < 130 {
		t.Errorf("action %d was played %d times; %d were refused", number, played, refused)
	}
}

func TestWhateverWasShownCouldHaveBeenAndNothingFarFromIt(t *testing.T) {
	honest := 0
	rapid.Check(t, func(r *rapid.T) {
		g := newGame(r, rapid.SampledFrom(reckon.Algorithms()).Draw(r, "algorithm"), rapid.SampledFrom(tickRates).Draw(r, "rate"))
		seed, network := rapid.Uint64().Draw(r, "seed"), preset(rapid.SampledFrom([]string{"none", "average", "poor"}).Draw(r, "network"))
		shooter := g.join(network, seed)
		g.join(network, seed)
		g.onPoke = func(p *player, action poke) {
			far, reborn := action.Target, action.Target
			far.Shown.X += 50 * width
			reborn.Life++
			if !p.peer.CouldHaveShown(action.Target) || network.Loss == 0 && p.peer.CouldHaveShown(far) || p.peer.CouldHaveShown(reborn) {
				r.Fatalf("%+v on tick %d: %v", action.Target, g.tick, p.peer.CouldHaveShown(action.Target))
			}
			honest++
		}
		g.run(5*time.Second, g.wander(seed), func() {
			if seen := shooter.Sight(1); seen.Seen && g.ticks%(g.config.TickRate/5) == 0 {
				shooter.pokes.Do(poke{Target: seen})
			}
		})
		g.players[1].moves.Steer(push{})
		g.run(8 * time.Second)
		beside := shooter.Sight(1)
		if beside.Shown.Y += 2 * width; network.Loss == 0 && shooter.peer.CouldHaveShown(beside) {
			r.Fatalf("a body at rest can be hit two widths away")
		}
	})
	if honest < 100 {
		t.Errorf("only %d sightings were put to the test", honest)
	}
}

func TestWithoutInputsAMoveGoesOnAndThenStops(t *testing.T) {
	g := newGame(t, reckon.SDR, 30)
	p := g.join(preset("none"), 1)
	p.moves.Steer(push{X: 1})
	g.run(3 * time.Second)
	p.network.SetConditions(outage)
	g.run(300 * time.Millisecond)
	coasting := p.body.Vel.X
	if g.run(time.Second); coasting < 5.9*width || p.body.Vel.X > width/100 {
		t.Errorf("it moves at %.2f, and later at %.2f", coasting, p.body.Vel.X)
	}
}

func TestAnOvertakenPacketTakesBackNoStance(t *testing.T) {
	g := newGame(t, reckon.SDR, 60)
	p := g.join(transport.Conditions{RTT: 200 * time.Millisecond, Jitter: 90 * time.Millisecond}, 1)
	last := 0.0
	g.run(10*time.Second, func() {
		p.aim.Set(aim{float64(g.ticks)})
		if p.Hurry(); g.aims.Of(p.peer).Angle < last {
			t.Fatalf("it went back from %v to %v", last, g.aims.Of(p.peer))
		}
		last = g.aims.Of(p.peer).Angle
	})
	if last < 550 {
		t.Errorf("it got only to %v", last)
	}
}

func TestAPlayerWhomTheGameSkipsStaysNearAndSavesUpNoActions(t *testing.T) {
	g := newGame(t, reckon.SDR, 30)
	p, played := g.join(preset("good"), 1), 0
	g.onPoke = func(*player, poke) { played++ }
	g.run(2 * time.Second)
	p.skipped = true
	p.moves.Steer(push{X: 1})
	p.pokes.Do(poke{})
	g.run(5 * time.Second)
	shown, _ := p.moves.Shown()
	off := shown.Dist(p.body.Pos)
	p.skipped = false
	if g.run(time.Second); off > 3*width || played > 0 {
		t.Errorf("shown %.1f off; %d stale actions were played", off, played)
	}
}
