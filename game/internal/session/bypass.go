package session

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/net/transport"
)

// soloPipes returns the two ends of solo play's connection. It is impaired, but true
// positions go round the impairment, so that overlays show where things are and not where they were.
func soloPipes(impair func(transport.Pipe) transport.Pipe) (client, host transport.Pipe) {
	near, far := transport.Loopback()
	in, out := transport.Loopback()
	return rejoin{Pipe: impair(near), truth: out}, divert{Pipe: far, truth: in}
}

// divert is the host's end.
type divert struct {
	transport.Pipe
	truth transport.Pipe
}

func (d divert) Send(now time.Duration, datagram []byte) {
	if len(datagram) > 0 && datagram[0] == protocol.TruthChannel {
		d.truth.Send(now, datagram)
	} else {
		d.Pipe.Send(now, datagram)
	}
}

// rejoin is the client's end.
type rejoin struct {
	transport.Pipe
	truth transport.Pipe
}

func (r rejoin) Receive(now time.Duration) ([]byte, bool) {
	if datagram, ok := r.Pipe.Receive(now); ok {
		return datagram, true
	}
	return r.truth.Receive(now)
}
