//go:build !js

package webrtc

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/netip"
	"sync"
	"time"

	"github.com/pion/dtls/v3"
	"github.com/pion/dtls/v3/pkg/crypto/selfsign"
	dtlsnet "github.com/pion/dtls/v3/pkg/net"
	"github.com/pion/ice/v4"
	"github.com/pion/logging"
	"github.com/pion/sctp"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// channel is one browser's data channel, as a pump.Watched.
type channel struct {
	offer       offer
	quiet       logging.LoggerFactory
	drops       *transport.Drops
	certificate tls.Certificate
	wire        wire
	buf         []byte

	// The layers, from the lowest. Each is nil until it has been made.
	agent       *ice.Agent
	path        *ice.Conn
	secured     *dtls.Conn
	association *sctp.Association
	stream      *sctp.Stream
	aborted     sync.Once
}

// invite starts to answer the browser's checks, and returns the SDP that tells it where to send them.
func (c *channel) invite(ctx context.Context, socket invitation) (answer string, err error) {
	if c.certificate, err = selfsign.GenerateSelfSigned(); err != nil {
		return "", err
	}
	c.agent, err = ice.NewAgentWithOptions(ice.WithICELite(true), ice.WithUDPMux(socket), ice.WithLoggerFactory(c.quiet),
		ice.WithCandidateTypes([]ice.CandidateType{ice.CandidateTypeHost}),
		ice.WithNetworkTypes([]ice.NetworkType{ice.NetworkTypeUDP4, ice.NetworkTypeUDP6}),
		ice.WithMulticastDNSMode(ice.MulticastDNSModeDisabled))
	if err != nil {
		return "", err
	}
	gathered := make(chan struct{})
	err = c.agent.OnCandidate(func(candidate ice.Candidate) {
		if candidate == nil {
			close(gathered)
		}
	})
	if err := errors.Join(err, c.agent.GatherCandidates()); err != nil {
		return "", err
	}
	select {
	case <-gathered:
	case <-ctx.Done():
		return "", ctx.Err()
	}
	if c.path, err = c.agent.StartAccept(c.offer.user, c.offer.password); err != nil {
		return "", err
	}
	return c.offer.answer(c.agent, c.certificate.Certificate[0])
}

// open waits for the handshakes of ICE, DTLS and SCTP.
func (c *channel) open(ctx context.Context) (err error) {
	if err := c.agent.AwaitConnect(ctx); err != nil {
		return err
	}
	c.secured, err = dtls.ServerWithOptions(dtlsnet.PacketConnFromConn(c.path), c.path.RemoteAddr(),
		dtls.WithCertificates(c.certificate), dtls.WithLoggerFactory(c.quiet),
		dtls.WithClientAuth(dtls.RequireAnyClientCert), dtls.WithVerifyPeerCertificate(c.offer.verify),
		// AES-GCM would add 8 bytes of nonce to each packet.
		dtls.WithCipherSuites(dtls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256),
		// Browsers ask for SRTP even with no media.
		dtls.WithSRTPProtectionProfiles(dtls.SRTP_AEAD_AES_128_GCM, dtls.SRTP_AES128_CM_HMAC_SHA1_80))
	if err != nil {
		return err
	}
	if err := c.secured.HandshakeContext(ctx); err != nil {
		return err
	}
	c.association, err = sctp.ClientContext(ctx, sctp.WithNetConn(newBundler(c.secured)), sctp.WithLoggerFactory(c.quiet),
		sctp.WithMTU(maxSCTP), sctp.WithMaxMessageSize(transport.MaxDatagram), sctp.WithMaxReceiveBufferSize(128<<10),
		sctp.WithEnableInterleaving(false), // its chunks are 4 bytes longer
		// Writing one message at a time keeps SCTP from queueing for a browser that has stalled.
		sctp.WithBlockWrite(true),
		// The game's rate is low and bounded. Left alone, SCTP would take the loss
		// on a poor radio link for congestion and hold positions back for seconds.
		sctp.WithMinCwnd(64<<10), sctp.WithRTOMax(2000))
	if err != nil {
		return err
	}
	// Both sides make channel 0 by themselves, which saves a round trip.
	if c.stream, err = c.association.OpenStream(0, sctp.PayloadTypeWebRTCBinary); err != nil {
		return err
	}
	c.stream.SetReliabilityParams(true, sctp.ReliabilityTypeRexmit, 0)
	c.buf = make([]byte, maxPacket)
	go c.refuseOtherStreams()
	return c.agent.OnConnectionStateChange(func(state ice.ConnectionState) {
		if state == ice.ConnectionStateFailed {
			go c.Abort()
		}
	})
}

func (c *channel) refuseOtherStreams() {
	defer c.Abort()
	for {
		if stream, err := c.association.AcceptStream(); err != nil || stream.StreamIdentifier() != 0 {
			return
		}
	}
}

// describe prefers the address that ICE sees to caller, which may be a proxy's.
func (c *channel) describe(caller netip.Addr) transport.Info {
	if pair, err := c.agent.GetSelectedCandidatePair(); err == nil && pair != nil {
		if seen, err := netip.ParseAddr(pair.Remote.Address()); err == nil {
			caller = seen.Unmap()
		}
	}
	return transport.Info{Kind: "webrtc", Remote: caller.String(), Overhead: pump.IP(caller) + pump.DataChannel}
}

func (c *channel) Read() ([]byte, error) {
	n, kind, err := c.stream.ReadSCTP(c.buf)
	if errors.Is(err, io.ErrShortBuffer) {
		// SCTP keeps such a message at the head of the stream, so nothing can follow it.
		c.drops.Add("oversized")
	}
	if err != nil {
		return nil, io.EOF
	}
	if kind == sctp.PayloadTypeWebRTCBinaryEmpty { // it travels as one byte
		n = 0
	}
	return c.buf[:n], nil
}

func (c *channel) Write(datagram []byte) error {
	kind := sctp.PayloadTypeWebRTCBinary
	if len(datagram) == 0 {
		datagram, kind = []byte{0}, sctp.PayloadTypeWebRTCBinaryEmpty
	}
	_, err := c.stream.WriteSCTP(datagram, kind)
	return err
}

func (c *channel) Wire() (down, up int) { return int(c.wire.down.Load()), int(c.wire.up.Load()) }

func (c *channel) Tell(text []byte) {
	_, _ = c.stream.WriteSCTP(text, sctp.PayloadTypeWebRTCString) // Read learns of a dead connection
}

// Close waits a moment for the last messages to be acknowledged, since closing discards them.
func (c *channel) Close() {
	const patience, step = 400 * time.Millisecond, 10 * time.Millisecond
	for waited := time.Duration(0); waited < patience && c.stream.BufferedAmount() > 0; waited += step {
		time.Sleep(step)
	}
	c.Abort()
}

func (c *channel) Abort() {
	c.aborted.Do(func() {
		if c.association != nil {
			c.association.Abort("")
		}
		if c.secured != nil {
			_ = c.secured.Close()
		}
		if c.agent != nil {
			_ = c.agent.Close()
		}
	})
}
