//go:build !js

package udp

import (
	"net"
	"net/netip"
	"sync"
)

// peer is the host's end of one pipe.
type peer struct {
	secured
	socket      *peerConn
	origin      netip.AddrPort // where its handshake came from
	established func(*peer)    // called when the first record shows that the client's handshake is over too
	writing     sync.Mutex     // keeps data out of the socket while it is turned to a new address
}

func newPeer(socket *net.UDPConn, origin netip.AddrPort, established func(*peer)) *peer {
	return &peer{socket: newPeerConn(socket, origin), origin: origin, established: established}
}

func (p *peer) unproven() bool { return !p.socket.proven() }

func (p *peer) Read() ([]byte, error) {
	for {
		channel, body, err := p.next()
		if err != nil {
			return nil, err
		}
		if p.established != nil {
			p.established(p)
			p.established = nil
		}
		if channel == channelProbe {
			p.socket.confirm(body)
			continue
		}
		if token, ok := p.socket.pathChallenge(); ok {
			p.probe(token)
		}
		if channel == channelData {
			return body, nil
		}
	}
}

// probe sends a token to the address that the client seems to have moved to.
func (p *peer) probe(token token) {
	p.writing.Lock()
	defer p.writing.Unlock()
	p.socket.probing.Store(true)
	defer p.socket.probing.Store(false)
	p.writeProbe(token[:])
}

func (p *peer) Write(datagram []byte) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	return p.secured.Write(datagram)
}

func (p *peer) Abort() { _ = p.socket.Close() }
