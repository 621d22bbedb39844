//go:build !js

// Package udp carries pipes over UDP, secured by DTLS 1.2.
//
// The host signs its own certificate. [Dial] accepts any, so its pipe is private
// from those who listen but not from someone in the middle. Given a fingerprint, [Dial] accepts
// only the key with a given fingerprint, and is safe from both.
//
// A client's records carry a connection ID, so its pipe outlives a change of
// address. The host believes an address only once something sent there has come
// back: the handshake's cookie at first, and a probe after a change. Until then
// it sends there no more bytes than it got from there.
package udp

import (
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"errors"
	"io"
	"net"
	"net/netip"
	"time"

	"github.com/pion/dtls/v3"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// The first byte inside each record says what it holds.
const (
	channelData  = 0
	channelProbe = 1 // a random token from the host, which the client sends back
)

const (
	// maxPacket is the most that either side accepts in one UDP datagram.
	maxPacket = 1200
	idSize    = 8

	cipherSuite    = dtls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256
	handshakeMTU   = 1000
	flightInterval = 500 * time.Millisecond
	replayWindow   = 256
)

func describe(peer netip.Addr, fingerprint string) transport.Info {
	return transport.Info{Kind: "udp", Remote: peer.Unmap().String(), Overhead: pump.IP(peer) + pump.UDP + pump.DTLS + 1, Fingerprint: fingerprint}
}

// fingerprintOf returns the fingerprint of the key in a chain's first certificate, or "" if there is none.
func fingerprintOf(chain [][]byte) string {
	if len(chain) == 0 {
		return ""
	}
	certificate, err := x509.ParseCertificate(chain[0])
	if err != nil {
		return ""
	}
	sum := sha256.Sum256(certificate.RawSubjectPublicKeyInfo)
	return hex.EncodeToString(sum[:16])
}

// secured is the part of a pump.Conn that host and client share.
type secured struct {
	conn    *dtls.Conn
	in, out []byte
}

func newSecured(conn *dtls.Conn) secured { return secured{conn: conn, in: make([]byte, maxPacket)} }

// next returns the next record that holds anything.
func (s *secured) next() (channel byte, body []byte, err error) {
	for {
		n, err := s.conn.Read(s.in)
		if err == nil && n > 0 {
			return s.in[0], s.in[1:n], nil
		}
		// A record that cannot be decoded is an error too, but the connection lives on.
		if ended(err) {
			return 0, nil, io.EOF
		}
	}
}

func ended(err error) bool {
	return errors.Is(err, io.EOF) || errors.Is(err, dtls.ErrConnClosed) || errors.Is(err, net.ErrClosed)
}

func (s *secured) Write(datagram []byte) error {
	s.out = append(append(s.out[:0], channelData), datagram...)
	_, err := s.conn.Write(s.out)
	return err
}

func (s *secured) writeProbe(token []byte) {
	_, _ = s.conn.Write(append([]byte{channelProbe}, token...)) // a lost probe is sent again
}

func (s *secured) Close() { _ = s.conn.Close() }
