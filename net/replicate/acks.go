package replicate

import (
	"slices"
	"time"

	"deadreckon/net/link"
	"deadreckon/net/reckon"
)

// Listener wants to know what became of packets. A [reckon.Sender] is one.
type Listener interface {
	Acked(reckon.Packet)
	Lost(reckon.Packet)
}

// Acks is for a game with packets of its own. It passes the fate of each packet from a link to whatever wrote to that
// packet. The zero value is ready.
type Acks struct {
	waiting []expected // in sending order
}

type expected struct {
	seq      link.Seq
	listener Listener
}

// Expect has a listener told the fate of the packet that is being written. A
// packet may have any number of listeners; they are told in the order of these calls.
func (a *Acks) Expect(seq link.Seq, listener Listener) {
	a.waiting = append(a.waiting, expected{seq, listener})
}

// Pump reports every fate that the link has learned. Call it once a tick, before the senders step.
func (a *Acks) Pump(conn *link.Conn, now time.Duration) {
	told := 0
	for seq, acked, ok := conn.Fate(now); ok; seq, acked, ok = conn.Fate(now) {
		for ; told < len(a.waiting) && a.waiting[told].seq == seq; told++ {
			if listener := a.waiting[told].listener; acked {
				listener.Acked(reckon.Packet(seq))
			} else {
				listener.Lost(reckon.Packet(seq))
			}
		}
	}
	a.waiting = slices.Delete(a.waiting, 0, told)
}

// Forget drops all listeners, for when their senders or the link are replaced.
func (a *Acks) Forget() { a.waiting = slices.Delete(a.waiting, 0, len(a.waiting)) }
