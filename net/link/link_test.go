package link_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"pgregory.net/rapid"

	"deadreckon/net/link"
	"deadreckon/net/transport"
)

const (
	ms   = time.Millisecond
	tick = time.Second / 60
)

var worst = transport.Conditions{RTT: 1000 * ms, Jitter: 100 * ms, Loss: 0.25, Dup: 0.25}

type failer interface{ Fatalf(string, ...any) }

// end is one side of a link, which checks every promise of the package as it runs.
type end struct {
	*link.Conn
	t            failer
	pipe         transport.Pipe
	peer         *end
	every, burst int // it sends burst packets on every every-th tick
	buf          []byte

	owed              [][]byte      // messages queued and not yet read by the peer
	opened            [1 << 16]bool // by the peer, of the packets sent from here
	nextFate          link.Seq
	sent, fates       int
	lost, wronglyLost int
}

type pair struct {
	host, client *end
	network      *transport.Impaired
	ticks        int
}

func newPair(t failer, conditions transport.Conditions, seed uint64) *pair {
	near, far := transport.Loopback()
	p := &pair{network: transport.Impair(near, conditions, seed)}
	p.host = &end{Conn: link.New(), t: t, pipe: far, every: 2, burst: 1}
	p.client = &end{Conn: link.New(), t: t, pipe: p.network, every: 2, burst: 1, peer: p.host}
	p.host.peer = p.client
	return p
}

func (p *pair) run(d time.Duration) {
	for range d / tick {
		p.ticks++
		p.host.step(p.ticks)
		p.client.step(p.ticks)
	}
}

func (e *end) say(message []byte) {
	if err := e.Queue(message); err == nil {
		e.owed = append(e.owed, message)
	} else if !errors.Is(err, link.ErrBacklog) {
		e.t.Fatalf("Queue: %v", err)
	}
}

func (e *end) step(ticks int) {
	now := time.Duration(ticks) * tick
	for datagram, ok := e.pipe.Receive(now); ok; datagram, ok = e.pipe.Receive(now) {
		e.open(now, datagram)
	}
	for seq, acked, ok := e.Fate(now); ok; seq, acked, ok = e.Fate(now) {
		if seq != e.nextFate || acked && !e.opened[seq] {
			e.t.Fatalf("fate of %d (acked %v, arrived %v), expected that of %d", seq, acked, e.opened[seq], e.nextFate)
		}
		e.nextFate++
		e.fates++
		if !acked {
			e.lost++
			if e.opened[seq] {
				e.wronglyLost++
			}
		}
	}
	for n := 0; ticks%e.every == 0 && (n < e.burst || e.Due(now)); n++ {
		var seq link.Seq
		if e.buf, seq = e.Begin(now, e.buf[:0]); len(e.buf) > link.MaxDatagram-link.MinPayload {
			e.t.Fatalf("Begin took %d bytes", len(e.buf))
		}
		e.buf = append(e.buf, byte(seq>>8), byte(seq))
		e.opened[seq] = false
		e.sent++
		e.pipe.Send(now, e.buf)
	}
}

func (e *end) open(now time.Duration, datagram []byte) {
	seq, payload, err := e.Open(now, datagram)
	if errors.Is(err, link.ErrDuplicate) {
		return
	}
	if err != nil || e.peer.opened[seq] || !bytes.Equal(payload, []byte{byte(seq >> 8), byte(seq)}) {
		e.t.Fatalf("packet %d: payload %x, seen before %v, error %v", seq, payload, e.peer.opened[seq], err)
	}
	e.peer.opened[seq] = true
	for message, ok := e.Message(); ok; message, ok = e.Message() {
		if len(e.peer.owed) == 0 || !bytes.Equal(message, e.peer.owed[0]) {
			e.t.Fatalf("a message of %d bytes is not the next that was queued", len(message))
		}
		e.peer.owed = e.peer.owed[1:]
	}
}

func (p *pair) settle(t failer) {
	for seconds := 0; len(p.host.owed)+len(p.client.owed)+p.host.Backlog()+p.client.Backlog() > 0; seconds++ {
		if seconds == 120 {
			t.Fatalf("%d and %d messages never arrived", len(p.host.owed), len(p.client.owed))
		}
		p.run(time.Second)
	}
}

func noise(seed uint64, size int) []byte {
	b := make([]byte, size)
	rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16)}).Read(b)
	return b
}

func TestMessagesArriveOnceAndInOrderOnAnyNetwork(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := newPair(t, transport.Conditions{
			RTT:    time.Duration(rapid.IntRange(0, 1000).Draw(t, "rtt")) * ms,
			Jitter: time.Duration(rapid.IntRange(0, 100).Draw(t, "jitter")) * ms,
			Loss:   rapid.Float64Range(0, 0.25).Draw(t, "loss"),
			Dup:    rapid.Float64Range(0, 0.25).Draw(t, "dup"),
		}, rapid.Uint64().Draw(t, "seed"))
		p.host.every, p.host.burst = rapid.IntRange(2, 6).Draw(t, "every"), rapid.IntRange(1, 12).Draw(t, "burst")
		sizes := rapid.OneOf(rapid.IntRange(0, 40), rapid.IntRange(600, 1400), rapid.Just(link.MaxMessage))
		for i, size := range rapid.SliceOfN(sizes, 1, 40).Draw(t, "sizes") {
			[]*end{p.host, p.client}[rapid.IntRange(0, 1).Draw(t, "side")].say(noise(uint64(i), size))
			p.run(time.Duration(rapid.IntRange(0, 10).Draw(t, "ticks")) * tick)
		}
		p.settle(t)
	})
}

func TestPacketAndSegmentNumbersWrapOnTheWorstNetwork(t *testing.T) {
	p := newPair(t, worst, 1)
	p.host.every = 1
	for i := range 100_000 {
		p.host.say([]byte{byte(i), byte(i >> 8), byte(i >> 16)})
		p.run(tick)
		if len(p.host.owed) > 15*60 {
			t.Fatalf("at tick %d, messages are 15 s behind", i)
		}
	}
	p.settle(t)
	if p.host.fates < 1<<16 {
		t.Fatalf("only %d packets: the numbers did not wrap", p.host.fates)
	}
}

func TestStatsAndFatesMatchTheNetwork(t *testing.T) {
	poor, _ := transport.Preset("poor")
	for _, network := range []transport.Conditions{{}, poor, worst} {
		for _, burst := range []int{1, 12} {
			p := newPair(t, network, 2)
			p.host.burst = burst
			p.run(2 * time.Minute)
			h := p.host
			t.Logf("%+v ×%d: %+v, lost %d (%d wrongly) of %d", network, burst, h.Stats(), h.lost, h.wronglyLost, h.fates)
			if miss := (h.Stats().RTT - network.RTT).Abs(); miss > 2*tick+network.Jitter {
				t.Errorf("%+v: RTT %v", network, h.Stats().RTT)
			}
			if loss := float64(h.lost) / float64(h.fates); math.Abs(loss-network.Loss) > 0.02 || math.Abs(h.Stats().Loss-network.Loss) > 0.12 {
				t.Errorf("%+v: %.3f found lost, Stats says %.3f", network, loss, h.Stats().Loss)
			}
		}
	}
}

func TestALossIsFoundInAboutOneRoundTrip(t *testing.T) {
	network := transport.Conditions{RTT: 100 * ms}
	p := newPair(t, network, 3)
	p.run(3 * time.Second)
	p.host.Begin(time.Duration(p.ticks)*tick, nil) // and never sent
	p.run(network.RTT + 6*tick)
	if p.host.lost != 1 {
		t.Fatalf("%d packets found lost, want 1", p.host.lost)
	}
}

func TestAnOutageLosesPacketsButNoMessages(t *testing.T) {
	p := newPair(t, transport.Conditions{RTT: 100 * ms}, 4)
	p.run(time.Second)
	p.network.SetConditions(transport.Conditions{Loss: 1})
	p.host.say([]byte("in the dark"))
	p.run(8 * time.Second)
	if waiting := p.host.sent - p.host.fates; waiting > 20 {
		t.Errorf("%d packets have no fate, though the peer is silent", waiting)
	}
	p.network.SetConditions(transport.Conditions{})
	p.settle(t)
}

func TestNoAllocationInTheSteadyState(t *testing.T) {
	p := newPair(t, worst, 6)
	message := noise(1, 20)
	owed := make([][]byte, 0, 1<<17)
	p.host.owed = owed
	step := func() {
		p.host.say(message)
		p.run(2 * tick)
	}
	for range 20_000 {
		step()
	}
	if allocs := testing.AllocsPerRun(2000, step); allocs > 0 {
		t.Errorf("%v allocations a packet", allocs)
	}
}
