//go:build !js

package udp

import (
	"bytes"
	"crypto/rand"
	"net"
	"net/netip"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/transport/v5/deadline"

	"deadreckon/net/transport/internal/pump"
	"deadreckon/net/transport/internal/queue"
)

type token [8]byte

const probeSize = pump.DTLS + 1 + len(token{})

// peerConn is one peer's share of the host's socket, as DTLS sees it. It decides
// where each datagram really goes, and so keeps the promise that an unproven
// address gets no more bytes than it sent.
type peerConn struct {
	socket   *net.UDPConn
	address  net.Addr // what DTLS is told, wherever the peer moves
	arrivals chan []byte
	deadline *deadline.Deadline
	closed   chan struct{}
	close    func()
	probing  atomic.Bool // what is written now is for claimed

	mu      sync.Mutex
	home    netip.AddrPort // the proven address, if any
	claimed netip.AddrPort // the latest other address that a datagram named
	credit  int            // bytes from claimed, less bytes to it
	token   token          // proves claimed by coming back
}

func newPeerConn(socket *net.UDPConn, origin netip.AddrPort) *peerConn {
	l := &peerConn{
		socket:   socket,
		address:  net.UDPAddrFromAddrPort(origin),
		arrivals: make(chan []byte, queue.Depth),
		deadline: deadline.New(),
		closed:   make(chan struct{}),
	}
	l.close = sync.OnceFunc(func() { close(l.closed) })
	return l
}

// deliver reports false if the peer sends faster than its records can be decrypted.
func (l *peerConn) deliver(datagram []byte, from netip.AddrPort) bool {
	l.mu.Lock()
	if from != l.home {
		if from != l.claimed {
			l.claimed, l.credit = from, 0
			rand.Read(l.token[:])
		}
		l.credit += len(datagram)
	}
	l.mu.Unlock()
	select {
	case l.arrivals <- bytes.Clone(datagram):
		return true
	default:
		return false
	}
}

func (l *peerConn) proven() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.home.IsValid()
}

func (l *peerConn) validate(address netip.AddrPort) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.home, l.claimed = address, netip.AddrPort{}
}

// pathChallenge returns the token to send, if an address waits to be proven and has paid for a probe.
func (l *peerConn) pathChallenge() (token, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.token, l.claimed.IsValid() && l.credit >= probeSize
}

func (l *peerConn) confirm(returned []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.claimed.IsValid() && bytes.Equal(returned, l.token[:]) {
		l.home, l.claimed = l.claimed, netip.AddrPort{}
	}
}

func (l *peerConn) destination(size int) (netip.AddrPort, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.home.IsValid() && !l.probing.Load() {
		return l.home, true
	}
	if !l.claimed.IsValid() || size > l.credit {
		return netip.AddrPort{}, false
	}
	l.credit -= size
	return l.claimed, true
}

// WriteTo never fails: a datagram that cannot leave is lost like any other.
func (l *peerConn) WriteTo(b []byte, _ net.Addr) (int, error) {
	if to, ok := l.destination(len(b)); ok {
		_, _ = l.socket.WriteToUDPAddrPort(b, to)
	}
	return len(b), nil
}

func (l *peerConn) ReadFrom(b []byte) (int, net.Addr, error) {
	select {
	case datagram := <-l.arrivals:
		return copy(b, datagram), l.address, nil
	case <-l.deadline.Done():
		return 0, nil, os.ErrDeadlineExceeded
	case <-l.closed:
		return 0, nil, net.ErrClosed
	}
}

func (l *peerConn) Close() error                      { l.close(); return nil }
func (l *peerConn) LocalAddr() net.Addr               { return l.socket.LocalAddr() }
func (l *peerConn) SetDeadline(t time.Time) error     { return l.SetReadDeadline(t) }
func (l *peerConn) SetReadDeadline(t time.Time) error { l.deadline.Set(t); return nil }
func (l *peerConn) SetWriteDeadline(time.Time) error  { return nil }
