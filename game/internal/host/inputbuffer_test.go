package host

import (
	"math/rand/v2"
	"testing"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// keys is a client whose command n is made on tick n, and which changes its move every tenth command.
type keys struct {
	buffer   inputBuffer
	tick     world.Tick
	arrivals map[world.Tick][]protocol.Command
}

func moveOf(c protocol.Command) protocol.Move { return protocol.Move(1 + c/10%200) }

// run plays some ticks, and returns on how many the move was not that of the command played.
func (k *keys) run(ticks int, delay func() int) (wrong int) {
	for range ticks {
		if k.tick++; protocol.Command(k.tick)%10 == 0 {
			due := k.tick.Add(delay())
			k.arrivals[due] = append(k.arrivals[due], protocol.Command(k.tick))
		}
		for _, c := range k.arrivals[k.tick] {
			k.buffer.add(&protocol.Input{Newest: c, Changes: []protocol.Change{{Command: c, Move: moveOf(c)}}}, k.tick, true, false)
		}
		if move, _ := k.buffer.advance(k.tick); k.buffer.started && move != moveOf(k.buffer.played) {
			wrong++
		}
	}
	return wrong
}

func (k *keys) lag() int { return protocol.Command(k.tick).Since(k.buffer.played) }

func newKeys() *keys { return &keys{tick: 65000, arrivals: map[world.Tick][]protocol.Command{}} } // commands wrap on the way

func TestTheInputBufferWaitsAsLongAsTheNetworkNeedsAndNoLonger(t *testing.T) {
	k, random := newKeys(), rand.New(rand.NewPCG(1, 2))
	jittery := func() int { return 5 + random.IntN(4) }
	k.run(600, jittery)
	if wrong := k.run(3000, jittery); wrong > 10 || k.lag() != 8 {
		t.Errorf("with delays of 5 to 8 ticks: a lag of %d, and %d wrong moves", k.lag(), wrong)
	}
	for _, delay := range []int{2, 25, 1} {
		steady := func() int { return delay }
		k.run(500, steady)
		if wrong := k.run(100, steady); wrong > 0 || k.lag() != delay {
			t.Errorf("with a delay of %d: a lag of %d, and %d wrong moves", delay, k.lag(), wrong)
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

func TestWithoutInputsAMoveGoesOnAndThenStops(t *testing.T) {
	var p inputBuffer
	p.add(&protocol.Input{Newest: 7, Changes: []protocol.Change{{Command: 7, Move: 9}}}, 100, true, false)
	for tick := range world.Tick(1 + coastTicks) {
		if move, _ := p.advance(100 + tick); move != 9 {
			t.Fatalf("move %d while coasting", move)
		}
	}
	if move, _ := p.advance(101 + coastTicks); move != protocol.Still {
		t.Errorf("move %d", move)
	}
}

func TestAnOvertakenInputTakesBackNoUse(t *testing.T) {
	var p inputBuffer
	p.add(&protocol.Input{Newest: 9, Uses: 3}, 0, true, false)
	p.add(&protocol.Input{Newest: 9, Uses: 0}, 0, true, false) // the count wraps
	p.add(&protocol.Input{Newest: 9, Uses: 3}, 0, false, false)
	if p.uses != 0 {
		t.Errorf("the count went back to %d, which would play as a second press", p.uses)
	}
}
