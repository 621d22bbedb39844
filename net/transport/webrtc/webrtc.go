//go:build !js

// Package webrtc is the host's side of a browser's pipe: one WebRTC data
// channel, unordered and never resent, which is the nearest a page gets to UDP.
//
// The host is an ICE-lite agent on a single UDP socket. It names its own
// addresses and only answers the browser's checks, so it needs no STUN or TURN
// server and never sends to an address found in an offer. Carrying the offer and
// the answer is the caller's job. Package browser is the other side.
//
// It stacks pion's ICE, DTLS and SCTP itself, so that it can count every byte
// beneath them, and keep SCTP from sending packets that a game does not need.
package webrtc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"sync"

	"github.com/pion/ice/v4"
	"github.com/pion/logging"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

const (
	// maxHandshakes is how many answered offers may wait for their browser; one
	// address may have maxHandshakesEach of them.
	maxHandshakes     = 64
	maxHandshakesEach = 16
)

// ErrBusy is returned by Answer while too many handshakes are under way.
var ErrBusy = errors.New("too many handshakes are under way")

// Acceptor is the host's end of every WebRTC pipe on one socket.
type Acceptor struct {
	mux     *ice.UDPMuxDefault
	quiet   logging.LoggerFactory
	admit   func(transport.Pipe)
	drops   *transport.Drops
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup

	mu      sync.Mutex
	clients int          // that the bounds must fit
	waiting []netip.Addr // who asked for each handshake under way
}

// NewAcceptor starts reading the socket. It calls admit, from a goroutine of its
// own, with each new pipe, and other with each datagram that is not WebRTC's;
// other may be nil, and must neither block nor keep the bytes.
func NewAcceptor(socket *net.UDPConn, admit func(transport.Pipe), other func([]byte, netip.AddrPort), drops *transport.Drops) *Acceptor {
	quiet := &logging.DefaultLoggerFactory{Writer: io.Discard}
	a := &Acceptor{quiet: quiet, admit: admit, drops: drops}
	a.ctx, a.cancel = context.WithCancel(context.Background())
	a.mux = ice.NewUDPMuxDefault(ice.UDPMuxParams{Logger: quiet.NewLogger(""), UDPConn: sharedSocket{socket, drops}, OnUnhandledPacket: other})
	return a
}

// Fit widens the bound on handshakes so that this many browsers can join at once, as they do after a restart.
func (a *Acceptor) Fit(clients int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.clients = clients
}

// Answer answers an SDP offer that came from the address caller, inviting the
// browser to the given addresses of the socket. The pipe is admitted if and when it opens.
func (a *Acceptor) Answer(ctx context.Context, sdp string, caller netip.Addr, addresses []netip.AddrPort) (string, error) {
	offer, err := parseOffer(sdp)
	if err != nil {
		return "", fmt.Errorf("bad offer: %w", err)
	}
	if !a.reserve(caller) {
		a.drops.Add("too many handshakes")
		return "", ErrBusy
	}
	c := &channel{offer: offer, quiet: a.quiet, drops: a.drops}
	answer, err := c.invite(ctx, invitation{a.mux, addresses, &c.wire})
	if err != nil {
		c.Abort()
		a.release(caller)
		a.running.Done()
		return "", err
	}
	go a.serve(c, caller)
	return answer, nil
}

func (a *Acceptor) reserve(caller netip.Addr) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	same := 0
	for _, each := range a.waiting {
		if each == caller {
			same++
		}
	}
	if a.ctx.Err() != nil || len(a.waiting) >= max(maxHandshakes, a.clients) || same >= maxHandshakesEach {
		return false
	}
	a.waiting = append(a.waiting, caller)
	a.running.Add(1)
	return true
}

func (a *Acceptor) release(caller netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	i := slices.Index(a.waiting, caller)
	a.waiting = slices.Delete(a.waiting, i, i+1)
}

func (a *Acceptor) serve(c *channel, caller netip.Addr) {
	defer a.running.Done()
	ctx, cancel := context.WithTimeout(a.ctx, pump.DialTimeout)
	err := c.open(ctx)
	cancel()
	a.release(caller)
	if err != nil {
		a.drops.Add("handshake unfinished")
		c.Abort()
		return
	}
	info := c.describe(caller)
	pump.Accept(a.ctx, pump.Meter(c, info), info, a.admit)
}

// Close ends every pipe, waits for their last datagrams to leave, and closes the socket.
func (a *Acceptor) Close() error {
	a.mu.Lock()
	a.cancel()
	a.mu.Unlock()
	a.running.Wait()
	return a.mux.Close()
}
