package protocol

import (
	"deadreckon/game/internal/world"
	"deadreckon/net/bitpack"
)

// A client walks its avatar ahead of the host, so a change of speed or a push that began on the host would reach
// it as a correction. Instead the host sends an Order, and the client says in a Move when it has begun to obey. Both
// then change the motion on the same move, however late the order came.

// Order tells a client how a mode wants its avatar to move.
type Order struct {
	Serial OrderSerial
	Motion world.Motion
}

// OrderSerial counts one client's orders, and wraps.
type OrderSerial uint8

// After reports whether s is the later of two.
func (s OrderSerial) After(other OrderSerial) bool { return int8(s-other) > 0 }

// Orders are one client's latest.
type Orders struct {
	Newest  OrderSerial
	motions [128]world.Motion
}

// Add makes an order the newest.
func (o *Orders) Add(order Order) {
	o.Newest, o.motions[int(order.Serial)%len(o.motions)] = order.Serial, order.Motion
}

// Get returns one that was added lately.
func (o *Orders) Get(serial OrderSerial) Order {
	return Order{serial, o.motions[int(serial)%len(o.motions)]}
}

const speedBits = 12 // signed

func (o *Order) Pack(w *bitpack.Writer) {
	if !w.Flag(*o != Order{}) {
		return
	}
	w.Put(uint32(o.Serial), 8)
	if m := o.Motion; w.Flag(m.Faster != 0) {
		w.Put(uint32(m.Faster), speedBits)
	}
	if m := o.Motion; w.Flag(m.Pushed()) {
		w.Put(uint32(m.Push[0]), speedBits)
		w.Put(uint32(m.Push[1]), speedBits)
		w.Put(uint32(m.Lasts), 4)
	}
}

func (o *Order) Unpack(r *bitpack.Reader) {
	speed := func() int16 { return int16(bitpack.Widen(r.Get(speedBits), speedBits, uint32(0))) }
	if *o = (Order{}); !r.Flag() {
		return
	}
	if o.Serial = OrderSerial(r.Get(8)); r.Flag() {
		o.Motion.Faster = speed()
	}
	if r.Flag() {
		o.Motion.Push, o.Motion.Lasts = [2]int16{speed(), speed()}, uint8(r.Get(4))
	}
}
