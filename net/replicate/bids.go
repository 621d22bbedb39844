package replicate

import (
	"cmp"

	"deadreckon/net/reckon"
)

// Urgency is the share of a packet that news bids for each sixtieth of a second that it waits. The algorithm's price divides it.
type Urgency float64

// Some urgencies, and how long each waits if nothing else bids.
const (
	Critical Urgency = 0.34  // 50 ms: the player has been hit
	Urgent   Urgency = 0.15  // 120 ms: a shot is aimed at them
	Soon     Urgency = 0.03  // most news of what is near
	Minor    Urgency = 0.01  // one of a crowd
	Distant  Urgency = 0.003 // whatever is beyond Config.Radius
	Whenever Urgency = 0     // it rides in the next packet, which is at most 240 ms away
)

const (
	// keepAlive is the longest gap between a host's packets. Acks alone have bid 1 by then.
	keepAlive = 14 * sixtieth
	// outageKeepAlive is that gap in an outage, so that its end is soon noticed.
	outageKeepAlive = 6 * sixtieth
	// messageWait is how long a short message waits for other news.
	messageWait  = 8 * sixtieth
	shortMessage = 200 // bytes

	// While a narrow link holds back packets that are wanted, the price rises by this share each sixtieth. Otherwise it falls.
	surchargeStep  = 0.01
	maxSurcharge   = 16
	congestedAbove = 1.5
)

// newsBid adds up the bids of the news that waits for a packet.
type newsBid struct{ perTick, sum Urgency }

// sixtieths returns how many are in a tick.
func (r tickRate) sixtieths() float64 { return reckon.TickRate / float64(r) }

// bid returns the worth, in packets, of sending the client one now. Call it once a tick.
func (p *Peer) bid() (bid float64) {
	h, s, longest := p.host, p.live(), keepAlive
	if p.outage.on {
		longest = outageKeepAlive
	}
	if s != nil {
		s.newsBid.sum += s.newsBid.perTick * Urgency(h.rate.sixtieths())
		bid = float64(s.newsBid.sum) / s.priceFactor
		if s.stepped == h.steps {
			bid += s.positions.Bid()
		}
	}
	waited, due := h.steps-p.lastSent, !p.outage.on && p.link.Due(h.now)
	if waited >= h.rate.ticks(longest) || h.Paused != p.toldPaused || p.own.changed && s != nil ||
		due && (s == nil || waited >= h.rate.ticks(messageWait) || p.link.Backlog() > shortMessage) {
		bid++
	}
	return bid
}

// sendInterval returns the least ticks between two bursts of packets to a client.
func (p *Peer) sendInterval() int {
	rate := usualRate
	if p.stream != nil {
		rate = p.stream.usualRate
	}
	rate = cmp.Or(max(p.host.Rate, 0), rate)
	return (int(p.host.rate) + rate - 1) / rate
}

// reprice makes packets dearer while the link holds them back, so that the sender picks what matters most.
func (s *stream) reprice(heldBack bool) {
	was, step := s.surcharge, 1+surchargeStep*s.peer.host.rate.sixtieths()
	if heldBack {
		s.surcharge = min(was*step, maxSurcharge)
	} else {
		s.surcharge = max(was/step, 1)
	}
	if s.surcharge != was {
		s.positions.Surcharge(s.surcharge)
	}
}

// discount lowers the urgency of news from a place beyond the client's radius.
func (p *Peer) discount(urgency Urgency, at reckon.Vec, placed bool) Urgency {
	if placed && at.Dist(p.Eye) > p.host.config.Radius {
		return min(urgency, Distant)
	}
	return urgency
}
