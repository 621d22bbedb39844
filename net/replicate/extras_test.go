package replicate_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"deadreckon/net/measure"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// extrasGame has two players who turn about, the first of whom is sent an extra whenever it can be.
type extrasGame struct {
	*game
	sent, got [][]byte
	firsts    []int // indexes of sent
}

func newExtrasGame(t *testing.T, network transport.Conditions, seed uint64, size func() int) *extrasGame {
	g := &extrasGame{game: newGame(t, reckon.EPADR, 60)}
	replicate.SendExtras(g.Host, func(p *replicate.Peer, first bool) []byte {
		extra := bytes.Repeat([]byte{byte(len(g.sent))}, size())
		if p != g.players[0].peer || len(extra) == 0 {
			return nil
		}
		if first {
			g.firsts = append(g.firsts, len(g.sent))
		}
		g.sent = append(g.sent, extra)
		return extra
	})
	for _, network := range []transport.Conditions{network, {}} {
		replicate.ReceiveExtras(g.join(network, seed).Client, func(extra []byte) { g.got = append(g.got, bytes.Clone(extra)) })
	}
	return g
}

func (g *extrasGame) play(length time.Duration) {
	g.run(length, func() { g.players[1].moves.Steer(push{X: int8(g.ticks/20%3 - 1), Y: int8(g.ticks/31%3 - 1)}) })
}

func TestExtrasArriveOnceAndInOrder(t *testing.T) {
	for seed := range uint64(20) {
		random, sending := rand.New(rand.NewPCG(seed, 0)), true
		network := transport.Conditions{RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.15 * random.Float64(), Dup: 0.1}
		g := newExtrasGame(t, network, seed, func() int {
			if !sending {
				return 0
			}
			return []int{0, 1, 20, 62, 63, 64, 126, replicate.MaxExtra}[random.IntN(8)]
		})
		g.play(40 * time.Second)
		g.players[0].network.SetConditions(transport.Conditions{RTT: network.RTT})
		sending = false
		g.play(10 * time.Second)
		want := g.sent[g.firsts[len(g.firsts)-1]:]
		if len(g.sent) < 50 || len(g.got) < len(want) || len(g.got) > len(g.sent) || !slices.EqualFunc(g.got[len(g.got)-len(want):], want, bytes.Equal) {
			t.Fatalf("seed %d: %d were sent, beginning afresh at %v, and %d came", seed, len(g.sent), g.firsts, len(g.got))
		}
	}
}

func TestExtrasBeginAfreshAfterAnOutage(t *testing.T) {
	g := newExtrasGame(t, preset("good"), 1, func() int { return 100 })
	g.play(2 * time.Second)
	g.players[0].network.SetConditions(outage)
	g.play(3 * time.Second)
	g.players[0].network.SetConditions(transport.Conditions{})
	g.got = nil
	g.play(2 * time.Second)
	if len(g.firsts) != 2 || len(g.got) < 5 || !slices.EqualFunc(g.got, g.sent[g.firsts[1]:], bytes.Equal) {
		t.Errorf("of %d, beginning afresh at %v, %d came after the outage", len(g.sent), g.firsts, len(g.got))
	}
}

func TestExtrasCauseNoPacketAndAreBilledApart(t *testing.T) {
	bill := func(size int) (measure.Bill, measure.Bill) {
		g := newExtrasGame(t, transport.Conditions{}, 1, func() int { return size })
		g.play(10 * time.Second)
		return g.players[0].Stats().Bill, g.players[0].peer.Bill()
	}
	without, _ := bill(0)
	with, onHost := bill(replicate.MaxExtra)
	if with.Down.Packets != without.Down.Packets || with.Of(measure.Positions) != without.Of(measure.Positions) || with.Down != onHost.Down ||
		without.Of(measure.Debug) != 0 || with.Of(measure.Debug) < 900*(with.Down.Packets-5) {
		t.Errorf("without: %+v\nwith: %+v\nby the host: %+v", without, with, onHost)
	}
}

func TestPostsAreOnTheBillUnlessFree(t *testing.T) {
	g := newGame(t, reckon.EPADR, 60)
	p := g.join(transport.Conditions{}, 1)
	p.FreePost = func(post []byte) bool { return post[0] == 'f' }
	g.run(time.Second)
	for _, size := range []int{10, 3000} {
		before := p.Stats().Bill.Of(measure.Debug)
		must(t, p.peer.Post(bytes.Repeat([]byte{'p'}, size)))
		must(t, p.peer.Post(bytes.Repeat([]byte{'f'}, 2*size)))
		g.step()
		if billed := p.Stats().Bill.Of(measure.Debug) - before; billed <= size || billed > size+20 {
			t.Errorf("a post of %d bytes is billed %d", size, billed)
		}
	}
}
