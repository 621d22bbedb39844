package link_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"deadreckon/net/transport"
)

// trickle has the client send about 8 packets of 80 bytes a second, at random but no closer than Spacing. It returns the mean of that.
func (p *pair) trickle(length time.Duration, random *rand.Rand) time.Duration {
	const size = 80
	var sum, sentAt time.Duration
	wanted := false
	for range length / tick {
		p.ticks++
		now := time.Duration(p.ticks) * tick
		for _, e := range []*end{p.host, p.client} {
			for datagram, ok := e.pipe.Receive(now); ok; datagram, ok = e.pipe.Receive(now) {
				e.Open(now, datagram)
			}
		}
		if wanted = wanted || random.IntN(8) == 0; wanted && now-sentAt >= p.client.Spacing() {
			datagram, _ := p.client.Begin(now, nil)
			p.client.pipe.Send(now, append(datagram, make([]byte, size-p.client.pipe.Info().UpOverhead()-len(datagram))...))
			p.client.Sent(now, size)
			wanted, sentAt = false, now
		}
		if p.ticks%7 == 0 {
			datagram, _ := p.host.Begin(now, nil)
			p.host.pipe.Send(now, datagram)
		}
		sum += p.client.Spacing()
	}
	return sum / (length / tick)
}

func TestSpacingFollowsThePathAndRecoversOnALongerOne(t *testing.T) {
	for seed, name := range []string{"none", "good", "average"} {
		conditions, _ := transport.Preset(name)
		p, random := newPair(t, conditions, uint64(seed)), rand.New(rand.NewPCG(uint64(seed), 0))
		check := func(path string, least, most time.Duration) {
			p.network.SetConditions(conditions)
			p.trickle(50*time.Second, random)
			if spacing := p.trickle(time.Minute, random); spacing < least || spacing > most {
				t.Errorf("%s, %s: the spacing is %v", name, path, spacing)
			}
		}
		check("wide", 0, ms)
		conditions.Capacity = 1000 // 80 ms for a packet
		check("narrow", 50*ms, 90*ms)
		conditions.Capacity = 0
		check("wide again", 0, ms)
		conditions.RTT += 300 * ms
		check("longer", 0, 5*ms)
	}
}
