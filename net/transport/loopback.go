package transport

import (
	"encoding/binary"
	"math"
	"sync/atomic"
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
	return newLoopback(a, b), newLoopback(b, a)
}

func newLoopback(in, out *queue.Queue) *loopback {
	l := &loopback{in: in, out: out}
	l.emptyAt.Store(math.MaxInt64) // before the first look, nothing relates the two ends' clocks
	return l
}

type loopback struct {
	in, out *queue.Queue
	emptyAt atomic.Int64 // when Receive last found nothing
	waited  atomic.Int64
}

func (l *loopback) Send(now time.Duration, datagram []byte) { l.sendLate(now, 0, datagram) }

// lateSize is the bytes that tell, in front of each datagram, how late it was sent.
const lateSize = 8

// sendLate is Send for a datagram that a simulated network has kept past its
// time, for want of a poll. That counts as waiting to be polled here.
func (l *loopback) sendLate(now, late time.Duration, datagram []byte) {
	var buf [lateSize + MaxDatagram]byte
	l.out.PushAt(now, append(binary.BigEndian.AppendUint64(buf[:0], uint64(late)), datagram...))
}

func (l *loopback) Receive(now time.Duration) ([]byte, bool) {
	datagram, ok := l.in.Pop()
	if !ok {
		l.emptyAt.Store(int64(now))
		return nil, false
	}
	// The two ends' clocks may differ, but it cannot have come before the last look.
	came := max(l.in.Stamp(), time.Duration(l.emptyAt.Load()))
	l.waited.Store(int64(now-min(came, now)) + int64(binary.BigEndian.Uint64(datagram)))
	return datagram[lateSize:], true
}

func (l *loopback) Waited() time.Duration { return time.Duration(l.waited.Load()) }
func (l *loopback) Err() error            { return l.in.Err() }

func (l *loopback) Info() Info {
	return Info{Kind: "loopback", Remote: "local", Overhead: loopbackOverhead}
}

func (l *loopback) Close() error {
	l.in.Abandon(ErrClosed)
	l.out.End(ErrPeerClosed)
	return nil
}
