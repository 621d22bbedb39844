package replicate_test

import (
	"maps"
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

var dreadful = transport.Conditions{RTT: 200 * time.Millisecond, Jitter: 90 * time.Millisecond, Loss: 0.25, Dup: 0.1}

func TestStatesHealAfterAnyMixOfChanges(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g, seed := newGame(r, reckon.EPADR, rapid.SampledFrom(tickRates[:4]).Draw(r, "rate")), rapid.Uint64().Draw(r, "seed")
		p, random := g.join(dreadful, seed), rand.New(rand.NewPCG(seed, 1))
		truth, hidden := map[reckon.ID]vitals{}, map[reckon.ID]bool{}
		ids := rapid.SampledFrom([]int{3, 400}).Draw(r, "ids")
		for range 40 {
			for range 1 + ids/4 {
				id := reckon.ID(1 + random.IntN(ids)*10)
				switch state := truth[id]; random.IntN(6) {
				case 0:
					g.vitals.Remove(id)
					delete(truth, id)
				case 1:
					hidden[id], p.peer.Hidden = !hidden[id], func(id reckon.ID) bool { return hidden[id] }
				default:
					state.Health, state.Score = state.Health-random.IntN(2), state.Score+random.IntN(2)<<random.IntN(60)
					truth[id] = state
					g.vitals.Set(id, state)
				}
			}
			switch random.IntN(16) {
			case 0:
				p.network.SetConditions(outage)
			case 1:
				must(r, g.SetConfig(g.config.Switch(reckon.Foresight)))
			case 2:
				g.NewScene(g.tick)
				clear(truth)
			case 3:
				g.Paused = !g.Paused
			case 4, 5, 6, 7, 8, 9:
				p.network.SetConditions(dreadful)
			}
			g.run(time.Duration(random.IntN(400)) * time.Millisecond)
		}
		p.network.SetConditions(preset("average"))
		maps.DeleteFunc(truth, func(id reckon.ID, _ vitals) bool { return hidden[id] })
		g.run(6 * time.Second)
		for i := 0; i < 30 && p.peer.Narrow(); i++ { // such jitter can pass for a queue
			g.run(time.Second)
		}
		if got := maps.Collect(p.vitals.All()); p.err != nil || !maps.Equal(got, truth) {
			r.Fatalf("error %v; streaming %v, narrow %v\n got %v\nwant %v", p.err, p.peer.Streaming(), p.peer.Narrow(), got, truth)
		}
	})
}

func TestAnUnchangedStateCostsNothingAndAChangedFieldLittle(t *testing.T) {
	g := newGame(t, reckon.EPADR, 30)
	p := g.join(preset("none"), 1)
	state := vitals{Health: 1, Score: 1 << 40}
	cost := func(change int) float64 {
		before := p.Stats().Bill
		g.run(10*time.Second, func() {
			state.Health = (state.Health + change) % 17
			g.vitals.Set(1, state)
		})
		bill := p.Stats().Bill.Since(before)
		return float64(bill.Of(measure.Looks)) / float64(bill.Down.Packets)
	}
	cost(0)
	if same, changing := cost(0), cost(1); same > 0.3 || changing < same+0.5 || changing > 2 {
		t.Errorf("%.2f bytes a packet, and %.2f with a field that changes", same, changing)
	}
}

func TestNewsWaitsAsLongAsItsUrgencyAllows(t *testing.T) {
	for _, rate := range []int{30, 60} {
		g := newGame(t, reckon.Foresight, rate)
		p := g.join(preset("none"), 1)
		g.run(3 * time.Second)
		for urgency, want := range map[replicate.Urgency]time.Duration{replicate.Critical: 50, replicate.Urgent: 120, replicate.Whenever: 240} {
			for sent := p.Stats().Bill.Down.Packets; p.Stats().Bill.Down.Packets == sent; {
				g.step()
			}
			g.sparks.Send(p.peer, spark{}, replicate.Delivery{Urgency: urgency})
			began, tick := g.now, g.tick+1
			for arrived := false; !arrived; {
				g.step()
				for happened := range p.sparks.Take() {
					arrived = happened == tick
				}
			}
			if took := g.now - began; (took - want*time.Millisecond).Abs() > 20*time.Millisecond {
				t.Errorf("%d Hz: an urgency of %v waits %v", rate, urgency, took)
			}
		}
	}
}

func TestEventsArriveOnceAndLostOnesAreRepaired(t *testing.T) {
	for _, once := range []bool{false, true} {
		g := newGame(t, reckon.EPADR, 30)
		p := g.join(transport.Conditions{RTT: 100 * time.Millisecond, Jitter: 45 * time.Millisecond, Loss: 0.15, Dup: 0.2}, 1)
		g.run(5 * time.Second)
		var happened []reckon.Tick
		arrived := map[int]bool{}
		take := func() {
			for tick, e := range p.sparks.Take() {
				if arrived[e.Serial] || tick != happened[e.Serial] {
					t.Fatalf("event %d of tick %d comes as of tick %d; again: %v", e.Serial, happened[e.Serial], tick, arrived[e.Serial])
				}
				arrived[e.Serial] = true
			}
		}
		g.run(30*time.Second, take, func() {
			for i := range 1 + g.ticks%100/99*600 { // now and then, more than a packet holds
				g.sparks.Send(p.peer, spark{len(happened)}, replicate.Delivery{Urgency: replicate.Soon, Once: once, Ago: i % 2})
				happened = append(happened, g.tick.Add(1-i%2))
			}
		})
		g.run(2*time.Second, take)
		if share := float64(len(arrived)) / float64(len(happened)); once && (share > 0.95 || share < 0.7) || !once && share < 0.97 {
			t.Errorf("sent once: %v; %.3f arrived", once, share)
		}
	}
}

func TestNothingOfAHiddenThingOrOfAnothersPurseIsTold(t *testing.T) {
	g := newGame(t, reckon.EPADR, 30)
	p, spy := g.join(preset("good"), 1), g.join(preset("good"), 1)
	g.run(2 * time.Second)
	seen := spy.Sight(0)
	spy.peer.Hidden = func(reckon.ID) bool { return true } // its own body is never hidden
	g.run(5*time.Second, func() {
		for id := range reckon.ID(2) {
			g.vitals.Set(id, vitals{Health: 5})
			g.purses.Set(id, purse{7 + uint16(id)})
		}
		g.sparks.Broadcast(0, spark{}, replicate.Soon)
	})
	for range spy.sparks.Take() {
		t.Fatal("an event of a hidden thing")
	}
	_, copied := spy.Copy(0)
	if got := maps.Collect(spy.vitals.All()); !seen.Seen || copied || !maps.Equal(got, map[reckon.ID]vitals{1: {Health: 5}}) {
		t.Errorf("seen before %v, and now %v; the states are %v", seen.Seen, copied, got)
	}
	if got := maps.Collect(p.purses.All()); !maps.Equal(got, map[reckon.ID]purse{0: {7}}) || len(maps.Collect(p.vitals.All())) != 2 || len(maps.Collect(p.sparks.Take())) == 0 {
		t.Errorf("the other player has the purses %v", got)
	}
	if seen.Tick = g.tick; spy.peer.CouldHaveShown(seen) {
		t.Error("a thing that has been hidden for seconds can be hit")
	}
}

func TestCopiesAgreeWithWhatIsHiddenAfterAnyPauses(t *testing.T) {
	for seed := range uint64(300) {
		g, random, hidden := newGame(t, reckon.SDR, 20), rand.New(rand.NewPCG(seed, 0)), false
		p := g.join(transport.Conditions{RTT: 80 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.2}, seed)
		g.others = []reckon.Thing{{ID: 9, Width: width}}
		g.config.Hidden = func(reckon.ID) bool { return hidden }
		must(t, g.SetConfig(g.config)) // after the client has joined
		g.run(5*time.Second, func() {
			hidden, g.Paused = hidden != (random.IntN(4) == 0), g.Paused != (random.IntN(12) == 0)
		})
		g.Paused = false
		p.network.SetConditions(preset("good"))
		g.run(4 * time.Second)
		if _, shown := p.Copy(9); shown == hidden {
			t.Fatalf("seed %d: hidden %v, and shown %v", seed, hidden, shown)
		}
	}
}

func TestCopiesGlideBetweenTicks(t *testing.T) {
	g := newGame(t, reckon.SDR, 10)
	p := g.join(preset("none"), 1)
	g.others = []reckon.Thing{{ID: 9, Width: width, Vel: reckon.Vec{X: 1}}}
	g.run(5*time.Second, func() { g.others[0].Pos.X += 0.1 })
	for frame := range time.Duration(10) {
		must(t, p.Step(g.now+frame*10*time.Millisecond))
		if shown, _ := p.Copy(9); shown.Shown.Dist(reckon.Vec{X: 5 + float64(frame)/100}) > 0.01 {
			t.Errorf("after %d ms it is shown at %v", 10*frame, shown.Shown)
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	for _, algorithm := range []reckon.Algorithm{reckon.EPADR, reckon.Foresight} {
		g := newGame(t, algorithm, 30)
		for range 4 {
			g.join(preset("average"), 1)
		}
		wander, hits := g.wander(1), 0
		g.onPoke = func(p *player, action poke) {
			if p.peer.CouldHaveShown(action.Target) {
				hits++
			}
			g.vitals.Set(action.Target.ID, vitals{Health: hits % 100})
			g.sparks.Broadcast(p.peer.Self, spark{hits}, replicate.Urgent)
		}
		second := func() {
			for range 30 {
				wander()
				for i, p := range g.players {
					if p.aim.Set(aim{float64(g.ticks % 7)}); g.ticks%10 == i {
						p.pokes.Do(poke{Target: p.Sight(reckon.ID(i ^ 1))})
					}
					for range p.sparks.Take() {
					}
					for range p.Copies() {
					}
				}
				g.step()
			}
		}
		for range 200 {
			second()
		}
		if allocs := testing.AllocsPerRun(20, second); allocs > 0 || hits < 1000 {
			t.Errorf("%s: %v allocations a second, with %d hits", algorithm, allocs, hits)
		}
	}
}
