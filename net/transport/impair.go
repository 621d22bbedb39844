package transport

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"
	"time"
)

// maxInFlight bounds each direction of a simulated network, as a router's buffer does.
const maxInFlight = 2048

// Impaired is a pipe behind a simulated bad network. It has no goroutine:
// datagrams move when Send or Receive is called, so they are as punctual as
// those calls are frequent. It is safe for concurrent use.
type Impaired struct {
	pipe Pipe

	mu         sync.Mutex
	conditions Conditions
	out, in    delayLine
	now        time.Duration
	watch      func(Wait)
}

// Wait is one datagram's time in a queue, until its first byte leaves.
type Wait struct {
	Time    time.Duration // for one that is dropped, the queue's limit
	Down    bool          // it is on its way to the impaired end
	Dropped bool
}

// Impair queues, delays, loses, doubles and reorders both directions of a pipe.
// The same seed and the same calls give the same result.
func Impair(pipe Pipe, conditions Conditions, seed uint64) *Impaired {
	phase := time.Duration(rand.New(rand.NewPCG(seed, 3)).Int64N(int64(modelLength)))
	return &Impaired{
		pipe:       pipe,
		conditions: conditions,
		out:        delayLine{random: rand.New(rand.NewPCG(seed, 1)), queue: bottleneck{phase: phase}},
		in:         delayLine{random: rand.New(rand.NewPCG(seed, 2)), queue: bottleneck{phase: phase}},
	}
}

// SetConditions changes the network for the datagrams that enter it from now on.
func (p *Impaired) SetConditions(conditions Conditions) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conditions = conditions
}

// WatchQueue has each datagram's wait reported as it joins a queue, while the
// conditions have one. The function must not call the pipe.
func (p *Impaired) WatchQueue(watch func(Wait)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.watch = watch
}

// enter puts a datagram into one direction. It passes the queue first, since
// one that is lost on the way has still used the link.
func (p *Impaired) enter(now time.Duration, datagram []byte, down bool) {
	c, line, schedule, overhead := p.conditions, &p.out, p.conditions.Uplink, Info.UpOverhead
	if down {
		line, schedule, overhead = &p.in, c.Downlink, func(i Info) int { return i.Overhead }
	}
	if c.Capacity > 0 || schedule != nil {
		limit := cmp.Or(c.Queue, DefaultQueue)
		first, last, ok := line.queue.admit(now, len(datagram)+overhead(p.pipe.Info()), c.Capacity, schedule, limit)
		if p.watch != nil {
			p.watch(Wait{Time: min(first-now, limit), Down: down, Dropped: !ok})
		}
		if !ok {
			return
		}
		now = last
	}
	line.enter(now, datagram, c)
}

// Send implements Pipe.
func (p *Impaired) Send(now time.Duration, datagram []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.now = now
	p.enter(now, datagram, false)
	p.release(now)
}

// Receive implements Pipe.
func (p *Impaired) Receive(now time.Duration) ([]byte, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.now = now
	p.release(now)
	for datagram, ok := p.pipe.Receive(now); ok; datagram, ok = p.pipe.Receive(now) {
		p.enter(now-p.pipe.Waited(), datagram, true)
	}
	return p.in.leave(now)
}

// Waited returns how long before the last Receive its datagram was due.
func (p *Impaired) Waited() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return max(p.now-p.in.lentDue, 0)
}

// release sends on the datagrams that are due by the given time.
func (p *Impaired) release(by time.Duration) {
	for datagram, ok := p.out.leave(by); ok; datagram, ok = p.out.leave(by) {
		if inMemory, ok := p.pipe.(*loopback); ok {
			inMemory.sendLate(p.now, max(p.now-p.out.lentDue, 0), datagram)
		} else {
			p.pipe.Send(p.now, datagram)
		}
	}
}

// Err implements Pipe.
func (p *Impaired) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.in.flying) > 0 {
		return nil
	}
	return p.pipe.Err()
}

// Close sends at once what is still on its way out, and closes the pipe beneath.
func (p *Impaired) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.release(1<<63 - 1)
	p.in.flying = nil
	return p.pipe.Close()
}

// Info implements Pipe.
func (p *Impaired) Info() Info { return p.pipe.Info() }

type flight struct {
	due      time.Duration
	datagram []byte
}

// delayLine is one direction of the network.
type delayLine struct {
	random  *rand.Rand
	queue   bottleneck
	losing  bool     // the last datagram was lost
	flying  []flight // by due time
	lent    []byte
	lentDue time.Duration
	free    [][]byte
}

// lossChance is the two-state Gilbert–Elliott model, with every datagram lost in
// the bad state and none in the good.
func (l *delayLine) lossChance(c Conditions) float64 {
	switch {
	case c.Burst == 0 || c.Loss == 0 || c.Loss == 1:
		return c.Loss
	case l.losing:
		return 1 - 1/c.Burst
	}
	return c.Loss / (1 - c.Loss) / c.Burst
}

func (l *delayLine) enter(now time.Duration, datagram []byte, c Conditions) {
	if l.losing = l.random.Float64() < l.lossChance(c); l.losing {
		return
	}
	l.launch(now, datagram, c)
	if l.random.Float64() < c.Dup {
		l.launch(now, datagram, c)
	}
}

func (l *delayLine) launch(now time.Duration, datagram []byte, c Conditions) {
	if len(l.flying) == maxInFlight {
		return
	}
	var buf []byte
	if last := len(l.free) - 1; last >= 0 {
		buf, l.free = l.free[last], l.free[:last]
	}
	due := now + max(c.RTT/2+time.Duration((2*l.random.Float64()-1)*float64(c.Jitter)), 0)
	place := len(l.flying)
	for place > 0 && l.flying[place-1].due > due {
		place--
	}
	l.flying = slices.Insert(l.flying, place, flight{due, append(buf[:0], datagram...)})
}

// leave returns a datagram that is due, valid until the next call.
func (l *delayLine) leave(now time.Duration) ([]byte, bool) {
	if len(l.flying) == 0 || l.flying[0].due > now {
		return nil, false
	}
	if l.lent != nil {
		l.free = append(l.free, l.lent)
	}
	l.lent, l.lentDue = l.flying[0].datagram, l.flying[0].due
	l.flying = slices.Delete(l.flying, 0, 1)
	return l.lent, true
}
