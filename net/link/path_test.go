package link_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/transport"
)

// The ends check every promise as they run, and the numbers wrap several times.
func TestALinkKeepsEveryPromise(t *testing.T) {
	for seed, conditions := range []transport.Conditions{{}, {RTT: 100 * ms, Jitter: 15 * ms, Loss: 0.02}, worst} {
		p := newPair(t, conditions, uint64(seed))
		p.host.burst, p.client.every = 3, 9
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for range 80 {
			p.host.say(make([]byte, random.IntN(2000)))
			p.client.say(make([]byte, random.IntN(20)))
			p.run(time.Second)
		}
		p.run(20 * time.Second)
		if h := p.host; len(h.owed)+len(p.client.owed) > 0 || h.sent < 8000 || h.wronglyLost > h.sent/10 {
			t.Errorf("%+v: %d and %d messages are owed; %d of %d packets were wrongly called lost", conditions, len(h.owed), len(p.client.owed), h.wronglyLost, h.sent)
		}
	}
}

func TestTheHeaderTakesFourBytes(t *testing.T) {
	p := newPair(t, transport.Conditions{RTT: 100 * ms}, 1)
	p.run(time.Second)
	if header, _ := p.host.Begin(time.Second, nil); len(header) != 4 || !link.IsPacket(header) {
		t.Errorf("the header is %x", header)
	}
}

func TestAPeekedPacketIsNotAcknowledged(t *testing.T) {
	a, b := link.New(), link.New()
	datagram, _ := a.Begin(0, nil)
	if _, payload, err := b.Peek(append(datagram, 7)); err != nil || !slices.Equal(payload, []byte{7}) {
		t.Fatalf("payload %v, error %v", payload, err)
	}
	answer, _ := b.Begin(0, nil)
	a.Open(0, answer)
	if _, acked, ok := a.Fate(time.Minute); acked || !ok {
		t.Errorf("acked %v, decided %v", acked, ok)
	}
}

// flood has a host send up to 12,000 bytes a second, as far as Room allows, to a client that acks seven times a second.
type flood struct {
	*pair
	waits []time.Duration
	bytes int
}

func newFlood(t failer, conditions transport.Conditions) *flood {
	f := &flood{pair: newPair(t, conditions, 1)}
	f.network.WatchQueue(func(w transport.Wait) {
		if w.Down {
			f.waits = append(f.waits, w.Time)
		}
	})
	return f
}

// run returns the 95th percentile of the wait in the queue, and the bytes sent a second.
func (f *flood) run(length time.Duration) (time.Duration, float64) {
	f.waits, f.bytes = []time.Duration{0}, 0
	overhead := f.host.pipe.Info().Overhead
	for range length / tick {
		f.ticks++
		now := time.Duration(f.ticks) * tick
		for _, e := range []*end{f.host, f.client} {
			for datagram, ok := e.pipe.Receive(now); ok; datagram, ok = e.pipe.Receive(now) {
				e.Open(now, datagram)
			}
			for ok := true; ok; _, _, ok = e.Fate(now) {
			}
		}
		if size := min(f.host.Room(now), 200); size > 0 {
			datagram, _ := f.host.Begin(now, nil)
			f.host.pipe.Send(now, append(datagram, make([]byte, max(size-overhead-len(datagram), 0))...))
			f.host.Sent(now, size)
			f.bytes += size
		}
		if f.ticks%9 == 0 {
			datagram, _ := f.client.Begin(now, nil)
			f.client.pipe.Send(now, datagram)
		}
	}
	slices.Sort(f.waits)
	return f.waits[len(f.waits)*95/100], float64(f.bytes) / length.Seconds()
}

func TestRoomFollowsTheCapacityDownAndUp(t *testing.T) {
	for _, name := range []string{"none", "good", "average", "poor"} {
		conditions, _ := transport.Preset(name)
		f := newFlood(t, conditions)
		if _, rate := f.run(30 * time.Second); rate < 11800 {
			t.Errorf("%s: a path with no bottleneck gets %.0f bytes a second", name, rate)
		}
		for _, capacity := range []int{6000, 3000} {
			conditions.Capacity = capacity
			f.network.SetConditions(conditions)
			f.run(3 * time.Second)
			wait, rate := f.run(3 * time.Minute)
			if wait > 100*ms || rate < 0.6*float64(capacity) {
				t.Errorf("%s at %d bytes a second: sends %.0f, and waits %v", name, capacity, rate, wait)
			}
		}
		conditions.Capacity = 0
		f.network.SetConditions(conditions)
		f.run(30 * time.Second)
		if _, rate := f.run(5 * time.Second); rate < 11500 {
			t.Errorf("%s: once the bottleneck has gone, only %.0f bytes a second", name, rate)
		}
	}
}

func TestALongerPathIsNotTakenForAQueue(t *testing.T) {
	f := newFlood(t, transport.Conditions{RTT: 20 * ms})
	f.run(5 * time.Second)
	f.network.SetConditions(transport.Conditions{RTT: 400 * ms, Jitter: 10 * ms})
	f.run(10 * time.Second)
	if _, rate := f.run(5 * time.Second); rate < 11500 {
		t.Errorf("only %.0f bytes a second", rate)
	}
}
