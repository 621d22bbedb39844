package pipetest

import (
	"bytes"
	"net"
	"net/netip"
	"sync"
	"testing"
)

// Socket opens a UDP socket on a loopback address until the test ends.
func Socket(t testing.TB, loopback string) *net.UDPConn {
	t.Helper()
	socket, err := net.ListenUDP("udp", &net.UDPAddr{IP: net.ParseIP(loopback)})
	if err != nil {
		t.Skipf("this machine has no %s: %v", loopback, err)
	}
	t.Cleanup(func() { socket.Close() })
	return socket
}

// Address returns where a socket listens.
func Address(socket *net.UDPConn) netip.AddrPort { return socket.LocalAddr().(*net.UDPAddr).AddrPort() }

// ReadAll calls handle with each datagram until the socket is closed.
func ReadAll(socket *net.UDPConn, handle func([]byte, netip.AddrPort)) {
	buf := make([]byte, 64<<10)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buf)
		if err != nil {
			return
		}
		handle(buf[:n], from)
	}
}

// Relay is a home router between one client and a host, both on loopback.
type Relay struct {
	t      testing.TB
	inside *net.UDPConn
	host   netip.AddrPort

	mu      sync.Mutex
	outside *net.UDPConn
	client  netip.AddrPort
	lose    func(datagram []byte, up bool) bool
	traffic Traffic
}

// Traffic is what has met the relay's present outside port.
type Traffic struct {
	Up, Down, Largest int
	LastUp            []byte
}

// NewRelay starts a relay to a host.
func NewRelay(t testing.TB, host netip.AddrPort) *Relay {
	r := &Relay{t: t, inside: Socket(t, "127.0.0.1"), host: host}
	r.Rebind(nil)
	go ReadAll(r.inside, func(datagram []byte, from netip.AddrPort) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.client = from; r.lose == nil || !r.lose(datagram, true) {
			r.traffic.Up += len(datagram)
			r.traffic.LastUp = bytes.Clone(datagram)
			_, _ = r.outside.WriteToUDPAddrPort(datagram, r.host)
		}
	})
	return r
}

// Address returns what the client dials.
func (r *Relay) Address() netip.AddrPort { return Address(r.inside) }

// Rebind moves to a new outside port, which loses the datagrams that lose picks, if it is not nil.
func (r *Relay) Rebind(lose func(datagram []byte, up bool) bool) {
	outside := Socket(r.t, "127.0.0.1")
	r.mu.Lock()
	defer r.mu.Unlock()
	r.outside, r.lose, r.traffic = outside, lose, Traffic{}
	go ReadAll(outside, func(datagram []byte, _ netip.AddrPort) {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.outside != outside {
			return
		}
		r.traffic.Down += len(datagram)
		r.traffic.Largest = max(r.traffic.Largest, len(datagram))
		if r.lose == nil || !r.lose(datagram, false) {
			_, _ = r.inside.WriteToUDPAddrPort(datagram, r.client)
		}
	})
}

// Traffic returns the counts since the last Rebind.
func (r *Relay) Traffic() Traffic {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.traffic
}
