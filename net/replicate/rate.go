package replicate

import (
	"cmp"
	"math/bits"
	"time"

	"deadreckon/net/reckon"
)

// sixtieth is the tick at which this package's times were tuned.
const sixtieth = time.Second / 60

// usualRate is the most bursts of packets in a second, for an algorithm that does not price them.
const usualRate = 30

// UsualRate returns the most ticks a second on which a host sends a client packets, unless [Host.Rate] says otherwise.
// An algorithm that prices its packets needs no limit.
func UsualRate(config reckon.Config) int {
	if spec, _ := reckon.Lookup(config.Algorithm); spec.Has("price") {
		return int(rateOf(config))
	}
	return min(usualRate, int(rateOf(config)))
}

// tickRate is a game's ticks a second.
type tickRate int

func rateOf(config reckon.Config) tickRate {
	return tickRate(cmp.Or(config.TickRate, reckon.TickRate))
}

// ticks rounds a time to ticks, and only zero to zero.
func (r tickRate) ticks(d time.Duration) int {
	return max(int((d*time.Duration(r)+time.Second/2)/time.Second), int(min(d, 1)))
}

func (r tickRate) time(ticks int) time.Duration {
	return time.Duration(ticks) * time.Second / time.Duration(r)
}

// stampBits is how many low bits of a tick or a command travel: enough for half a minute either way.
func (r tickRate) stampBits() int { return bits.Len(uint(64 * r)) }

// ringSize returns a power of two that holds some seconds of ticks, so that it divides the range of their numbers.
func (r tickRate) ringSize(seconds int) int { return max(16, 1<<bits.Len(uint(int(r)*seconds))) }

// usualBody is a body's width in cells.
const usualBody = 30

// cellOf returns a thirtieth of the usual body's width, the length in which this package's distances were tuned.
func cellOf(config reckon.Config) float64 { return cmp.Or(4*config.Grain, 1) }
