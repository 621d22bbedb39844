package reckon

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"
)

// host runs senders as a game would: a round of packets every second tick,
// whose fates come a tenth of a second later, with one in fifty lost.
type host struct {
	scene   *Scene
	senders []Sender
	fates   []Packet // by sender: the next to be settled
	packets []Packet
	rounds  [4][]Packet // packets as they stood after each recent round
	now     Tick
	buf     []byte
	deliver func(p Packet, payload []byte) // the first sender's packets, if set
}

func newHost(t testing.TB, c Config, observers int) *host {
	h := &host{scene: NewScene(), fates: make([]Packet, observers), packets: make([]Packet, observers), buf: make([]byte, 0, 1000)}
	for i := range h.rounds {
		h.rounds[i] = make([]Packet, observers)
	}
	for range observers {
		s, err := NewSender(c, h.scene)
		if err != nil {
			t.Fatal(err)
		}
		h.senders = append(h.senders, s)
	}
	return h
}

func (h *host) step(things []Thing) {
	h.now++
	h.scene.Step(h.now, things)
	round := h.rounds[h.now/2%4]
	for i, s := range h.senders {
		s.Step(things[i].Pos, ID(i))
		if h.now%2 == 1 {
			continue
		}
		for ; h.fates[i] != round[i]; h.fates[i]++ {
			if h.fates[i]%50 == 49 {
				s.Lost(h.fates[i])
			} else {
				s.Acked(h.fates[i])
			}
		}
		for ; s.Bid() >= 1; h.packets[i]++ {
			if payload := s.Append(h.buf, h.packets[i], cap(h.buf)); i == 0 && h.deliver != nil {
				h.deliver(h.packets[i], payload)
			}
		}
		round[i] = h.packets[i]
	}
}

func (h *host) run(people *crowd, ticks int) {
	for range ticks {
		h.step(people.step())
	}
}

func TestAStepAllocatesNothing(t *testing.T) {
	forEachAlgorithm(t, func(t *testing.T, c Config) {
		c.Move = wall
		// The count is the whole process's, and the runtime now and then adds one of
		// its own. Each run is the same from its seed, so ours would be in all three.
		if allocations := min(stepAllocations(t, c), stepAllocations(t, c), stepAllocations(t, c)); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

// stepAllocations counts those of ten seconds' ticks together, after as many to warm up.
func stepAllocations(t *testing.T, c Config) float64 {
	h, people := newHost(t, c, 2), newCrowd(50, 1)
	receiver, err := NewReceiver(c)
	if err != nil {
		t.Fatal(err)
	}
	h.deliver = func(p Packet, payload []byte) { err = receiver.Read(p, h.now, payload) }
	h.senders[0].Watch(func(Update) {})
	h.run(people, 20*TickRate) // for the queues to meet their peak
	allocations := testing.AllocsPerRun(1, func() {
		for range 10 * TickRate {
			h.step(people.step())
			receiver.Step(h.now)
		}
	})
	if _, shown := receiver.Copy(1); err != nil || !shown {
		t.Errorf("error %v; shown %v", err, shown)
	}
	return allocations
}

func heapBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// cost is a host's, with its Scene, its encoding and its record of packets in flight.
type cost struct {
	host   *host
	people *crowd
	bytes  float64
	steps  []time.Duration
}

func newCost(b *testing.B, a Algorithm, observers, things int) *cost {
	c := &cost{people: newCrowd(things, 1)}
	before := heapBytes()
	c.host = newHost(b, DefaultConfig(a), observers)
	c.host.run(c.people, 5*TickRate)
	c.bytes = heapBytes() - before
	return c
}

// sample times some ticks. Six hold a whole number of every algorithm's usual rounds.
func (c *cost) sample(ticks int) {
	var took time.Duration
	for range ticks {
		things := c.people.step()
		start := time.Now()
		c.host.step(things)
		took += time.Since(start)
	}
	c.steps = append(c.steps, took/time.Duration(ticks))
}

func (c *cost) median() float64 {
	slices.Sort(c.steps)
	return float64(c.steps[len(c.steps)/2])
}

func BenchmarkPair(b *testing.B) {
	const observers, things = 64, 1064
	for _, a := range builtIn {
		b.Run(string(a), func(b *testing.B) {
			c := newCost(b, a, observers, things)
			for b.Loop() {
				c.sample(6)
			}
			b.ReportMetric(c.median()/(observers*things), "ns/pair")
			b.ReportMetric(c.bytes/(observers*things), "B/pair")
		})
	}
}

// compare times two hosts in turn, the second for so many times the ticks, so
// that samples are about as long and a busy machine slows both alike.
func compare(b *testing.B, over, under *cost, times int) {
	for b.Loop() {
		over.sample(6)
		under.sample(6 * times)
	}
	b.ReportMetric(over.median()/under.median(), "time-ratio")
	b.ReportMetric(over.bytes/under.bytes, "memory-ratio")
}

func BenchmarkEPADROverSDR(b *testing.B) {
	compare(b, newCost(b, EPADR, 64, 1064), newCost(b, SDR, 64, 1064), 1)
}

func BenchmarkTenTimesThePairs(b *testing.B) {
	for _, small := range [][2]int{{6, 1000}, {60, 100}} {
		b.Run(fmt.Sprintf("from=%dx%d", small[0], small[1]), func(b *testing.B) {
			compare(b, newCost(b, EPADR, 60, 1000), newCost(b, EPADR, small[0], small[1]), 10)
		})
	}
}
