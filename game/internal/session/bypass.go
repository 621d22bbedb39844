package session

import (
	"time"

	"deadreckon/game/internal/protocol"
	"deadreckon/net/transport"
)

// bypassTruth impairs a pipe, but lets true positions go round the impairment.
// In solo play the overlays then show where things are, not where they were.
func bypassTruth(pipe transport.Pipe, impair func(transport.Pipe) transport.Pipe) transport.Pipe {
	in, out := transport.Loopback()
	return rejoin{Pipe: impair(divert{Pipe: pipe, truth: in}), truth: out}
}

type divert struct {
	transport.Pipe
	truth transport.Pipe
}

func (d divert) Receive(now time.Duration) ([]byte, bool) {
	for {
		datagram, ok := d.Pipe.Receive(now)
		if !ok || len(datagram) == 0 || datagram[0] != protocol.TruthChannel {
			return datagram, ok
		}
		d.truth.Send(now, datagram)
	}
}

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
