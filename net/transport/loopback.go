package transport

import (
	"time"

	"deadreckon/net/transport/internal/queue"
)

// loopbackOverhead is what the udp package adds to a host's datagram over IPv4,
// so that solo play shows the costs of real play: IP, UDP, DTLS's header
// and tag, and the channel byte.
const loopbackOverhead = 20 + 8 + 13 + 16 + 1

// Loopback returns the two ends of a perfect pipe in memory. They may be used
// from different goroutines.
func Loopback() (Pipe, Pipe) {
	a, b := new(queue.Queue), new(queue.Queue)
	return &loopback{in: a, out: b}, &loopback{in: b, out: a}
}

type loopback struct{ in, out *queue.Queue }

func (l *loopback) Send(_ time.Duration, datagram []byte) { l.out.Push(datagram) }
func (l *loopback) Receive(time.Duration) ([]byte, bool)  { return l.in.Pop() }
func (l *loopback) Err() error                            { return l.in.Err() }

func (l *loopback) Info() Info {
	return Info{Kind: "loopback", Remote: "local", Overhead: loopbackOverhead}
}

func (l *loopback) Close() error {
	l.in.Abandon(ErrClosed)
	l.out.End(ErrPeerClosed)
	return nil
}
