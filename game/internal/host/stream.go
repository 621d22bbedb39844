package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

const (
	// patienceTicks is how long news that is not urgent waits for a packet that
	// is leaving anyway. It also keeps acks flowing on a quiet link.
	patienceTicks = 6
	maxBurst      = 24 // packets to one client in one tick
)

// stream is what one client has been told in one epoch.
type stream struct {
	epoch     protocol.Epoch
	positions reckon.Sender
	looks     lookFeed
	effects   effectFeed
	flights   []flight // packets whose fate is unknown, oldest first
	spare     []flight // finished ones, for their slices
}

// flight is what a packet carried that must be sent again if it is lost.
type flight struct {
	seq     link.Seq
	looks   []world.ID
	effects []protocol.Serial
}

func (h *Host) startStream(p *peer) {
	positions, err := reckon.NewSender(h.reckoning, h.scene)
	if err != nil {
		h.log.Error("cannot reckon for a client", "cause", err)
		return
	}
	positions.Watch(func(update reckon.Update) {
		if !update.Lost {
			h.updates++
		}
		p.debug.mark(update)
	})
	effects := effectFeed{next: h.effects.next}
	if p.stream != nil {
		effects = p.stream.effects
	}
	p.stream = &stream{epoch: p.epoch, positions: positions, effects: effects}
	p.debug.rivals = nil
}

// replicate is the third phase.
func (h *Host) replicate() {
	w := h.world
	h.things = w.Things(h.things[:0])
	h.scene.Step(w.Tick, h.things)
	h.effects.add(w.Events())
	h.publish()
	h.looks = h.looks[:0]
	for _, b := range w.Bodies()[:len(w.Avatars())+len(w.Fixtures())] {
		h.looks = append(h.looks, protocol.LookOf(w, b))
	}
	h.measureYardstick()

	interval := h.sendInterval()
	for _, p := range h.peers {
		h.settle(p)
		urgent := p.link.Due(h.now) // until it is in the match
		if s := p.stream; s != nil {
			s.positions.Step(h.eyePos(p), p.self())
			s.effects.collect(h, p)
			urgent = s.effects.urgent || s.positions.Pending()
		}
		if waited := int(h.steps - p.lastSent); waited >= max(interval, patienceTicks) || waited >= interval && urgent {
			h.sendRound(p)
		}
		h.feedDebug(p)
	}
}

// keepAlive is all that a paused match sends: who has come and gone, and acks.
func (h *Host) keepAlive() {
	h.publish()
	for _, p := range h.peers {
		h.settle(p)
		if h.steps-p.lastSent >= patienceTicks {
			h.sendRound(p)
		}
	}
}

// settle passes on what became of a client's packets.
func (h *Host) settle(p *peer) {
	for seq, acked, ok := p.link.Fate(h.now); ok; seq, acked, ok = p.link.Fate(h.now) {
		s := p.stream
		if s == nil || len(s.flights) == 0 || s.flights[0].seq != seq {
			continue // from before this stream
		}
		f := s.flights[0]
		s.flights, s.spare = slices.Delete(s.flights, 0, 1), append(s.spare, f)
		if acked {
			s.positions.Acked(reckon.Packet(seq))
			continue
		}
		s.positions.Lost(reckon.Packet(seq))
		s.looks.lost(f.looks)
		s.effects.lost(f.effects)
	}
}

func (h *Host) sendRound(p *peer) {
	p.lastSent = h.steps
	for range maxBurst {
		carried := h.sendPacket(p)
		if s := p.stream; !p.link.Due(h.now) && !(carried && (s.positions.Pending() || len(s.effects.due) > 0)) {
			break
		}
	}
}

// sendPacket reports whether the packet carried positions or effects, so that another might too.
func (h *Host) sendPacket(p *peer) (carried bool) {
	datagram, seq := p.link.Begin(h.now, append(h.buffer[:0], protocol.GameChannel))
	state := &h.state
	*state = protocol.State{Tick: h.world.Tick, Paused: h.paused, Looks: state.Looks[:0], Effects: state.Effects[:0]}
	if s := p.stream; s == nil || h.paused {
		datagram = state.Append(datagram)
	} else {
		var f flight
		if last := len(s.spare) - 1; last >= 0 {
			f, s.spare = s.spare[last], s.spare[:last]
		}
		f.seq = seq
		// Looks and effects take at most a third of the room each, so positions always get through.
		share := (link.MaxDatagram - len(datagram) - protocol.StateBytes) / 3
		state.Streaming, state.Epoch, state.Own = true, s.epoch, p.own()
		state.Looks, f.looks = s.looks.pick(h, p, state.Looks, f.looks[:0], share/protocol.LookBytes)
		state.Effects, f.effects = s.effects.pick(h, state.Effects, f.effects[:0], share/protocol.EffectBytes)
		s.flights = append(s.flights, f)

		datagram = state.Append(datagram)
		before := len(datagram)
		datagram = s.positions.Append(datagram, reckon.Packet(seq), link.MaxDatagram-before)
		p.account.payloadBytes += len(datagram) - before
		carried = len(datagram) > before || len(state.Effects) > 0
	}
	p.account.wireBytes += len(datagram) + p.info.Overhead
	p.pipe.Send(h.now, datagram)
	h.buffer = datagram
	return carried
}

func (p *peer) own() protocol.Own {
	b := p.avatar
	if b == nil {
		return protocol.Own{}
	}
	return protocol.Own{Present: true, Alive: b.Active, Command: p.playhead.played(), Life: b.Life, Pos: b.Pos,
		Shot: p.playhead.lastFired, Ammo: b.Ammo}
}
