package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

const (
	maxBurst = 24 // packets to one client in one tick
	// emptyState is the bytes of a game packet that carries no news, without the transport's.
	emptyState = 7
	// thriftyAbove is the surcharge above which what is far away goes untold.
	thriftyAbove = 1.5
)

// stream is what one client has been told since its Setup, or since an outage.
type stream struct {
	epoch    protocol.Epoch
	restarts uint8
	known    bool // the client has acknowledged a packet that names the stream

	config      reckon.Config
	priced      bool    // the algorithm chooses its packets by a price
	priceFactor float64 // that price, as a multiple of its default
	surcharge   float64 // what a narrow link multiplies it by
	positions   reckon.Sender
	stepped     uint64 // the step on which positions last stepped
	owing       bool   // positions have something to send even in a pause
	packet      reckon.Packet
	looks       lookFeed
	effects     effectFeed
	waiting     waiting

	flights []flight // packets whose fate is unknown, oldest first
	spare   []flight // finished ones, for their slices
	frame   *frame
	peer    *peer
}

// flight is what a packet carried that must be sent again if it is lost.
type flight struct {
	looks   []protocol.Look
	effects []queuedEffect
	own     bool
}

// startStream begins the client's stream of an epoch, or begins it again.
func (p *peer) startStream(h *Host, epoch protocol.Epoch, config reckon.Config) {
	config.Overhead = p.info.Overhead + emptyState
	positions, err := reckon.NewSender(config, h.frame.scene)
	if err != nil {
		h.log.Error("cannot reckon for a client", "cause", err)
		return
	}
	spec, _ := reckon.Lookup(config.Algorithm)
	s := &stream{epoch: epoch, config: config, priced: spec.Has("price"), priceFactor: config.PriceFactor(), surcharge: 1,
		positions: positions, owing: true, effects: effectFeed{next: h.frame.effects.next}, frame: &h.frame, peer: p}
	switch old := p.stream; {
	case old != nil && old.epoch == epoch:
		s.restarts, s.surcharge = (old.restarts+1)%protocol.MaxRestarts, old.surcharge
	case old != nil && !p.outage.on:
		s.effects = old.effects
	}
	positions.Watch(func(update reckon.Update) {
		p.debug.mark(update)
		if update.Lost {
			return
		}
		h.updates++
		if line, ok := positions.Line(update.ID); ok {
			p.told.add(s.packet, update.ID, h.frame.lives[update.ID], line, h.frame.world.Tick)
		}
	})
	p.told.fit(config)
	p.acks.Forget()
	p.own.doubt(h.world.Tick)
	p.stream, p.debug.rivals = s, nil
}

// live returns the client's stream, unless it has none or its link is out.
func (p *peer) live() *stream {
	if p.outage.on {
		return nil
	}
	return p.stream
}

// replicate is the third phase. In a pause it is the only one, so that whoever joins or changes the reckoning still sees the match.
func (h *Host) replicate() {
	f := &h.frame
	f.capture(h)
	h.publish()
	for _, p := range h.peers {
		p.serve(h)
		if h.mayDebug(p) && !p.outage.on && p.debug.step(f, p, h.behaviours.JSON) != nil {
			h.dropped["report too large"]++
		}
	}
}

// serve decides whether a client gets packets on this tick, and sends them.
func (p *peer) serve(h *Host) {
	f := &h.frame
	p.acks.Pump(p.link, f.now)
	if s := p.stream; s != nil && p.outage.watch(f.now, p.link.Unanswered(f.now), p.link.Stats().RTT) {
		p.startStream(h, s.epoch, s.config)
	}
	p.own.watch(f, p.avatar)
	s := p.live()
	if s != nil {
		s.step(f, p)
	}
	wanted := p.bid(f) >= 1 && int(f.steps-p.lastSent) >= p.sendInterval(h.options.SendRate)
	room := p.link.Room(f.now)
	if s != nil {
		s.reprice(wanted && room == 0)
	}
	for n := 0; wanted && room > 0 && n < maxBurst; n++ {
		if room < link.MaxDatagram {
			room -= p.info.Overhead // a narrow path carries those bytes too
		}
		carried := p.sendPacket(f, room)
		wanted = !p.outage.on && p.link.Due(f.now) || carried && (s.positions.Bid() >= 1 || s.effects.backlog())
		room, p.lastSent, p.toldPaused = p.link.Room(f.now), f.steps, f.paused
	}
}

func (s *stream) step(f *frame, p *peer) {
	// A sender expects one step for each tick, so in a pause it steps only to finish what it owes.
	if !f.paused || s.owing || s.positions.Bid() >= 1 {
		s.positions.Step(p.eye, p.self())
		s.stepped, s.owing = f.steps, false
	}
	s.waiting.perTick += s.effects.collect(f, p, s.surcharge > thriftyAbove)
	for _, b := range f.changed {
		s.waiting.perTick += f.lookBid(b, p)
		if b.Kind == world.Door && b.Pos.Dist(p.eye) <= f.config.Radius/2 {
			p.own.doubt(f.world.Tick)
		}
	}
}

// reprice makes packets dearer while the link holds them back, so that the sender picks what matters most.
func (s *stream) reprice(heldBack bool) {
	was := s.surcharge
	if heldBack {
		s.surcharge = min(was*surchargeStep, maxSurcharge)
	} else {
		s.surcharge = max(was/surchargeStep, 1)
	}
	if s.surcharge != was {
		s.positions.Surcharge(s.surcharge)
	}
}

// sendPacket sends about room bytes at most. It reports whether the packet carried positions or effects, so that another might too.
func (p *peer) sendPacket(f *frame, room int) (carried bool) {
	datagram, seq := p.link.Begin(f.now, f.buffer[:0])
	state, s := &f.state, p.live()
	*state = protocol.State{Tick: f.world.Tick, Paused: f.paused, Looks: state.Looks[:0], Effects: state.Effects[:0]}
	if s != nil {
		s.fill(state, seq, len(datagram), room)
	}
	datagram = state.Append(datagram, seq)
	if s != nil {
		// However narrow the link, the most urgent positions get through.
		const leastForPositions = 24
		before := len(datagram)
		if s.packet = reckon.Packet(seq); s.stepped == f.steps {
			datagram = s.positions.Append(datagram, s.packet, min(max(room-before, leastForPositions), link.MaxDatagram-before))
		}
		p.acks.Expect(seq, s)
		p.account.payloadBytes += len(datagram) - before
		carried = len(datagram) > before || len(state.Effects) > 0
	}
	p.account.wireBytes += len(datagram) + p.info.Overhead
	p.link.Sent(f.now, len(datagram)+p.info.Overhead)
	p.pipe.Send(f.now, datagram)
	f.buffer = datagram
	return carried
}

// fill puts all but the positions into the state of a packet that has used some bytes already.
func (s *stream) fill(state *protocol.State, seq link.Seq, used, room int) {
	f, p := s.frame, s.peer
	var sent flight
	if last := len(s.spare) - 1; last >= 0 {
		sent, s.spare = s.spare[last], s.spare[:last]
	}
	state.Streaming, state.Named, state.Epoch, state.Restarts = true, !s.known, s.epoch, s.restarts
	if sent.own = p.avatar != nil && p.own.due(f.world.Tick); sent.own {
		state.Own = p.walk.own(p.avatar, &p.playhead)
		p.own.sentAt, p.own.changed = f.world.Tick, false
	}
	// Looks and effects take at most a third of the datagram each, or half of a narrow link's room.
	share := min((link.MaxDatagram-used-protocol.StateBytes)/3, max(room/2, protocol.EffectBytes))
	state.Looks = s.looks.pick(f, p, s.surcharge > thriftyAbove, state.Looks, share/protocol.LookBytes)
	sent.looks = append(sent.looks[:0], state.Looks...)
	state.Effects, sent.effects = s.effects.pick(f, seq, share, state.Effects, sent.effects[:0])
	s.flights, s.waiting = append(s.flights, sent), waiting{}
	if s.effects.backlog() || s.looks.start > 0 {
		s.waiting.perTick = hurtBid
	}
}

// Acked implements replicate.Listener.
func (s *stream) Acked(packet reckon.Packet) {
	s.land(packet, true)
	s.known = true
	s.positions.Acked(packet)
}

// Lost implements replicate.Listener.
func (s *stream) Lost(packet reckon.Packet) {
	lost := s.land(packet, false)
	s.owing = true
	s.positions.Lost(packet)
	s.looks.lost(lost.looks)
	s.effects.again = append(s.effects.again, lost.effects...)
	if lost.own {
		s.peer.own.sentAt = s.frame.world.Tick.Add(-ownEvery)
	}
	if len(lost.effects)+len(lost.looks) > 0 {
		s.waiting.perTick += nearBid
	}
}

func (s *stream) land(packet reckon.Packet, acked bool) flight {
	s.peer.told.settle(packet, acked, s.frame.world.Tick)
	landed := s.flights[0]
	s.flights, s.spare = slices.Delete(s.flights, 0, 1), append(s.spare, landed)
	return landed
}
