//go:build !js

package udp

import "encoding/binary"

// What routing needs of DTLS's framing (RFC 6347 section 4.1, RFC 9146 section 4).
const (
	recordChangeCipher = 20
	recordHandshake    = 22
	recordWithID       = 25
	clientHello        = 1
	epochAt            = 3
	idAt               = 11 // where the connection ID stands; without one, the length does
)

type connectionID [idSize]byte

// envelope is what a datagram's first record says in the clear.
type envelope struct {
	hasID bool
	id    connectionID
	hello bool // it opens a handshake
}

// readEnvelope reports false unless the datagram is a whole number of DTLS records.
func readEnvelope(datagram []byte) (e envelope, ok bool) {
	for rest := datagram; ; {
		body, after, ok := splitRecord(rest)
		if !ok {
			return e, false
		}
		if len(rest) == len(datagram) {
			if e.hasID = rest[0] == recordWithID; e.hasID {
				e.id = connectionID(rest[idAt:])
			}
			e.hello = rest[0] == recordHandshake && binary.BigEndian.Uint16(rest[epochAt:]) == 0 && body[0] == clientHello
		}
		if rest = after; len(rest) == 0 {
			return e, true
		}
	}
}

func splitRecord(b []byte) (body, rest []byte, ok bool) {
	lengthAt := idAt
	if len(b) > 0 && b[0] == recordWithID {
		lengthAt += idSize
	}
	if len(b) < lengthAt+2 || b[0] < recordChangeCipher || b[0] > recordWithID || b[1] != 0xfe {
		return nil, nil, false
	}
	size, b := int(binary.BigEndian.Uint16(b[lengthAt:])), b[lengthAt+2:]
	if size == 0 || size > len(b) {
		return nil, nil, false
	}
	return b[:size], b[size:], true
}
