package reckon

import "math"

// rateLimiter keeps a stream within Config.Budget and Config.PacketRate.
// Credit is counted in parts of rate, so that each tick earns a whole number.
type rateLimiter struct {
	budget, packetRate int
	rate               int // ticks a second

	now     Tick
	started bool
	spent   []int // bytes, by tick, over the last second
	slot    int   // the present tick's place in spent
	total   int   // their sum, which is the hard limit
	bytes   int   // credit that spreads the budget over the second
	packets int   // credit for packets
	stalled bool  // a packet left on this tick with nothing in it
}

const burstPackets = 3

func newRateLimiter(c Config) *rateLimiter {
	rate := c.units().rate
	return &rateLimiter{budget: c.Budget, packetRate: c.PacketRate, rate: rate, spent: make([]int, rate)}
}

func (p *rateLimiter) step(now Tick) {
	elapsed := max(0, min(p.rate, now.Since(p.now)))
	if !p.started {
		elapsed = p.rate
	}
	p.now, p.started, p.stalled = now, true, false
	for range elapsed {
		p.slot = (p.slot + 1) % p.rate
		p.total -= p.spent[p.slot]
		p.spent[p.slot] = 0
	}
	p.bytes = min(p.bytes+elapsed*p.budget, max(minBudget, p.budget/4)*p.rate)
	p.packets = min(p.packets+elapsed*p.packetRate, burstPackets*p.rate)
}

// allowance returns the most bytes that may be sent now.
func (p *rateLimiter) allowance() int {
	if p.budget == 0 {
		return math.MaxInt
	}
	return min(p.bytes/p.rate, p.budget-p.total)
}

// ready reports whether to ask for a packet. Once a tick's first has left, the
// rest of a backlog may follow at once.
func (p *rateLimiter) ready() bool {
	worthwhile := min(p.budget/8, minBudget)
	return !p.stalled && p.allowance() >= worthwhile && (p.packetRate == 0 || p.packets >= p.rate || p.spent[p.slot] > 0)
}

func (p *rateLimiter) spend(bytes int) {
	if p.spent[p.slot] == 0 && bytes > 0 {
		p.packets = max(0, p.packets-p.rate)
	}
	p.stalled = bytes == 0
	p.spent[p.slot] += bytes
	p.total += bytes
	p.bytes = max(0, p.bytes-bytes*p.rate)
}
