//go:build !js

package webrtc

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"sync"
	"time"

	pion "github.com/pion/webrtc/v4"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// channel is one browser's data channel, as a pump.Conn.
type channel struct {
	peer   *pion.PeerConnection
	data   *pion.DataChannel
	stream io.ReadWriter
	opened chan struct{}
	buf    []byte
	drops  *transport.Drops
}

func newChannel(peer *pion.PeerConnection, drops *transport.Drops) (*channel, error) {
	c := &channel{peer: peer, opened: make(chan struct{}), drops: drops}
	// Both sides make channel 0 by themselves, which saves a round trip.
	data, err := peer.CreateDataChannel("", &pion.DataChannelInit{Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false), MaxRetransmits: new(uint16(0))})
	if err != nil {
		return c, err
	}
	c.data = data
	data.OnOpen(sync.OnceFunc(func() { close(c.opened) }))
	peer.OnDataChannel(func(*pion.DataChannel) { go c.Abort() })
	peer.OnConnectionStateChange(func(state pion.PeerConnectionState) {
		if state == pion.PeerConnectionStateFailed {
			c.Abort()
		}
	})
	return c, nil
}

func (c *channel) await(ctx context.Context) (err error) {
	select {
	case <-c.opened:
		c.stream, err = c.data.Detach()
		c.buf = make([]byte, maxPacket)
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// describe prefers the address that ICE sees to caller, which may be a proxy's.
func (c *channel) describe(caller netip.Addr) transport.Info {
	if pair, err := c.peer.SCTP().Transport().ICETransport().GetSelectedCandidatePair(); err == nil && pair != nil {
		if seen, err := netip.ParseAddr(pair.Remote.Address); err == nil {
			caller = seen.Unmap()
		}
	}
	return transport.Info{Kind: "webrtc", Remote: caller.String(), Overhead: pump.IP(caller) + pump.DataChannel}
}

func (c *channel) Read() ([]byte, error) {
	n, err := c.stream.Read(c.buf)
	if errors.Is(err, io.ErrShortBuffer) {
		// SCTP keeps such a message at the head of the stream, so nothing can follow it.
		c.drops.Add("oversized")
	}
	if err != nil {
		return nil, io.EOF
	}
	return c.buf[:n], nil
}

func (c *channel) Write(datagram []byte) error {
	_, err := c.stream.Write(datagram)
	return err
}

// Close waits a moment for the last messages to be acknowledged, since closing discards them.
func (c *channel) Close() {
	const patience, step = 400 * time.Millisecond, 10 * time.Millisecond
	for waited := time.Duration(0); waited < patience && c.data.BufferedAmount() > 0; waited += step {
		time.Sleep(step)
	}
	c.Abort()
}

func (c *channel) Abort() { _ = c.peer.Close() }
