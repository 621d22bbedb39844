package host

import (
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/net/link"
	"deadreckon/net/reckon"
	"deadreckon/net/replicate"
)

// rivals reckons one avatar for one client with every algorithm at once. Their
// bytes share the debug link's packets, so all of them meet the same delays and losses.
type rivals struct {
	scene   *reckon.Scene
	senders []reckon.Sender
	packet  protocol.Rivals
}

func (d *debugFeed) stepRivals(f *frame, p *peer) {
	subject := f.world.Body(p.interest.Rivals)
	if subject == nil || subject.Kind != world.Avatar || p.stream.epoch != p.epoch {
		d.rivals = nil
		return
	}
	fresh := d.rivals == nil || d.rivals.packet.Subject != subject.ID
	if fresh {
		d.generation++
		d.acks.Forget()
		d.rivals = &rivals{scene: reckon.NewScene(), packet: protocol.Rivals{Epoch: p.epoch, Generation: d.generation, Subject: subject.ID}}
		for _, algorithm := range protocol.RivalAlgorithms() {
			sender, _ := reckon.NewSender(f.config.Switch(algorithm), d.rivals.scene) // as valid as the match's own
			d.rivals.senders = append(d.rivals.senders, sender)
			d.rivals.packet.Positions = append(d.rivals.packet.Positions, nil)
		}
	}
	things := []reckon.Thing{subject.Thing()}
	things[0].ID = 0 // the cheapest ID, so that the bytes do not depend on who is watched
	if !subject.Active {
		things = nil
	}
	if fresh || !f.paused { // in a pause the senders still step, to repair what is lost
		d.rivals.scene.Step(f.world.Tick, things)
	}
	for _, sender := range d.rivals.senders {
		sender.Step(p.eye, world.Nobody)
	}
}

// append adds the rivals' positions to a packet. A nil r adds nothing.
func (r *rivals) append(datagram []byte, seq link.Seq, acks *replicate.Acks, now world.Tick) []byte {
	if r == nil {
		return datagram
	}
	for i, sender := range r.senders {
		if r.packet.Positions[i] = r.packet.Positions[i][:0]; sender.Bid() >= 1 {
			r.packet.Positions[i] = sender.Append(r.packet.Positions[i], reckon.Packet(seq), protocol.RivalRoom)
			acks.Expect(seq, sender)
		}
	}
	r.packet.Tick = now
	return r.packet.Append(datagram)
}
