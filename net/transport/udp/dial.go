//go:build !js

package udp

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/pion/dtls/v3"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// maxAddresses is how many of a name's addresses are tried, all at once.
const maxAddresses = 4

// Dial returns a pipe to a host, given by name or address. It connects in the
// background; until then the pipe drops what it is sent, and if connecting
// fails, Err says why.
//
// Given any trusted fingerprints (see [Acceptor.Fingerprint]), it accepts only a host with one
// of those keys. With another key nothing is sent, and Err wraps [transport.ErrWrongHost].
func Dial(host string, port uint16, trusted ...string) transport.Pipe {
	return pump.Dial(transport.Info{Kind: "udp", Remote: host}, func(ctx context.Context) (pump.Conn, transport.Info, error) {
		addresses, err := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		if err != nil {
			return nil, transport.Info{}, fmt.Errorf("%w to the name %s", transport.ErrNoHost, host)
		}
		check := keyCheck{trusted: trusted}
		c := firstToAnswer(ctx, addresses[:min(len(addresses), maxAddresses)], port, &check)
		where := net.JoinHostPort(host, strconv.Itoa(int(port)))
		switch {
		case c != nil:
			return c, describe(c.host, c.fingerprint), nil
		case check.failed.Load():
			return nil, transport.Info{}, fmt.Errorf("%w: %s is another host, or has a new key; ask for its link again", transport.ErrWrongHost, where)
		}
		return nil, transport.Info{}, fmt.Errorf("%w at %s", transport.ErrNoHost, where)
	})
}

// keyCheck takes the place of a certificate authority.
type keyCheck struct {
	trusted []string
	failed  atomic.Bool
}

// verify is given the chain whose first key has signed the handshake.
func (k *keyCheck) verify(chain [][]byte, _ [][]*x509.Certificate) error {
	matches := func(fingerprint string) bool { return strings.EqualFold(fingerprint, fingerprintOf(chain)) }
	if len(k.trusted) == 0 || slices.ContainsFunc(k.trusted, matches) {
		return nil
	}
	k.failed.Store(true)
	return transport.ErrWrongHost
}

// firstToAnswer races the addresses, since a host may listen on only one of them.
func firstToAnswer(ctx context.Context, addresses []netip.Addr, port uint16, check *keyCheck) (winner *client) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	results := make(chan *client)
	for _, address := range addresses {
		go func() { results <- connect(ctx, netip.AddrPortFrom(address.Unmap(), port), check) }()
	}
	for range addresses {
		if c := <-results; c != nil && winner == nil {
			winner = c
			cancel()
		} else if c != nil {
			c.Close()
		}
	}
	return winner
}

// client is the dialling end.
type client struct {
	secured
	socket      *clientSocket
	host        netip.Addr
	fingerprint string // of the key that signed the handshake
}

// connect returns nil if no host completes a handshake.
func connect(ctx context.Context, host netip.AddrPort, check *keyCheck) *client {
	raw, err := net.DialUDP("udp", nil, net.UDPAddrFromAddrPort(host))
	if err != nil {
		return nil
	}
	socket := &clientSocket{UDPConn: raw}
	conn, err := dtls.ClientWithOptions(socket, raw.RemoteAddr(),
		dtls.WithInsecureSkipVerify(true), // of the chain to an authority
		dtls.WithVerifyPeerCertificate(check.verify),
		dtls.WithCipherSuites(cipherSuite),
		dtls.WithConnectionIDGenerator(dtls.OnlySendCIDGenerator()),
		dtls.WithMTU(handshakeMTU),
		dtls.WithFlightInterval(flightInterval),
		dtls.WithDisableRetransmitBackoff(true),
		dtls.WithReplayProtectionWindow(replayWindow),
		dtls.WithLoggerFactory(dropLog{new(transport.Drops)}),
	)
	if err != nil || conn.HandshakeContext(ctx) != nil {
		_ = raw.Close()
		return nil
	}
	socket.established.Store(true)
	state, _ := conn.ConnectionState() // the handshake is over
	return &client{newSecured(conn), socket, host.Addr(), fingerprintOf(state.PeerCertificates)}
}

func (c *client) Read() ([]byte, error) {
	for {
		channel, body, err := c.next()
		if err != nil || channel == channelData {
			return body, err
		}
		if channel == channelProbe {
			c.writeProbe(body)
		}
	}
}

func (c *client) Abort() { _ = c.socket.Close() }

// clientSocket is a connected socket, which hears at once of a port where
// nobody listens. Once the handshake is over, such reports count only as loss:
// they are what a short outage looks like.
type clientSocket struct {
	*net.UDPConn
	established atomic.Bool
}

func (s *clientSocket) WriteTo(b []byte, _ net.Addr) (int, error) { return s.Write(b) }

func (s *clientSocket) ReadFrom(b []byte) (int, net.Addr, error) {
	for {
		n, err := s.Read(b)
		switch {
		case err == nil && n > maxPacket:
		case err == nil || !s.established.Load() || errors.Is(err, net.ErrClosed) || errors.Is(err, os.ErrDeadlineExceeded):
			return n, s.RemoteAddr(), err
		}
	}
}
