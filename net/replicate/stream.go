package replicate

import (
	"cmp"

	"deadreckon/net/bitpack"
	"deadreckon/net/link"
	"deadreckon/net/measure"
	"deadreckon/net/reckon"
)

const (
	maxBurst = 24 // packets to one client in one tick
	// emptyPacket is the bytes of a packet that carries no news, without the transport's.
	emptyPacket = 7
	// However narrow the link, a channel and the most urgent positions get this many bytes.
	leastShare, leastForPositions = 17, 24
)

// stream is what one client has been told since its Setup, or since an outage.
type stream struct {
	name  streamName
	known bool // the client has acknowledged a packet that names the stream

	peer        *Peer
	config      reckon.Config
	usualRate   int
	priceFactor float64 // the algorithm's price, as a multiple of its default
	surcharge   float64 // what a narrow link multiplies it by
	positions   reckon.Sender
	screened    bool          // positions ask Peer.Hidden, which costs a call for each thing
	stepped     int           // the step on which positions last stepped
	steppedTick reckon.Tick   // and its tick
	pending     bool          // positions have something to send even in a pause
	packet      reckon.Packet // that is being written
	newsBid     newsBid
}

// startStream begins the client's stream of an epoch, or begins it again.
func (p *Peer) startStream(epoch epoch, config reckon.Config) {
	h, old := p.host, p.stream
	s := &stream{name: streamName{epoch: epoch}, peer: p, config: config, usualRate: UsualRate(config),
		priceFactor: config.PriceFactor(), surcharge: 1, screened: p.secrets() != nil, pending: true}
	config.Overhead, config.Hidden = cmp.Or(config.Overhead, p.pipe.Info().PacketCost()+emptyPacket), nil
	if s.screened {
		config.Hidden = p.screen
	}
	var err error
	if s.positions, err = reckon.NewSender(config, h.scene); err != nil {
		h.fail(err)
		return
	}
	if old != nil && old.name.epoch == epoch {
		s.name.restarts, s.surcharge = (old.name.restarts+1)%(1<<restartBits), old.surcharge
	}
	for _, c := range h.news {
		c.restart(p, old != nil && old.name.epoch != epoch && !p.outage.on)
	}
	if h.extras != nil {
		h.extras.restart(p)
	}
	s.positions.Watch(s.note)
	p.sent.fit(config)
	p.acks.Forget()
	p.own.correct(h.tick)
	p.stream = s
}

// note follows each update of a position.
func (s *stream) note(update reckon.Update) {
	p, h := s.peer, s.peer.host
	if p.Watch != nil {
		p.Watch(update)
	}
	if now, known := h.history.at(h.tick, update.ID); known && !update.Lost {
		if line, ok := s.positions.Line(update.ID); ok {
			p.sent.add(s.packet, update.ID, now.life, line, h.tick)
		}
	}
}

// live returns the client's stream, unless it has none or its link is out.
func (p *Peer) live() *stream {
	if p.outage.on || p.err != nil {
		return nil
	}
	return p.stream
}

// serve decides whether a client gets packets on this tick, and sends them.
func (p *Peer) serve() {
	h := p.host
	p.keepSetUp()
	p.acks.Pump(p.link, h.now)
	if s := p.stream; s != nil && (p.outage.watch(h.now, p.link.Unanswered(h.now), p.link.Stats().RTT) || p.secrets() != nil && !s.screened) {
		p.startStream(s.name.epoch, s.config)
	}
	p.look()
	s := p.live()
	if s != nil {
		s.step()
	}
	wanted := p.bid() >= 1 && h.steps-p.lastSent >= p.sendInterval()
	space := p.link.Room(h.now)
	if s != nil {
		s.reprice(wanted && space == 0)
	}
	for n := 0; wanted && space > 0 && n < maxBurst; n++ {
		if space < link.MaxDatagram {
			space -= p.overhead // a narrow path carries those bytes too
		}
		more := p.sendPacket(space)
		wanted = more || !p.outage.on && p.link.Due(h.now)
		space, p.lastSent, p.toldPaused = p.link.Room(h.now), h.steps, h.Paused
	}
}

// look moves the eye, and notes whether the own body has come or gone.
func (p *Peer) look() {
	scene := p.host.scene
	self, present := scene.Thing(p.Self)
	p.own.watch(p.host.tick, p.host.moves != nil && p.Self != reckon.Nobody, present, self.Life)
	if p.Follow != reckon.Nobody {
		self, present = scene.Thing(p.Follow)
	}
	if present {
		p.Eye = self.Pos
	}
}

func (s *stream) step() {
	p, h := s.peer, s.peer.host
	// A sender expects one step for each tick, so in a pause it steps only to finish what it owes.
	if !h.Paused || s.pending || s.positions.Bid() >= 1 {
		s.positions.Step(p.Eye, p.Self)
		s.stepped, s.steppedTick, s.pending = h.steps, h.tick, false
	}
	for _, c := range h.news {
		s.newsBid.perTick += c.collect(p)
	}
}

// sendPacket sends about space bytes at most. It reports whether another should follow at once.
func (p *Peer) sendPacket(space int) (more bool) {
	h, s := p.host, p.live()
	datagram, seq := p.link.Begin(h.now, h.buffer[:0])
	h.writer = bitpack.NewWriter(datagram)
	if s == nil {
		stamp{tick: h.tick, paused: h.Paused}.write(&h.writer, h.rate)
		datagram = h.writer.Bytes()
	} else {
		stamp{h.tick, h.Paused, true, !s.known, s.name}.write(&h.writer, h.rate)
		wrote, left := s.writeNews(&h.writer, seq, len(datagram), space)
		bits := 8*len(datagram) + h.writer.Len()
		if h.extras != nil {
			bits++ // their end
		}
		before, positions := (bits+7)/8, h.positionBuffer[:0]
		if s.packet = reckon.Packet(seq); s.stepped == h.steps {
			positions = s.positions.Append(positions, s.packet, min(max(space-before, leastForPositions), link.MaxDatagram-before))
		}
		more = (wrote || len(positions) > 0) && (left || s.positions.Bid() >= 1)
		if h.extras != nil {
			s.writeExtras(&h.writer, seq, 8*(space-len(positions))-bits)
		}
		datagram, h.positionBuffer = append(h.writer.Bytes(), positions...), positions
		p.acks.Expect(seq, s)
		p.bill.Down.Itemize(measure.Positions, len(positions))
		p.carried += min(len(positions), 1)
	}
	p.bill.Down.Packet(len(datagram), p.overhead)
	p.bill.Down.Itemize(measure.Messages, p.link.ReliableBytesSent())
	p.link.Sent(h.now, len(datagram)+p.overhead)
	p.pipe.Send(h.now, datagram)
	h.buffer = datagram
	return more
}

// writeNews puts the channels into a packet that has used some bytes already.
func (s *stream) writeNews(w *bitpack.Writer, seq link.Seq, used, space int) (wrote, left bool) {
	p, h := s.peer, s.peer.host
	// Each takes at most a third of the datagram, or half of a narrow link's space. All leave room for their ends, and some positions.
	free := link.MaxDatagram - used - leastForPositions - len(h.news)
	room := newsRoom{seq: seq, share: min(free/3, max(space/2, leastShare)), mostBits: 8 * free}
	for _, c := range h.news {
		before := w.Len()
		some, rest := c.writeNews(w, p, room)
		wrote, left = wrote || some, left || rest
		p.spare.add(&p.bill.Down, c.about().item(), w.Len()-before)
	}
	if s.newsBid = (newsBid{}); left {
		s.newsBid.perTick = Critical
	}
	return wrote, left
}

// writeExtras fills some of the bits that a packet has left, unless a narrow link has lately held one back.
func (s *stream) writeExtras(w *bitpack.Writer, seq link.Seq, roomBits int) {
	if s.surcharge > 1 {
		roomBits = 0
	}
	p, before := s.peer, w.Len()
	p.host.extras.write(w, p, seq, roomBits)
	p.spare.add(&p.bill.Down, measure.Debug, w.Len()-before-1) // the end is framing
}

// Acked implements Listener.
func (s *stream) Acked(packet reckon.Packet) {
	s.settle(packet, true)
	s.known = true
	s.positions.Acked(packet)
}

// Lost implements Listener.
func (s *stream) Lost(packet reckon.Packet) {
	s.settle(packet, false)
	s.pending = true
	s.positions.Lost(packet)
}

func (s *stream) settle(packet reckon.Packet, acked bool) {
	p, lost := s.peer, false
	p.sent.settle(packet, acked, p.host.tick)
	for _, c := range p.host.news {
		lost = c.settle(p, link.Seq(packet), acked) || lost
	}
	if p.host.extras != nil {
		p.host.extras.settle(p, link.Seq(packet), acked)
	}
	if lost {
		s.newsBid.perTick += Soon
	}
}
