package reckon

import "math"

// pacer keeps a stream within its budget of bytes and, in a crowd, its rate of packets.
// Credit is counted in sixtieths, so that each tick earns a whole number.
type pacer struct {
	budget, packetRate int

	now     Tick
	started bool
	spent   [TickRate]int // bytes, by tick, over the last second
	slot    int           // the present tick's place in spent
	total   int           // their sum, which is the hard limit
	bytes   int           // credit that spreads the budget over the second
	packets int           // credit for packets
	stalled bool          // a packet left on this tick with nothing in it
}

const (
	burstPackets = 3
	// crowdSize is the number of things above which something is due on nearly
	// every tick, so that only a rate keeps packets from leaving half empty.
	crowdSize = 64
)

func newPacer(c Config) *pacer { return &pacer{budget: c.Budget, packetRate: c.PacketRate} }

func (p *pacer) step(now Tick, crowded bool) {
	elapsed := max(0, min(TickRate, now.Since(p.now)))
	if !p.started {
		elapsed = TickRate
	}
	p.now, p.started, p.stalled = now, true, false
	for range elapsed {
		p.slot = (p.slot + 1) % TickRate
		p.total -= p.spent[p.slot]
		p.spent[p.slot] = 0
	}
	p.bytes = min(p.bytes+elapsed*p.budget, max(minBudget, p.budget/4)*TickRate)
	p.packets = min(p.packets+elapsed*p.packetRate, burstPackets*TickRate)
	if !crowded || p.packetRate == 0 {
		p.packets = burstPackets * TickRate
	}
}

// allowance returns the most bytes that may be sent now.
func (p *pacer) allowance() int {
	if p.budget == 0 {
		return math.MaxInt
	}
	return min(p.bytes/TickRate, p.budget-p.total)
}

// ready reports whether to ask for a packet. Once a tick's first has left, the
// rest of a backlog may follow at once.
func (p *pacer) ready() bool {
	worthwhile := min(p.budget/8, minBudget)
	return !p.stalled && p.allowance() >= worthwhile && (p.packets >= TickRate || p.spent[p.slot] > 0)
}

func (p *pacer) spend(bytes int) {
	if p.spent[p.slot] == 0 && bytes > 0 {
		p.packets = max(0, p.packets-TickRate)
	}
	p.stalled = bytes == 0
	p.spent[p.slot] += bytes
	p.total += bytes
	p.bytes = max(0, p.bytes-bytes*TickRate)
}
