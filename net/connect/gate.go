//go:build !js

package connect

import (
	"context"
	"crypto/tls"
	"net"
	"net/http"
	"net/netip"
	"sync"

	"deadreckon/net/transport"
)

// A full match of WebSockets may come from one address, each beside a page's own connection.
const (
	maxConnections     = 1024
	maxConnectionsEach = 192
)

// gate is a listener that bounds the connections open at once.
type gate struct {
	*net.TCPListener
	most, mostEach int
	drops          *transport.Drops

	mu    sync.Mutex
	total int
	open  map[netip.Addr]int
}

func newGate(listener *net.TCPListener, c Config) *gate {
	g := &gate{TCPListener: listener, drops: c.Drops, open: map[netip.Addr]int{}}
	// Through a tunnel every client has one address. Even so, no address can take a third of the whole.
	g.most, g.mostEach = max(maxConnections, 4*c.MaxClients), max(maxConnectionsEach, c.MaxClients*5/4)
	if c.Proxy {
		g.mostEach = g.most
	}
	return g
}

func (g *gate) Accept() (net.Conn, error) {
	for {
		conn, err := g.AcceptTCP()
		if err != nil {
			return nil, err
		}
		from := conn.RemoteAddr().(*net.TCPAddr).AddrPort().Addr()
		if g.enter(from) {
			return &gated{conn, sync.OnceFunc(func() { g.leave(from) })}, nil
		}
		g.drops.Add("too many connections")
		conn.Close()
	}
}

func (g *gate) enter(from netip.Addr) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.total >= g.most || g.open[from] >= g.mostEach {
		return false
	}
	g.total++
	g.open[from]++
	return true
}

func (g *gate) leave(from netip.Addr) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.total--
	if g.open[from]--; g.open[from] == 0 {
		delete(g.open, from)
	}
}

type gated struct {
	*net.TCPConn
	leave func()
}

func (c *gated) Close() error {
	c.leave()
	return c.TCPConn.Close()
}

type connKey struct{}

func withConn(ctx context.Context, conn net.Conn) context.Context {
	if secured, ok := conn.(*tls.Conn); ok {
		conn = secured.NetConn()
	}
	return context.WithValue(ctx, connKey{}, conn)
}

func connOf(r *http.Request) *gated { return r.Context().Value(connKey{}).(*gated) }
