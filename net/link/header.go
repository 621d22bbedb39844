package link

import (
	"encoding/binary"
	"time"
)

// The header is one 32-bit word. From the top: a set bit, the two flags
// below, the packet's number, the newest number received, and how long that was held.
const (
	flagMark     = 1 << 7 // in the first byte, as are the flags
	flagReliable = 1 << 6 // segments follow the header
	flagExtended = 1 << 5 // the ack's own byte and its mask follow

	numberBits  = 11
	numberMask  = 1<<numberBits - 1
	heldBits    = 7
	heldStep    = 2 * time.Millisecond
	longestHeld = 1<<heldBits - 1
)

// IsPacket reports whether a datagram could be a packet of a link.
// Datagrams whose first byte is below 128 can therefore share its pipe.
func IsPacket(datagram []byte) bool { return len(datagram) > 0 && datagram[0]&flagMark != 0 }

func appendHeader(buf []byte, seq Seq, a ack) []byte {
	start := len(buf)
	held := uint32(min((max(a.held, 0)+heldStep/2)/heldStep, longestHeld))
	buf = binary.BigEndian.AppendUint32(buf, flagMark<<24|uint32(seq&numberMask)<<(numberBits+heldBits)|uint32(a.newest&numberMask)<<heldBits|held)
	if a.present && a.mask == nil && a.span == 1 {
		return buf
	}
	buf[start] |= flagExtended
	return append(append(buf, a.flags()), a.mask...)
}

// parsePacket widens the packet's numbers by the newest that this end has received and sent.
func parsePacket(b []byte, received, sent serial) (p packet, ok bool) {
	if len(b) < 4 || !IsPacket(b) {
		return p, false
	}
	word, flags, rest := binary.BigEndian.Uint32(b), byte(flagAck|flagSolid|1), b[4:]
	if b[0]&flagExtended != 0 {
		if len(rest) == 0 {
			return p, false
		}
		flags, rest = rest[0], rest[1:]
	}
	const half = 1 << (numberBits - 1)
	p.seq = Seq(received + (serial(word>>(numberBits+heldBits))-received+half)&numberMask - half)
	switch {
	case flags > flagAck|flagSolid|spanBits || flags&flagAck == 0 && flags != 0:
		return p, false
	case flags != 0:
		p.ack = ack{present: true, newest: Seq(sent - (sent-serial(word>>heldBits))&numberMask), held: time.Duration(word&longestHeld) * heldStep}
		if word&longestHeld == longestHeld {
			p.ack.held = maxHeld
		}
		if rest, ok = p.ack.parseMask(flags, rest); !ok {
			return p, false
		}
	}
	ok = p.parseBody(b[0]&flagReliable != 0, rest)
	return p, ok
}
