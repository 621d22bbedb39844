package host

import (
	"slices"

	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// rivals reckons one avatar for one client with every algorithm at once. Their
// bytes share the debug link's packets, so all of them meet the same delays and losses.
type rivals struct {
	scene   *reckon.Scene
	senders []reckon.Sender
	packet  protocol.Rivals
	flights []rivalFlight
}

type rivalFlight struct {
	seq     link.Seq
	senders uint16 // a bit for each that wrote to the packet
}

func (h *Host) stepRivals(p *peer) {
	d := &p.debug
	subject := h.world.Body(p.interest.Rivals)
	if subject == nil || subject.Kind != world.Avatar || p.stream.epoch != p.epoch {
		d.rivals = nil
		return
	}
	if d.rivals == nil || d.rivals.packet.Subject != subject.ID {
		d.generation++
		d.rivals = &rivals{scene: reckon.NewScene(), packet: protocol.Rivals{Epoch: p.epoch, Generation: d.generation, Subject: subject.ID}}
		for _, algorithm := range reckon.Algorithms() {
			sender, _ := reckon.NewSender(protocol.WithAlgorithm(h.reckoning, algorithm), d.rivals.scene) // as valid as the match's own
			d.rivals.senders = append(d.rivals.senders, sender)
			d.rivals.packet.Positions = append(d.rivals.packet.Positions, nil)
		}
	}
	things := []reckon.Thing{subject.Thing()}
	things[0].ID = 0 // the cheapest ID, so that the bytes do not depend on who is watched
	if !subject.Active {
		things = nil
	}
	d.rivals.scene.Step(h.world.Tick, things)
	for _, sender := range d.rivals.senders {
		sender.Step(h.eyePos(p), world.Nobody)
	}
}

// append adds the rivals' positions to a packet. A nil r adds nothing.
func (r *rivals) append(datagram []byte, seq link.Seq, now world.Tick) []byte {
	if r == nil {
		return datagram
	}
	f := rivalFlight{seq: seq}
	for i, sender := range r.senders {
		if r.packet.Positions[i] = r.packet.Positions[i][:0]; sender.Pending() {
			r.packet.Positions[i] = sender.Append(r.packet.Positions[i], reckon.Packet(seq), protocol.RivalRoom)
			f.senders |= 1 << i
		}
	}
	r.flights, r.packet.Tick = append(r.flights, f), now
	return r.packet.Append(datagram)
}

func (r *rivals) settle(seq link.Seq, acked bool) {
	if r == nil || len(r.flights) == 0 || r.flights[0].seq != seq {
		return
	}
	for i, sender := range r.senders {
		switch {
		case r.flights[0].senders&(1<<i) == 0:
		case acked:
			sender.Acked(reckon.Packet(seq))
		default:
			sender.Lost(reckon.Packet(seq))
		}
	}
	r.flights = slices.Delete(r.flights, 0, 1)
}
