package sim

import "deadreckon/net/measure"

// What WebRTC costs over IPv4, in bytes. The end-to-end tests compare this model with Chromium.
const (
	rtcHeaders = 85  // IP, UDP, DTLS and SCTP; a packet with only an ack is as large
	rtcPadding = 1.5 // to a multiple of 4
	rtcAck     = 16  // that rides with a datagram
	rtcUpkeep  = 105 // a second: ICE's checks, and the host's tally
)

// browserBytes estimates what the same datagrams would cost a browser both ways, in a second, with no loss.
func browserBytes(bill measure.Bill, seconds float64) float64 {
	down, up := float64(bill.Down.Packets), float64(bill.Up.Packets)
	bytes := float64(bill.Total()-bill.Of(measure.Headers)) + (down+up)*(rtcHeaders+rtcPadding) + up/2*rtcAck
	if down > 0 {
		// The browser's ack of a datagram rides up if it sends before the next arrives. Otherwise it takes a packet, for both.
		alone := down / (down + up)
		bytes += down / (1 + alone) * (alone*rtcHeaders + (1-alone)*rtcAck)
	}
	return bytes/seconds + rtcUpkeep
}
