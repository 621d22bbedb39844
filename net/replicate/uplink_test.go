package replicate_test

import (
	"testing"
	"time"

	"deadreckon/net/reckon"
)

func TestAClientThatWouldFloodItsLinkSharesPacketsAndLosesNoAction(t *testing.T) {
	for seed := range uint64(4) {
		g, network := newGame(t, reckon.EPADR, 60), preset("average")
		network.Capacity = 2500
		p := g.join(network, seed)
		g.run(3 * time.Second)
		var doneAt []time.Duration
		var played int
		var late time.Duration
		g.onPoke = func(_ *player, action poke) { played, late = played+1, late+g.now-doneAt[action.Serial] }
		// A packet for each change would take twice the capacity.
		play := func() {
			p.moves.Steer(push{X: int8(g.ticks%2*2 - 1)})
			for i := 0; i < 3 && g.ticks%40 == 0; i++ {
				if _, err := p.pokes.Do(poke{Serial: len(doneAt)}); err == nil {
					doneAt = append(doneAt, g.now)
				}
			}
		}
		g.run(10*time.Second, play)
		g.run(2 * time.Second)
		played, late, doneAt = 0, 0, nil
		before := p.Stats().Bill
		g.run(20*time.Second, play)
		sent := p.Stats().Bill.Since(before).Up.Total() / 20
		g.run(2 * time.Second)
		if mean := late / time.Duration(max(played, 1)); played != 90 || mean > 250*time.Millisecond || sent > network.Capacity {
			t.Errorf("seed %d: %d of 90 actions were played, %v late; it sent %d bytes a second", seed, played, mean, sent)
		}
	}
}

func TestAClientDoesNotFloodANarrowLinkInAnOutage(t *testing.T) {
	g, network := newGame(t, reckon.EPADR, 60), preset("good")
	network.Capacity = 1200
	p := g.join(network, 1)
	g.run(10 * time.Second)
	network.Loss = 1
	p.network.SetConditions(network)
	before := p.Stats().Bill
	g.run(5 * time.Second)
	if sent := p.Stats().Bill.Since(before).Up.Total() / 5; sent > network.Capacity {
		t.Errorf("it sent %d bytes a second", sent)
	}
}

func TestABusyClientDoesNotTakeALongerPathForANarrowOne(t *testing.T) {
	for _, longer := range []time.Duration{20 * time.Millisecond, 60 * time.Millisecond, 200 * time.Millisecond} {
		g, network := newGame(t, reckon.EPADR, 60), preset("good")
		p := g.join(network, 1)
		turn := func() { p.moves.Steer(push{X: int8(g.ticks/2%2*2 - 1)}) }
		g.run(10*time.Second, turn)
		network.RTT += longer
		p.network.SetConditions(network)
		g.run(10*time.Second, turn)
		before := p.Stats().Bill
		if g.run(10*time.Second, turn); p.Stats().Bill.Since(before).Up.Packets < 290 {
			t.Errorf("%v longer: 300 turns left in %d packets", longer, p.Stats().Bill.Since(before).Up.Packets)
		}
	}
}
