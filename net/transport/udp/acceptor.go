//go:build !js

package udp

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/crypto/selfsign"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

const (
	// maxHandshakes may be under way at once; one more pushes out an older one.
	maxHandshakes = 256
	// maxHandshakesEach lets a full match of clients arrive from one address together.
	maxHandshakesEach = 96
	// maxPeers bounds the connections, finished or not.
	maxPeers = 1024
)

// Acceptor is the host's end of every UDP pipe on one socket. It writes to the
// socket but leaves reading to its owner, who may share the port with WebRTC.
type Acceptor struct {
	socket      *net.UDPConn
	admit       func(transport.Pipe)
	drops       *transport.Drops
	certificate tls.Certificate
	ctx         context.Context
	cancel      context.CancelFunc
	running     sync.WaitGroup

	mu      sync.Mutex
	clients int // that the bounds must fit
	peers   int
	greeted []*peer // those still in their handshake, which are known by address; oldest first
	byID    map[connectionID]*peer
}

// NewAcceptor returns an acceptor that calls admit, from a goroutine of its own, with each new pipe.
// A host that keeps its key can be known again by its clients. Given nil, it makes one up.
func NewAcceptor(socket *net.UDPConn, key *ecdsa.PrivateKey, admit func(transport.Pipe), drops *transport.Drops) (_ *Acceptor, err error) {
	if key == nil {
		if key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader); err != nil {
			return nil, fmt.Errorf("making a key: %w", err)
		}
	}
	certificate, err := selfsign.SelfSign(key)
	if err != nil {
		return nil, fmt.Errorf("making a certificate: %w", err)
	}
	a := &Acceptor{socket: socket, admit: admit, drops: drops, certificate: certificate, byID: map[connectionID]*peer{}}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	return a, nil
}

// Fit widens the bounds on connections so that this many clients can play, and all rejoin at once.
func (a *Acceptor) Fit(clients int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.clients = clients
}

// Fingerprint returns what Dial takes to recognise this acceptor's key:
// the first 16 bytes of the SHA-256 of its SubjectPublicKeyInfo, in hexadecimal.
func (a *Acceptor) Fingerprint() string { return fingerprintOf(a.certificate.Certificate) }

// Handle takes in a datagram read from the socket. It neither blocks nor keeps the bytes.
func (a *Acceptor) Handle(datagram []byte, from netip.AddrPort) {
	if reason := a.route(datagram, netip.AddrPortFrom(from.Addr().Unmap(), from.Port())); reason != "" {
		a.drops.Add(reason)
	}
}

func (a *Acceptor) route(datagram []byte, from netip.AddrPort) (dropped string) {
	if len(datagram) > maxPacket {
		return dropOversized
	}
	envelope, ok := readEnvelope(datagram)
	if !ok {
		return dropMalformed
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	var p *peer
	if envelope.hasID {
		p = a.byID[envelope.id]
	} else if i := slices.IndexFunc(a.greeted, func(p *peer) bool { return p.origin == from }); i >= 0 {
		p = a.greeted[i]
	} else if envelope.hello {
		if p = a.greet(from); p == nil {
			return dropBusy
		}
	}
	if p == nil {
		return dropStranger
	}
	if !p.socket.deliver(datagram, from) {
		return dropFlood
	}
	return ""
}

// greet starts a handshake, if there is room for it.
func (a *Acceptor) greet(from netip.AddrPort) *peer {
	same := 0
	for _, p := range a.greeted {
		if p.origin.Addr() == from.Addr() {
			same++
		}
	}
	if a.ctx.Err() != nil || a.peers >= max(maxPeers, 2*a.clients) || same >= maxHandshakesEach {
		return nil
	}
	if len(a.greeted) >= max(maxHandshakes, a.clients) {
		// Forged addresses never return their cookie, so they go first.
		i := max(slices.IndexFunc(a.greeted, (*peer).unproven), 0)
		a.greeted[i].Abort()
		a.greeted = slices.Delete(a.greeted, i, i+1)
	}
	p := newPeer(a.socket, from, a.settle)
	a.greeted = append(a.greeted, p)
	a.peers++
	a.running.Go(func() { a.serve(p) })
	return p
}

func (a *Acceptor) serve(p *peer) {
	var id connectionID
	rand.Read(id[:])
	defer a.forget(p, id)
	conn, err := dtls.ServerWithOptions(p.socket, p.socket.address,
		dtls.WithCertificates(a.certificate),
		dtls.WithCipherSuites(cipherSuite),
		dtls.WithConnectionIDGenerator(func() []byte { return a.identify(p, id) }),
		dtls.WithMTU(handshakeMTU),
		dtls.WithFlightInterval(flightInterval),
		dtls.WithReplayProtectionWindow(replayWindow),
		dtls.WithLoggerFactory(dropLog{a.drops}),
	)
	if err == nil {
		ctx, cancel := context.WithTimeout(a.ctx, pump.DialTimeout)
		err = conn.HandshakeContext(ctx)
		cancel()
	}
	if err != nil {
		a.drops.Add(dropHandshake)
		return
	}
	p.secured = newSecured(conn)
	pump.Accept(a.ctx, p, describe(p.origin.Addr(), a.Fingerprint()), a.admit)
}

// identify gives a peer its connection ID. DTLS asks for one only after the
// cookie has come back, which proves the peer's address.
func (a *Acceptor) identify(p *peer, id connectionID) []byte {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.byID[id] = p
	p.socket.validate(p.origin)
	return id[:]
}

// settle stops knowing a peer by its address, so that nothing unencrypted reaches it again.
func (a *Acceptor) settle(p *peer) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.greeted = slices.DeleteFunc(a.greeted, func(each *peer) bool { return each == p })
}

func (a *Acceptor) forget(p *peer, id connectionID) {
	p.Abort()
	a.settle(p)
	a.mu.Lock()
	defer a.mu.Unlock()
	delete(a.byID, id)
	a.peers--
}

// Close ends every pipe, and returns once their last datagrams have left.
func (a *Acceptor) Close() {
	a.mu.Lock()
	a.cancel()
	a.mu.Unlock()
	a.running.Wait()
}
