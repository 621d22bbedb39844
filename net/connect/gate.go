//go:build !js

package connect

import (
	"context"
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
	perAddress bool // false behind a proxy, from which every connection comes
	drops      *transport.Drops

	mu    sync.Mutex
	total int
	open  map[netip.Addr]int
}

func newGate(listener *net.TCPListener, perAddress bool, drops *transport.Drops) *gate {
	return &gate{TCPListener: listener, perAddress: perAddress, drops: drops, open: map[netip.Addr]int{}}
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
	if g.total >= maxConnections || g.perAddress && g.open[from] >= maxConnectionsEach {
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
	return context.WithValue(ctx, connKey{}, conn)
}

func connOf(r *http.Request) *gated { return r.Context().Value(connKey{}).(*gated) }
