package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
)

// A packet costs far more than anything in it, so the host makes one decision
// for each client and tick: it sends a packet when the bids of all that waits
// reach 1. Positions bid through Sender.Bid. Other news bids these shares of a
// packet for each tick that it has waited, divided by the algorithm's price.
const (
	hurtBid   = 0.34 // it hits this player
	urgentBid = 0.15 // it is aimed at them, or is their own hit
	nearBid   = 0.03 // within R
	droneBid  = 0.01 // within R, but one of a horde's many
	farBid    = 0.003
)

const (
	// keepAliveTicks is the longest gap between packets. Acks alone have bid 1 by then.
	keepAliveTicks = 14
	// outageKeepAliveTicks is that gap in an outage, so that its end is soon noticed.
	outageKeepAliveTicks = 6
	// messageTicks is how long a short reliable message waits for other news.
	messageTicks = 8
	shortMessage = 200 // bytes

	// aimedWithin is how close, in cells, a projectile's path must pass to count as aimed at a player.
	aimedWithin = 30

	// While a narrow link holds back packets that are wanted, the price rises by this factor each tick. Otherwise it falls.
	surchargeStep = 1.01
	maxSurcharge  = 16
)

// newsBid adds up the bids of the news that waits for a packet.
type newsBid struct{ perTick, sum float64 }

// bid returns the worth, in packets, of sending the client one now. Call it once a tick.
func (p *peer) bid(f *frame) float64 {
	waited, keepAlive := int(f.steps-p.lastSent), keepAliveTicks
	if p.outage.on {
		keepAlive = outageKeepAliveTicks
	}
	s := p.live()
	bid := 0.0
	if s != nil {
		s.newsBid.sum += s.newsBid.perTick
		bid = s.newsBid.sum / s.priceFactor
		if s.stepped == f.steps {
			bid += s.positions.Bid()
		}
	}
	due := !p.outage.on && p.link.Due(f.now)
	if waited >= keepAlive || f.paused != p.toldPaused || p.own.changed && s != nil || due && (s == nil || waited >= messageTicks || p.link.Backlog() > shortMessage) {
		bid++
	}
	return bid
}

// sendInterval returns the least ticks between two bursts of packets to a client.
func (p *peer) sendInterval(rate int) int {
	if rate == 0 {
		if rate = DefaultSendRate; p.stream != nil && p.stream.priced {
			rate = world.TickRate
		}
	}
	return (world.TickRate + rate - 1) / rate
}

// effectBid returns what an effect bids for each tick that it waits.
func (f *frame) effectBid(e *world.Event, p *peer) float64 {
	self := p.self()
	mine := involves(e, self)
	horde := e.Actor >= world.FirstDrone && e.Actor != world.Nobody || e.Target >= world.FirstDrone && e.Target != world.Nobody
	switch {
	case e.Kind == protocol.Refused || !mine && e.At.Dist(p.eye) > f.config.Radius:
		return farBid
	case horde:
		return droneBid
	case mine && e.Target == self:
		return hurtBid
	case mine && e.Kind != world.Landed:
		return urgentBid
	case e.Kind == world.Fired && !e.Weapon.Instant() && passes(e, p.eye, aimedWithin) && f.threatens(e.Actor, p):
		return urgentBid
	}
	return nearBid
}

// passes reports whether a shot's line comes within a distance of a place.
func passes(fired *world.Event, place world.Vec, within float64) bool {
	heading, toward := world.Heading(fired.Aim), place.Sub(fired.At)
	return toward.Dist(heading.Scale(max(toward.Dot(heading), 0))) <= within
}

func (f *frame) threatens(shooter world.ID, p *peer) bool {
	b := f.world.Body(shooter)
	return b != nil && p.avatar() != nil && b.Opposes(p.avatar())
}

// lookBid returns what a change of life or state bids for each tick that it waits. Turns and wounds bid nothing.
func (f *frame) lookBid(b *world.Body, p *peer) float64 {
	switch {
	case b.Pos.Dist(p.eye) > f.config.Radius:
		return farBid
	case b.Kind == world.Door: // the client's own prediction depends on it
		return urgentBid
	}
	return nearBid
}
