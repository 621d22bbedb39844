package session

import (
	"time"

	"deadreckon/net/replicate"
	"deadreckon/net/transport"
)

// loopbackPipes returns the two ends of the local player's connection. It is impaired, but true
// positions go round the impairment, so that overlays show where things are and not where they were.
func loopbackPipes(impair func(transport.Pipe) transport.Pipe) (client, host transport.Pipe) {
	near, far := transport.Loopback()
	in, out := transport.Loopback()
	return clientEnd{Pipe: impair(near), truth: out}, hostEnd{Pipe: far, truth: in}
}

// hostEnd sends posts, such as the true positions, down a pipe of their own.
type hostEnd struct {
	transport.Pipe
	truth transport.Pipe
}

func (e hostEnd) Send(now time.Duration, datagram []byte) {
	if replicate.IsPost(datagram) {
		e.truth.Send(now, datagram)
	} else {
		e.Pipe.Send(now, datagram)
	}
}

// clientEnd receives from both pipes.
type clientEnd struct {
	transport.Pipe
	truth transport.Pipe
}

func (e clientEnd) Receive(now time.Duration) ([]byte, bool) {
	if datagram, ok := e.Pipe.Receive(now); ok {
		return datagram, true
	}
	return e.truth.Receive(now)
}
