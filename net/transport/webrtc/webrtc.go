//go:build !js

// Package webrtc is the host's side of a browser's pipe: one WebRTC data
// channel, unordered and never resent, which is the nearest a page gets to UDP.
//
// The host is an ICE-lite agent on a single UDP socket. It names its own
// addresses and only answers the browser's checks, so it needs no STUN or TURN
// server and never sends to an address found in an offer. Carrying the offer and
// the answer is the caller's job. Package browser is the other side.
package webrtc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pion/ice/v4"
	"github.com/pion/interceptor"
	"github.com/pion/logging"
	pion "github.com/pion/webrtc/v4"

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

// Answer answers an SDP offer that came from the address caller, inviting the
// browser to the given addresses of the socket. The pipe is admitted if and when it opens.
func (a *Acceptor) Answer(ctx context.Context, offer string, caller netip.Addr, addresses []netip.AddrPort) (string, error) {
	if !a.reserve(caller) {
		a.drops.Add("too many handshakes")
		return "", ErrBusy
	}
	c, err := a.newChannel(addresses)
	var answer string
	if err == nil {
		answer, err = negotiate(ctx, c.peer, offer)
	}
	if err != nil {
		if c != nil {
			c.Abort()
		}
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
	if a.ctx.Err() != nil || len(a.waiting) >= maxHandshakes || same >= maxHandshakesEach {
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
	err := c.await(ctx)
	cancel()
	a.release(caller)
	if err != nil {
		a.drops.Add("handshake unfinished")
		c.Abort()
		return
	}
	pump.Accept(a.ctx, c, c.describe(caller), a.admit)
}

func (a *Acceptor) newChannel(addresses []netip.AddrPort) (*channel, error) {
	settings := pion.SettingEngine{LoggerFactory: a.quiet}
	settings.SetLite(true)
	settings.SetICEUDPMux(invitation{a.mux, addresses})
	settings.SetNetworkTypes([]pion.NetworkType{pion.NetworkTypeUDP4, pion.NetworkTypeUDP6})
	settings.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	settings.DetachDataChannels()
	// Writing one message at a time keeps SCTP from bundling two into a packet
	// over the limit, and from queueing for a browser that has stalled.
	settings.EnableDataChannelBlockWrite(true)
	// The game's rate is low and bounded. Left alone, SCTP would take the loss
	// on a poor radio link for congestion and hold positions back for seconds.
	settings.SetSCTPMinCwnd(64 << 10)
	settings.SetSCTPRTOMax(2 * time.Second)
	settings.SetSCTPMaxReceiveBufferSize(128 << 10)
	settings.SetSCTPMaxMessageSize(transport.MaxDatagram)
	// As DTLS's server, the host sends nothing large before its cookie comes back.
	if err := settings.SetAnsweringDTLSRole(pion.DTLSRoleServer); err != nil {
		return nil, err
	}
	api := pion.NewAPI(pion.WithSettingEngine(settings), pion.WithMediaEngine(&pion.MediaEngine{}), pion.WithInterceptorRegistry(&interceptor.Registry{}))
	peer, err := api.NewPeerConnection(pion.Configuration{})
	if err != nil {
		return nil, err
	}
	return newChannel(peer, a.drops)
}

func negotiate(ctx context.Context, peer *pion.PeerConnection, offer string) (string, error) {
	offer, err := vet(offer)
	if err == nil {
		err = peer.SetRemoteDescription(pion.SessionDescription{Type: pion.SDPTypeOffer, SDP: offer})
	}
	if err != nil {
		return "", fmt.Errorf("bad offer: %w", err)
	}
	answer, err := peer.CreateAnswer(nil)
	if err != nil {
		return "", fmt.Errorf("bad offer: %w", err)
	}
	gathered := pion.GatheringCompletePromise(peer)
	if err := peer.SetLocalDescription(answer); err != nil {
		return "", err
	}
	select {
	case <-gathered:
		return peer.LocalDescription().SDP, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// vet strips an offer of its addresses, and refuses one that would have the host speak first.
func vet(offer string) (string, error) {
	var kept strings.Builder
	sections := 0
	for _, line := range strings.FieldsFunc(offer, func(r rune) bool { return r == '\r' || r == '\n' }) {
		switch lower := strings.ToLower(line); {
		case strings.HasPrefix(lower, "a=candidate"):
			continue
		case strings.HasPrefix(lower, "a=ice-lite"), strings.HasPrefix(lower, "a=setup") && line != "a=setup:actpass" && line != "a=setup:active":
			return "", errors.New("the browser must lead both ICE and DTLS")
		case strings.HasPrefix(lower, "m="):
			if sections++; sections > 1 || !strings.HasPrefix(line, "m=application ") {
				return "", errors.New("only one data section is accepted")
			}
		}
		kept.WriteString(line + "\r\n")
	}
	return kept.String(), nil
}

// Close ends every pipe, waits for their last datagrams to leave, and closes the socket.
func (a *Acceptor) Close() error {
	a.mu.Lock()
	a.cancel()
	a.mu.Unlock()
	a.running.Wait()
	return a.mux.Close()
}
