package pump

import "net/netip"

// The bytes that each layer adds to a datagram.
const (
	UDP  = 8
	DTLS = 13 + 16 // the record's header, and ChaCha20-Poly1305's tag
	// DataChannel is SCTP's common header and one DATA chunk's, inside DTLS.
	DataChannel = UDP + DTLS + 12 + 16
	TCP         = 32         // with time stamps
	TLS         = 5 + 1 + 16 // a record's header, inner type and tag, in TLS 1.3
	// WebSocket is TCP and a short frame. A proxy's TLS is not counted.
	WebSocket = TCP + 2
)

// IP returns the size of the IP header on the way to an address.
func IP(peer netip.Addr) int {
	if peer.Unmap().Is6() {
		return 40
	}
	return 20
}
