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
	line    *line
	origin  netip.AddrPort // where its handshake came from
	settle  func(*peer)    // called when the first record shows that the client's handshake is over too
	writing sync.Mutex     // keeps data out of the line while it is turned to a new address
}

func newPeer(socket *net.UDPConn, origin netip.AddrPort, settle func(*peer)) *peer {
	return &peer{line: newLine(socket, origin), origin: origin, settle: settle}
}

func (p *peer) unproven() bool { return !p.line.proven() }

func (p *peer) Read() ([]byte, error) {
	for {
		channel, body, err := p.next()
		if err != nil {
			return nil, err
		}
		if p.settle != nil {
			p.settle(p)
			p.settle = nil
		}
		if channel == channelProbe {
			p.line.confirm(body)
			continue
		}
		if token, ok := p.line.doubt(); ok {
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
	p.line.probing.Store(true)
	defer p.line.probing.Store(false)
	p.writeProbe(token[:])
}

func (p *peer) Write(datagram []byte) error {
	p.writing.Lock()
	defer p.writing.Unlock()
	return p.secured.Write(datagram)
}

func (p *peer) Abort() { _ = p.line.Close() }
