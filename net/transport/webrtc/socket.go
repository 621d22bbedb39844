//go:build !js

package webrtc

import (
	"errors"
	"net"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v4"

	"deadreckon/net/transport"
	"deadreckon/net/transport/internal/pump"
)

// maxPacket is the most that the host puts in one UDP datagram.
const maxPacket = 1200

// sharedSocket shields the socket's other users from ICE, which would stop
// reading at the first error and set deadlines that hit everyone's writes.
type sharedSocket struct {
	*net.UDPConn
	drops *transport.Drops
}

func (s sharedSocket) ReadFromAddrPort(b []byte) (int, netip.AddrPort, error) {
	for {
		n, from, err := s.ReadFromUDPAddrPort(b)
		if err == nil || errors.Is(err, net.ErrClosed) {
			return n, from, err
		}
		s.drops.Add("unreadable") // Windows reports a datagram too large for b this way
	}
}

func (s sharedSocket) WriteToAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if len(b) > maxPacket {
		s.drops.Add("too large to send")
		return len(b), nil
	}
	return s.WriteToUDPAddrPort(b, to)
}

func (s sharedSocket) WriteTo(b []byte, to net.Addr) (int, error) {
	address, ok := to.(*net.UDPAddr)
	if !ok {
		return 0, net.InvalidAddrError(to.String())
	}
	return s.WriteToAddrPort(b, address.AddrPort())
}

func (sharedSocket) SetWriteDeadline(time.Time) error { return nil }

// LocalAddr hides the bound address, since ICE would refuse to name any other, such as a router's.
func (s sharedSocket) LocalAddr() net.Addr { return &net.UDPAddr{IP: net.IPv6unspecified} }

// invitation is the socket as one browser is told of it.
type invitation struct {
	*ice.UDPMuxDefault
	addresses []netip.AddrPort
	wire      *wire
}

func (i invitation) GetConn(ufrag string, address net.Addr) (net.PacketConn, error) {
	conn, err := i.UDPMuxDefault.GetConn(ufrag, address)
	if err != nil {
		return nil, err
	}
	share, ok := conn.(share)
	if !ok {
		return nil, errors.Join(errors.ErrUnsupported, conn.Close())
	}
	return countedShare{share, i.wire}, nil
}

func (i invitation) GetListenAddresses() []net.Addr {
	var all []net.Addr
	for _, address := range i.addresses {
		all = append(all, net.UDPAddrFromAddrPort(address))
	}
	return all
}

// wire is every byte between the socket and one browser, with the headers of UDP and IP.
type wire struct{ down, up atomic.Int64 }

// share is one browser's datagrams on the socket. ICE reads and writes it by netip.AddrPort.
type share interface {
	net.PacketConn
	ice.AddrPortReaderWriter
}

type countedShare struct {
	share
	wire *wire
}

func (c countedShare) ReadFromAddrPort(b []byte) (int, netip.AddrPort, error) {
	n, from, err := c.share.ReadFromAddrPort(b)
	if err == nil {
		c.wire.up.Add(int64(pump.IP(from.Addr()) + pump.UDP + n))
	}
	return n, from, err
}

func (c countedShare) WriteToAddrPort(b []byte, to netip.AddrPort) (int, error) {
	c.wire.down.Add(int64(pump.IP(to.Addr()) + pump.UDP + len(b)))
	return c.share.WriteToAddrPort(b, to)
}
