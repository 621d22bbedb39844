package replicate

import (
	"math/rand/v2"
	"testing"

	"deadreckon/net/reckon"
)

// keys is a client whose command n is made on tick n, and which sends every tenth.
type keys struct {
	buffer   inputBuffer
	tick     reckon.Tick
	arrivals map[reckon.Tick][]command
}

// run plays some ticks, and returns on how many a command was played before it had arrived.
func (k *keys) run(ticks int, delay func() int) (early int) {
	for range ticks {
		if k.tick++; k.tick%10 == 0 {
			due := k.tick.Add(delay())
			k.arrivals[due] = append(k.arrivals[due], command(k.tick))
		}
		for _, c := range k.arrivals[k.tick] {
			if !k.buffer.started {
				k.buffer.start(60, c, k.tick)
			}
			k.buffer.hear(c, k.tick, false)
		}
		if b := &k.buffer; b.started {
			if b.advance(k.tick, false); b.played.since(b.heard) >= 10 {
				early++
			}
		}
	}
	return early
}

func (k *keys) lag() int { return command(k.tick).since(k.buffer.played) }

func newKeys() *keys { return &keys{tick: 1<<32 - 300, arrivals: map[reckon.Tick][]command{}} } // commands wrap on the way

func TestTheInputBufferWaitsAsLongAsTheNetworkNeedsAndNoLonger(t *testing.T) {
	k, random := newKeys(), rand.New(rand.NewPCG(1, 2))
	jittery := func() int { return 5 + random.IntN(4) }
	k.run(600, jittery)
	if early := k.run(3000, jittery); early > 10 || k.lag() != 8 {
		t.Errorf("with delays of 5 to 8 ticks: a lag of %d, and %d commands played early", k.lag(), early)
	}
	for _, delay := range []int{2, 25, 1} {
		steady := func() int { return delay }
		k.run(500, steady)
		if early := k.run(100, steady); early > 0 || k.lag() != delay {
			t.Errorf("with a delay of %d: a lag of %d, and %d commands played early", delay, k.lag(), early)
		}
	}
}

func TestAStallLeavesNoLagBehind(t *testing.T) {
	k := newKeys()
	k.run(600, func() int { return 3 })
	end := k.tick + 90
	k.run(90, func() int { return 3 + end.Since(k.tick) })
	if k.run(30, func() int { return 3 }); k.lag() != 3 {
		t.Errorf("a lag of %d", k.lag())
	}
}
