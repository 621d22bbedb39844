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
	// congestedAbove is the surcharge above which what is far away goes untold.
	congestedAbove = 1.5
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
	stepped     uint64        // the step on which positions last stepped
	pending     bool          // positions have something to send even in a pause
	packet      reckon.Packet // that is being written
	looks       lookFeed
	effects     effectFeed
	newsBid     newsBid

	inFlight []contents // of packets that are not yet acked or lost, oldest first
	spare    []contents // finished ones, for their slices
	frame    *frame
	peer     *peer
}

// contents is what a packet carried that must be sent again if it is lost.
type contents struct {
	looks   []protocol.Look
	effects []queuedEffect
	own     bool
}

// startStream begins the client's stream of an epoch, or begins it again.
func (p *peer) startStream(f *frame, epoch protocol.Epoch, config reckon.Config) error {
	config.Overhead = p.overhead + emptyState
	positions, err := reckon.NewSender(config, f.scene)
	if err != nil {
		return err
	}
	spec, _ := reckon.Lookup(config.Algorithm)
	s := &stream{epoch: epoch, config: config, priced: spec.Has("price"), priceFactor: config.PriceFactor(), surcharge: 1,
		positions: positions, pending: true, effects: effectFeed{next: f.effects.next}, frame: f, peer: p}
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
		f.updates++
		if line, ok := positions.Line(update.ID); ok {
			p.sent.add(s.packet, update.ID, f.lives[update.ID], line, f.world.Tick)
		}
	})
	p.sent.fit(config)
	p.acks.Forget()
	p.own.correct(f.world.Tick)
	p.stream, p.debug.rivals = s, nil
	return nil
}

// congested reports whether a narrow link has held packets back for long enough that only near news is worth sending.
func (s *stream) congested() bool { return s.surcharge > congestedAbove }

// live returns the client's stream, unless it has none or its link is out.
func (p *peer) live() *stream {
	if p.outage.on {
		return nil
	}
	return p.stream
}

// serve decides whether a client gets packets on this tick, and sends them.
func (p *peer) serve(f *frame) {
	p.acks.Pump(p.link, f.now)
	if s := p.stream; s != nil && p.outage.watch(f.now, p.link.Unanswered(f.now), p.link.Stats().RTT) {
		_ = p.startStream(f, s.epoch, s.config) // this configuration has worked before
	}
	p.own.watch(f, p.avatar())
	s := p.live()
	if s != nil {
		s.step(f, p)
	}
	wanted := p.bid(f) >= 1 && int(f.steps-p.lastSent) >= p.sendInterval(f.sendRate)
	space := p.link.Room(f.now)
	if s != nil {
		s.reprice(wanted && space == 0)
	}
	for n := 0; wanted && space > 0 && n < maxBurst; n++ {
		if space < link.MaxDatagram {
			space -= p.overhead // a narrow path carries those bytes too
		}
		carried := p.sendPacket(f, space)
		wanted = !p.outage.on && p.link.Due(f.now) || carried && (s.positions.Bid() >= 1 || s.effects.backlog())
		space, p.lastSent, p.toldPaused = p.link.Room(f.now), f.steps, f.paused
	}
}

func (s *stream) step(f *frame, p *peer) {
	// A sender expects one step for each tick, so in a pause it steps only to finish what it owes.
	if !f.paused || s.pending || s.positions.Bid() >= 1 {
		s.positions.Step(p.eye, p.self())
		s.stepped, s.pending = f.steps, false
	}
	s.newsBid.perTick += s.effects.collect(f, p, s.congested())
	for _, b := range f.changed {
		s.newsBid.perTick += f.lookBid(b, p)
		if b.Kind == world.Door && b.Pos.Dist(p.eye) <= f.config.Radius/2 {
			p.own.correct(f.world.Tick)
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

// sendPacket sends about space bytes at most. It reports whether the packet carried positions or effects, so that another might too.
func (p *peer) sendPacket(f *frame, space int) (carried bool) {
	datagram, seq := p.link.Begin(f.now, f.buffer[:0])
	state, s := &f.state, p.live()
	*state = protocol.State{Tick: f.world.Tick, Paused: f.paused, Looks: state.Looks[:0], Effects: state.Effects[:0]}
	if s != nil {
		s.fill(state, seq, len(datagram), space)
	}
	datagram = state.Append(datagram, seq)
	if s != nil {
		// However narrow the link, the most urgent positions get through.
		const leastForPositions = 24
		before := len(datagram)
		if s.packet = reckon.Packet(seq); s.stepped == f.steps {
			datagram = s.positions.Append(datagram, s.packet, min(max(space-before, leastForPositions), link.MaxDatagram-before))
		}
		p.acks.Expect(seq, s)
		p.account.payloadBytes += len(datagram) - before
		carried = len(datagram) > before || len(state.Effects) > 0
	}
	p.account.wireBytes += len(datagram) + p.overhead
	p.link.Sent(f.now, len(datagram)+p.overhead)
	p.pipe.Send(f.now, datagram)
	f.buffer = datagram
	return carried
}

// fill puts all but the positions into the state of a packet that has used some bytes already.
func (s *stream) fill(state *protocol.State, seq link.Seq, used, space int) {
	f, p := s.frame, s.peer
	var sent contents
	if last := len(s.spare) - 1; last >= 0 {
		sent, s.spare = s.spare[last], s.spare[:last]
	}
	state.Streaming, state.Named, state.Epoch, state.Restarts = true, !s.known, s.epoch, s.restarts
	if sent.own = p.avatar() != nil && p.own.due(f.world.Tick); sent.own {
		state.Own = ownState(p.avatar(), &p.inputs, &p.moves)
		p.own.sentAt, p.own.changed = f.world.Tick, false
	}
	// Looks and effects take at most a third of the datagram each, or half of a narrow link's space.
	share := min((link.MaxDatagram-used-protocol.StateBytes)/3, max(space/2, protocol.EffectBytes))
	state.Looks = s.looks.pick(f, p, s.congested(), state.Looks, share/protocol.LookBytes)
	sent.looks = append(sent.looks[:0], state.Looks...)
	state.Effects, sent.effects = s.effects.pick(f, seq, share, state.Effects, sent.effects[:0])
	s.inFlight, s.newsBid = append(s.inFlight, sent), newsBid{}
	if s.effects.backlog() || s.looks.start > 0 {
		s.newsBid.perTick = hurtBid
	}
}

// Acked implements replicate.Listener.
func (s *stream) Acked(packet reckon.Packet) {
	s.settle(packet, true)
	s.known = true
	s.positions.Acked(packet)
}

// Lost implements replicate.Listener.
func (s *stream) Lost(packet reckon.Packet) {
	lost := s.settle(packet, false)
	s.pending = true
	s.positions.Lost(packet)
	s.looks.lost(lost.looks)
	s.effects.lost = append(s.effects.lost, lost.effects...)
	if lost.own {
		s.peer.own.sentAt = s.frame.world.Tick.Add(-ownEvery)
	}
	if len(lost.effects)+len(lost.looks) > 0 {
		s.newsBid.perTick += nearBid
	}
}

// settle returns the contents of the oldest packet in flight, which has just been found acked or lost.
func (s *stream) settle(packet reckon.Packet, acked bool) contents {
	s.peer.sent.settle(packet, acked, s.frame.world.Tick)
	oldest := s.inFlight[0]
	s.inFlight, s.spare = slices.Delete(s.inFlight, 0, 1), append(s.spare, oldest)
	return oldest
}
