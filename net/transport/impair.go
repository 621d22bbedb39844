package transport

import (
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
}

// Impair delays, loses, doubles and reorders both directions of a pipe. The same
// seed and the same calls give the same result.
func Impair(pipe Pipe, conditions Conditions, seed uint64) *Impaired {
	return &Impaired{
		pipe:       pipe,
		conditions: conditions,
		out:        delayLine{random: rand.New(rand.NewPCG(seed, 1))},
		in:         delayLine{random: rand.New(rand.NewPCG(seed, 2))},
	}
}

// SetConditions changes the network for the datagrams that enter it from now on.
func (p *Impaired) SetConditions(conditions Conditions) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.conditions = conditions
}

// Send implements Pipe.
func (p *Impaired) Send(now time.Duration, datagram []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.now = now
	p.out.enter(now, datagram, p.conditions)
	p.release(now)
}

// Receive implements Pipe.
func (p *Impaired) Receive(now time.Duration) ([]byte, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.now = now
	p.release(now)
	for datagram, ok := p.pipe.Receive(now); ok; datagram, ok = p.pipe.Receive(now) {
		p.in.enter(now, datagram, p.conditions)
	}
	return p.in.leave(now)
}

// release sends on the datagrams that are due by the given time.
func (p *Impaired) release(by time.Duration) {
	for datagram, ok := p.out.leave(by); ok; datagram, ok = p.out.leave(by) {
		p.pipe.Send(p.now, datagram)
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
	random *rand.Rand
	flying []flight // by due time
	lent   []byte
	free   [][]byte
}

func (l *delayLine) enter(now time.Duration, datagram []byte, c Conditions) {
	if l.random.Float64() < c.Loss {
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
	l.lent = l.flying[0].datagram
	l.flying = slices.Delete(l.flying, 0, 1)
	return l.lent, true
}
